"""Turns whatever a caller has into the arrays that the extension reads, or says what is wrong with it."""

from contextlib import suppress
from enum import Enum
from numbers import Real
from operator import index
from os import PathLike
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._masks import Mask, data_and_mask, mask_of

_INT32 = np.iinfo(np.int32)

# DLPack's numbers for the kinds of memory.
_CUDA = 2
_CUDA_MANAGED = 13


class SupportsDLPack(Protocol):
    """An array of any library that exports its memory through DLPack."""

    def __dlpack__(self, /, *, stream: Any = None) -> Any: ...

    def __dlpack_device__(self) -> tuple[int, int]: ...


def _gpu_memory(values: Any) -> tuple[int, int] | None:
    """The kind of memory and the GPU's number, if the array is in CUDA memory."""
    if hasattr(values, "__dlpack_device__"):
        # An array that is split over several devices raises BufferError, and may still have `__array__`.
        with suppress(BufferError):
            kind, number = values.__dlpack_device__()
            if kind in (_CUDA, _CUDA_MANAGED):
                return kind, number
    return None


def on_gpu(values: object, gpu: int) -> bool:
    """Whether that GPU can read the array. Managed memory belongs to no one GPU."""
    memory = _gpu_memory(values)
    return memory is not None and (memory[0] == _CUDA_MANAGED or memory[1] == gpu)


def out_of_reach(name: str, gpu: int) -> str:
    return (
        f"{name} lies on GPU {gpu}, but only the bulk numbers of spread, write, solve, solve_fields, steer, "
        f"headings, a crowd and a battle may lie on a GPU, and only if their terrain is on Device('cuda', gpu={gpu})"
    )


def capsule(values: Any, stream: int, to_write: bool) -> Any:
    """The producer makes `stream` wait for the work that it has queued on the array."""
    try:
        return values.__dlpack__(stream=stream, max_version=(1, 1), **({"copy": False} if to_write else {}))
    except TypeError:  # A producer from before DLPack 1.0 knows only the stream.
        return values.__dlpack__(stream=stream)


def wanted_memory(dl_device: Any, own: tuple[int, int]) -> tuple[int, int]:
    """The argument of `__dlpack__`, whose kind may be a member of an enumeration, as two numbers."""
    if dl_device is None:
        return own
    if not isinstance(dl_device, tuple) or len(dl_device) != 2:
        raise BufferError(f"dl_device is {dl_device!r}, but must be a pair such as {own}")
    kind, number = dl_device
    return index(kind.value if isinstance(kind, Enum) else kind), index(number)


def _on_host(values: Any, name: str) -> tuple[NDArray[Any], Mask]:
    """NumPy's own conversion comes first, and DLPack serves what that cannot read."""
    if dense := next((method for method in ("toarray", "todense") if hasattr(values, method)), None):
        raise TypeError(
            f"{name} is sparse, but must be dense: {dense}() gives 0, which as a cost is a wall, for each absent entry"
        )
    if isinstance(values, np.ndarray) or not hasattr(values, "__dlpack_device__"):
        return data_and_mask(values)
    with suppress(TypeError):
        array, mask = data_and_mask(values)
        if array.dtype != object:
            return array, mask
    if memory := _gpu_memory(values):
        raise TypeError(out_of_reach(name, memory[1]))
    try:
        return np.from_dlpack(values), None
    except (BufferError, RuntimeError) as error:
        raise TypeError(f"{name} cannot be read on the host: {error}") from error


def _numeric(values: ArrayLike, name: str) -> tuple[NDArray[Any], Mask]:
    array, mask = _on_host(values, name)
    if array.dtype.kind not in "biuf":
        strangers = (type(value).__name__ for value in array.flat if not isinstance(value, Real))
        kind = next(strangers, array.dtype) if array.dtype == object else array.dtype
        raise TypeError(f"{name} must be real numbers, not {kind}")
    return array, mask


def _unmasked(array: NDArray[Any], mask: Mask, name: str) -> NDArray[Any]:
    """Only a masked cost has a meaning."""
    if mask is not None:
        place = np.argwhere(mask)[0].tolist() or ""
        raise ValueError(f"{name}{place} is masked or missing, but needs a value: fill it in, or leave out its row")
    return array


def check_unmasked_out(out: object) -> None:
    if mask_of(out) is not None:
        raise ValueError("out has masked entries, which would hide their answers: give its data, or a plain array")


def whole(number: Any, name: str) -> int:
    """An integer, or a float that equals one."""
    with suppress(TypeError):
        return index(number)
    with suppress(TypeError, ValueError, OverflowError):
        if int(number) == number:
            return int(number)
    raise TypeError(f"{name} is {number!r}, but must be a whole number")


def _wholes(array: NDArray[Any], name: str, advice: str = "") -> NDArray[np.int32]:
    """`advice` ends the message about a fraction."""
    if not np.can_cast(array.dtype, np.int32):
        exact = array.astype(np.result_type(array.dtype, np.float64)) if array.dtype.kind == "f" else array
        right = (exact >= _INT32.min) & (exact <= _INT32.max) & (np.floor(exact) == exact)
        if not right.all():
            wrong = array[~right].flat[0]
            ending = advice if _INT32.min < float(wrong) < _INT32.max else " of up to 31 bits"
            raise ValueError(f"{name} holds {wrong}, but takes whole numbers{ending}")
    return np.ascontiguousarray(array, dtype=np.int32)


