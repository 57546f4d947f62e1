"""Version 2 of the rules: scenarios built in Python against the same in TOML, and orders to regiments."""

import copy
import dataclasses
import json
import pickle
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import warfield as wf

TEXT = """
rules = { version = 2, flank_bonus = 80, fog = true }
victory = { time_limit = 500, losses = 90 }
map.plain = [40, 20]
map.patches = [{ area = [30, 0, 4, 3], elevation = 7, surface = 1, opacity = "opaque" }]
map.links = [{ from = [1, 1], to = [38, 18], cost = 500, one_way = true, surface = 1 }]
orders = [
  { tick = 1, regiment = "foot", manoeuvre = "advance", to = [[9, 5], [12, 6]], facing = "south-east" },
  { when = { losses = 20 }, watch = "guard", delay = 3, regiment = "foot", manoeuvre = "charge", target = "guard" },
  { when = { enemy_enters = [15, 0, 9, 9] }, regiment = "guard", formation = "column", files = 2, queued = true },
  { when = "contact", tick = 4, regiment = "guard", stance = "assault" },
]

[kinds.scout]
morale = 70
charge = 30
sight = 40
bonus = { archer = 25 }
mover.surface_costs = [{ surface = 1, cost = 9 }]
mover.default_cost = 2
mover.wall_cost = 3
mover.wall_range = 2
mover.slope_cost = 0.5
mover.max_slope = 9

[[factions]]
name = "red"
team = "west"
control = "player"
regiments = [
  { name = "late", kind = "scout", area = [0, 8, 2, 2], arrives = { when = "contact", watch = "foot" } },
  { name = "foot", kind = "infantry", area = [4, 2, 2, 6], facing = "east", files = 6, morale = 150 },
]

[[factions]]
name = "blue"
general = true
armies = [{ kind = "archer", at = [35, 10] }]

[[factions.regiments]]
name = "guard"
kind = "infantry"
arc = { centre = [14, 5], radius = 5, depth = 2, from = 30, to = 150 }
stance = "hold"

[[factions]]
name = "green"
team = "west"
regiments = [{ name = "band", kind = "archer", polygon = [[0, 14], [6, 14], [0, 19]], count = 5, arrives = 2 }]
"""


def in_python() -> wf.Scenario:
    ground = np.ones((20, 40))
    patch = np.zeros((20, 40), dtype=int)
    patch[:3, 30:34] = 1
    late = wf.Regiment("late", "red", "scout", wf.deploy(ground, (0, 8, 2, 2)), formation="line")
    late.arrives = wf.Trigger("contact", watch="foot")
    foot = wf.Regiment("foot", 0, 0, wf.deploy(ground, (4, 2, 2, 6)), formation="line", facing=90, files=6, morale=150)
    guard = wf.Regiment("guard", "blue", "infantry", wf.deploy(ground, wf.DeploymentArc((14, 5), 5, 2, 30, 150)))
    guard.stance = "hold"
    band = wf.Regiment("band", "green", "archer", wf.deploy(ground, [(0, 14), (6, 14), (0, 19)], 5), arrives=2)
    scenario = wf.Scenario(
        ground,
        [
            wf.Faction("red", team="west", control="player"),
            wf.Faction("blue", [wf.Army("archer", (35, 10))], general=True),
            wf.Faction("green", team="west"),
        ],
        rules=wf.Rules(version=2, flank_bonus=80, fog=True),
        victory=wf.Victory(time_limit=500, losses=90),
        regiments=[late, foot, guard, band],
        regiment_orders=[
            wf.TriggeredOrder(1, wf.RegimentOrder("foot", "advance", [(9, 5), (12, 6)], facing="south-east")),
            wf.TriggeredOrder(
                wf.Trigger("losses", percent=20, watch=2, delay=3), wf.RegimentOrder(1, "charge", target="guard")
            ),
            wf.TriggeredOrder(
                wf.Trigger("enemy_enters", area=(15, 0, 9, 9)),
                wf.RegimentOrder("guard", formation="column", files=2, queued=True),
            ),
            wf.TriggeredOrder(wf.Trigger("contact", tick=4), wf.RegimentOrder("guard", stance="assault")),
        ],
        elevation=7 * patch,
        surface=patch,
        opacity=np.where(patch, wf.OPAQUE, wf.OPAQUE_IF_WALL),
        links=[wf.Link((1, 1), (38, 18), 500, one_way=True, surface=1)],
    )
    mover = wf.Mover(surface_costs={1: 9}, default_cost=2, wall_cost=3, wall_range=2, slope_cost=0.5, max_slope=9)
    scenario.add_kind(wf.UnitKind("scout", morale=70, charge=30, sight=40, bonus={"archer": 25}, mover=mover))
    return scenario


