"""Scenarios that are built or changed in Python, against the same in TOML."""

import copy
import json
import pickle
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import warfield as wf

ROOT = Path(__file__).parents[2]
TEXT = """
seed = 5
map.rows = '''
............
.....#......
.....#...3..
............
'''
kinds.scout = { health = 40, damage = 4, armour = 1, range = 2, move_ticks = 1, reload_ticks = 3, price = 2 }
kinds.tank.influence = { strength = 9, reach = 4, hold = 1 }
victory = { time_limit = 90, quorum = 50 }
rules = { flank_bonus = 20, rally_ticks = 30, solve_ticks = 4 }
orders = [
  { tick = 0, faction = "red", move = { unit = 0, to = [3, 3] } },
  { tick = 1, faction = "red", follow = { unit = 1, leader = 0 } },
  { tick = 2, faction = "red", attack = { unit = 2, target = 3 } },
  { tick = 3, faction = "red", halt = { unit = 0 } },
  { tick = 4, faction = "red", summon = { kind = "scout", at = [0, 0] } },
  { tick = 5, faction = "red", build_wall = { area = [7, 0, 2, 1] } },
  { tick = 6, faction = "red", remove_wall = { area = [5, 1, 1, 1] } },
  { tick = 7, faction = "red", move = { area = [0, 0, 4, 4], to = "weak_spot", fight = false } },
]

[[factions]]
name = "red"
control = "player"
budget = { start = 3, limit = 5, refill_ticks = 9 }
armies = [{ kind = "scout", at = [0, 0] }, { kind = "scout", at = [0, 1] }, { kind = "tank", at = [0, 3], health = 50 }]

[[factions]]
name = "blue"
stance = "reach"
objective = [1, 2]
home = [11, 0]
raiders = 10
weights = { threat = 2, flee_health = 10 }
armies = [{ kind = "archer", at = [11, 3] }]
"""


def in_python() -> wf.Scenario:
    ground = np.ones((4, 12))
    ground[1:3, 5] = wf.WALL
    ground[2, 9] = 3
    actions: list[wf.Action] = [
        wf.Move(0, (3, 3)),
        wf.Follow(1, 0),
        wf.Attack(2, 3),
        wf.Halt(0),
        wf.Summon("scout", (0, 0)),
        wf.BuildWall((7, 0, 2, 1)),
        wf.RemoveWall((5, 1, 1, 1)),
        wf.MoveGroup(area=(0, 0, 4, 4), fight=False),
    ]
    red = wf.Faction(
        "red",
        [wf.Army("scout", [(0, 0), (0, 1)]), wf.Army("tank", (0, 3), health=50)],
        control="player",
        budget=wf.Budget(start=3, limit=5, refill_ticks=9),
    )
    blue = wf.Faction("blue", [wf.Army("archer", (11, 3))], stance="reach", objective=(1, 2), home=(11, 0), raiders=10)
    blue.weights = wf.Weights(threat=2, flee_health=10)
    scenario = wf.Scenario(
        ground,
        [red, blue],
        seed=5,
        victory=wf.Victory(time_limit=90, quorum=50),
        rules=wf.Rules(flank_bonus=20, rally_ticks=30, solve_ticks=4),
        orders=[wf.TimedOrder(tick, "red", action) for tick, action in enumerate(actions)],
    )
    scenario.add_kind(
        wf.UnitKind("scout", health=40, damage=4, armour=1, range=2, move_ticks=1, reload_ticks=3, price=2)
    )
    scenario.kind("tank").influence = wf.UnitInfluence(9, 4, 1)
    return scenario


def save_of(scenario: wf.Scenario) -> bytes:
    """A save holds every setting."""
    return wf.Battle(scenario).to_bytes()


def test_a_built_scenario_is_that_of_its_file() -> None:
    assert save_of(in_python()) == save_of(wf.parse_scenario(TEXT))


