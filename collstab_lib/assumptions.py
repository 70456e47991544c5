"""What a certificate may assume about the data."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from collstab_lib import _arguments
from collstab_lib._arguments import Number
from collstab_lib.dependence import IsingField
from collstab_lib.dependence.trees import contraction, stochastic_matrix
from collstab_lib.graphs import Graph

_OWN_NOISE = "each input is drawn independently given its own label"


class Assumption:
    """The interface between an assumption and `certify`. It is internal."""

    _norm: Number  # a bound on ‖D‖
    _label_effect = 1  # M for a loss in [0, 1], or 0 if the labels cannot change
    _fresh = "a fresh example from the same law"

    def _check(self, graph: Graph, y: NDArray[Any]) -> None:
        """Refuse a graph or labels that visibly contradict the assumption."""


@dataclass(frozen=True)
class FixedLabels(Assumption):
    """The labels are fixed, and the inputs at different nodes are independent.

    Each input may have any law, different at every node and unknown. The risk is then the expected
    error on fresh inputs for the same labels; it says nothing of other labels or another graph.
    With reach r the bound is kl_upper(error, r ln(N/δ) / mn), by `read-r-bound`. On a graph with
    hubs, where the mean square of the balls' sizes is below r, it is the `per-node-bound`.
    """

    _norm = 1
    _label_effect = 0
    _fresh = "fresh inputs for the same labels"

    def __str__(self) -> str:
        return "the labels are fixed and the inputs are independent from node to node"


class MarkovLabels(Assumption):
    """The labels are a Markov chain along the nodes 0, 1, …, with this transition matrix.

    The first label may have any law, and each input is drawn independently given its own label.
    Only the contraction coefficient ρ is used, so the order of the states does not matter. With
    radius T the slack is (2T + 1/(1 − ρ)) √(ln(N/δ) / 2mn), by `chain-local-bound`.

    >>> MarkovLabels([[0, 1], [1, 0]])
    Traceback (most recent call last):
    ValueError: transition has contraction coefficient ρ = 1, but the bound needs ρ < 1: ...
    """

    def __init__(self, transition: ArrayLike) -> None:
        matrix = stochastic_matrix(transition)
        self._states, self._rho = len(matrix), Fraction(contraction(matrix))
        if self._rho >= 1:
            raise ValueError(
                "transition has contraction coefficient ρ = 1, but the bound needs ρ < 1: "
                "every two rows must share a possible next state"
            )
        self._norm = 1 / (1 - self._rho)

    def _check(self, graph: Graph, y: NDArray[Any]) -> None:
        if not graph._is_chain:
            raise ValueError(
                "MarkovLabels needs candidates on a chain, with edges (0, 1), (1, 2), … and no "
                f"others, but their graph is {graph}"
            )
        _check_states("transition", self._states, y)

    def __repr__(self) -> str:
        return f"<MarkovLabels: {self._states} states, ρ = {float(self._rho):.6g}>"

    def __str__(self) -> str:
        return f"the labels are a Markov chain with ρ = {float(self._rho):.6g}, and {_OWN_NOISE}"


@dataclass(frozen=True)
class AssumedDependence(Assumption):
    """The pairs (input, label) of an example have a dependence matrix D with ‖D‖ ≤ `norm`.

    Independent pairs have norm 1. With reach r the slack is r ‖D‖ √(ln(N/δ) / 2mn), by
    `local-predictor-bound`. Where it saves 1% or more, the `per-node-bound` takes its place.
    """

    norm: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "_norm", _arguments.number("norm", self.norm, 1))

    def __str__(self) -> str:
        return f"the nodes have a dependence matrix with ‖D‖ ≤ {self.norm}"


class IsingLabels(Assumption):
    """The labels are an Ising field on `graph`, with this coupling and any external field.

    Each input is drawn independently given its own label. The bound is that of `AssumedDependence`
    with the norm from `dobrushin-dependence`, which needs largest degree × tanh|coupling| < 1.
    """

    def __init__(self, graph: Graph, coupling: float) -> None:
        self._field = IsingField(graph, coupling)
        self._norm = self._field.norm_bound()

    def _check(self, graph: Graph, y: NDArray[Any]) -> None:
        if graph.n != (n := self._field.graph.n):
            raise ValueError(
                f"assume is for a graph of {n} nodes, but the candidates have {graph.n}"
            )
        _check_states("an Ising field", 2, y)

    def __repr__(self) -> str:
        return f"IsingLabels({self._field.graph}, {self._field.coupling})"

    def __str__(self) -> str:
        return (
            f"the labels are an Ising field with coupling {self._field.coupling}, and {_OWN_NOISE}"
        )


def _check_states(model: str, states: int, y: NDArray[Any]) -> None:
    if (seen := len(np.unique(y))) > states:
        raise ValueError(f"y holds {seen} different labels, but {model} has {states} states")
