"""What `certify` asks of a predictor, and how a predictor reads its inputs."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collstab_lib import _arguments, _labels, _nodes
from collstab_lib._arguments import Number
from collstab_lib.graphs import Graph
from collstab_lib.losses import AdmissibleLoss

Limits = tuple[float, float]

ROUNDING = 1e-12  # added to a mean of losses in [0, 1], and far above its rounding error


@dataclass(frozen=True)
class Measured:
    """How a predictor did on the examples. Both losses are means, in [0, 1]."""

    predictor: Predictor
    error: float
    charged: Number  # the loss that enters the bound, rounded up; it is at least the error


class Predictor(ABC):
    graph: Graph
    limits: Limits | None = None  # the range of a real target; None for classification

    def predict(self, x: Any) -> Any:
        """One prediction for each node, laid out as x is. An array may stack several examples."""
        ordered, restore = _nodes.in_node_order(self.graph, "x", x)
        inputs, shape = self._inputs(ordered)
        return restore(np.reshape([self._predict(example) for example in inputs], shape))

    def _inputs(self, x: Any, count: int | None = None) -> tuple[NDArray[Any], tuple[int, ...]]:
        """The examples in x, one to a row, and the shape of their predictions."""
        values = self._targets("x", x)
        return _nodes.examples(self.graph, "x", values), values.shape

    def _targets(self, name: str, values: Any) -> NDArray[Any]:
        """Values of the kind that this predicts: class labels, or numbers within its limits."""
        if self.limits is None:
            return _labels.labels(name, values)
        return _arguments.within(name, values, self.limits)

    def _unit(self, values: NDArray[Any]) -> NDArray[Any]:
        """Real values on the scale where the limits are 0 and 1."""
        assert self.limits is not None
        low, high = self.limits
        return np.asarray((values - low) / (high - low))

    def _measure(self, x: NDArray[Any], y: NDArray[Any], loss: AdmissibleLoss | None) -> Measured:
        if loss is None:
            return self._classified(x, y)
        pairs = zip(y, map(self._predict, x), strict=True)
        error = mean((loss(self._unit(a), self._unit(b)) for a, b in pairs), y.size)
        return Measured(self, error, error + ROUNDING)

    @abstractmethod
    def _predict(self, x: NDArray[Any]) -> NDArray[Any]:
        """The predictions for one example, as a flat array."""

    @abstractmethod
    def _classified(self, x: NDArray[Any], y: NDArray[Any]) -> Measured: ...


def mean(losses: Iterable[NDArray[Any]], count: int) -> float:
    return math.fsum(float(part.sum()) for part in losses) / count
