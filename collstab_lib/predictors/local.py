"""Predictors that read only the inputs near each node."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from collstab_lib import _arguments, _labels, _nodes
from collstab_lib.graphs import Graph, require_graph
from collstab_lib.losses import AdmissibleLoss
from collstab_lib.predictors.base import Limits, Measured, Predictor
from collstab_lib.predictors.probe import probe_radius

# Running sums and Fourier transforms carry rounding errors from afar. A real prediction may stray
# from a truly local one by this share of its range, and the bound pays for that.
LEAK = 1e-6


class Local(Predictor):
    radius: int

    def __post_init__(self) -> None:
        require_graph(self.graph)
        object.__setattr__(self, "radius", _arguments.integer("radius", self.radius, 0))

    @property
    def reach(self) -> int:
        """The most predictions that read any one input: the size of the largest ball."""
        return max(self._readers)

    @cached_property
    def _readers(self) -> dict[int, int]:
        """For each r, how many inputs are read by r predictions."""
        tally = np.bincount(self.graph._ball_counts(np.ones(self.graph.n, bool), self.radius))
        return {int(r): int(tally[r]) for r in np.flatnonzero(tally)}


@dataclass(frozen=True)
class LocalPredictor(Local):
    """Your own function from all the inputs to all the labels, which reads only nearby inputs.

    The prediction at a node may depend only on the inputs at most `radius` edges away. On a grid
    a diagonal step is two edges, so a 3 × 3 filter has radius 2. `certify` probes that claim with
    34 calls, and raises `RadiusRefuted` if it fails. A probe cannot confirm it.

    `function` gets one example as an array, with the nodes on its first axis (or first two, for
    an image) and any features after them. It must give the same answer every time, and must not
    have been fitted or tuned on the example that certifies it. For regression, give `limits`, the
    least and greatest possible target; predictions are clipped to them, and may depend on distant
    inputs by a millionth of that range, which allows for rounding.

    >>> h = LocalPredictor(lambda x: np.convolve(x, [1, 1, 1], "same") > 1, Graph.chain(5), 1)
    >>> h.predict([1, 0, 1, 0, 0]).tolist(), h.reach
    ([False, True, False, False, False], 3)
    """

    function: Callable[[NDArray[Any]], ArrayLike]
    graph: Graph
    radius: int
    limits: Limits | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise ValueError(f"function must be callable, got {type(self.function).__name__}")
        super().__post_init__()
        if self.limits is not None:
            object.__setattr__(self, "limits", _arguments.ends("limits", self.limits))

    def __str__(self) -> str:
        name = getattr(self.function, "__name__", type(self.function).__name__)
        return f"the function {name}, of declared radius {self.radius}"

    def _inputs(self, x: Any, count: int | None = None) -> tuple[NDArray[Any], tuple[int, ...]]:
        values = _arguments.array("x", x)
        if values.dtype == object and all(isinstance(v, float | int) for v in values.flat):
            values = values.astype(float)  # a table whose columns have different types
        if count in (None, 1) and (layout := self._layout(values.shape)):
            return values[None], layout
        if values.size and (layout := self._layout(values.shape[1:])):
            return values, (len(values), *layout)
        raise _nodes.shape_error(self.graph, "x", values.shape)

    def _layout(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        """The first axes of one example, which number its nodes. A single row is a stack of one."""
        fits = (s for s in self.graph._shapes if shape[: len(s)] == s != (1, self.graph.n))
        return max(fits, key=len, default=())

    def _predict(self, x: NDArray[Any]) -> NDArray[Any]:
        name = "the output of function"
        ordered, _ = _nodes.in_node_order(self.graph, name, self.function(x.copy()))
        output = _arguments.array(name, ordered)
        if len(rows := _nodes.examples(self.graph, name, output)) > 1:
            raise _nodes.shape_error(self.graph, name, output.shape)
        if self.limits is None:
            return self._targets(name, ordered).flatten()
        return _arguments.finite_array(name, rows[0], ndim=1).clip(*self.limits)

    def _measure(self, x: NDArray[Any], y: NDArray[Any], loss: AdmissibleLoss | None) -> Measured:
        example = x[0]
        features = example.shape[len(self._layout(example.shape)) :]
        by_node = example.reshape(self.graph.n, math.prod(features))
        tolerance = LEAK * (self.limits[1] - self.limits[0]) if self.limits else 0
        probe_radius(self._predict, self.graph, self.radius, by_node, example.shape, tolerance)
        return super()._measure(x, y, loss)

    def _classified(self, x: NDArray[Any], y: NDArray[Any]) -> Measured:
        predictions = np.array([self._predict(example) for example in x])
        _labels.require_same_coding("the output of function", predictions, y)
        wrong = int(np.count_nonzero(predictions != y))
        return Measured(self, wrong / y.size, Fraction(wrong, y.size))
