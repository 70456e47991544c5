"""Undirected simple graphs, and sums over their balls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from collstab_lib import _arguments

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

    def __init__(self, n: int, pairs: NDArray[Any]) -> None:
        self.n = n
        self._pairs = pairs
        self._names: tuple[Hashable, ...] | None = None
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
        if hasattr(edges, "adj"):
            raise ValueError("edges is a NetworkX graph: use Graph.from_networkx")
        listed: Any = edges
        if isinstance(edges, Iterable) and not hasattr(edges, "__array__"):
            listed = list(edges)
            if any(isinstance(edge, tuple) and len(edge) == 3 for edge in listed[:1]):
                raise ValueError("edges must be pairs of nodes, got triples: edges have no weights")
        if nodes is not None:
            return _named(_flat_ends(listed), nodes, n)
        if (given := _arguments.array("edges", listed)).dtype.kind in "OSTU" and any(
            isinstance(end, str) for end in given.flat
        ):
            raise ValueError("edges holds names: pass them all, in the labels' order, as nodes=")
        pairs = _as_pairs(_arguments.whole_numbers("edges", given))
        if n is None and pairs.size == 0:
            raise ValueError("n is needed when edges is empty")
        n = max(int(pairs.max()), 0) + 1 if n is None else _arguments.integer("n", n, 1)
        if (outside := pairs[(pairs < 0) | (pairs >= n)]).size:
            raise ValueError(f"edges names node {outside[0]}, outside 0 to {n - 1} (n = {n})")
        return Graph(n, pairs.astype(np.int64))

    @staticmethod
    def from_networkx(
        graph: Any, *, nodes: Iterable[Hashable] | None = None, weight: str | None = "weight"
    ) -> Graph:
        """A NetworkX graph, with its nodes in its own order or in that of `nodes`.

        Directions are dropped. An edge whose `weight` attribute is not 1 is refused, unless
        `weight` is None.
        """
        if not hasattr(graph, "adj"):
            raise ValueError(f"graph must be a NetworkX graph, got {type(graph).__name__}")
        for *ends, data in graph.edges(data=True):
            if data.get(weight, 1) != 1:
                raise ValueError(
                    f"the edge {tuple(ends)} has {weight} {data[weight]}, but edges have no "
                    "weights here. To discard them, pass weight=None"
                )
        incidental = nodes is None
        if nodes is None:
            nodes, numbers = list(graph), list(range(len(graph)))
            if nodes != numbers and {*nodes} == {*numbers}:
                raise ValueError(
                    "the graph's nodes are 0, 1, 2, … but it lists them in another order. Say "
                    "which order your labels follow: nodes=sorted(graph) or nodes=list(graph)"
                )
        result = _named([end for edge in graph.edges() for end in edge], nodes, None)
        result._numbers("graph", list(graph))  # an isolated node must not be left out
        result._order_is_incidental = incidental
        return result

    @staticmethod
    def from_adjacency(adjacency: Any) -> Graph:
        """The graph of a square 0/1 matrix, dense or sparse. An entry on either side is an edge."""
        if not sparse.issparse(adjacency):
            adjacency = _arguments.finite_array("adjacency", adjacency, ndim=2)
        n = adjacency.shape[0]
        if adjacency.shape != (n, n) or n == 0:
            raise ValueError(f"adjacency must be square and non-empty, got shape {adjacency.shape}")
        entries = sparse.coo_array(adjacency)
        if (weights := entries.data[(entries.data != 0) & (entries.data != 1)]).size:
            raise ValueError(
                f"adjacency must hold 0 or 1, got {weights[0]}: edges have no weights. "
                "To discard weights, pass adjacency != 0"
            )
        return Graph(n, np.column_stack(entries.nonzero()).astype(np.int64))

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

    def _numbers(self, name: str, keys: list[Hashable]) -> NDArray[np.int64]:
        """The number of each of these nodes."""
        number = {node: i for i, node in enumerate(self.nodes)}
        try:
            return np.array([number[key] for key in keys], np.int64)
        except KeyError as error:
            raise ValueError(
                f"{name} names {error}, which is not a node (the first node is {self.nodes[0]!r})"
            ) from None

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


def _as_pairs(edges: NDArray[Any]) -> NDArray[Any]:
    if edges.size == 0:
        return edges.reshape(0, 2)
    if edges.ndim != 2 or 2 not in edges.shape:
        raise ValueError(
            f"edges must be pairs of nodes, shape (E, 2) or (2, E), got shape {edges.shape}. "
            "Edges have no weights"
        )
    return edges if edges.shape[1] == 2 else edges.T


def _flat_ends(edges: Any) -> list[Hashable]:
    """The two ends of the first edge, then of the second, and so on. An end may be a tuple."""
    if isinstance(edges, list) and all(isinstance(e, tuple | list) and len(e) == 2 for e in edges):
        return [end for edge in edges for end in edge]
    return list(_as_pairs(np.asarray(edges, dtype=object)).flat)


def _named(ends: list[Hashable], nodes: Iterable[Hashable], n: int | None) -> Graph:
    names = tuple(nodes.tolist() if hasattr(nodes, "tolist") else nodes)
    if not names or n not in (None, len(names)):
        raise ValueError(f"nodes must name all {n or 'the'} nodes, but it names {len(names)}")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise ValueError(f"nodes names {name!r} more than once")
    graph = Graph(len(names), np.empty((0, 2)))
    graph._names = names
    graph._pairs = graph._numbers("edges", ends).reshape(-1, 2)
    return graph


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
