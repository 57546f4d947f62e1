"""A battle's bulk calls, as Python sees them. The library's own tests have their rules."""

import numpy as np
import pytest
import warfield as wf


def scenario():
    costs = np.ones((7, 12))
    costs[0, 5] = wf.WALL
    red = wf.Faction("red", [wf.Army("cavalry", [(1, 1), (1, 3)]), wf.Army("archer", (4, 5))], control="player")
    return wf.Scenario(costs, [red, wf.Faction("blue", [wf.Army("infantry", [(9, 5), (11, 6)], 5)], stance="hold")])


@pytest.fixture
def battle(device):
    return wf.Battle(scenario(), device)


def test_orders_come_with_statuses(battle):
    def names(statuses):
        return [wf.ORDER_STATUSES[status] for status in statuses]

    assert names(battle.move_many([0, 1, 9], [(3, 1), (5, 0), (0, 0)])) == ["accepted", "wall", "no_such_unit"]
    assert names(battle.move_many(1, (3, 3))) == names(battle.halt_many([2])) == ["accepted"]
    assert names(battle.attack_many([2, 3], 4)) == ["accepted", "target_friendly"]
    assert names(battle.attack_many([0], battle.details([1])["target"])) == ["no_such_target"]
    assert names(battle.move_many([], [])) == []
    battle.run(3)
    assert [battle.unit(unit).cell for unit in (0, 1)] == [(3, 1), (3, 3)]


def test_headings_from_steer_are_actions(battle):
    flow = wf.FlowField(battle.terrain)
    flow.solve(wf.CostMap(battle.terrain), [(4, 0), (0, 6)])
    for _ in range(12):
        details = battle.details([0, 1])
        battle.act(details["id"], flow.steer(np.column_stack([details["x"], details["y"]])))
        battle.run()
    assert battle.details([0, 1])[["x", "y"]].tolist() == [(4, 0), (0, 6)]


def test_the_tick_is_logged(battle):
    battle.act([0, 1, 2], wf.STRIKE)
    battle.run()
    assert battle.blows().tolist() == [(2, 3, 7, 1)]
    assert battle.blows().dtype == wf.BLOW
    assert battle.casualties().tolist() == [(3, 1, 0, 9, 5)]
    details = battle.details([2, 3])
    assert details[["health", "target", "busy_ticks"]].tolist() == [(60, 3, 3), (0, -1, 0)]
    if battle.device.backend == "cpu":
        assert np.from_dlpack(battle.casualties(on_device=True)).tolist() == [[3, 1, 0, 9, 5]]


def test_observations_have_the_shapes_and_the_order_of_the_docs(battle):
    window = battle.observe([2], 5, ["enemies", "walls"])[0]
    assert (window.shape, window.dtype) == ((11, 11, 2), np.uint8)
    assert np.argwhere(window[..., 0]).tolist() == [[5, 10]]
    assert window[0, 6, 1] == window[7, 5, 1] == 255
    assert battle.overview("red", 1, "friends")[..., 0].nonzero()[1].tolist() == [1, 1, 4]
    assert battle.overview("blue").shape == (1, 2, 5)
    assert battle.action_masks([2])[0].nonzero()[0].tolist() == [*range(9), wf.STRIKE, wf.STRIKE_TOWARDS]


@pytest.mark.parametrize(
    ("call", "shape", "dtype"),
    [("observe", (2, 13, 13, 5), "u1"), ("action_masks", (2, 19), "i1"), ("details", (2, 15), "i4")],
)
def test_answers_go_into_the_callers_array(battle, call, shape, dtype):
    out = np.full(shape, 99, dtype)
    assert getattr(battle, call)([2, 0], out=out) is out
    assert out.tobytes() == getattr(battle, call)([2, 0]).tobytes()
    with pytest.raises(ValueError, match="out has the shape"):
        getattr(battle, call)([2], out=out)
    with pytest.raises(ValueError, match="contiguous"):
        getattr(battle, call)([2, 0], out=out[::-1])
    with pytest.raises(TypeError, match="out must be an array of"):
        getattr(battle, call)([2, 0], out=out.astype(float))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda it: it.act([0, 1], [0, 19]), ValueError, r"actions\[1\] is 19"),
        (lambda it: it.act([0, 1], [0, -1]), ValueError, "holds -1, which is no action"),
        (lambda it: it.act([0, 1], [0, 264]), ValueError, "holds 264"),
        (lambda it: it.act([0, 1], [0, 0.5]), ValueError, "holds 0.5"),
        (lambda it: it.act([0, 1], [0]), ValueError, r"shape \(1,\), but must have \(2,\)"),
        (lambda it: it.act([0, 5], 0), ValueError, "there is no unit 5"),
        (lambda it: it.act([0, -1], 0), ValueError, "which is no unit's id"),
        (lambda it: it.act([True, False], 0), TypeError, "not a mask"),
        (lambda it: it.move_many([0, 1, 2], [(1, 1), (2, 2)]), ValueError, "2 cells for 3 units"),
        (lambda it: it.attack_many([0], [1.5]), ValueError, "targets holds 1.5"),
        (lambda it: it.observe([0], channels=["wall"]), ValueError, "no channel 'wall', only 'walls'"),
        (lambda it: it.observe([0], 10**6), ValueError, "the radius is 1000000"),
        (lambda it: it.overview("green"), ValueError, "green"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(battle, call, error, message):
    before = battle.hash
    with pytest.raises(error, match=message):
        call(battle)
    assert battle.hash == before


def test_a_clone_resets_a_battle(battle):
    start = battle.clone()
    battle.run(3)
    assert (start.tick, battle.tick) == (0, 3)
    battle.reset(start)
    assert battle.to_bytes() == start.to_bytes()
    start.run(2)
    battle.reset(wf.Battle.from_bytes(start.to_bytes()), 5)
    assert (battle.to_bytes(), battle.device.backend) == (start.clone(5).to_bytes(), start.device.backend)


def test_the_picture_is_an_array(battle):
    picture = battle.picture()
    height, width, _ = picture.shape
    assert (picture.dtype, width * 7) == (np.uint8, height * 12)
    red, _, blue = picture[height * 3 // 14, width * 3 // 24].tolist()
    assert red > 2 * blue