def check_one_each(shape: tuple[int, ...], count: int, name: str) -> None:
    if shape not in ((), (count,)):
        raise ValueError(f"{name} has the shape {shape}, but must be one value or {count}")


def count_cells(shape: tuple[int, ...], name: str, pair: str = "(x, y)") -> int:
    if shape not in ((0,), (2,)) and (len(shape) != 2 or shape[1] != 2):
        raise ValueError(f"{name} has the shape {shape}, but must be one {pair} or rows of them")
    return 1 if shape == (2,) else shape[0]


def check_grid(shape: tuple[int, ...], name: str) -> None:
    if len(shape) != 2:
        raise ValueError(f"{name} has the shape {shape}, but must be (height, width)")


def grid(costs: ArrayLike) -> tuple[NDArray[Any], Mask]:
    if isinstance(costs, str | PathLike):
        raise TypeError(f"costs must be an array; load_map({costs!r}) reads one from a file")
    array, mask = _numeric(costs, "costs")
    check_grid(array.shape, "costs")
    return array, mask


def real_grid(values: ArrayLike, name: str) -> NDArray[Any]:
    array = _unmasked(*_numeric(values, name), name)
    check_grid(array.shape, name)
    return array


def whole_grid(values: ArrayLike, name: str) -> NDArray[np.int32]:
    return _wholes(real_grid(values, name), name)


def one_or_grid(values: ArrayLike, name: str, width: int, height: int) -> NDArray[Any]:
    """One number stands for every cell."""
    array = _unmasked(*_numeric(values, name), name)
    return np.broadcast_to(array, (height, width)) if array.ndim == 0 else array


def row(costs: NDArray[Any], mask: Mask, y: int) -> NDArray[np.float64]:
    """A row at a time, so that a large map is never copied whole. A masked cell is a wall."""
    return np.ascontiguousarray(costs[y] if mask is None else np.where(mask[y], 0, costs[y]), dtype=np.float64)


def cells(
    values: ArrayLike, name: str, pair: str = "(x, y)", advice: str = "; floor a position to get its cell"
) -> NDArray[np.int32]:
    array = _unmasked(*_numeric(values, name), name)
    return _wholes(array.reshape(count_cells(array.shape, name, pair), 2), name, advice)


def vectors(values: ArrayLike, name: str) -> NDArray[np.float32]:
    """Rounds to the nearest float32, but never up into the next cell."""
    array = _unmasked(*_numeric(values, name), name)
    rows = array.reshape(count_cells(array.shape, name), 2)
    with np.errstate(over="ignore"):
        rounded = np.ascontiguousarray(rows, dtype=np.float32)
    if not np.can_cast(rows.dtype, np.float32):
        np.nextafter(rounded, np.float32(-np.inf), out=rounded, where=np.floor(rounded) > rows)
    return rounded


def numbers(values: ArrayLike, count: int, name: str) -> NDArray[np.int32]:
    """Returns one number or `count` of them, as given."""
    array = _unmasked(*_numeric(values, name), name)
    check_one_each(array.shape, count, name)
    return _wholes(array.reshape(-1)[:count], name)


def reals(values: ArrayLike, count: int, name: str) -> NDArray[np.float32]:
    """Returns one number or `count` of them, as given."""
    array = _unmasked(*_numeric(values, name), name)
    check_one_each(array.shape, count, name)
    with np.errstate(over="ignore"):
        return np.ascontiguousarray(array, dtype=np.float32)


def check_ids(shape: tuple[int, ...], name: str) -> None:
    if len(shape) > 1:
        raise ValueError(f"{name} has the shape {shape}, but must be one id or a row of them")


def ids(values: ArrayLike, name: str, owner: str) -> NDArray[np.uint32]:
    array = _unmasked(*_numeric(values, name), name)
    check_ids(array.shape, name)
    if array.dtype.kind == "b":
        raise TypeError(f"{name} must be numbers, not a mask: index the ids with the mask")
    with np.errstate(invalid="ignore"):
        converted = np.ascontiguousarray(array, dtype=np.uint32)
    if owner == "target" and array.dtype.kind == "i":
        array = np.where(array == -1, converted, array)  # A unit's details have -1 for no target.
    if array.dtype != np.uint32 and (wrong := converted != array).any():
        raise ValueError(f"{name} holds {array.reshape(-1)[wrong][0]}, which is no {owner}'s id")
    return converted


def check_shape(shape: tuple[int, ...], wanted: tuple[int, ...], name: str) -> None:
    if shape != wanted:
        raise ValueError(f"{name} has the shape {shape}, but must have {wanted}")


def actions(values: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """One number stands for all. The battle checks those that fit a byte."""
    array = _unmasked(*_numeric(values, "actions"), "actions")
    if array.ndim == 0:
        array = np.broadcast_to(array, shape)
    check_shape(array.shape, shape, "actions")
    with np.errstate(invalid="ignore"):
        converted = np.ascontiguousarray(array, dtype=np.uint8)
    if array.dtype != np.uint8 and (wrong := converted != array).any():
        raise ValueError(f"actions holds {array[wrong][0]}, which is no action")
    return converted


def names(values: ArrayLike, count: int, name: str) -> list[str]:
    array = _unmasked(*_on_host(values, name), name)
    check_one_each(array.shape, count, name)
    return [str(value) for value in np.broadcast_to(array, (count,))]
