"""Undirected simple graphs, and sums over their balls."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from collstab_lib import _arguments, _edges

MAX_BALL_ENTRIES = 10**8
MAX_BALL_VISITS = 10**9


class Graph:
    """An undirected simple graph on the nodes 0, …, n − 1.

    Build one with `grid`, `chain`, `from_edges`, `from_adjacency` or `from_networkx`. Repeated and
    reversed edges merge, self-loops drop, and isolated nodes stay.

    >>> graph = Graph.from_edges([(0, 1), (1, 0), (1, 1)], n=3)
    >>> graph.n, graph.edges.tolist()
    (3, [[0, 1]])
    """

    def __init__(
        self, n: int, pairs: NDArray[Any], names: tuple[Hashable, ...] | None = None
    ) -> None:
        self.n = n
        self._pairs = pairs
        self._names = names
        self._order_is_incidental = False  # it came from NetworkX, not from the user
        self._balls: tuple[int, Any] = -1, None

    @staticmethod
    def grid(rows: int, columns: int) -> Graph:
        """The 4-neighbour grid, with its nodes numbered row by row."""
        return _Grid(_arguments.integer("rows", rows, 1), _arguments.integer("columns", columns, 1))

    @staticmethod
    def chain(n: int) -> Graph:
        """The path 0 – 1 – … – (n − 1)."""
        return _Grid(1, _arguments.integer("n", n, 1))

    @staticmethod
    def from_edges(
        edges: ArrayLike | Iterable[tuple[Any, Any]],
        n: int | None = None,
        *,
        nodes: Iterable[Hashable] | None = None,
    ) -> Graph:
        """The graph with these edges: pairs, an (E, 2) array or a (2, E) array.

        A 2 × 2 array is read as two pairs. The ends are node numbers, and by default n is one more
        than the largest. If they are names, or ids with gaps, give `nodes`: every name once, in
        the order of your inputs and labels.

        >>> graph = Graph.from_edges([("ann", "cy"), ("cy", "bo")], nodes=["ann", "bo", "cy"])
        >>> graph.edges.tolist()
        [[0, 2], [1, 2]]
        """
        return Graph(*_edges.from_list(edges, n, nodes))

    @staticmethod
    def from_networkx(
        graph: Any, *, nodes: Iterable[Hashable] | None = None, weight: str | None = "weight"
    ) -> Graph:
        """A NetworkX graph, with its nodes in its own order or in that of `nodes`.

        Nodes that are numbers, and not listed in increasing order, need `nodes`. Directions are
        dropped. An edge whose `weight` attribute is not 1 is refused, unless `weight` is None.
        """
        result = Graph(*_edges.from_networkx(graph, nodes, weight))
        result._order_is_incidental = nodes is None
        return result

    @staticmethod
    def from_adjacency(adjacency: Any) -> Graph:
        """The graph of a square 0/1 matrix, dense or sparse. An entry on either side is an edge.

        The index of a pandas table names the nodes.
        """
        return Graph(*_edges.from_matrix(adjacency))

    @cached_property
    def edges(self) -> NDArray[np.int64]:
        """The edges as a read-only (E, 2) array of pairs i < j, in increasing order."""
        low, high = np.sort(self._pairs, axis=1).T
        marks = sparse.coo_array((low != high, (low, high)), shape=(self.n, self.n))
        edges = np.column_stack(marks.tocsr().nonzero()).astype(np.int64)  # sorted, with no repeats
        edges.flags.writeable = False
        return edges

    @property
    def nodes(self) -> Sequence[Hashable]:
        """The nodes' names in order, or their numbers if they have none."""
        return self._names or range(self.n)

    def __repr__(self) -> str:
        return f"<Graph: {self.n:,} nodes, {len(self.edges):,} edges>"

    @property
    def _shapes(self) -> list[tuple[int, ...]]:
        return [(self.n,)]

    @cached_property
    def _is_chain(self) -> bool:
        return len(self.edges) == self.n - 1 and bool((np.diff(self.edges) == 1).all())

    def _cliques(self, size: int) -> NDArray[np.int64]:
        """The nodes, the edges or the triangles, each as a row of increasing indices."""
        if size < 3:
            return np.arange(self.n)[:, None] if size == 1 else self.edges
        later, (i, j) = sparse.triu(self._step, k=1, format="csr"), self.edges.T
        if np.diff(later.indptr)[self.edges].sum() > MAX_BALL_ENTRIES:
            raise ValueError(
                f"graph has too many pairs of touching edges: over {MAX_BALL_ENTRIES:,}"
            )
        edge, third = later[i].multiply(later[j]).nonzero()
        return np.column_stack([self.edges[edge], third])

    def _ball_counts(self, marked: NDArray[np.bool_], radius: int) -> NDArray[Any]:
        """For each node, the number of marked nodes at most `radius` edges away."""
        return np.asarray(self._ball_matrix(radius) @ marked.astype(np.int32))

    def _ball_matrix(self, radius: int) -> Any:
        """The sparse boolean matrix of the pairs of nodes at most `radius` edges apart."""
        known, balls = self._balls  # only the latest is kept, so that memory stays within the limit
        if not 0 <= known <= radius:
            known, balls = 0, sparse.eye_array(self.n, dtype=bool).tocsr()
        work = 0
        for _ in range(known, radius):
            visits = self._step @ np.diff(balls.indptr).astype(np.int64)
            work += int(visits.sum())
            _check_balls(radius, int(np.minimum(visits, self.n).sum()), work)
            smaller, balls = balls, self._step @ balls
            if balls.nnz == smaller.nnz:
                break
        self._balls = radius, balls
        return balls

    @cached_property
    def _step(self) -> Any:
        """The adjacency matrix with its diagonal filled in."""
        i, j = self.edges.T.astype(sparse.get_index_dtype(maxval=self.n))
        upper = sparse.csr_array((np.ones(len(i), bool), (i, j)), shape=(self.n, self.n))
        return upper + upper.T + sparse.eye_array(self.n, dtype=bool)


