"""From one example to a bound on the risk."""

import sys
from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collstab_lib import _arguments, _labels, _nodes
from collstab_lib._intervals import interval, round_up
from collstab_lib.assumptions import Assumption
from collstab_lib.guarantees import Scale, guarantee
from collstab_lib.losses import ABSOLUTE, SQUARED
from collstab_lib.predictors.base import Predictor
from collstab_lib.predictors.local import LocalPredictor
from collstab_lib.predictors.votes import NeighbourhoodVote
from collstab_lib.statement import Certificate

LOSSES = {"0-1": None, "absolute": ABSOLUTE, "squared": SQUARED}
MAX_NODES = 10**18


def certify(
    candidates: Iterable[Predictor],
    x: Any,
    y: Any,
    *,
    assume: Assumption,
    delta: float = 0.05,
    loss: str | None = None,
    progress: bool = False,
) -> Certificate:
    """Bound the risk of every candidate from the example (x, y), and return the least bound.

    x holds an input for each node and y the truth, in the graph's order or keyed by node. Arrays
    may stack m independent examples on a first axis. The loss is "0-1" for classes. For candidates
    with `limits` it is "absolute", the default, or "squared". `progress` reports each candidate on
    standard error.

    Each of the N candidates is bounded at level delta / N, so the bounds hold together with
    probability at least 1 − delta. The theorem depends on the candidate, its graph and `assume`,
    never on the data. Two conditions cannot be checked here: `assume` must be true, and the
    candidates must not have been fitted, tuned or shortlisted on this example. If you call
    `certify` several times and quote the best, divide delta by the number of calls.

    >>> from collstab_lib import FixedLabels, Graph
    >>> y = np.arange(1000) // 500
    >>> vote = NeighbourhoodVote(Graph.chain(1000), radius=1)
    >>> round(certify([vote], y, y, assume=FixedLabels()).bound, 4)  # 1 − 0.05^(3/1000)
    0.0089
    """
    predictors, delta, loss = _checked(candidates, assume, delta, loss)
    inputs, truth = _examples(predictors, x, y)
    for graph in dict.fromkeys(h.graph for h in predictors):
        assume._check(graph, truth)
    scale, unit = Scale(truth.size, len(predictors), delta), _unit(predictors[0], loss)
    sizes = "candidates N = {}, examples m = {:,}, nodes n = {:,}".format(len(inputs), *truth.shape)
    guess = _blind_guess(predictors[0], loss, truth)

    def certificate(number: int) -> Certificate:
        h = predictors[number]
        if progress:
            print(f"candidate {number + 1} of {len(predictors)}: {h}", file=sys.stderr, flush=True)
        theorem = guarantee(h, LOSSES[loss], assume, scale)
        found = h._measure(inputs[number], truth, LOSSES[loss])
        workings = {"from": theorem.formula.format(loss=float(found.charged))}
        if isinstance(h, NeighbourhoodVote) and float(found.charged) > found.error:
            workings["ties"] = f"counted as errors, which makes that {float(found.charged):.4f}"
        if h.limits:
            workings["units"] = f"the formula's losses are in units of {float(unit):g}"
        bound = round_up(interval(theorem.bound(found.charged)) * interval(unit))
        facts = found.error * float(unit), found.predictor, theorem.result, assume, delta, loss
        return Certificate(bound, *facts, workings | {"sizes": sizes}, *guess)

    return min(map(certificate, range(len(predictors))), key=lambda c: c.bound)


