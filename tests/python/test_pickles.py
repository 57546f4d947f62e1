import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import warfield as wf


@pytest.fixture
def costs() -> wf.CostMap:
    ground = np.arange(1, 64).reshape(7, 9)
    ground[:, 6] = wf.WALL
    return wf.CostMap(wf.Terrain(ground))


def through_a_pickle(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


def test_each_result_comes_back_equal(costs: wf.CostMap, root: Path) -> None:
    finder, service = wf.PathFinder(costs.snapshot()), wf.PathService(costs.snapshot())
    service.request((0, 0), (3, 4))
    battle = wf.Battle(wf.load_scenario(root / "examples/board.toml"))
    before = wf.InfluenceSnapshot([battle.influence("red")])
    battle.move(0, (9, 9))
    battle.run(30)
    scenario = wf.skirmish(np.ones((9, 9)), 4)
    scenario.orders.append(wf.TimedOrder(0, "red", wf.Halt(99)))
    refusing = wf.Battle(scenario)
    refusing.run()
    results = [
        finder.find((0, 0), (3, 4)),
        finder.find((0, 0), (8, 0)),
        *service.finish(),
        *wf.best_cells(battle.influence("red"), count=2),
        *wf.InfluenceSnapshot([battle.influence("red")]).since(before),
        *battle.factions(),
        battle.unit(0),
        battle.intention(0),
        *refusing.refusals(),
    ]
    assert len(set(results)) == 11
    for twins in (through_a_pickle(results), copy.deepcopy(results)):
        assert twins == results
        assert repr(twins) == repr(results)
        assert set(twins) == set(results)
    assert through_a_pickle(results[0]).cells.tolist() == finder.find((0, 0), (3, 4)).cells.tolist()
    assert through_a_pickle(results[1]).cost is None


def test_a_snapshot_keeps_its_costs_regions_and_version(costs: wf.CostMap) -> None:
    snapshot = costs.snapshot()
    twin = through_a_pickle(snapshot)
    assert (twin.version, twin.at((2, 1)), twin.reachable((0, 0), (8, 0))) == (snapshot.version, 12, False)
    assert wf.PathFinder(twin).find((0, 0), (5, 6)) == wf.PathFinder(snapshot).find((0, 0), (5, 6))


def test_a_damaged_pickle_is_refused(costs: wf.CostMap) -> None:
    with pytest.raises(ValueError, match="snapshot"):
        wf.CostSnapshot.__new__(wf.CostSnapshot).__setstate__(costs.snapshot().__getstate__()[:-1])
    with pytest.raises(ValueError, match="status is damaged"):
        wf.Path.__new__(wf.Path).__setstate__({"status": "lost"})


def test_a_search_error_keeps_its_ticket() -> None:
    twin = through_a_pickle(wf.SearchError("it failed", 7))
    assert (str(twin), twin.ticket) == ("it failed", 7)


def test_a_pool_takes_a_scenario_and_gives_back_a_battle(root: Path) -> None:
    scenario = wf.load_scenario(root / "examples/siege.toml")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(wf.Battle, scenario).result().to_bytes() == wf.Battle(scenario).to_bytes()
