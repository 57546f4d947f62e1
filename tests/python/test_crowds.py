"""What the bindings add to a crowd: keywords, arrays, views and slices. The C++ tests have its behaviour."""

import gc

import numpy as np
import pytest
import warfield as wf

PLACES = np.array([(2.5, 2.5), (4.5, 2.5), (6.5, 6.5), (8.5, 6.5)])
GOAL = (28, 8)


@pytest.fixture
def terrain(device):
    ground = np.ones((12, 30))
    ground[:8, 15] = wf.WALL
    return wf.Terrain(ground, device)


@pytest.fixture
def costs(terrain):
    return wf.CostMap(terrain)


@pytest.fixture
def crowd(costs):
    crowd = wf.CrowdSimulator(costs)
    crowd.add(PLACES, speed=0.5, team=[0, 0, 1, 1], flying=[False, False, False, True])
    return crowd


def field_to(goal, terrain, costs):
    flow = wf.FlowField(terrain, any_angle=True)
    flow.solve(costs, goal)
    return flow


def statuses(crowd):
    return [wf.AGENT_STATUSES[status] for status in crowd.statuses()]


def as_lists(columns):
    return {name: values.tolist() for name, values in columns.items()}


def test_each_keyword_is_one_value_or_one_each(costs):
    given = {
        "positions": [[1.5, 2.25], [3, 4]],
        "radius": [0.25, 2],
        "speed": [1, 0.5],
        "acceleration": [0.125, 0],
        "velocity": [[0.25, -0.5], [0, 0.125]],
        "priority": [3, 255],
        "team": [7, 0],
        "flying": [True, False],
    }
    crowd = wf.CrowdSimulator(costs)
    assert crowd.add(**given).tolist() == [1, 2]
    assert as_lists(crowd.agents()) == given
    ids = crowd.add(PLACES, **{name: values[0] for name, values in given.items() if name != "positions"})
    first = {name: values[:1] * 4 for name, values in given.items()}
    assert as_lists(crowd.agents(ids)) == first | {"positions": PLACES.tolist()}
    plain = crowd.agents(crowd.add((5, 5)))
    assert [plain["radius"][0], plain["speed"][0]] == pytest.approx([0.4, 0.15], abs=0.001)
    assert (len(crowd), crowd.add([]).size, crowd.positions([]).shape) == (7, 0, (0, 2))


def test_each_order_reaches_its_agents(terrain, costs, crowd):
    crowd.follow(1, field_to(GOAL, terrain, costs))
    gc.collect()
    crowd.follow([2], wf.PathFinder(costs.snapshot()).find((4, 2), (20, 2)))
    crowd.go_to(3, (3.5, 10.5))
    crowd.hold(4)
    crowd.step(200)
    assert statuses(crowd) == ["arrived", "arrived", "arrived", "holding"]
    assert crowd.positions() == pytest.approx(np.array([(28.5, 8.5), (20.5, 2.5), (3.5, 10.5), PLACES[3]]), abs=1)
    crowd.drive(None, [(-0.125, 0), (0.125, 0), (0, -0.125), (0.25, 0)])
    crowd.step(10)
    assert crowd.velocities([4, 3]) == pytest.approx(np.array([(0.25, 0), (0, -0.125)]), abs=0.01)
    crowd.stop()
    assert (statuses(crowd), crowd.steps) == (["idle"] * 4, 210)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("positions", [9.5, 1.25]),
        ("radius", 0.5),
        ("speed", 2),
        ("acceleration", 0.25),
        ("velocity", [0.125, -0.25]),
        ("priority", 4),
        ("team", 9),
        ("flying", True),
    ],
)
def test_an_update_changes_only_what_it_names(crowd, name, value):
    crowd.go_to(None, (12, 11))
    crowd.step(5)
    expected = as_lists(crowd.agents())
    expected[name][1] = value
    crowd.update(2, **{name: value})
    assert (as_lists(crowd.agents()), statuses(crowd)) == (expected, ["moving"] * 4)


def test_an_update_keeps_the_bits_that_a_float_cannot_hold(device):
    costs = wf.CostMap(wf.Terrain(np.ones((20, 3000)), device))
    touched, untouched = wf.CrowdSimulator(costs), wf.CrowdSimulator(costs)
    for crowd in (touched, untouched):
        crowd.go_to(crowd.add(PLACES + np.array([2900, 0])), (2990, 19))
        crowd.step(7)
    touched.update(team=0)
    touched.step()
    untouched.step()
    assert touched.hash == untouched.hash


def test_no_ids_means_the_agents_that_are_there_now(crowd):
    assert np.array_equal(crowd.positions(), PLACES)
    crowd.remove([1, 3])
    assert np.array_equal(crowd.positions(), PLACES[1::2])
    crowd.add(PLACES[0])
    assert np.array_equal(crowd.positions(), PLACES[[1, 3, 0]])
    crowd.remove([])
    assert crowd.ids().tolist() == [2, 4, 5]
    crowd.remove()
    crowd.update(speed=1)
    assert (len(crowd), crowd.statuses().shape) == (0, (0,))


