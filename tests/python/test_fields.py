import numpy as np
import pytest
import warfield as wf


@pytest.fixture
def terrain(device):
    """Open ground, 30 x 20, with a wall down x = 15 that ends at y = 16."""
    terrain = wf.Terrain(np.ones((20, 30)), device)
    terrain.fill((15, 0, 1, 17), np.inf)
    return terrain


def layer_of(terrain, cell, strength=20, reach=5):
    layer = wf.InfluenceMap(terrain)
    layer.spread(cell, strength, reach)
    return layer


def test_following_the_flow_is_the_path(terrain):
    costs, flow = wf.CostMap(terrain), wf.FlowField(terrain)
    costs.blend([(layer_of(terrain, (8, 9)), 0.5, 10)])
    assert costs.read()[9, 8] == 6
    flow.solve(costs, (28, 2))
    walked = [np.array([2, 3])]
    while (direction := flow.steer(walked[-1])[0]) != wf.ARRIVED:
        walked.append(walked[-1] + wf.STEPS[direction])
    path = wf.PathFinder(costs.snapshot()).find((2, 3), (28, 2))
    assert np.array_equal(path.cells, walked)
    assert (path.status, path.cost) == ("found", flow.distances()[3, 2])
    assert (flow.status, flow.reached, flow.stale) == ("ok", 583, False)


def test_fields_in_a_batch_and_from_a_cache(terrain):
    costs = wf.CostMap(terrain)
    goals = [(x, 18) for x in range(20)]
    fields = [wf.FlowField(terrain) for _ in goals]
    wf.solve_fields(fields, costs, goals)
    cache = wf.FieldCache(costs, 2)
    for field, goal in zip(fields, goals, strict=True):
        assert np.array_equal(field.distances(), cache.to(goal).distances())
    assert len(cache) == 2
    fields[0].solve(costs, [(0, 0), (3, 0)], handicap=[0, 5])
    assert fields[0].distances()[0, :4].tolist() == [0, 140, 145, 5]


def test_path_options_and_statuses(terrain):
    finder = wf.PathFinder(wf.CostMap(terrain).snapshot())
    finder.prepare(4)
    assert finder.prepared
    blocked = finder.find((0, 0), (15, 3))
    assert (bool(blocked), blocked.status, blocked.cost, blocked.cells.shape) == (False, "goal_blocked", None, (0, 2))
    assert finder.find((0, 0), (15, 3), nearest=True).status == "partial"
    assert finder.find((0, 0), (20, 0), unit_size=4).status == "unreachable"
    assert finder.find((0, 0), (9, 4), smooth=True).cells.tolist() == [[0, 0], [9, 4]]
    assert finder.find_any((14, 0), [(16, 0), (4, 0)]).cost == 10 * wf.CELL_DISTANCE
    least = finder.find((0, 0), (29, 0)).cost
    assert least <= finder.find((0, 0), (29, 0), tolerance=5).cost <= 1.05 * least
    with pytest.raises(ValueError, match="0 to 100"):
        finder.find((0, 0), (29, 0), tolerance=101)
    starts = np.tile([(0, 0), (1, 0), (2, 0)], (100, 1))
    assert [path.cost for path in finder.find_many(starts, [(2, 0)] * 300)] == [280, 140, 0] * 100
    search = finder.begin((0, 0), (29, 0))
    while not search.advance(1):
        pass
    assert search.path == finder.find((0, 0), (29, 0))
    with pytest.raises(ValueError, match=r"\(30, 0\)"):
        finder.find((0, 0), (30, 0))


def test_a_live_world_equals_a_rebuild(terrain):
    live, costs = wf.LiveInfluence(terrain), wf.CostMap(terrain)
    live.set(1, (3, 3), 20, 5)
    live.set(2, (9, 9), 20, 5)
    assert (live.pending, live.apply(1), live.pending) == (2, 1, 1)
    live.move(1, (4, 3))
    assert live.remove(2)
    live.apply()
    terrain.edit((5, 2), [[0], [0]])
    assert np.array_equal(live.read(), layer_of(terrain, (4, 3)).read())

    service = wf.PathService(costs.snapshot(), lockstep_ticks=2)
    ticket = service.request((0, 0), (3, 0))
    assert service.tick() == []
    assert [(result.ticket, result.path.cost) for result in service.tick()] == [(ticket, 420)]


def test_a_falloff_curve_and_its_exception(terrain):
    layer = wf.InfluenceMap(terrain)
    layer.spread((5, 5), 100, 4, falloff=layer.add_falloff(4, lambda cells: 1 if cells < 1.2 else -0.5))
    assert layer.read()[5, 5:8].tolist() == [100, 100, -50]
    with pytest.raises(ZeroDivisionError):
        layer.add_falloff(4, lambda cells: 1 / cells)


def test_tactical_questions(terrain):
    own, enemy = layer_of(terrain, (4, 9)), layer_of(terrain, (10, 9), 30)
    finder = wf.PathFinder(wf.CostMap(terrain).snapshot())
    assert wf.safest_cell(enemy, finder, (9, 9), 2 * wf.CELL_DISTANCE).cell == (7, 9)
    assert wf.safest_cells(enemy, finder, [(15, 0)], 500) == [None]
    assert [(spot.cell, spot.value) for spot in wf.best_cells(enemy)] == [((10, 9), 30)]
    assert wf.best_cells_within(enemy, finder, [(8, 9)], 140)[0][0].cell == (9, 9)
    assert wf.weak_spots(own, enemy, [(10, 9), (6, 9)])[0].cell == (6, 9)

    field = wf.PotentialField(terrain)
    field.balance(own, enemy)
    assert np.array_equal(field.read(), own.read() - enemy.read())
    before = wf.Moment([own, enemy])
    held = np.count_nonzero(field.read() < 0)
    enemy.spread([], 1, 1)
    assert wf.Moment([own, enemy]).since(before)[1].lost == held
    assert before.influence(1).at((10, 9)) == 30


def test_files(root, tmp_path):
    terrain = wf.Terrain(wf.load_map(root / "examples/yard.txt"))
    sources = wf.load_sources(root / "examples/turret.csv", terrain)
    layer = wf.InfluenceMap(terrain)
    layer.spread(**sources)
    assert np.array_equal(layer.at(sources["cells"]), sources["strength"])
    with pytest.raises(FileNotFoundError):
        wf.load_map(tmp_path / "none.map")
