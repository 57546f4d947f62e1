"""Turns whatever a caller has into the arrays that the extension reads, or says what is wrong with it."""

from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_INT32 = np.iinfo(np.int32)


def _numeric(values: ArrayLike, name: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    return array


def _wholes(array: NDArray[Any], name: str) -> NDArray[np.int32]:
    if not np.can_cast(array.dtype, np.int32):
        exact = array.astype(np.result_type(array.dtype, np.float64)) if array.dtype.kind == "f" else array
        right = (exact >= _INT32.min) & (exact <= _INT32.max) & (np.floor(exact) == exact)
        if not right.all():
            raise ValueError(f"{name} holds {array[~right].flat[0]}, but takes whole numbers of up to 31 bits")
    return np.ascontiguousarray(array, dtype=np.int32)


def _one_each(array: NDArray[Any], count: int, name: str) -> NDArray[Any]:
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} has the shape {array.shape}, but must be one value or {count}")
    return np.broadcast_to(array, (count,))


def grid(costs: ArrayLike) -> NDArray[Any]:
    if isinstance(costs, str | PathLike):
        raise TypeError(f"costs must be an array; load_map({costs!r}) reads one from a file")
    array = _numeric(costs, "costs")
    if array.ndim != 2:
        raise ValueError(f"costs has the shape {array.shape}, but must be (height, width)")
    return array


def row(costs: NDArray[Any], y: int) -> NDArray[np.float64]:
    """A row at a time, so that a large map is never copied whole."""
    return np.ascontiguousarray(costs[y], dtype=np.float64)


def cells(values: ArrayLike, name: str) -> NDArray[np.int32]:
    array = _numeric(values, name)
    if array.shape not in ((0,), (2,)) and (array.ndim != 2 or array.shape[1] != 2):
        raise ValueError(f"{name} has the shape {array.shape}, but must be one (x, y) or rows of them")
    return _wholes(array.reshape(-1, 2), name)


def numbers(values: ArrayLike, count: int, name: str) -> NDArray[np.int32]:
    return _wholes(_one_each(_numeric(values, name), count, name), name)


def names(values: ArrayLike, count: int, name: str) -> list[str]:
    return [str(value) for value in _one_each(np.asarray(values), count, name)]
