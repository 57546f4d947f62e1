"""Movers, buildings, links and repair, on a map small enough to work out by hand."""

import pickle
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
import warfield as wf

RIVER = 1
NONE = wf.NO_DISTANCE


class World:
    """Open ground of 12 x 5 cells, cut in two at x = 6 by a river, which is a wall with the surface RIVER."""

    def __init__(self, device: wf.Device) -> None:
        river = np.zeros((5, 12))
        river[:, 6] = RIVER
        self.terrain = wf.Terrain(river == 0, device, surface=river)
        self.costs = wf.CostMap(self.terrain)
        self.flow = wf.FlowField(self.terrain)
        self.ramp = wf.PotentialField(self.terrain)
        self.ramp.write(np.arange(12) + 100 * np.arange(5)[:, None])

    def ferry(self, **more: Any) -> int:
        return self.terrain.link((4, 0), (8, 0), 300, one_way=True, **more)


@pytest.fixture
def world(device: wf.Device) -> World:
    return World(device)


def test_a_mover_prices_surfaces_and_walls(world: World) -> None:
    world.terrain.edit_surface((0, 4), [[2, 3.0]])
    world.terrain.fill_surface((10, 4, 2, 1), 255)
    surface = world.terrain.read_surface()
    assert (surface.dtype, surface[4].tolist()) == (np.uint8, [2, 3, 0, 0, 0, 0, 1, 0, 0, 0, 255, 255])
    boats = wf.CostMap(world.terrain, unit_size=2.0, surface_costs={RIVER: 7, 2.0: 0, np.uint8(255): np.inf})
    assert boats.read()[3].tolist() == [0, 1, 1, 1, 1, 7, 7, 1, 1, 0, 0, 0]
    only_river = wf.CostMap(world.terrain, surface_costs={RIVER: 7}, default_cost=0)
    assert only_river.read()[0, :8].tolist() == [0, 0, 0, 0, 0, 0, 7, 0]

    wary = wf.CostMap(world.terrain, wall_cost=10, wall_range=2, neighbours=4)
    assert wary.read()[0, :7].tolist() == [1, 1, 1, 1, 6, 11, 0]
    world.flow.solve(wary, (0, 0))
    assert world.flow.distance_at((2, 2)) == 4 * 140


def test_a_field_takes_a_link_and_is_repaired(world: World) -> None:
    flow, back, barred = (wf.FlowField(world.terrain) for _ in range(3))
    flow.solve(world.costs, (9, 0))
    link = world.ferry(surface=5)
    flow.repair()
    cells = [(4, 0), (3, 0)]
    assert flow.distance_at(cells).tolist() == [440, 580]
    assert flow.steer(cells).tolist() == [wf.TAKE_LINK, 0]
    assert wf.STEPS[wf.TAKE_LINK].tolist() == [0, 0]
    assert {name: values.tolist() for name, values in flow.link_at(cells).items()} == {
        "link": [link, wf.NO_LINK],
        "start": [[4, 0], [3, 0]],
        "end": [[8, 0], [3, 0]],
    }
    back.solve(world.costs, (3, 0))
    barred.solve(wf.CostMap(world.terrain, surface_costs={5: 0}), (9, 0))
    assert [back.distance_at((9, 0)), barred.distance_at((3, 0))] == [NONE, NONE]

    assert [world.terrain.unlink(link), world.terrain.unlink(link)] == [True, False]
    world.terrain.link((4, 0), (8, 0))
    wf.repair_fields([flow, back, barred])
    assert [flow.distance_at((3, 0)), back.distance_at((9, 0)), barred.distance_at((3, 0))] == [420] * 3


def test_a_batch_of_repairs_may_be_empty_or_longer_than_a_slice() -> None:
    world = World(wf.Device("cpu", threads=1))
    fields = [wf.FlowField(world.terrain) for _ in range(5)]
    wf.solve_fields(fields, world.costs, [(x, 0) for x in range(7, 12)])
    world.ferry()
    wf.repair_fields([])
    wf.repair_fields(fields)
    assert [field.distance_at((4, 0)) for field in fields] == [440, 300, 440, 580, 720]


def test_each_option_of_a_field_counts(world: World) -> None:
    flow = world.flow
    flow.solve(world.costs, (6, 0))
    assert flow.goals_blocked
    flow.solve(world.costs, (6, 0), footprint=(1, 5), within=1)
    assert (flow.goals_blocked, flow.distance_at((3, 4))) == (False, 280)
    flow.solve(world.costs, (0, 0), footprints=[(2.0, 5)], nearest=True, leave_walls=True)
    assert flow.distance_at([(3, 4), (8, 4)]).tolist() == [280, 140]
    assert flow.steer((6, 2)) == 0  # Both banks are as close, and the eastern one has the distance 0.
    flow.solve(world.costs, (0, 0), until=[(1, 0)], margin=140)
    assert (flow.status, flow.distance_at([(2, 0), (3, 0)]).tolist()) == ("stopped", [280, NONE])