def test_a_scenario_is_the_same_built_loaded_and_pickled(tmp_path: Path, built: Path) -> None:
    """The program's save has not been through Python's classes, so it shows a member that they lose."""
    (tmp_path / "a.toml").write_text(TEXT)
    words = [built / "bin/warfield", "battle", "a.toml", "--ticks", "0", "--save", "a.save", "--json"]
    assert json.loads(subprocess.check_output(words, cwd=tmp_path))["rules"] == 2
    for scenario in (in_python(), wf.parse_scenario(TEXT)):
        for twin in (scenario, pickle.loads(pickle.dumps(scenario)), copy.deepcopy(scenario)):
            assert wf.Battle(twin).to_bytes() == (tmp_path / "a.save").read_bytes()


def test_a_loaded_scenario_has_names_and_can_be_changed() -> None:
    loaded, made = wf.parse_scenario(TEXT), in_python()
    assert loaded.regiment("late") == made.regiment(0) != made.regiment("foot")
    assert loaded.regiment_orders[2:] == made.regiment_orders[2:]
    assert loaded.regiment_orders[0].order.to == [(9, 5), (12, 6)]
    assert (loaded.kind("scout"), loaded.links, loaded.rules) == (made.kind("scout"), made.links, made.rules)
    loaded.elevation[19, 39] = 5
    assert wf.Battle(loaded).terrain.read_elevation()[19, 39] == 5
    with pytest.raises(ValueError, match="no regiment 'horse', only 'late'"):
        loaded.regiment("horse")


@pytest.mark.parametrize("version", [1, 2])
def test_what_is_not_given_has_the_default_of_its_version(version: int) -> None:
    loaded = wf.skirmish(np.ones((9, 9)), 2, rules_version=version)
    assert wf.Rules(version=version, flank_bonus=80) == dataclasses.replace(loaded.rules, flank_bonus=80)
    assert (wf.Rules(version=version).morale, wf.Rules(version=version, morale=False).morale) == (version == 2, False)
    expected = wf.Battle(loaded).to_bytes()
    loaded.victory = wf.Victory()
    assert wf.Battle(loaded).to_bytes() == expected
    loaded.victory = wf.Victory(collapse=0)
    assert (wf.Battle(loaded).to_bytes() == expected) == (version == 1)


def test_each_rule_comes_from_a_file() -> None:
    for setting in dataclasses.fields(wf.Rules):
        default = getattr(wf.Rules(version=2), setting.name)
        other = not default if isinstance(default, bool) else default - 1
        other = 1 if other == -1 else other
        scenario = wf.parse_scenario(TEXT, settings={f"rules.{setting.name}": other})
        assert getattr(scenario.rules, setting.name) == other


def test_a_pickle_from_before_regiments_opens() -> None:
    def opened(kind: Any, **state: Any) -> Any:
        record = kind.__new__(kind)
        record.__setstate__(state)
        return record

    assert opened(wf.Rules, flank_bonus=20, rally_ticks=120, solve_ticks=8, version=1) == wf.Rules(flank_bonus=20)
    assert opened(wf.Victory, time_limit=5, quorum=0) == wf.Victory(time_limit=5)
    assert opened(wf.Unit, id=3).regiment == -1
    scenario = wf.skirmish(np.ones((9, 9)), 2)
    names = ("factions", "kinds", "map", "seed", "orders", "rules", "victory")
    twin = opened(wf.Scenario, **{name: scenario.__getstate__()[name] for name in names})
    assert wf.Battle(twin).to_bytes() == wf.Battle(scenario).to_bytes()


