"""Classification and regression by smoothing the inputs over a graph."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar

from collstab_lib import _arguments, _labels
from collstab_lib.graphs import Graph, require_graph
from collstab_lib.inference.smoothing import PENALTIES, smooth
from collstab_lib.losses import AdmissibleLoss, margin_loss
from collstab_lib.predictors.base import ROUNDING, Limits, Measured, Predictor, mean

MAX_SCORES = 10**8  # distinct inputs × nodes


@dataclass(frozen=True)
class Smoother(Predictor):
    """Smooth each class's indicator with `smooth`, and predict the class with the highest score.

    A tie goes to the label that sorts first. The margin does not affect predictions: it is the γ
    at which `certify` measures the margin loss (`classification-certificate`). The hinge penalty
    is max(0, a_i − a_j) for i < j.

    For regression, give `limits`, the least and greatest possible value of inputs and targets. The
    inputs are then scaled to [0, 1], smoothed and scaled back (`regression-certificate`).

    If `strength` is a pair (low, high), `certify` learns it from the example within that interval,
    and pays for the search (`learned-strength`). The certificate's predictor has what was learned.

    >>> Smoother(Graph.chain(5), strength=2).predict(["a", "a", "b", "a", "a"]).tolist()
    ['a', 'a', 'a', 'a', 'a']
    >>> Smoother(Graph.chain(3), 1, limits=(0, 100)).predict([0, 80, 0]).round(6).tolist()
    [20.0, 40.0, 20.0]
    """

    graph: Graph
    strength: float | tuple[float, float]
    penalty: str = "quadratic"
    margin: float = 0.2
    limits: Limits | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        require_graph(self.graph)
        given: Any = self.strength
        if np.ndim(given):
            object.__setattr__(self, "strength", _arguments.ends("strength", given, above=0))
        else:
            object.__setattr__(self, "strength", float(_arguments.finite("strength", given, low=0)))
        object.__setattr__(self, "margin", float(_arguments.positive("margin", self.margin)))
        if self.penalty not in PENALTIES:
            raise ValueError(f"penalty must be one of {PENALTIES}, got {self.penalty!r}")
        if self.limits is not None:
            object.__setattr__(self, "limits", _arguments.ends("limits", self.limits))

    def __str__(self) -> str:
        strength = " to ".join(f"{tau:g}" for tau in np.atleast_1d(self.strength))
        return f"the {self.penalty} smoother of strength {strength}"

    @property
    def _beta(self) -> int:
        """One changed input moves one column by 1, or two indicators (`smoother-stability`)."""
        return 2 if self.limits is None else 1

    @property
    def _solver_error(self) -> float:
        """On every input, ‖computed scores − exact scores‖₁ is at most n times this."""
        return 1e-6 if self.penalty == "quadratic" else 5e-4

    def _lipschitz(self, loss: AdmissibleLoss | None) -> Fraction:
        return Fraction((loss or margin_loss(self.margin)).lipschitz)

    def _smooth(self, columns: NDArray[Any], error: float) -> NDArray[np.float64]:
        if isinstance(self.strength, tuple):
            raise ValueError("strength is an interval: use the predictor that certify returns")
        # A gap of n × tolerance leaves a column within n √(2 tolerance) in the 1-norm. The columns
        # share the allowance, so that it does not depend on how many labels an input shows.
        tolerance = (error / columns.shape[1]) ** 2 / 2
        scores = smooth(self.graph, columns, self.strength, self.penalty, tolerance=tolerance)
        return scores.clip(0, 1)

    def _scores(self, x: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """The labels among one example's inputs, and a column of scores for each."""
        labels = _labels.classes(x, MAX_SCORES)
        return labels, self._smooth(x[:, None] == labels, self._solver_error)

    def _predict(self, x: NDArray[Any]) -> NDArray[Any]:
        if self.limits is None:
            labels, scores = self._scores(x)
            return np.asarray(labels[scores.argmax(axis=1)])
        # Half of the allowance is kept for the rounding in the two changes of scale.
        scores = self._smooth(self._unit(x)[:, None], self._solver_error / 2)
        return np.interp(scores.ravel(), [0, 1], self.limits).clip(*self.limits)

    def _measure(self, x: NDArray[Any], y: NDArray[Any], loss: AdmissibleLoss | None) -> Measured:
        if not isinstance(self.strength, tuple):
            return super()._measure(x, y, loss)
        ends, tried = self.strength, []

        def charged(log_strength: float) -> float:
            strength = float(np.clip(math.exp(log_strength), *ends))
            tried.append(replace(self, strength=strength)._measure(x, y, loss))
            return float(tried[-1].charged)

        # The bound holds at every strength, so it is safe to stop at a local minimum.
        low, high = map(math.log, ends)
        minimize_scalar(charged, bounds=(low, high), method="bounded", options={"xatol": 0.02})
        return min(tried, key=lambda measured: measured.charged)

    def _classified(self, x: NDArray[Any], y: NDArray[Any]) -> Measured:
        wrong, losses = 0, []
        for (labels, scores), truth in zip(map(self._scores, x), y, strict=True):
            wrong += int(np.count_nonzero(labels[scores.argmax(axis=1)] != truth))
            # A last column of zeros stands for every label that no input shows.
            column = np.where(np.isin(truth, labels), np.searchsorted(labels, truth), len(labels))
            losses.append(margin_loss(self.margin)(column, np.pad(scores, [(0, 0), (0, 1)])))
        return Measured(self, wrong / y.size, mean(losses, y.size) + ROUNDING)
