"""Matching a user's values to the nodes of a graph: by position, or by name."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collstab_lib.graphs import Graph

Restore = Callable[[NDArray[Any]], Any]


def in_node_order(graph: Graph, name: str, values: Any) -> tuple[Any, Restore]:
    """The values in the graph's order, and a function that puts predictions in the user's."""
    if isinstance(values, Mapping):
        places = _places(graph, name, list(values))
        return [values[node] for node in graph.nodes], lambda predictions: dict(
            zip(values, predictions[places].tolist(), strict=True)
        )
    if (index := _row_labels(graph, values)) is not None and _names_nodes(graph, name, index):
        places = _places(graph, name, index)
        return values.iloc[np.argsort(places)], lambda predictions: predictions[places]
    return values, lambda predictions: predictions


def require_same_rows(graph: Graph, x: Any, y: Any) -> None:
    """Refuse two columns, read by position, that list the same rows in different orders."""
    first, second = _row_labels(graph, x), _row_labels(graph, y)
    if graph._names is None and first and second and first != second and {*first} == {*second}:
        raise ValueError("x and y have the same index in different orders; pass y.loc[x.index]")


def examples(graph: Graph, name: str, values: NDArray[Any]) -> NDArray[Any]:
    """One example, or several stacked on a first axis, as an (examples, n) array."""
    shapes = {*graph._shapes, (graph.n, 1)}
    if values.size == 0 or not {values.shape, values.shape[1:]} & shapes:
        raise shape_error(graph, name, values.shape)
    return values.reshape(-1, graph.n)


def shape_error(graph: Graph, name: str, shape: tuple[int, ...]) -> ValueError:
    needed = " or ".join(map(str, graph._shapes))
    message = f"{name} has shape {shape}, but the graph needs {needed} for each example"
    if len(shape) > 1 and any(s[::-1] in (shape[:2], shape[-2:]) for s in graph._shapes[1:]):
        message += ". It is transposed: Graph.grid takes the rows, then the columns"
    elif shape and len(np.unique(graph.edges)) <= shape[0] < graph.n:
        message += ". If the edges hold ids with gaps, pass those ids to from_edges as nodes="
    return ValueError(message)


def _row_labels(graph: Graph, values: Any) -> list[Hashable] | None:
    """The index of a pandas column or table that has a row for each node."""
    return list(values.index) if hasattr(values, "iloc") and len(values) == graph.n else None


def _names_nodes(graph: Graph, name: str, index: list[Hashable]) -> bool:
    """Whether an index says which node each row is. If it can be read both ways, we ask."""
    numbered, nodes = index == list(range(graph.n)), list(graph.nodes)
    if index == nodes or len(graph._shapes) > 1:  # a grid or a chain is its order
        return False
    if {*index} == {*nodes} and (numbered or graph._names is None):
        raise ValueError(
            f"the index of {name} lists the nodes in another order than the graph's. Pass "
            f"{name}.to_dict() to match them by index, or {name}.to_numpy() by position"
        )
    if numbered and graph._order_is_incidental:
        raise ValueError(
            f"{name} is not indexed by node, and NetworkX may order the nodes differently from its "
            "rows. Set its index to the nodes' names, or give from_networkx its order as nodes="
        )
    return graph._names is not None and not numbered


def _places(graph: Graph, name: str, keys: list[Hashable]) -> NDArray[np.int64]:
    places = graph._numbers(name, keys)
    if (absent := np.flatnonzero(np.bincount(places, minlength=graph.n) == 0)).size:
        raise ValueError(f"{name} has no value for node {graph.nodes[absent[0]]!r}")
    return places