@pytest.mark.parametrize(
    ("member", "value", "error", "message"),
    [
        ("formation", "blob", ValueError, r"regiments\[1\].formation: there is no formation 'blob', only 'present'"),
        ("facing", "left", ValueError, "there is no facing 'left', only 'north'"),
        ("facing", 22.5, TypeError, "facing is 22.5, but must be whole degrees or a point of the compass"),
        ("faction", "pink", ValueError, "there is no faction 'pink'"),
        ("kind", 99, ValueError, "the kind is 99"),
        ("name", 3, TypeError, "name is 3, but must be a str"),
        ("cells", [], ValueError, "has no units"),
        ("arrives", "soon", TypeError, "must be a Trigger or a tick"),
        ("arrives", wf.Trigger("rout", watch="horse"), ValueError, "arrives.watch: there is no regiment 'horse'"),
        ("arrives", wf.Trigger(percent=20), ValueError, "'tick' takes no percent"),
        ("arrives", wf.Trigger(watch="late"), ValueError, "'tick' watches no regiment"),
        ("arrives", wf.Trigger("enemy_enters"), ValueError, "needs an area"),
    ],
)
def test_a_mistake_in_a_regiment_is_named(member: str, value: Any, error: type[Exception], message: str) -> None:
    scenario = in_python()
    setattr(scenario.regiment("foot"), member, value)
    with pytest.raises(error, match=message):
        wf.Battle(scenario)


