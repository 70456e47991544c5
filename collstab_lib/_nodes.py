"""Matching a user's values to the nodes of a graph: by position, or by name."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collstab_lib import _edges
from collstab_lib.graphs import Graph

Restore = Callable[[NDArray[Any]], Any]


def in_node_order(graph: Graph, name: str, values: Any) -> tuple[Any, Restore]:
    """The values in the graph's order, and a function that puts predictions in the user's."""
    if isinstance(values, Mapping):
        places = _places(graph, name, list(values))
        return [values[node] for node in graph.nodes], lambda predictions: dict(
            zip(values, predictions[places].tolist(), strict=True)
        )
    if (index := _keys(graph, values)) and _names_nodes(graph, name, index):
        places, axis = _places(graph, name, index), int(len(values) != graph.n)
        return values.take(np.argsort(places), axis), lambda found: found.take(places, axis)
    return values, lambda predictions: predictions


def paired(graph: Graph, x: Any, y: Any) -> tuple[Any, Any]:
    """x and y in the graph's order, unless that might pull them out of step."""
    ordered = in_node_order(graph, "x", x)[0], in_node_order(graph, "y", y)[0]
    keys, by_name = (_keys(graph, x), _keys(graph, y)), (ordered[0] is not x, ordered[1] is not y)
    if not any(by_name) and keys[0] != keys[1] and {*keys[0]} == {*keys[1]}:
        raise ValueError("x and y have the same index in different orders; pass y.reindex_like(x)")
    if by_name[0] != by_name[1]:
        named, other = (0, 1) if by_name[0] else (1, 0)
        if list(graph.nodes) not in keys:
            raise ValueError(
                f"{'xy'[named]} is keyed by node, in another order than the graph's, and "
                f"{'xy'[other]} is not keyed. Key both, or put both in the order of graph.nodes"
            )
    return ordered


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


def _keys(graph: Graph, values: Any) -> list[Hashable]:
    """A dictionary's keys, or the labels on a pandas object's first axis of the graph's size."""
    if isinstance(values, Mapping):
        return list(values)
    axes = values.axes if hasattr(values, "iloc") else []
    return next((list(axis) for axis in axes if len(axis) == graph.n), [])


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
    places = _edges.numbers(graph.nodes, name, keys)
    if (absent := np.flatnonzero(np.bincount(places, minlength=graph.n) == 0)).size:
        raise ValueError(f"{name} has no value for node {graph.nodes[absent[0]]!r}")
    return places
