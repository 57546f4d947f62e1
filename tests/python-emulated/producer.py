"""A stand-in for a library of GPU arrays. It keeps its data in the emulator's memory and exports it through DLPack.

The emulator ends the process if host code touches that memory, so a call that returns has left the data on the device.
"""

import ctypes as c
import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from warfield import _core

CUDA = 2
CUDA_MANAGED = 13
_TYPE_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}
_BFLOAT = 4

_probe = c.CDLL(_core.__file__)
_probe.probe_upload.restype = c.c_void_p
_probe.probe_upload.argtypes = [c.c_void_p, c.c_size_t]
_probe.probe_download.argtypes = [c.c_void_p, c.c_void_p, c.c_size_t]
_probe.probe_free.argtypes = [c.c_void_p]
_new_capsule = c.PYFUNCTYPE(c.py_object, c.c_void_p, c.c_char_p, c.c_void_p)(("PyCapsule_New", c.pythonapi))
_Deleter = c.CFUNCTYPE(None, c.c_void_p)


class Counters(NamedTuple):
    launches: int
    waits: int
    bytes_to_device: int
    bytes_to_host: int
    allocations: int


def counted(work: Callable[[], object]) -> Counters:
    """What `work` asks of the device."""
    counts = (c.c_uint64 * len(Counters._fields))()
    _probe.probe_take_counters(counts)
    work()
    _probe.probe_take_counters(counts)
    return Counters(*counts)


class _Tensor(c.Structure):
    _fields_ = (
        ("data", c.c_void_p),
        ("device", c.c_int32 * 2),
        ("ndim", c.c_int32),
        ("code", c.c_uint8),
        ("bits", c.c_uint8),
        ("lanes", c.c_uint16),
        ("shape", c.POINTER(c.c_int64)),
        ("strides", c.POINTER(c.c_int64)),
        ("byte_offset", c.c_uint64),
    )


class _Managed(c.Structure):
    _fields_ = (("tensor", _Tensor), ("context", c.c_void_p), ("deleter", _Deleter))


class _ManagedVersioned(c.Structure):
    _fields_ = (
        ("version", c.c_uint32 * 2),
        ("context", c.c_void_p),
        ("deleter", _Deleter),
        ("flags", c.c_uint64),
        ("tensor", _Tensor),
    )


# The exports that no consumer has given back, by their address.
_exports: dict[int, tuple[c.Structure, "GpuArray"]] = {}


@_Deleter
def _give_back(address: int) -> None:
    del _exports[address]


class GpuArray:
    """A copy of `values` on the device. `view` picks a part of it, as it would of a NumPy array."""

    def __init__(
        self,
        values: ArrayLike,
        dtype: str = "int32",
        view: Callable[[NDArray[Any]], NDArray[Any]] = lambda whole: whole,
        device: tuple[int, int] = (CUDA, 0),
        read_only: bool = False,
    ) -> None:
        if dtype == "bfloat16":
            self._whole = (np.array(values, np.float32, order="C").view(np.uint32) >> 16).astype(np.uint16)
        else:
            self._whole = np.array(values, dtype, order="C")
        self._code = _BFLOAT if dtype == "bfloat16" else _TYPE_CODES[self._whole.dtype.kind]
        self._view = view(self._whole)
        self._device = device
        self._read_only = read_only
        self._memory = _probe.probe_upload(self._whole.ctypes.data, self._whole.nbytes)
        weakref.finalize(self, _probe.probe_free, self._memory)
        self.streams: list[int | None] = []

    @property
    def open_exports(self) -> int:
        return sum(owner is self for _, owner in _exports.values())

    def read(self) -> NDArray[Any]:
        """All of the memory, whatever the view."""
        _probe.probe_download(self._whole.ctypes.data, self._memory, self._whole.nbytes)
        return self._whole.copy()

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._device

    def __dlpack__(
        self, *, stream: int | None = None, max_version: tuple[int, int] | None = None, copy: bool | None = None
    ) -> Any:
        self.streams.append(stream)
        view = self._view
        numbers = c.c_int64 * view.ndim
        strides = numbers(*(stride // view.itemsize for stride in view.strides))
        tensor = _Tensor(self._memory, self._device, view.ndim, self._code, 8 * view.itemsize, 1)
        tensor.shape = numbers(*view.shape)
        tensor.strides = None if view.flags.c_contiguous else strides
        tensor.byte_offset = view.ctypes.data - self._whole.ctypes.data
        if max_version is None:
            managed, name = _Managed(tensor, None, _give_back), b"dltensor"
        else:
            managed, name = _ManagedVersioned((1, 0), None, _give_back, self._read_only, tensor), b"dltensor_versioned"
        _exports[c.addressof(managed)] = (managed, self)
        return _new_capsule(c.addressof(managed), name, None)


class OldGpuArray(GpuArray):
    """A producer from before DLPack 1.0."""

    def __dlpack__(self, *, stream: int | None = None) -> Any:
        return super().__dlpack__(stream=stream)
