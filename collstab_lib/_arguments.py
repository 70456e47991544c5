"""Checks on arguments. Each error names the argument at fault."""

import math
from collections.abc import Iterator, Set, ValuesView
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Number = float | Fraction
Floats = NDArray[np.float64]

SUM_TOLERANCE = 1e-6  # single precision is this close


def number(name: str, value: Number, low: float = -math.inf, high: float = math.inf) -> Number:
    """A real number in the closed interval [low, high]."""
    if not isinstance(value, Real) or not low <= value <= high:
        raise ValueError(f"{name} must be a number in [{low}, {high}], got {value!r}")
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return float(value)


def finite(name: str, value: Number, low: float = -math.inf) -> Number:
    """A real number of at least low that is not infinite."""
    if abs(result := number(name, value, low)) == math.inf:
        raise ValueError(f"{name} must be finite, got {value!r}")
    return result


def positive(name: str, value: Number, below: float = math.inf) -> Number:
    """A real number in the open interval (0, below)."""
    if not isinstance(value, Real) or not 0 < value < below:
        raise ValueError(f"{name} must be a number in (0, {below}), got {value!r}")
    return number(name, value)


def integer(name: str, value: float, least: int) -> int:
    """A whole number, however it is stored."""
    if not isinstance(value, Real) or not least <= value < math.inf or value != int(value):
        raise ValueError(f"{name} must be a whole number of at least {least}, got {value!r}")
    return int(value)


def ends(name: str, values: ArrayLike, above: float = -math.inf) -> tuple[float, float]:
    """An interval (low, high), long enough for floats to resolve it finely."""
    pair = finite_array(name, values, ndim=1).tolist()
    if len(pair) != 2 or not above < pair[0] < pair[1]:
        raise ValueError(f"{name} must be a pair with {above} < low < high, got {values!r}")
    if not 1e-8 * max(map(abs, pair)) < pair[1] - pair[0] < 1e150:
        raise ValueError(f"{name} is too narrow or too wide for floats: shift or scale {values!r}")
    return pair[0], pair[1]


def array(name: str, values: ArrayLike) -> NDArray[Any]:
    """A rectangular array with no masked entry."""
    if np.ma.is_masked(values):  # type: ignore[no-untyped-call, unused-ignore]
        raise ValueError(f"{name} has masked entries")
    if isinstance(values, Set | ValuesView | Iterator):
        raise ValueError(f"{name} is a {type(values).__name__}; pass a list or an array")
    if sparse.issparse(values):
        raise ValueError(f"{name} is a sparse matrix; pass {name}.toarray()")
    try:
        return np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangular array") from error


def real_array(name: str, values: ArrayLike) -> NDArray[np.float64]:
    """An array of real numbers, as floats."""
    result = array(name, values)
    if result.dtype.kind not in "biuf" and not all(isinstance(v, Real) for v in result.flat):
        raise ValueError(f"{name} must hold real numbers, with none missing")
    return result.astype(np.float64, copy=False)


def finite_array(name: str, values: ArrayLike, ndim: int) -> NDArray[np.float64]:
    """A non-empty array of finite floats with ndim axes."""
    result = array(name, values)
    if result.ndim != ndim or result.size == 0:
        raise ValueError(f"{name} must be a non-empty {ndim}-D array, got shape {result.shape}")
    result = real_array(name, result)
    if not np.isfinite(result).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return result


def within(name: str, values: ArrayLike, limits: tuple[float, float]) -> NDArray[np.float64]:
    """An array of floats in the closed interval `limits`."""
    result = real_array(name, values)
    if np.isnan(result).any():
        raise ValueError(f"{name} has missing values (NaN)")
    if (outside := result[(result < limits[0]) | (result > limits[1])]).size:
        raise ValueError(f"{name} holds {outside[0]}, outside the declared limits {limits}")
    return result


def is_exact(values: NDArray[Any]) -> bool:
    """Whether an array holds fractions and no float."""
    return values.dtype == object and all(isinstance(value, Rational) for value in values.flat)


def law(name: str, values: ArrayLike, ndim: int, rows: bool = False) -> NDArray[Any]:
    """A copy of a probability table, or of a matrix with one in each row. Fractions stay exact."""
    table: NDArray[Any] = finite_array(name, values, ndim).copy()
    if exact := is_exact(given := np.asarray(values)):
        table = np.frompyfunc(lambda v: Fraction(int(v.numerator), int(v.denominator)), 1, 1)(given)
    what = f"{name} is not {'stochastic' if rows else 'a law'}"
    if (table < 0).any():
        raise ValueError(f"{what}: it has a negative entry")
    for total in table.sum(axis=-1) if rows else [table.sum()]:
        if abs(total - 1) > (0 if exact else SUM_TOLERANCE):
            raise ValueError(f"{what}: {'a row' if rows else 'it'} sums to {total}, not 1")
    return table


def whole_numbers(name: str, values: ArrayLike) -> NDArray[Any]:
    """An array of whole numbers, held as booleans, integers or floats."""
    result = array(name, values)
    if result.dtype == object:
        result = array(name, result.tolist())
    if result.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold whole numbers, with none missing")
    if result.dtype.kind == "f":
        if not np.isfinite(result).all():
            raise ValueError(f"{name} contains NaN or infinity")
        if (fractional := result[result != np.round(result)]).size:
            raise ValueError(f"{name} must hold whole numbers, got {fractional[0]}")
    return result