@pytest.mark.parametrize(
    ("member", "value", "error", "message"),
    [
        ("elevation", np.zeros((3, 3)), ValueError, "elevation"),
        ("elevation", np.full((20, 40), -1), ValueError, "-1"),
        ("opacity", np.full((20, 40), 3), ValueError, "the opacity is 3"),
        ("surface", np.full((20, 40), 256), ValueError, "the surface is 256"),
        ("links", [wf.Link((0, 0), (40, 0))], ValueError, r"\(40, 0\)"),
        ("links", [wf.Link((0, 0), (1, 0), surface=256)], TypeError, "must be a whole number from 0 to 255"),
        ("regiments", ["foot"], TypeError, r"regiments\[0\] is 'foot', but must be a Regiment"),
        ("regiment_orders", [wf.RegimentOrder("foot", "hold")], TypeError, "must be a TriggeredOrder"),
        ("victory", wf.Victory(collapse=101), ValueError, "collapse"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(member: str, value: Any, error: type[Exception], message: str) -> None:
    scenario = in_python()
    setattr(scenario, member, value)
    with pytest.raises(error, match=message):
        wf.Battle(scenario)


def test_deploy_takes_the_open_cells_of_a_shape() -> None:
    ground = np.ones((9, 9))
    ground[1, 2] = wf.WALL
    for square in ((1, 1, 2, 2), np.array([1, 1, 2, 2]), np.array([(1, 1), (2, 1), (2, 2), (1, 2)])):
        assert wf.deploy(ground, square).tolist() == [[1, 1], [1, 2], [2, 2]]
    assert [4, 4] in wf.deploy(ground, wf.DeploymentArc((4, 4), 3)).tolist()
    with pytest.raises(ValueError, match="room for 3"):
        wf.deploy(ground, (1, 1, 2, 2), count=4)
    with pytest.raises(ValueError, match="corners"):
        wf.deploy(ground, [(1, 1), (2, 2)])
    with pytest.raises(TypeError, match="a DeploymentArc"):
        wf.deploy(ground, (1, 1, 2))


def test_the_two_ways_to_order_a_regiment_agree() -> None:
    one, other = wf.Battle(in_python()), wf.Battle(in_python())
    order = wf.RegimentOrder("foot", "move", (8, 12), facing="south", formation="wedge", files=3, stance="hold")
    assert one.check("red", order) is None
    assert one.to_bytes() == other.to_bytes()
    one.order("red", order)
    other.order_regiment(1, "move", np.array([[8, 12]]), facing=180, formation="wedge", files=3, stance="hold")
    one.order("blue", wf.RegimentOrder("guard", "pursue", target="foot", queued=True))
    other.order_regiment("guard", "pursue", target="foot", queued=True)
    assert one.to_bytes() == other.to_bytes() != wf.Battle(in_python()).to_bytes()
    assert (one.regiments()[1].manoeuvre, one.regiments()[1].formation) == ("move", "wedge")
    one.order_regiment("blue archer 1", "hold")


def test_a_bad_order_changes_nothing() -> None:
    battle = wf.Battle(in_python())
    before = battle.to_bytes()
    assert "belongs to red" in str(battle.check("blue", wf.RegimentOrder("foot", "hold")))
    for arguments, message in (
        (("late", "hold"), "is awaited"),
        (("horse", "hold"), "no regiment 'horse'"),
        ((99, "hold"), "the regiment is 99"),
        (("foot", "dance"), "no manoeuvre 'dance'"),
        (("foot", "move"), "needs a waypoint"),
        (("foot", "move", (40, 0)), "waypoint"),
    ):
        with pytest.raises(ValueError, match=message):
            battle.order_regiment(*arguments)
    with pytest.raises(TypeError, match="RemoveWall RegimentOrder"):
        battle.order("red", "charge")
    assert battle.to_bytes() == before


def test_regiments_units_accounts_and_events_agree(device: wf.Device) -> None:
    battle = wf.Battle(in_python(), device)
    battle.run(150)
    regiments, units = battle.regiments(), battle.units()
    assert np.bincount(units["regiment"], minlength=len(regiments)).tolist() == [it.alive for it in regiments]
    assert battle.unit(units["id"][-1]).regiment == units["regiment"][-1]
    for index, faction in enumerate(battle.factions()):
        assert sum(account.fallen for account in battle.accounts() if account.faction == index) == faction.fallen
    assert (2, "arrived", 3) in [(event.tick, event.type, event.regiment) for event in battle.events()]
    records = [*regiments, *battle.accounts(), *battle.events()]
    assert pickle.loads(pickle.dumps(records)) == records
    assert pickle.loads(pickle.dumps(battle)).events() == battle.events()


def test_a_battle_of_version_1_has_no_regiments() -> None:
    battle = wf.Battle(wf.skirmish(np.ones((9, 9)), 2))
    assert battle.regiments() == battle.accounts() == battle.events() == battle.winners == []
    assert battle.units()["regiment"].tolist() == [-1, -1]
    with pytest.raises(ValueError, match="has no regiments"):
        battle.order_regiment(0, "hold")


def test_a_skirmish_keeps_the_heights_that_its_rules_use() -> None:
    costs, elevation, opacity = wf.generate_landscape(40, 30)
    terrain = wf.Battle(wf.skirmish(costs, 20, rules_version=2, elevation=elevation, opacity=opacity)).terrain
    assert np.array_equal(terrain.read_elevation(), elevation)
    assert np.array_equal(terrain.read_opacity(), opacity)
    assert wf.skirmish(costs, 20, elevation=elevation).elevation is None


ALLIES = """
rules.version = 2
victory.losses = 50
map = { plain = [20, 9], elevation = "heights.npy" }
kinds.dummy = { health = 1, damage = 0, move_ticks = 0 }
factions = [
  { name = "red", team = "west", armies = [{ kind = "infantry", count = 9, area = [0, 0, 3, 9] }] },
  { name = "blue", armies = [{ kind = "dummy", at = [5, 4] }, { kind = "dummy", at = [19, 0] }] },
  { name = "green", team = "west", armies = [{ kind = "dummy", at = [19, 8] }] },
]
"""


def test_a_sweep_counts_an_ally_as_a_winner_and_knows_its_heights(tmp_path: Path) -> None:
    (tmp_path / "a.toml").write_text(ALLIES)
    out = tmp_path / "rows.csv"

    def swept(height: int) -> wf.Sweep:
        np.save(tmp_path / "heights.npy", np.full((9, 20), height))
        with ThreadPoolExecutor(1) as pool:
            return wf.sweep(tmp_path / "a.toml", {"factions.red.general": [False, True]}, 1, executor=pool, out=out)

    table = swept(1)
    assert [(row["winner"], row["ending"], row["green.won"]) for row in table] == [("red", "losses", 1)] * 2
    assert [rate["wins"] for rate in table.win_rates()] == [1, 0, 1] * 2
    assert (swept(1), len(out.read_text().splitlines())) == (table, 3)
    swept(2)
    assert len(out.read_text().splitlines()) == 5