def require_graph(graph: object) -> None:
    if not isinstance(graph, Graph):
        kind = f"{type(graph).__module__.split('.')[0]}.{type(graph).__name__}"
        raise ValueError(
            f"graph must be a Graph, got {kind}: convert it with Graph.from_edges, "
            "Graph.from_adjacency or Graph.from_networkx"
        )


def _check_balls(radius: int, entries: int, visits: int) -> None:
    for count, limit, what in [
        (entries, MAX_BALL_ENTRIES, "its balls may hold {:,} nodes in all"),
        (visits, MAX_BALL_VISITS, "finding its balls takes at least {:,} steps"),
    ]:
        if count > limit:
            raise ValueError(
                f"radius {radius} is too large for this graph: {what.format(count)}, and the "
                f"limit is {limit:,}"
            )


class _Grid(Graph):
    """A grid's balls are diamonds, so running sums count them with no matrix."""

    def __init__(self, rows: int, columns: int) -> None:
        nodes = np.arange(rows * columns).reshape(rows, columns)
        across = np.column_stack([nodes[:, :-1].ravel(), nodes[:, 1:].ravel()])
        down = np.column_stack([nodes[:-1].ravel(), nodes[1:].ravel()])
        super().__init__(rows * columns, np.concatenate([across, down]))
        self._rows, self._columns = rows, columns

    @property
    def _shapes(self) -> list[tuple[int, ...]]:
        return [(self.n,), (self._rows, self._columns)]

    def _ball_counts(self, marked: NDArray[np.bool_], radius: int) -> NDArray[Any]:
        rows, columns = self._rows, self._columns
        pad = min(radius, columns)
        padded = np.pad(marked.reshape(rows, columns), ((0, 0), (pad + 1, pad)))
        running = padded.cumsum(axis=1, dtype=np.int32)
        counts = np.zeros((rows, columns), np.int32)
        for offset in range(min(radius, rows - 1) + 1):
            half = min(radius - offset, pad)  # the diamond's half-width, this many rows away
            window = (
                running[:, pad + 1 + half :][:, :columns] - running[:, pad - half :][:, :columns]
            )
            counts[offset:] += window[: rows - offset]
            if offset:
                counts[:-offset] += window[offset:]
        return counts.ravel()
