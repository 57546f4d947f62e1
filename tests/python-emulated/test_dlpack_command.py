"""A battle's bulk calls and the vector environment with their arrays in GPU memory, against NumPy on the CPU."""

import ctypes as c
from typing import Any

import numpy as np
import pytest
import warfield as wf
from producer import CUDA, GpuArray, _ManagedVersioned, _probe, counted

_pointer_of = c.PYFUNCTYPE(c.c_void_p, c.py_object, c.c_char_p)(("PyCapsule_GetPointer", c.pythonapi))
IDS = np.arange(40)[::-1]
STRIKES = np.where(IDS % 3, wf.STRIKE, 0)


def assert_on_gpu_and_equal(array: Any, expected: Any) -> None:
    """Takes it as a consumer would."""
    assert array.__dlpack_device__() == (CUDA, 0)
    capsule = array.__dlpack__(stream=1, max_version=(1, 0))
    tensor = _ManagedVersioned.from_address(_pointer_of(capsule, b"dltensor_versioned")).tensor
    assert (tuple(tensor.shape[: tensor.ndim]), tensor.bits) == (expected.shape, 8 * expected.itemsize)
    copy = np.empty_like(expected)
    _probe.probe_download(copy.ctypes.data, tensor.data, copy.nbytes)
    assert np.array_equal(copy, expected)


def test_a_battle_takes_and_fills_arrays_on_the_gpu() -> None:
    gpu, cpu = (wf.Battle(wf.env.task("platoon"), wf.Device(backend)) for backend in ("cuda", "cpu"))
    for battle, array in (gpu, GpuArray), (cpu, np.array):
        assert battle.move_many(array([0, 1], "i4"), [(0, 0), (99, 0)]).tolist() == [0, 3]
        assert battle.move_many([2], array([(1, 1)], "i8")).tolist() == [0]
        assert battle.attack_many([3, 4], array([30, 5], "u4")).tolist() == [0, 10]
        assert battle.halt_many(array([5], "i4")).tolist() == [0]
        battle.run(4)
        battle.act(array(IDS, "i4"), 0)
        battle.act(IDS, array(STRIKES, "i8"))
        battle.run()
    assert gpu.to_bytes() == cpu.to_bytes()
    assert len(cpu.blows()) > 0
    assert_on_gpu_and_equal(gpu.blows(on_device=True), np.from_dlpack(cpu.blows(on_device=True)))
    for call, dtype in ("observe", "u1"), ("action_masks", "?"), ("details", "i4"):
        expected = getattr(cpu, call)(IDS)
        shape = expected.shape if call != "details" else (40, 15)
        assert getattr(gpu, call)(IDS, out=GpuArray(np.ones(shape), dtype)).read().tobytes() == expected.tobytes()
        assert getattr(gpu, call)(GpuArray(IDS)).tobytes() == expected.tobytes()
    assert np.array_equal(gpu.overview(0, out=GpuArray(np.ones((4, 4, 5)), "u1")).read(), cpu.overview(0))


def test_an_environment_leaves_observations_and_actions_on_the_gpu() -> None:
    gpu, cpu = (wf.env.vector_env("company", 2, radius=2, device=wf.Device(backend)) for backend in ("cuda", "cpu"))
    assert_on_gpu_and_equal(gpu.reset(3)[0], cpu.reset(3)[0])
    actions = np.arange(2 * 162).reshape(2, 162) % wf.UNIT_ACTIONS
    for dtype in "u1", "i8":
        results, there = [], GpuArray(actions, dtype)
        counters = counted(lambda: results.extend(gpu.step(there)))  # noqa: B023
        *arrays, info = cpu.step(actions)
        for on_gpu, expected in zip(
            [*results[:4], results[4]["action_mask"]], [*arrays, info["action_mask"]], strict=True
        ):
            assert_on_gpu_and_equal(on_gpu, expected)
        assert counters.bytes_to_host < 2 * 162 * 4  # The least that the rewards take.
    with pytest.raises(ValueError, match="the number is 300"):
        gpu.step(GpuArray(actions + 300, "i8"))
    with pytest.raises(ValueError, match=r"actions has the shape \(162,\)"):
        gpu.step(GpuArray(actions[0], "u1"))
