"""Turns whatever a caller has into the arrays that the extension reads, or says what is wrong with it."""

from contextlib import suppress
from os import PathLike
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
        f"{name} lies on GPU {gpu}, but only the numbers of spread, solve, solve_fields and steer may lie on a GPU, "
        f"and only if their terrain is on Device('cuda', gpu={gpu})"
    )


def capsule(values: Any, stream: int, to_write: bool) -> Any:
    """The producer makes `stream` wait for the work that it has queued on the array."""
    try:
        return values.__dlpack__(stream=stream, max_version=(1, 1), **({"copy": False} if to_write else {}))
    except TypeError:  # A producer from before DLPack 1.0 knows only the stream.
        return values.__dlpack__(stream=stream)


def _on_host(values: Any, name: str) -> NDArray[Any]:
    """NumPy's own conversion comes first, and DLPack serves what that cannot read."""
    if isinstance(values, np.ndarray) or not hasattr(values, "__dlpack_device__"):
        return np.asarray(values)
    with suppress(TypeError):
        array = np.asarray(values)
        if array.dtype != object:
            return array
    if memory := _gpu_memory(values):
        raise TypeError(out_of_reach(name, memory[1]))
    try:
        return np.from_dlpack(values)
    except (BufferError, RuntimeError) as error:
        raise TypeError(f"{name} cannot be read on the host: {error}") from error


def _numeric(values: ArrayLike, name: str) -> NDArray[Any]:
    array = _on_host(values, name)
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


def check_one_each(shape: tuple[int, ...], count: int, name: str) -> None:
    if shape not in ((), (count,)):
        raise ValueError(f"{name} has the shape {shape}, but must be one value or {count}")


def count_cells(shape: tuple[int, ...], name: str) -> int:
    if shape not in ((0,), (2,)) and (len(shape) != 2 or shape[1] != 2):
        raise ValueError(f"{name} has the shape {shape}, but must be one (x, y) or rows of them")
    return 1 if shape == (2,) else shape[0]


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
    return _wholes(array.reshape(count_cells(array.shape, name), 2), name)


def numbers(values: ArrayLike, count: int, name: str) -> NDArray[np.int32]:
    """Returns one number or `count` of them, as given."""
    array = _numeric(values, name)
    check_one_each(array.shape, count, name)
    return _wholes(array.reshape(-1)[:count], name)


def names(values: ArrayLike, count: int, name: str) -> list[str]:
    array = _on_host(values, name)
    check_one_each(array.shape, count, name)
    return [str(value) for value in np.broadcast_to(array, (count,))]