def test_a_batch_has_footprints_and_until_for_each_field(world: World) -> None:
    fields = [wf.FlowField(world.terrain) for _ in range(2)]
    wf.solve_fields(fields, world.costs, [(0, 0)] * 2, within=1, footprints=[(2, 5), None], until=[None, (2, 0)])
    assert [field.status for field in fields] == ["ok", "stopped"]
    assert [field.distance_at([(2, 0), (3, 4)]).tolist() for field in fields] == [[0, 140], [140, NONE]]


def test_the_cache_refreshes_within_a_budget(world: World) -> None:
    cache = wf.FieldCache(world.costs, 4)
    exact = cache.to((9, 0))
    cache.to((9, 0), within=1)
    world.ferry()
    near = cache.to_possibly_stale((9, 0), within=1)
    assert (len(cache), near.stale) == (2, True)
    assert [cache.refresh(1), cache.refresh()] == [1, 0]
    assert [exact.distance_at((3, 0)), near.distance_at((3, 0))] == [580, 440]
    wide = cache.to((0, 0), footprint=(2, 5), nearest=True, leave_walls=True)
    assert (wide.distance_at([(3, 4), (8, 4)]).tolist(), wide.steer((6, 2))) == ([280, 140], 0)


def test_the_field_service_delivers_in_lockstep(world: World) -> None:
    service = wf.FieldService(world.costs, threads=2, lockstep_ticks=2)
    assert service.cancel(service.request((9, 0)))
    ticket = service.request((9, 0), 10, within=1)
    world.ferry()
    assert service.tick() == []
    (result,) = service.tick()
    assert (result.ticket, service.cancel(ticket)) == (ticket, False)
    service.request((9, 0))
    assert [it.field.distance_at((3, 0)) for it in service.finish()] == [580]

    field = result.field
    del service, result
    assert (field.stale, field.distance_at((3, 0))) == (True, NONE)
    field.repair()
    assert field.distance_at((3, 0)) == 450


def test_every_way_to_a_path_gives_its_links(world: World) -> None:
    link = world.ferry()
    snapshot = pickle.loads(pickle.dumps(world.costs.snapshot()))
    finder, service = wf.PathFinder(snapshot), wf.PathService(snapshot)
    service.request((3, 0), (9, 0))
    search = finder.begin((3, 0), (9, 0))
    search.advance(1000)
    paths = [
        finder.find((3, 0), (9, 0)),
        finder.find_any((3, 0), [(9, 0)]),
        *finder.find_many([(3, 0)], [(9, 0)]),
        search.path,
        service.finish()[0].path,
    ]
    twins = pickle.loads(pickle.dumps(paths))
    assert len({*paths, *twins}) == 1
    for path in paths + twins:
        assert path.cells.tolist() == [[3, 0], [4, 0], [8, 0], [9, 0]]
        assert [(it.link, it.start, it.end) for it in path.links] == [(link, (4, 0), (8, 0))]
        assert path.exposure(world.ramp) == (3.5 + 8.5, 9)
    assert repr(paths[0].links) == "[Crossing(link=1, start=(4, 0), end=(8, 0))]"

    state = paths[0].__getstate__()
    del state["links"]
    older = wf.Path.__new__(wf.Path)
    older.__setstate__(state)
    assert (older.links, older == paths[0]) == ([], False)


def test_a_building_is_reached_and_seen_at_its_edge(world: World) -> None:
    snapshot = world.costs.snapshot()
    path = wf.PathFinder(snapshot).find((3, 4), (6, 0), footprint=(1, 5), within=1)
    assert path.cells.tolist() == [[3, 4], [4, 4], [5, 4]]
    assert [snapshot.in_sight((3, 4), (x, 0), footprint=(3, 5)) for x in (6, 7)] == [True, False]
    assert snapshot.nearest_open((6, 2)) == (5, 2)
    assert snapshot.nearest_open((6, 2), reachable_from=(11, 0)) == (7, 2)
    assert snapshot.nearest_open((6, 2), unit_size=6) is None


