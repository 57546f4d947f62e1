from pathlib import Path

import pytest
import warfield as wf


@pytest.fixture
def board(root: Path, device: wf.Device) -> wf.Battle:
    return wf.Battle(wf.load_scenario(root / "examples/board.toml"), device)


def test_check_tells_what_order_would_do_and_changes_nothing(board: wf.Battle) -> None:
    before = board.hash
    assert board.check("red", wf.Summon("archer", (1, 7))) is None
    reason = board.check("red", wf.Summon("archer", (8, 3)))
    assert "wall" in reason
    with pytest.raises(ValueError) as refusal:
        board.order("red", wf.Summon("archer", (8, 3)))
    assert (str(refusal.value), board.hash) == (reason, before)
    with pytest.raises(TypeError, match="one of Move Follow"):
        board.check("red", "halt")


def test_a_unit_tells_its_activity(board: wf.Battle) -> None:
    board.order("red", wf.Move(0, (0, 0)))
    board.order("red", wf.Halt(1))
    board.order("red", wf.MoveGroup((9, 9), units=[2]))
    board.run()
    activities = ["on_errand", "halted", "in_group", "free"]
    assert [board.unit(unit).activity for unit in range(4)] == activities
    assert [wf.ACTIVITIES[activity] for activity in board.units()["activity"][:4]] == activities
    halted = board.unit_at((2, 7))
    assert (halted.id, halted.faction, board.kinds[halted.kind], halted.cell) == (1, 0, "archer", (2, 7))
    assert (board.unit(99), board.unit_at((8, 3))) == (None, None)


def test_a_unit_goes_where_it_intends(board: wf.Battle) -> None:
    board.move(0, (0, 0))
    board.run()
    start, intention = board.unit(0).cell, board.intention(0)
    assert intention.path[[0, -1]].tolist() == [list(start), [0, 0]]
    assert (intention.target, intention.flees) == (None, False)
    while board.unit(0).cell == start and board.tick < 50:
        board.run()
    assert board.unit(0).cell == intention.step
    assert board.unit_at(board.weak_spot("red", (0, 0))).faction == 1
    with pytest.raises(ValueError, match="99"):
        board.intention(99)


def test_a_replay_plays_the_orders_and_seeks(board: wf.Battle, tmp_path: Path) -> None:
    board.run(5)
    board.record()
    board.run(10)
    board.summon("red", "archer", (1, 7))
    board.run(20)
    board.save_replay(tmp_path / "a.replay")

    replay = wf.Replay(tmp_path / "a.replay", board.device)
    played = replay.battle
    assert (replay.first_tick, replay.last_tick, played.tick, replay.finished) == (5, 35, 5, False)
    replay.run(7)
    save = played.to_bytes()
    replay.run(1000)
    assert (played.hash, replay.finished, replay.diverged_at) == (board.hash, True, None)
    replay.resume(save)
    assert (played.tick, replay.finished) == (12, False)

    other = wf.Battle.from_bytes(save, board.device)
    other.halt(0)
    replay.resume(other.to_bytes())
    assert replay.diverged_at == 12
    del replay
    assert played.hash == other.hash
    assert not hasattr(played, "run")


def test_what_is_no_replay_is_refused(board: wf.Battle, tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        wf.Replay(tmp_path / "none.replay")
    board.save(tmp_path / "a.save")
    with pytest.raises(ValueError, match="replay"):
        wf.Replay(tmp_path / "a.save")
