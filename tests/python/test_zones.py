import pickle

import numpy as np
import pytest
import warfield as wf

DOOR = [[20, 4], [20, 5], [20, 6]]


@pytest.fixture
def terrain(device):
    """Two rooms of 20 x 20 cells, and a door of three."""
    costs = np.ones((20, 41), dtype=np.uint16)
    costs[:, 20] = wf.WALL
    costs[4:7, 20] = 1
    return wf.Terrain(costs, device)


def test_rooms_and_their_door(terrain):
    zones = wf.Zones(wf.CostMap(terrain))
    labels = zones.labels()
    assert (labels.shape, labels.dtype) == ((20, 41), np.int32)
    assert labels[0, 19:22].tolist() == [0, wf.NO_ZONE, 1]
    assert zones.clearance()[5, 20] == 2
    [choke] = zones.chokes()
    assert (choke.width, choke.middle, choke.ends, choke.zones) == (3, (20, 5), ((20, 4), (20, 6)), (0, 1))
    assert choke.cells.tolist() == DOOR
    assert [zone.area for zone in zones.zones()] == np.bincount(labels[labels >= 0]).tolist()
    assert [(zone.chokes, zone.neighbours) for zone in zones.zones()] == [([0], [1]), ([0], [0])]
    assert zones.zone_at((40, 0)) == 1
    assert zones.zones_at([(0, 0), (20, 0)]).tolist() == [0, wf.NO_ZONE]


def test_a_razed_wall_opens_a_choke_but_not_in_a_snapshot(terrain):
    costs = wf.CostMap(terrain)
    live, fixed = wf.Zones(costs), wf.Zones(costs.snapshot())
    del costs
    terrain.edit((20, 14), [[1], [1]])
    assert ([choke.width for choke in live.chokes()], live.version) == ([3, 2], 2)
    assert len(fixed.chokes()) == 1


def test_paths_and_strength(terrain):
    costs = wf.CostMap(terrain)
    zones = wf.Zones(costs)
    assert zones.chokes_on(wf.PathFinder(costs.snapshot()).find((0, 19), (40, 19), smooth=True)) == [0]
    army = wf.InfluenceMap(terrain)
    army.spread([(18, 5), (35, 15)], 40, 6)
    assert zones.strength(army).tolist() == [army.read()[zones.labels() == zone].sum() for zone in (0, 1)]
    units = [(1, 1), (2, 2), (30, 3)]
    assert zones.unit_strength(units).tolist() == [2, 1]
    assert zones.unit_strength(units, [5, 6, 7]).tolist() == [11, 7]
    assert zones.unit_strength([]).tolist() == [0, 0]


def test_a_seal_takes_zones_areas_and_cells(terrain):
    zones = wf.Zones(wf.CostMap(terrain))
    for start in (0, zones.labels()[0, 0], (2, 2, 4, 4), zones.interior(0), [(5, 5), (5, 6), (6, 5), (6, 6)]):
        assert zones.seal(start, 1).tolist() == DOOR
    assert zones.seal((0, 0), 1).tolist() == [[1, 0], [0, 1]]
    assert zones.seal((0, 0), (1, 0)) is None
    terrain.fill((20, 0, 1, 20), wf.WALL)
    assert zones.seal(0, 1).shape == (0, 2)


def test_results_compare_and_pickle(terrain):
    link = terrain.link((0, 0), (40, 0), 100, one_way=True)
    zones = wf.Zones(wf.CostMap(terrain))
    assert [(it.crossing.link, it.start, it.end) for it in zones.links()] == [(link, 0, 1)]
    results = [*zones.zones(), *zones.chokes(), *zones.links()]
    assert pickle.loads(pickle.dumps(results)) == results
    assert len(set(results)) == 4
    assert "width=3.0" in repr(zones.chokes()[0])


def test_bad_input(terrain):
    costs = wf.CostMap(terrain)
    assert wf.Zones(costs, choke_ratio=0.1).chokes() == []
    with pytest.raises(ValueError, match="min_area is 0"):
        wf.Zones(costs, min_area=0)
    with pytest.raises(ValueError, match="no zone -1"):
        wf.Zones(costs).seal(wf.NO_ZONE, 1)
    with pytest.raises(ValueError, match="strengths"):
        wf.Zones(costs).unit_strength([(0, 0)] * 3, [1, 2])


def test_refusals_say_what_to_give(terrain):
    costs = wf.CostMap(terrain)
    zones = wf.Zones(costs)
    for call, error, message in [
        (lambda: zones.seal((20, 0), 1), ValueError, r"the start at \(20, 0\) is only wall"),
        (lambda: zones.seal(0, (20, 10, 1, 5)), ValueError, "the goal .* needs an open cell"),
        (lambda: zones.seal(*zones.zones()), TypeError, "start is a Zone, but must be its number"),
        (lambda: zones.seal(0, zones.chokes()), TypeError, "goal must be real numbers, not Choke"),
        (lambda: zones.zone_at((3.5, 6.5)), TypeError, "floor a position"),
        (lambda: zones.zones_at([(3.5, 6.5)]), ValueError, "holds 3.5, but takes whole numbers; floor a position"),
        (lambda: wf.Zones(costs, max_width=4.5), TypeError, "max_width is 4.5"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_a_unit_on_a_wall_counts_from_the_nearest_open_cell(terrain):
    terrain.fill((5, 5, 3, 3), wf.WALL)
    costs = wf.CostMap(terrain).snapshot()
    zones = wf.Zones(costs)
    assert zones.unit_strength((6, 6)).tolist() == [0, 0]
    assert zones.unit_strength(costs.nearest_open((6, 6))).tolist() == [1, 0]