def nodes_needed(
    candidates: Iterable[Predictor],
    slack: float,
    *,
    assume: Assumption,
    delta: float = 0.05,
    loss: str | None = None,
    error: float | None = None,
) -> int:
    """The fewest nodes, in all examples together, at which every candidate's slack is this small.

    It needs no data. The arguments are those of `certify`, and the larger graph is taken to have
    the same mix of ball sizes as the candidates' own. For a smoother the slack is what is added to
    the margin loss. The `read-r-bound` is tighter at small errors: give the `error` that you
    expect, or else the worst is assumed.

    >>> from collstab_lib import FixedLabels, Graph
    >>> vote = NeighbourhoodVote(Graph.grid(50, 50), radius=1)
    >>> nodes_needed([vote], 0.01, assume=FixedLabels())  # 5 ln 20 / (2 × 0.01²)
    74894
    """
    predictors, delta, loss = _checked(candidates, assume, delta, loss)
    for h in predictors:
        assume._check(h.graph, np.empty(0))
    unit = _unit(predictors[0], loss)
    goal = Fraction(_arguments.positive("slack", slack)) / unit
    expected = None if error is None else _arguments.number("error", error, 0, float(unit)) / unit

    def enough(nodes: int) -> bool:
        scale = Scale(nodes, len(predictors), delta)
        return all(
            guarantee(h, LOSSES[loss], assume, scale).added(expected) <= goal for h in predictors
        )

    if not enough(MAX_NODES):
        raise ValueError(f"no example of up to {MAX_NODES:.0e} nodes has a slack of {slack}")
    return bisect_left(range(MAX_NODES), True, lo=1, key=enough)


def _checked(
    candidates: Iterable[Predictor], assume: Assumption, delta: float, loss: str | None
) -> tuple[list[Predictor], float, str]:
    predictors = _predictors(candidates)
    if not isinstance(assume, Assumption):
        raise ValueError(f"assume must be an assumption such as FixedLabels(), got {assume!r}")
    delta = float(_arguments.positive("delta", float(_arguments.number("delta", delta)), below=1))
    allowed = ("absolute", "squared") if predictors[0].limits else ("0-1",)
    if loss not in (None, *allowed):
        raise ValueError(
            f"loss must be {' or '.join(map(repr, allowed))} for these candidates, got {loss!r}. "
            "Candidates with limits=(low, high) do regression, and the others classify"
        )
    return predictors, delta, loss or allowed[0]


def _predictors(candidates: Iterable[Predictor]) -> list[Predictor]:
    if not isinstance(candidates, Iterable):
        raise ValueError("candidates must be a list of predictors; for one, pass [predictor]")
    predictors = list(candidates)
    if not predictors:
        raise ValueError("candidates is empty")
    for h in predictors:
        if not isinstance(h, Predictor):
            raise ValueError(
                "candidates must be predictors such as NeighbourhoodVote, or your own function in "
                f"a LocalPredictor, got {h!r}"
            )
    if len(sizes := {h.graph.n for h in predictors}) > 1:
        raise ValueError(f"candidates are on graphs of different sizes: {sorted(sizes)}")
    if any(h.graph._names != predictors[0].graph._names for h in predictors):
        raise ValueError("candidates are on graphs that name or order their nodes differently")
    if len(limits := {h.limits for h in predictors}) > 1:
        raise ValueError(f"candidates must all have the same limits, got {limits}")
    return predictors


def _examples(
    predictors: list[Predictor], x: Any, y: Any
) -> tuple[list[NDArray[Any]], NDArray[Any]]:
    """Each candidate's inputs, and the truth, with one example to a row."""
    first = predictors[0]
    x, y = _nodes.paired(first.graph, x, y)
    y = first._targets("y", y)
    if reads_targets := not all(isinstance(h, LocalPredictor) for h in predictors):
        x = first._targets("x", x)
    inputs = []
    for h in predictors:
        truth = _nodes.examples(h.graph, "y", y)
        inputs.append(h._inputs(x, len(truth))[0])
        if (count := len(inputs[-1])) != len(truth):
            raise ValueError(f"x and y must hold as many examples, got {count} and {len(truth)}")
    if reads_targets and not first.limits:
        _labels.require_same_coding("x", x, y)
    return inputs, truth


def _unit(h: Predictor, loss: str) -> Fraction:
    """The largest possible loss."""
    low, high = map(Fraction, h.limits or (0, 1))
    return (high - low) ** 2 if loss == "squared" else high - low


def _blind_guess(h: Predictor, loss: str, truth: NDArray[Any]) -> tuple[str, float]:
    """A predictor that needs no input, and the most that its risk can be."""
    if h.limits:
        share = 1 / 4 if loss == "squared" else 1 / 2
        return "always answering the middle of the limits", float(_unit(h, loss)) * share
    classes = max(2, len(np.unique(truth)))
    return f"a blind guess among {classes} labels", 1 - 1 / classes
