"""Heights, sight, slopes and the fog of war."""

import numpy as np
import pytest
import warfield as wf


def test_the_layer_counts_what_the_query_sees(device):
    costs, elevation, opacity = wf.generate_landscape(60, 45, seed=3)
    assert np.array_equal(costs, wf.generate_map(60, 45, seed=3))
    terrain = wf.Terrain(costs, device, elevation=elevation, opacity=opacity)
    assert np.array_equal(terrain.read_elevation(), elevation)
    assert np.array_equal(terrain.read_opacity(), opacity)
    viewers = [(20, 20), (35, 9)]
    seen = wf.InfluenceMap(terrain, eye_height=9, target_height=1)
    seen.spread(viewers, 1, 20, hold=20, spread="sight")

    def sees(viewer, cell):
        return np.hypot(*np.subtract(cell, viewer)) <= 20 and terrain.sees(viewer, cell, eye_height=9, target_height=1)

    assert seen.read().tolist() == [[sum(sees(each, (x, y)) for each in viewers) for x in range(60)] for y in range(45)]


def test_a_live_layer_and_a_mover_follow_edits(device):
    terrain = wf.Terrain([[1, 0, 1, 1, 1, 1]], device, opacity=np.zeros((1, 6), dtype=bool))
    seen = wf.LiveInfluence(terrain)
    seen.set(1, (0, 0), 1, 9, hold=9, spread="sight")
    seen.apply()
    cart = wf.CostMap(terrain, slope_cost=1.5, max_slope=4)
    assert seen.read().tolist() == [[1, 1, 1, 1, 1, 1]]
    terrain.fill_elevation((4, 0, 1, 1), 4)
    terrain.edit_elevation((2, 0), [[0, 0]])
    assert seen.read().tolist() == [[1, 1, 1, 1, 1, 0]]
    assert cart.read().tolist() == [[1, 0, 1, 7, 7, 7]]
    terrain.edit_elevation((5, 0), [[9]])
    assert cart.read().tolist() == [[1, 0, 1, 7, 0, 0]]
    terrain.edit_opacity((3, 0), [[True]])
    assert seen.read().tolist() == [[1, 1, 1, 1, 0, 0]]
    terrain.fill_opacity((0, 0, 6, 1), wf.OPAQUE_IF_WALL)
    assert seen.read().tolist() == [[1, 1, 0, 0, 0, 0]]


def test_a_factions_fog_changes_no_battle_and_is_restored(device):
    battle = wf.Battle(wf.skirmish(np.ones((20, 90)), 20), device)
    seen, fog = wf.InfluenceMap(battle.terrain), wf.FogOfWar(battle.terrain)
    for _ in range(3):
        battle.run(20)
        before = battle.hash
        battle.spread_sight("red", 5, seen)
        fog.update(seen, 20)
        assert battle.hash == before
    ages = fog.read()
    assert np.array_equal(ages == 0, seen.read() > 0)
    assert set(np.unique(ages)) == {0, 20, 40, wf.NEVER_SEEN}
    copy = wf.FogOfWar(wf.Terrain(np.ones((20, 90)), wf.Device("cpu")))
    copy.restore(ages)
    assert np.array_equal(copy.read(), ages)


def test_heights_load_and_bad_ones_are_refused(tmp_path):
    np.save(tmp_path / "metres.npy", np.array([[0.25, 3.5]]))
    assert wf.load_elevation(tmp_path / "metres.npy", scale=100).tolist() == [[25, 350]]
    with pytest.raises(FileNotFoundError):
        wf.load_elevation(tmp_path / "none.png")
    for options, message in [
        ({"elevation": [[0, -1]]}, r"cell \(1, 0\): the elevation is -1"),
        ({"elevation": [[0, 0.5]]}, r"cell \(1, 0\): the elevation is 0.5, .* 0 to 65535; scale"),
        ({"elevation": [[0, 2**40]]}, "0 to 65535"),
        ({"opacity": 3}, "the opacity is 3"),
        ({"elevation": [[0]]}, "the elevation is 1 x 1 cells"),
        ({"opacity": [[0, 258]]}, "the opacity is 258"),
        ({"opacity": [[0], [0]]}, "the opacity is 1 x 2 cells"),
    ]:
        with pytest.raises(ValueError, match=message):
            wf.Terrain([[1, 1]], **options)


def test_one_value_stands_for_every_cell():
    terrain = wf.Terrain([[1, 0, 1]], surface=4, elevation=7, opacity=wf.CLEAR)
    assert terrain.read_surface().tolist() == [[4, 4, 4]]
    assert terrain.read_elevation().tolist() == [[7, 7, 7]]
    assert terrain.sees((0, 0), (2, 0))


def test_fog_takes_an_array(device):
    fog = wf.FogOfWar(wf.Terrain([[1, 0, 1, 1]], device))
    fog.update(np.array([[True, True, False, False]]))
    fog.update([[0, -3, 2, 0]], ticks=5)
    assert fog.read().tolist() == [[5, 5, 0, wf.NEVER_SEEN]]
    with pytest.raises(ValueError, match="seen is 2 x 1 cells, but the map is 4 x 1"):
        fog.update([[1, 1]])


def test_a_layer_of_another_device_is_refused_with_the_fix():
    terrain = wf.Terrain([[1]])
    fog = wf.FogOfWar(terrain)
    with pytest.raises(ValueError, match="make one terrain with the other's device"):
        fog.update(wf.InfluenceMap(wf.Terrain([[1]])))
    fog.update(wf.InfluenceMap(wf.Terrain([[1]], terrain.device)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: t.sees((0.5, 0), (1, 0)), r"start is \(0.5, 0\), .* floor a position"),
        (lambda t: t.sees((0, 0), (1.0, 0), target_height=0.5), "target_height is 0.5, but must be a whole number"),
        (lambda t: t.sees((0, 0), (1, 0), eye_height=2**40), "eye_height is 1099511627776, but must be far nearer"),
        (lambda t: t.edit_opacity((0.5, 0), [[1]]), "corner is"),
        (lambda t: t.fill_elevation((0, 0, 1.5, 1), 1), "area is"),
        (lambda t: wf.InfluenceMap(t, eye_height=1.8), "eye_height is 1.8"),
        (lambda t: wf.CostMap(t, max_slope=2.5), "max_slope is 2.5"),
        (lambda t: wf.FogOfWar(t).update(wf.InfluenceMap(t), 0.5), "ticks is 0.5"),
    ],
)
def test_a_wrong_number_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call(wf.Terrain([[1, 1]]))
