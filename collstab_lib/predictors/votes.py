"""Majority votes over the balls of a graph."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collstab_lib import _labels
from collstab_lib.graphs import Graph
from collstab_lib.predictors.base import Measured
from collstab_lib.predictors.local import Local

MAX_COUNTS = 10**10  # distinct inputs × nodes


@dataclass(frozen=True)
class NeighbourhoodVote(Local):
    """Predict at each node the most frequent input at most `radius` edges away.

    A tie goes to the node's own input if that is among the tied, and otherwise to the tied label
    that sorts first. A bound counts a tie of the second kind as an error, so that it does not
    depend on what the classes are called. The time taken is proportional to their number.

    >>> vote = NeighbourhoodVote(Graph.chain(5), radius=1)
    >>> vote.predict([0, 0, 1, 0, 2]).tolist(), vote.reach
    ([0, 0, 0, 0, 2], 3)
    """

    graph: Graph
    radius: int

    def __str__(self) -> str:
        return f"the neighbourhood vote of radius {self.radius}"

    def _predict(self, x: NDArray[Any]) -> NDArray[Any]:
        return self._vote(x)[0]

    def _vote(self, x: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The predictions, and where only the order of the labels decided them."""
        prediction, tied = x.copy(), np.zeros(len(x), bool)
        best = np.zeros(len(x), np.int32)
        for label in _labels.classes(x, MAX_COUNTS):
            own = x == label
            # A node's own input counts an extra half vote, which matters only in a tie.
            score = 2 * self.graph._ball_counts(own, self.radius) + own
            np.putmask(prediction, score > best, label)
            tied = (score == best) | (tied & (score < best))
            best = np.maximum(best, score)
        return prediction, tied

    def _classified(self, x: NDArray[Any], y: NDArray[Any]) -> Measured:
        wrong = doubtful = 0
        for (prediction, tied), truth in zip(map(self._vote, x), y, strict=True):
            errors = prediction != truth
            wrong += int(np.count_nonzero(errors))
            doubtful += int(np.count_nonzero(errors | tied))
        return Measured(self, wrong / y.size, Fraction(doubtful, y.size))