def test_a_source_covers_its_footprint_and_walls(world: World) -> None:
    expected = [5, 0, 0, 0, 0, 20, 40, 40, 20, 0, 0, 0]
    layer = wf.InfluenceMap(world.terrain, over_walls=True)
    layer.spread([(6, 0), (0, 0)], [40, 5], [2, 0], spread="square", footprint=[(2, 2), (1, 1)])
    assert layer.read()[0].tolist() == expected
    live = wf.LiveInfluence(world.terrain, over_walls=True)
    live.set(1, (0, 0), 5, 0)
    live.set(2, (6, 0), 40, 2, spread="square", footprint=(2, 2))
    live.apply()
    assert live.read()[0].tolist() == expected

    on_the_ground = wf.InfluenceMap(world.terrain)
    on_the_ground.spread([(0, 0), (6, 0)], 9, 0, spread="disc", footprint=(2, 1))
    assert on_the_ground.read()[0, :9].tolist() == [9, 9, 0, 0, 0, 0, 0, 9, 0]


def test_a_grid_is_written_at_a_corner(world: World) -> None:
    world.ramp.write(np.array([[-1.0, -3], [-2, -4]]).T, corner=(5, 3))
    assert world.ramp.read()[3:, 4:8].tolist() == [[304, -1, -2, 307], [404, -3, -4, 407]]


def test_spots_have_footprints(world: World) -> None:
    def listed(spots: list[wf.Spot]) -> list[tuple[tuple[int, int], int]]:
        return [(spot.cell, spot.value) for spot in spots]

    mask, nobody = wf.PotentialField(world.terrain), wf.PotentialField(world.terrain)
    mask.write(np.ones((2, 8), bool))
    boats = wf.CostMap(world.terrain, surface_costs={RIVER: 1})
    site: dict[str, Any] = {"footprint": (2, 2), "mask": mask}
    assert listed(wf.best_cells(world.ramp, **site)) == [((4, 0), 4 + 5 + 104 + 105)]
    assert listed(wf.best_cells(world.ramp, **site, mover=boats)) == [((6, 0), 226)]
    travel = wf.PathFinder(boats.snapshot())
    assert listed(*wf.best_cells_within(world.ramp, travel, (3, 0), 280, **site, mover=boats)) == [((5, 0), 222)]

    targets: dict[str, Any] = {"targets": [(6, 3), (9, 0)], "footprints": [(1, 2), (2, 2)], "start": (0, 0), "count": 2}
    assert listed(wf.weak_spots(nobody, world.ramp, **targets)) == [((6, 3), 305)]
    assert listed(wf.weak_spots(nobody, world.ramp, **targets, mover=boats)) == [((9, 0), 9), ((6, 3), 206)]


MASKED = np.ma.masked_equal([[1, 2]], 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: wf.Terrain([[1, 1]], surface=[[1]]), "surface"),
        (lambda w: wf.Terrain([[1, 1]], surface=MASKED), r"surface\[0, 1\] is masked"),
        (lambda w: w.terrain.edit_surface((0, 0), [[256]]), "the surface is 256, but must be 0 to 255"),
        (lambda w: w.terrain.edit_surface((0, 0), [1]), r"surface has the shape \(1,\)"),
        (lambda w: w.terrain.fill_surface((0, 0, 1, 1), -1), "the surface is -1"),
        (lambda w: w.ferry(surface=256), "the surface is 256"),
        (lambda w: wf.CostMap(w.terrain, surface_costs={300: 1}), "the surface is 300"),
        (lambda w: wf.CostMap(w.terrain, surface_costs={1: 0.5}), "the cost of surface 1 is 0.5"),
        (lambda w: w.ramp.write(MASKED), r"values\[0, 1\] is masked"),
        (lambda w: w.ramp.write([[0.5]]), "values holds 0.5"),
        (lambda w: w.ramp.write(np.ones((0, 3))), "3 x 0 cells, but a side must be"),
        (lambda w: w.flow.solve(w.costs, (0, 0), until=MASKED), r"until\[0, 1\] is masked"),
        (lambda w: w.flow.solve(w.costs, (0, 0), footprints=[1, 2, 3]), r"must be one \(width, height\) or rows"),
        (lambda w: w.flow.distance_at((12, 0)), r"\(12, 0\)"),
        (lambda w: w.flow.repair(), "not been solved"),
        (lambda w: wf.solve_fields([w.flow], w.costs, [(0, 0)], until=[]), "1 fields, but until for 0"),
        (lambda w: wf.InfluenceMap(w.terrain).spread([(0, 0)] * 3, 1, 1, footprint=[(1, 1)] * 2), "but 2 footprints"),
        (lambda w: wf.InfluenceMap(w.terrain).spread([(0, 0), (12, 0)], 1, 1, footprint=[(2, 2), (1, 1)]), "source 1"),
    ],
)
def test_bad_input_is_named(world: World, call: Callable[[World], object], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        call(world)
