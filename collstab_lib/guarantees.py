"""Which theorem bounds a candidate's risk. Nothing here sees the data, so the choice is free."""

from dataclasses import dataclass, replace
from fractions import Fraction

from collstab_lib._arguments import Number
from collstab_lib._intervals import interval, iv, round_up
from collstab_lib.assumptions import Assumption, FixedLabels, MarkovLabels
from collstab_lib.bounds import kl_upper, one_example_slack
from collstab_lib.bounds.dependent import geometric_cover_size
from collstab_lib.losses import AdmissibleLoss
from collstab_lib.predictors.base import Predictor
from collstab_lib.predictors.local import LEAK, Local
from collstab_lib.predictors.smoothers import Smoother

ROOT = "√(ln(N/δ) / 2mn)"
WORTH_A_LONGER_FORMULA = 0.99  # the per-node bound replaces r‖D‖ if it is below this share of it
SPACINGS = [Fraction(1, 2**j) for j in range(41)]  # the covers of an interval to choose from


@dataclass(frozen=True)
class Scale:
    """What every candidate's bound shares."""

    nodes: int  # in all the examples together
    candidates: int
    delta: float

    def slack(self, stability: Number, norm: Number = 1, cover: Number = 0, size: int = 1) -> float:
        """The slack for a candidate that stands for a cover of this size."""
        members = self.candidates * size
        return one_example_slack(
            members, self.nodes, self.delta, stability=stability, norm=norm, cover=cover
        )


@dataclass(frozen=True)
class Guarantee:
    result: str  # the theorem's id
    formula: str  # {loss} stands for the loss that is charged
    slack: float  # the most that the bound adds to any loss
    budget: float | None = None  # for a bound of the form kl_upper(loss, budget)
    rounding: Number = 0  # how far the losses may be from those that the theorem is about

    def bound(self, loss: Number) -> float:
        """The bound on the risk, capped at 1, which no loss exceeds."""
        most = min(1, Fraction(loss) + self.rounding)
        if self.budget is None:
            risk = interval(most) + self.slack
        else:
            risk = interval(kl_upper(most, self.budget))
        return min(1.0, round_up(risk + interval(self.rounding)))

    def added(self, loss: Number | None) -> Number:
        """The slack at this loss, or at the worst one."""
        if loss is None or self.budget is None:
            return self.slack + 2 * self.rounding
        return self.bound(loss) - loss


def guarantee(
    h: Predictor, loss: AdmissibleLoss | None, assume: Assumption, scale: Scale
) -> Guarantee:
    if isinstance(h, Smoother):
        return _smoother(h, loss, assume, scale)
    assert isinstance(h, Local)
    found = _local(h, assume, scale)
    return replace(found, rounding=Fraction(LEAK) * Fraction(loss.lipschitz)) if loss else found


def _local(h: Local, assume: Assumption, scale: Scale) -> Guarantee:
    if isinstance(assume, MarkovLabels):
        return _chain(h, assume, scale)
    per_node = _per_node_factor(h, assume._norm)
    if isinstance(assume, FixedLabels):
        # Compare the two slacks at their worst. By Pinsker's inequality, read-r's factor is √r.
        if per_node >= (factor := round_up(iv.sqrt(h.reach))):
            return _read_r(h, scale, scale.slack(factor))
    elif per_node >= WORTH_A_LONGER_FORMULA * h.reach * assume._norm:
        formula = f"error + r ‖D‖ {ROOT} with r = {h.reach:,}, ‖D‖ = {float(assume._norm):.6g}"
        return Guarantee("local-predictor-bound", formula, scale.slack(h.reach, assume._norm))
    formula = f"error + s {ROOT} with s = {per_node:.6g} (per-node-bound), where r = {h.reach:,}"
    return Guarantee("local-predictor-bound", formula, scale.slack(per_node))


def _per_node_factor(h: Local, norm: Number) -> float:
    """The root mean square of r_i + (‖D‖ − 1) r over the nodes (`per-node-bound`)."""
    later = (interval(norm) - 1) * h.reach
    squares = sum(inputs * (r + later) ** 2 for r, inputs in h._readers.items())
    return round_up(iv.sqrt(squares / h.graph.n))


def _read_r(h: Local, scale: Scale, slack: float) -> Guarantee:
    budget = h.reach * iv.log(scale.candidates / interval(scale.delta)) / scale.nodes
    formula = f"kl_upper(error, r ln(N/δ) / mn) with r = {h.reach:,}"
    return Guarantee("read-r-bound", formula, slack, round_up(budget))


def _chain(h: Local, assume: MarkovLabels, scale: Scale) -> Guarantee:
    formula = f"error + (2T + 1/(1 − ρ)) {ROOT} with T = {h.radius}, ρ = {float(assume._rho):.6g}"
    return Guarantee("chain-local-bound", formula, scale.slack(2 * h.radius + assume._norm))


def _smoother(
    h: Smoother, loss: AdmissibleLoss | None, assume: Assumption, scale: Scale
) -> Guarantee:
    lipschitz = h._lipschitz(loss)
    stability = assume._label_effect + lipschitz * h._beta
    solver = lipschitz * Fraction(h._solver_error)
    if loss is None:
        result, term, factor = "classification-certificate", "margin loss", "β/γ"
        constant = f"γ = {h.margin}"
    else:
        result, term, factor = "regression-certificate", "loss", "λβ"
        constant = f"λ = {lipschitz}"
    formula = (
        f"{term} + (M + {factor}) ‖D‖ {ROOT} + solver error, with {term} {{loss:.4f}}, "
        f"M = {assume._label_effect}, β = {h._beta}, {constant}, "
        f"‖D‖ = {float(assume._norm):.6g}, solver error {float(2 * solver):.1e}"
    )
    if not isinstance(h.strength, tuple):
        return Guarantee(result, formula, scale.slack(stability, assume._norm, solver))

    def covered(ends: tuple[float, float], spacing: Fraction) -> Guarantee:
        size, cover = geometric_cover_size(*ends, spacing), lipschitz * h._beta * spacing
        learned = (
            f"; a cover of the strengths from {ends[0]:g} to {ends[1]:g} multiplies N by {size:,} "
            f"and adds {float(2 * cover):.1e}"
        )
        slack = scale.slack(stability, assume._norm, solver + cover, size)
        return Guarantee(result, formula + learned, slack)

    return min((covered(h.strength, spacing) for spacing in SPACINGS), key=lambda g: g.slack)
