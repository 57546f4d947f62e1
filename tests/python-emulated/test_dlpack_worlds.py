"""Grids, footprints and the options of fields with input in GPU memory, on the emulated CUDA device."""

import numpy as np
import pytest
import warfield as wf
from producer import GpuArray, counted

VALUES = np.arange(12).reshape(3, 4)


@pytest.fixture
def terrain() -> wf.Terrain:
    return wf.Terrain(np.ones((5, 12)), wf.Device("cuda"))


def test_a_grid_is_written_without_leaving_the_device(terrain: wf.Terrain) -> None:
    layer = wf.PotentialField(terrain)
    part = GpuArray(VALUES, view=lambda whole: whole[1:, 1:3])
    counters = counted(lambda: layer.write(part, (5, 3)))
    assert (counters.bytes_to_device, counters.bytes_to_host, part.open_exports) == (0, 0, 0)
    assert layer.read()[3:, 4:8].tolist() == [[0, 5, 6, 0], [0, 9, 10, 0]]
    other = wf.PotentialField(terrain)
    other.write(layer)
    assert np.array_equal(other.read(), layer.read())


def test_a_grid_of_another_type_or_layout_is_refused(terrain: wf.Terrain) -> None:
    layer = wf.PotentialField(terrain)
    with pytest.raises(TypeError, match="must be int32"):
        layer.write(GpuArray(VALUES, "f4"))
    with pytest.raises(ValueError, match=r"shape \(4,\)"):
        layer.write(GpuArray(VALUES[0]))
    for view in (np.transpose, np.flipud, np.fliplr):
        with pytest.raises(ValueError, match="its rows must be contiguous and in order"):
            layer.write(GpuArray(VALUES, view=view))


def test_sources_on_the_gpu_take_footprints(terrain: wf.Terrain) -> None:
    layer = wf.InfluenceMap(terrain)
    layer.spread(GpuArray([(0, 0), (2, 0)]), GpuArray([5, 40], "f4"), 0, footprint=[(1, 1), (2, 2)])
    assert layer.read()[0, :5].tolist() == [5, 0, 40, 40, 0]


def test_goals_on_the_gpu_take_until_but_no_footprint(terrain: wf.Terrain) -> None:
    costs, flow = wf.CostMap(terrain), wf.FlowField(terrain)
    flow.solve(costs, GpuArray([(0, 0)]), until=(1, 0))
    assert (flow.status, flow.distance_at([(1, 0), (2, 0)]).tolist()) == ("stopped", [140, wf.NO_DISTANCE])
    with pytest.raises(ValueError, match="goals in device memory take no footprint"):
        flow.solve(costs, GpuArray([(0, 0)]), footprint=(2, 2))


def test_headings_are_read_and_written_on_either_side(terrain: wf.Terrain) -> None:
    flow = wf.FlowField(terrain, any_angle=True)
    flow.solve(wf.CostMap(terrain), (0, 0))
    rows = [(9.5, 3.25), (4, 0.5), (0.5, 0.5)]
    expected = flow.headings(rows)
    positions, out = GpuArray(rows, "f4"), GpuArray(np.ones((3, 2)), "f4")
    counters = counted(lambda: flow.headings(positions, out=out))
    assert (counters.bytes_to_device, counters.bytes_to_host, positions.open_exports, out.open_exports) == (0, 0, 0, 0)
    assert np.array_equal(out.read(), expected)
    assert np.array_equal(flow.headings(positions), expected)
    assert np.array_equal(flow.headings(rows[::-1], out=out).read(), expected[::-1])
    with pytest.raises(TypeError, match="must be float32"):
        flow.headings(GpuArray(rows, "f8"))
    with pytest.raises(ValueError, match="positions must be contiguous"):
        flow.headings(GpuArray(rows, "f4", view=np.fliplr))
