"""Class labels, however the user holds them."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from collstab_lib import _arguments


def labels(name: str, values: ArrayLike) -> NDArray[Any]:
    """An array of class labels: all whole numbers, or all strings."""
    result = _arguments.array(name, values)
    if result.dtype.kind in "OSTU" and not (result is values and result.dtype.kind == "U"):
        # Look at the originals: NumPy turns a NaN in a list of strings into the string "nan".
        is_text = [isinstance(v, str | bytes) for v in np.asarray(values, dtype=object).flat]
        if all(is_text):
            text = [v.decode() if isinstance(v, bytes) else v for v in result.flat]
            result = np.reshape(np.array(text, dtype=str), result.shape)
        elif any(is_text):
            raise ValueError(f"{name} mixes strings with numbers, NaN or missing values")
    if result.dtype.kind == "U":
        if (result == "").any():
            raise ValueError(f"{name} has missing labels (empty strings)")
        return result
    try:
        return _arguments.whole_numbers(name, result)
    except ValueError as error:
        hint = "Every node needs a class label; for regression, give the predictor its limits"
        raise ValueError(f"{error}. {hint}") from None


def classes(x: NDArray[Any], limit: int) -> NDArray[Any]:
    """The distinct inputs of one example, unless a column for each would pass the limit."""
    found = np.unique(x)
    if len(found) * len(x) > limit:
        raise ValueError(
            f"x holds {len(found):,} different labels on {len(x):,} nodes, and the limit on their "
            f"product is {limit:,}. Are they ids or measurements, not classes?"
        )
    return found


def require_same_coding(name: str, values: NDArray[Any], y: NDArray[Any]) -> None:
    """Refuse labels that are plainly coded differently from y's, and warn if they may be."""
    message = f"{name} and y must use the same labels"
    if (values.dtype.kind == "U") != (y.dtype.kind == "U"):
        raise ValueError(f"{message}, but only one of them holds strings")
    ours, theirs = (frozenset(np.unique(v).tolist()) for v in (values, y))
    if ours - theirs and theirs - ours and min(len(ours), len(theirs)) > 1:
        message += (
            f", but {min(ours - theirs)!r} is only in {name}, and {min(theirs - ours)!r} only in y"
        )
        if not ours & theirs or {ours, theirs} == {frozenset({0, 1}), frozenset({-1, 1})}:
            raise ValueError(message)
        warnings.warn(message, stacklevel=4)
