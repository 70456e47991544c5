"""A certificate, and how it reads."""

import textwrap
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context, Decimal

from collstab_lib.assumptions import Assumption
from collstab_lib.predictors.base import Predictor
from collstab_lib.predictors.local import LocalPredictor

_TRUSTED = (
    "the function was not fitted or tuned on this example, and reads only within its radius: "
    "a probe found no exception, which is no proof"
)


@dataclass(frozen=True, repr=False)
class Certificate:
    """What `certify` returns: with probability at least 1 − delta, the risk is at most `bound`.

    `empirical` is the mean `loss` of `predictor` on the example: the fraction of wrong nodes, or an
    error in the units of the target. `result` is the id of the theorem used. Printed, it states
    what is bounded, under which `assumption`, and each term of the bound, which is rounded up.
    """

    bound: float
    empirical: float
    predictor: Predictor
    result: str
    assumption: Assumption
    delta: float
    loss: str
    _workings: dict[str, str]
    _guess: str  # what can be done without the inputs
    _guess_risk: float

    @property
    def vacuous(self) -> bool:
        """Whether a blind guess, among the labels or midway between the limits, does as well."""
        return self.bound >= self._guess_risk

    def __repr__(self) -> str:
        if self.loss == "0-1":
            shown = Decimal(self.bound).quantize(Decimal("0.0001"), ROUND_CEILING)
            measure = "fraction of wrong nodes"
        else:
            shown = Context(prec=4, rounding=ROUND_CEILING).create_decimal(self.bound)
            measure = f"mean {self.loss} error"
        error = Decimal(self.empirical).quantize(shown)
        rows = {
            "predictor": str(self.predictor),
            "risk": f"the expected {measure}, on {self.assumption._fresh}",
            "assuming": str(self.assumption),
            **({"provided": _TRUSTED} if isinstance(self.predictor, LocalPredictor) else {}),
            "result": self.result,
            "bound": f"{error:f} (error on the example) + {shown - error:f} (slack)",
            **self._workings,
            **({"vacuous": f"{self._guess} does as well"} if self.vacuous else {}),
        }
        lines = [f"Risk ≤ {shown:f}, with probability at least 1 − {self.delta} over the example"]
        for name, text in rows.items():
            lines += textwrap.wrap(f"  {name:<10} {text}", 88, subsequent_indent=" " * 13)
        return "\n".join(lines)