def test_answers_go_into_the_callers_arrays(crowd):
    vectors, numbers = np.empty((2, 2), np.float32), np.full(4, 99, np.uint8)
    assert crowd.positions([4.0, 1.0], out=vectors) is vectors
    assert np.array_equal(vectors, PLACES[[3, 0]])
    assert np.array_equal(crowd.statuses(out=numbers), crowd.statuses())
    with pytest.raises(ValueError, match=r"must have \(4, 2\)"):
        crowd.velocities(out=vectors)


def test_queries_select_by_keywords(crowd):
    crowd.hold(2)
    assert crowd.ids(team=1).tolist() == [3, 4]
    assert crowd.ids(team=1, flying=False).tolist() == [3]
    assert crowd.ids(status="holding").tolist() == [2]
    starts, ids = crowd.within([(3.5, 2.5), (25, 5), (7, 6)], 2, flying=False)
    assert (starts.tolist(), ids.tolist()) == ([0, 2, 2, 3], [1, 2, 3])


def test_sources_are_a_view_of_the_crowd(terrain, crowd):
    layer, expected = wf.InfluenceMap(terrain), wf.InfluenceMap(terrain)
    sources = crowd.sources(10, 4, 1, "disc", team=1)
    crowd.sources(99, 1)
    crowd.update(3, positions=(20.9, 3.1))
    layer.spread(sources)
    expected.spread([(20, 3), (8, 6)], 10, 4, 1, "disc")
    assert np.array_equal(layer.read(), expected.read())
    with pytest.raises(ValueError, match="another device"):
        wf.InfluenceMap(wf.Terrain(np.ones((12, 30)))).spread(sources)


def test_a_save_goes_on_elsewhere(terrain, costs, crowd):
    crowd.follow(None, field_to(GOAL, terrain, costs))
    crowd.step(5)
    other = wf.Terrain(terrain.read(), wf.Device("cpu"))
    other_costs = wf.CostMap(other)
    twins = [
        wf.CrowdSimulator.restore(costs, crowd.save(), crowd.fields()),
        wf.CrowdSimulator.restore(other_costs, crowd.save(), [field_to(GOAL, other, other_costs)]),
    ]
    for each in [crowd, *twins]:
        each.step(20)
    assert [twin.hash for twin in twins] == [crowd.hash] * 2
    with pytest.raises(ValueError, match="follows 1 fields, but 0 were given"):
        wf.CrowdSimulator.restore(costs, crowd.save())


def test_the_options_reach_the_crowd(terrain, costs):
    flow = field_to(GOAL, terrain, costs)
    terrain.fill((20, 0, 1, 3), wf.WALL)
    for repair in (False, True):
        crowd = wf.CrowdSimulator(costs, repair_fields=repair)
        crowd.follow(crowd.add(PLACES), flow)
        crowd.step()
        assert flow.stale != repair
    with pytest.raises(ValueError, match="squeeze_after is 256"):
        wf.CrowdSimulator(costs, squeeze_after=256)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda crowd: crowd.add(PLACES, radius=[1, 2]), ValueError, r"radius has the shape \(2,\)"),
        (lambda crowd: crowd.add(PLACES, radius=[1, 1, 9, 1]), ValueError, "agent 2: the radius is 9"),
        (lambda crowd: crowd.add(PLACES, speed=np.nan), ValueError, "agent 0: the speed is nan"),
        (lambda crowd: crowd.add(PLACES, speed="fast"), TypeError, "speed must be real numbers"),
        (lambda crowd: crowd.add(PLACES, team=1.5), ValueError, "agent 0: team is 1.5"),
        (lambda crowd: crowd.add((30, 1)), ValueError, "off the map"),
        (lambda crowd: crowd.update(velocity=PLACES[:2]), ValueError, "velocity has 2 rows"),
        (lambda crowd: crowd.update([1, 2], priority=[1, 256]), ValueError, "agent 1: priority is 256"),
        (lambda crowd: crowd.update([1, 1], speed=1), ValueError, "the id 1 is given twice"),
        (lambda crowd: crowd.remove([1, 5]), ValueError, "no agent with the id 5"),
        (lambda crowd: crowd.remove(2**32 + 1), ValueError, "ids holds 4294967297"),
        (lambda crowd: crowd.hold([1, -1]), ValueError, "ids holds -1"),
        (lambda crowd: crowd.hold([1.5]), ValueError, "ids holds 1.5"),
        (lambda crowd: crowd.hold([[1, 2]]), ValueError, r"ids has the shape \(1, 2\)"),
        (lambda crowd: crowd.hold(crowd.statuses() == 0), TypeError, "not a mask"),
        (lambda crowd: crowd.go_to(None, PLACES[:3]), ValueError, "4 ids, but 3 points"),
        (lambda crowd: crowd.ids(status="late"), ValueError, "must be one of 'idle', 'holding'"),
        (lambda crowd: crowd.step(-1), ValueError, "the number of steps is -1"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(crowd, call, error, message):
    before = crowd.save()
    with pytest.raises(error, match=message):
        call(crowd)
    assert crowd.save() == before


def test_other_threads_run_meanwhile_and_ctrl_c_stops_it_between_steps(crowd, expect_ctrl_c_to_stop):
    expect_ctrl_c_to_stop(lambda: crowd.step(2_000_000_000), once=lambda: crowd.steps != 0)
    assert 0 < crowd.steps < 2_000_000_000
