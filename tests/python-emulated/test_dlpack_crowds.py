"""A crowd with its arrays in GPU memory, on the emulated CUDA device, against the same calls with NumPy on the CPU."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
import warfield as wf
from producer import GpuArray, counted

COUNT = 300
PLACES = np.stack([np.arange(COUNT) % 20 + 0.5, np.arange(COUNT) // 20 + 0.25], axis=1)
IDS = np.arange(COUNT) + 1


class World:
    def __init__(self, backend: str) -> None:
        terrain = wf.Terrain(np.ones((20, 30)), wf.Device(backend))
        costs = wf.CostMap(terrain)
        self.layer = wf.InfluenceMap(terrain)
        self.flow = wf.FlowField(terrain)
        self.flow.solve(costs, (29, 19))
        self.crowd = wf.CrowdSimulator(costs)

    def play(self, array: Callable[[Any, str], Any]) -> None:
        crowd = self.crowd
        radius, team = array(IDS % 3 / 8 + 0.125, "f2"), array(IDS % 2, "i8")
        crowd.add(array(PLACES, "f4"), radius=radius, speed=IDS / 512, velocity=array((0.5, 0), "f4"), team=team)
        crowd.follow(array(IDS, "u4"), self.flow)
        crowd.go_to(array(IDS[:9], "i4"), array(PLACES[-9:], "f4"))
        crowd.drive(IDS[9:20], array((0, 0.125), "f4"))
        crowd.hold(array(21, "i4"))
        crowd.update(array([30, 22], "i4"), positions=array([(25, 3), (26, 4)], "f4"), flying=array(True, "?"))
        crowd.remove(array([40, 41], "i4"))
        crowd.step(2)
        self.layer.spread(crowd.sources(5, 2, team=1))


@pytest.fixture
def crowd() -> wf.CrowdSimulator:
    crowd = World("cuda").crowd
    crowd.add(PLACES)
    return crowd


def test_arrays_on_the_gpu_give_what_numpy_gives() -> None:
    gpu, cpu = World("cuda"), World("cpu")
    gpu.play(GpuArray)
    cpu.play(np.array)
    assert gpu.crowd.save() == cpu.crowd.save()
    assert np.array_equal(gpu.layer.read(), cpu.layer.read())
    for name, dtype in [("positions", "f4"), ("velocities", "f4"), ("statuses", "u1")]:
        expected = getattr(cpu.crowd, name)([22, 3])
        out = GpuArray(np.full_like(expected, 99), dtype)
        assert np.array_equal(getattr(gpu.crowd, name)(GpuArray([22, 3]), out=out).read(), expected)
        assert np.array_equal(getattr(gpu.crowd, name)(), getattr(cpu.crowd, name)())
    found, near = gpu.crowd.within(GpuArray(PLACES[:3], "f4"), 2), cpu.crowd.within(PLACES[:3], 2)
    assert all(map(np.array_equal, found, near))


def test_a_frame_leaves_its_rows_on_the_device() -> None:
    world = World("cuda")
    crowd = world.crowd
    positions, speeds = GpuArray(PLACES, "f4"), GpuArray(IDS / 512, "f8")
    velocities = GpuArray(PLACES / 100, "f4")
    crowd.add(positions)

    def frame() -> None:
        crowd.update(speed=speeds)
        crowd.drive(None, velocities)
        crowd.step()
        crowd.positions(out=positions)
        world.layer.spread(crowd.sources(5, 2))

    frame()
    counters = counted(frame)
    assert counters.bytes_to_device + counters.bytes_to_host < 4 * COUNT  # The least that a column takes.
    assert counters.allocations == positions.open_exports == speeds.open_exports == velocities.open_exports == 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda crowd: crowd.hold(GpuArray([1], "i8")), TypeError, "must be int32 or uint32"),
        (lambda crowd: crowd.hold(GpuArray([1, 2], view=np.flip)), ValueError, "ids must be contiguous"),
        (lambda crowd: crowd.hold(GpuArray([[1, 2]])), ValueError, r"ids has the shape \(1, 2\)"),
        (lambda crowd: crowd.hold(GpuArray([1, 999])), ValueError, "no agent with the id 999"),
        (lambda crowd: crowd.add(GpuArray(PLACES, "f8")), TypeError, "must be float32"),
        (lambda crowd: crowd.update([1, 2], team=GpuArray([1, 0.5], "f4")), ValueError, "agent 1: team is 0.5"),
        (lambda crowd: crowd.update(speed=GpuArray([1, 2])), ValueError, r"speed has the shape \(2,\)"),
    ],
)
def test_bad_input_on_the_gpu_is_named(
    crowd: wf.CrowdSimulator, call: Callable[[wf.CrowdSimulator], object], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        call(crowd)