def test_the_defaults_are_those_of_a_file() -> None:
    loaded = wf.parse_scenario("""
        map.rows = ".."
        kinds.plain = {}
        factions = [
          { name = "a", armies = [{ kind = "plain", at = [0, 0] }] },
          { name = "b", armies = [{ kind = "plain", at = [1, 0] }] },
        ]""")
    assert loaded.faction("a") == wf.Faction("a", [wf.Army("plain", (0, 0))])
    assert (loaded.kind("plain"), loaded.victory, loaded.rules) == (wf.UnitKind("plain"), wf.Victory(), wf.Rules())


@pytest.mark.parametrize("name", ["board", "four", "river", "scout", "siege"])
def test_an_example_passes_through_python_and_a_pickle_unchanged(name: str, built: Path) -> None:
    file = ROOT / "examples" / f"{name}.toml"
    battle = wf.Battle(pickle.loads(pickle.dumps(wf.load_scenario(file))))
    battle.run(20)
    printed = subprocess.check_output([built / "bin/warfield", "battle", file, "--ticks", "20", "--json"])
    assert battle.hash == json.loads(printed)["hash"]


def test_a_change_at_any_depth_takes_effect_but_spares_copies_and_battles() -> None:
    scenario = wf.parse_scenario(TEXT)
    earlier, battle = copy.deepcopy(scenario), wf.Battle(scenario)
    scenario.seed = 8
    scenario.faction("blue").weights.focus = 3
    scenario.kind("tank").influence.reach = 7
    costs = scenario.map
    costs[0, 4] = 6
    assert scenario.map[0, 4] != 6, "the map is a copy, as in the first release"
    scenario.map = costs
    settings = {
        "factions.blue.weights.focus": 3,
        "kinds.tank.influence.reach": 7,
        "map.rows": "....6.......\n.....#......\n.....#...3..\n............",
    }
    assert save_of(scenario) == save_of(wf.parse_scenario(TEXT, seed=8, settings=settings))
    assert save_of(earlier) == battle.to_bytes() == save_of(in_python())


def test_factions_and_kinds_come_and_go() -> None:
    scenario = in_python()
    scenario.add_faction(wf.Faction("green", [wf.Army("infantry", (6, 3))]))
    assert scenario.remove_faction("blue").raiders == 10
    assert scenario.remove_kind("archer").name not in scenario.kinds
    assert [(faction.name, faction.alive) for faction in wf.Battle(scenario).factions()] == [("red", 3), ("green", 1)]
    with pytest.raises(ValueError, match="'red' already"):
        scenario.add_faction(wf.Faction("red"))
    with pytest.raises(ValueError, match="no faction 'blue', only 'red' 'green'"):
        scenario.faction("blue")
    with pytest.warns(UserWarning, match="add_faction"):
        scenario.factions.append("pink")


@pytest.mark.parametrize(
    ("member", "value", "error", "message"),
    [
        ("stance", "rush", ValueError, r"factions\[1\].stance: there is no stance 'rush'"),
        ("raiders", 2.5, TypeError, r"factions\[1\].raiders is 2.5, but must be a whole number"),
        ("raiders", 101, ValueError, "raiders"),
        ("weights", {"threat": 1}, TypeError, "must be a Weights"),
        ("objective", (5, 1), ValueError, "wall"),
        ("armies", [wf.Army("dragon", (1, 1))], ValueError, r"armies\[0\].kind: there is no kind 'dragon'"),
        ("armies", [wf.Army(99, (1, 1))], ValueError, "kind"),
        ("armies", [wf.Army("tank", (1, 1, 1))], ValueError, r"armies\[0\].cells has the shape"),
        ("stanse", "hold", AttributeError, "stanse"),
    ],
)
def test_a_mistake_is_named(member: str, value: Any, error: type[Exception], message: str) -> None:
    scenario = in_python()
    with pytest.raises(error, match=message):
        setattr(scenario.faction("blue"), member, value)
        wf.Battle(scenario)
