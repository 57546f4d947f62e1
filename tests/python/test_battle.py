import copy
import pickle
import threading

import numpy as np
import pytest
import warfield as wf

# Two turrets out of each other's range never decide it.
STALEMATE = """
map.size = [40, 40]
map.seed = 1
factions = [
  { name = "a", armies = [{ kind = "turret", count = 1, area = [0, 0, 8, 8] }] },
  { name = "b", armies = [{ kind = "turret", count = 1, area = [32, 32, 8, 8] }] },
]
"""


@pytest.fixture
def board(root, device):
    return wf.Battle(wf.load_scenario(root / "examples/board.toml"), device)


def test_a_pickle_a_copy_and_a_save_go_on_alike(board, tmp_path):
    board.run(50)
    board.save(tmp_path / "a.save")
    twins = [pickle.loads(pickle.dumps(board)), copy.deepcopy(board), wf.Battle.load(tmp_path / "a.save")]
    for battle in [board, *twins]:
        battle.run(100)
    assert {(twin.tick, twin.hash) for twin in twins} == {(150, board.hash)}


def test_a_notebook_gets_the_picture(board, tmp_path):
    board.save_picture(tmp_path / "a.png")
    assert board._repr_png_().startswith(b"\x89PNG")
    assert board._repr_png_() == (tmp_path / "a.png").read_bytes()
    with pytest.raises(OSError, match="/dev/full"):
        board.save_picture("/dev/full")


def test_orders(board):
    board.move(0, (0, 0))
    board.summon("red", "turret", (0, 14))
    board.build_wall("red", (1, 13, 2, 1))
    with pytest.raises(ValueError, match="wall"):
        board.summon(0, "infantry", (8, 3))
    with pytest.raises(ValueError, match="no faction 'green'"):
        board.move_group("green")
    board.run(70)
    units = board.units()
    assert (units["x"][0], units["y"][0]) == (0, 0)
    assert board.kinds[units["kind"][(units["x"] == 0) & (units["y"] == 14)][0]] == "turret"
    assert board.terrain.read()[13, :4].tolist() == [1, 0, 0, 1]
    assert [faction.alive for faction in board.factions()] == np.bincount(units["faction"]).tolist()
    assert board.territory()[0, 0] == 0
    assert board.influence("red").at((0, 0)) > 0
    assert board.potential(1)["reachable"][units["y"][1], units["x"][1]]


def test_settings_change_a_scenario(root):
    settings = {"factions.blue.name": 'a "b"', "factions.0.armies": [{"kind": "tank", "at": np.array([1, 2])}]}
    battle = wf.Battle(wf.load_scenario(root / "examples/board.toml", seed=4, settings=settings))
    assert [(faction.name, faction.alive) for faction in battle.factions()] == [("red", 1), ('a "b"', 4)]
    with pytest.raises(ValueError, match="health"):
        wf.load_scenario(root / "examples/board.toml", settings={"kinds.tank.helth": 5})


def test_other_threads_run_meanwhile_and_ctrl_c_stops_it_between_ticks(expect_ctrl_c_to_stop):
    battle = wf.Battle(wf.parse_scenario(STALEMATE))
    expect_ctrl_c_to_stop(lambda: battle.run(2_000_000), once=lambda: battle.tick != 0)
    assert 0 < battle.tick < 2_000_000
    twin = wf.Battle(wf.parse_scenario(STALEMATE))
    twin.run(battle.tick)
    assert twin.hash == battle.hash


def test_threads_may_share_a_device(root):
    device = wf.Device()
    battles = [wf.Battle(wf.load_scenario(root / "examples/board.toml"), device) for _ in range(4)]
    threads = [threading.Thread(target=battle.run, args=[300]) for battle in battles]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert {(battle.tick, battle.hash) for battle in battles} == {(300, battles[0].hash)}
