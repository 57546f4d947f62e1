"""The arguments of `__dlpack__` on the emulated CUDA device."""

import ctypes as c
from typing import Any

import numpy as np
import pytest
import warfield as wf
from producer import CUDA, _ManagedVersioned, _probe, counted

MAP = wf.generate_map(45, 37, seed=3)
IS_READ_ONLY, IS_COPIED = 1, 2
_pointer_of = c.PYFUNCTYPE(c.c_void_p, c.py_object, c.c_char_p)(("PyCapsule_GetPointer", c.pythonapi))


@pytest.fixture
def terrain() -> wf.Terrain:
    return wf.Terrain(MAP, wf.Device("cuda"))


def contents_of(capsule: Any) -> _ManagedVersioned:
    return _ManagedVersioned.from_address(_pointer_of(capsule, b"dltensor_versioned"))


@pytest.mark.parametrize("copy", [None, True])
def test_a_stream_of_minus_one_does_not_wait(terrain: wf.Terrain, copy: bool | None) -> None:
    costs, kept = wf.CostMap(terrain), []
    assert counted(lambda: kept.append(costs.__dlpack__(stream=-1, copy=copy))).waits == 0
    assert counted(lambda: kept.append(costs.__dlpack__(stream=1, copy=copy))).waits == 1


def test_a_copy_is_made_on_the_gpu(terrain: wf.Terrain) -> None:
    costs, capsules = wf.CostMap(terrain), []
    assert counted(lambda: capsules.append(costs.__dlpack__(copy=True, max_version=(1, 0)))).bytes_to_host == 0
    capsules.append(costs.__dlpack__(max_version=(1, 0)))
    copy, view = map(contents_of, capsules)
    assert (copy.flags, view.flags, tuple(copy.tensor.device)) == (IS_COPIED, IS_READ_ONLY, (CUDA, 0))

    terrain.fill((0, 0, 45, 37), 9)
    values = np.empty_like(MAP)
    _probe.probe_download(values.ctypes.data, copy.tensor.data + copy.tensor.byte_offset, values.nbytes)
    assert np.array_equal(values, MAP)


def test_the_cpu_gets_a_copy_unless_that_is_forbidden(terrain: wf.Terrain) -> None:
    costs = wf.CostMap(terrain)
    assert np.array_equal(np.from_dlpack(costs, device="cpu"), MAP)
    with pytest.raises(BufferError, match="copy is False"):
        np.from_dlpack(costs, device="cpu", copy=False)
    with pytest.raises(BufferError, match=r"dl_device is \(2, 1\)"):
        costs.__dlpack__(dl_device=(CUDA, 1))
