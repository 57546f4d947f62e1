"""Any-angle fields and headings."""

import numpy as np
import pytest
import warfield as wf


@pytest.fixture
def terrain(device: wf.Device) -> wf.Terrain:
    return wf.Terrain(np.ones((60, 90)), device)


@pytest.fixture
def flow(terrain: wf.Terrain) -> wf.FlowField:
    flow = wf.FlowField(terrain, any_angle=True)
    flow.solve(wf.CostMap(terrain), (0, 0))
    return flow


def test_distances_are_lengths_and_headings_point_at_the_goal(flow: wf.FlowField) -> None:
    y, x = np.mgrid[:60, :90]
    assert np.allclose(flow.distances() / wf.CELL_DISTANCE, np.hypot(x, y), atol=0.4)
    headings = flow.headings([(80.5, 30.5), (0.2, 0.9), (-1, 5), (np.nan, 5), (1e300, 5)])
    assert (headings.dtype, headings.shape) == (np.float32, (5, 2))
    assert np.allclose(headings[0], np.array([-80, -30]) / np.hypot(80, 30), atol=0.02)
    assert not headings[1:].any()
    assert flow.headings((3, 0.5)).tolist() == [[-1, 0]]
    assert flow.headings([]).shape == (0, 2)


def test_a_double_beside_a_wall_is_not_rounded_into_it(terrain: wf.Terrain, flow: wf.FlowField) -> None:
    terrain.fill((70, 0, 1, 9), wf.WALL)
    flow.repair()
    assert flow.headings([(70 - 1e-9, 0.5), (70, 0.5)]).tolist() == [[-1, 0], [0, 0]]


def test_headings_are_written_into_out(flow: wf.FlowField) -> None:
    positions = np.array([(5, 7.5), (40.25, 3)], np.float32)
    expected = flow.headings(positions)
    assert flow.headings(positions, out=positions) is positions
    assert np.array_equal(positions, expected)
    with pytest.raises(TypeError, match="out must be an array of float32"):
        flow.headings(positions, out=np.empty((2, 2)))
    with pytest.raises(ValueError, match=r"shape \(2, 3\), but must have \(2, 2\)"):
        flow.headings(positions, out=np.empty((2, 3), np.float32))
    with pytest.raises(ValueError, match="out must be contiguous"):
        flow.headings(positions, out=np.empty((2, 2), np.float32).T)
    with pytest.raises(ValueError, match=r"positions has the shape \(3,\)"):
        flow.headings([1, 2, 3])


def test_a_cache_and_a_service_make_them_too(terrain: wf.Terrain, flow: wf.FlowField) -> None:
    costs = wf.CostMap(terrain)
    service = wf.FieldService(costs, any_angle=True)
    service.request((0, 0))
    for field in (wf.FieldCache(costs, 2, any_angle=True).to((0, 0)), service.finish()[0].field):
        assert field.any_angle
        assert np.array_equal(field.distances(), flow.distances())
    assert not wf.FlowField(terrain).any_angle
    with pytest.raises(ValueError, match="the mover has 4 neighbours"):
        flow.solve(wf.CostMap(terrain, neighbours=4), (0, 0))
