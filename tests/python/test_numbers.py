"""Whole floats, fractional costs, and the options of a map's file."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import warfield as wf

FRACTIONS = np.array([[0.5, 1.25, 0.001], [0, np.inf, 7]])
TENFOLD = [[5, 13, 1], [0, 0, 70]]


def results_with(n: Any, root: Path) -> list[Any]:
    """Gives each kind of integer parameter a number of the type `n`."""
    terrain = wf.Terrain(np.ones((9, 9)), wf.Device("cpu", threads=n(1), gpu=n(0)))
    terrain.fill((n(4), n(0), n(1), n(3)), n(5))
    live, costs = wf.LiveInfluence(terrain), wf.CostMap(terrain)
    falloff = live.add_falloff(n(3), lambda cells: 1 / (1 + cells))
    live.set(n(7), (n(2), n(3)), n(40), n(3), n(1), falloff=n(falloff))
    live.apply(n(5))
    costs.blend([(live, 1, n(9))])
    finder = wf.PathFinder(costs.snapshot())
    service = wf.PathService(costs.snapshot(), threads=n(1), lockstep_ticks=n(2))
    board = root / "examples/board.toml"
    battle = wf.Battle(wf.load_scenario(board, seed=n(3), settings={"rules.flank_bonus": n(10)}, rules_version=n(1)))
    battle.move(n(0), (n(1), n(1)))
    battle.summon(n(0), n(1), (n(0), n(0)))
    battle.order(n(0), wf.MoveGroup((n(5), n(5)), units=[n(1), n(2)]))
    battle.run(n(20))
    with ThreadPoolExecutor(1) as executor:
        sweeps = [wf.sweep(board, seeds=seeds, executor=executor, ticks=n(3)).rows for seeds in (n(1), [n(2)])]
    return [
        wf.generate_map(n(20), n(10), n(4)).tolist(),
        finder.find((n(2), n(3)), (n(7), n(7)), unit_size=n(2), within=n(1)),
        wf.safest_cell(live, finder, (n(2), n(3)), budget=n(350)),
        wf.best_cells(live, count=n(3), apart=n(2)),
        wf.FieldCache(costs, n(2)).to((n(8), n(8))).reached,
        service.cancel(n(service.request((n(0), n(0)), (n(1), n(1))))),
        wf.Battle(wf.skirmish(np.ones((9, 9)), n(4), n(2))).hash,
        battle.hash,
        sweeps,
    ]


@pytest.mark.parametrize("number", [float, np.float32, np.float64, np.uint16])
def test_whole_numbers_of_any_type_count_as_integers(number: Any, root: Path) -> None:
    assert results_with(number, root) == results_with(int, root)


@pytest.mark.parametrize("number", [2.5, np.float32(2.5), Fraction(5, 2), np.nan, np.inf, 1e30, 2 + 0j, "2", None])
def test_other_values_do_not(number: Any) -> None:
    finder = wf.PathFinder(wf.CostMap(wf.Terrain(np.ones((9, 9)))).snapshot())
    with pytest.raises(TypeError):
        finder.find((number, 3), (0, 0))
    with pytest.raises(TypeError):
        finder.find((2, 3), (0, 0), within=number)


def test_a_fractional_cost_is_refused_with_the_advice_to_scale() -> None:
    terrain = wf.Terrain(np.ones((2, 3)))
    for call in (wf.Terrain, wf.Scenario, lambda costs: wf.skirmish(costs, 2), lambda c: terrain.edit((0, 0), c)):
        with pytest.raises(ValueError, match=r"0\.5.*give a scale"):
            call(FRACTIONS)
    with pytest.raises(ValueError, match=r"0\.5.*give a scale"):
        terrain.fill((0, 0, 1, 1), 0.5)


def test_every_call_that_takes_costs_takes_a_scale(tmp_path: Path) -> None:
    np.save(tmp_path / "a.npy", FRACTIONS)
    edited = wf.Terrain(np.ones((2, 3)))
    edited.edit((0, 0), FRACTIONS, scale=10)
    maps = [
        wf.Terrain(FRACTIONS, scale=10).read(),
        edited.read(),
        wf.skirmish(FRACTIONS, 2, scale=10).map,
        wf.Scenario(FRACTIONS, scale=10).map,
        wf.load_map(tmp_path / "a.npy", scale=10),
    ]
    assert [costs.tolist() for costs in maps] == [TENFOLD] * 5
    edited.fill((0, 0, 1, 1), 0.25, scale=100)
    assert edited.read()[0, 0] == 25
    assert wf.Terrain(np.array([[3]], np.uint16), scale=2).read() == 6


@pytest.mark.parametrize("scale", [0, -1, np.nan, np.inf, 10_000])
def test_a_bad_scale_is_refused(scale: float) -> None:
    with pytest.raises(ValueError, match="scale"):
        wf.Terrain(FRACTIONS, scale=scale)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("header_row", False),
        ("index_column", True),
        ("wall_threshold", 0),
        ("invert", True),
        ("grey_as_cost", True),
        ("unknown_cost", 5),
        ("unknown_cost", 65536),
        ("wall_layers", "walls"),
        ("wall_layers", ["walls", "water"]),
        ("wall_tiles", np.array([3, 4])),
    ],
)
def test_each_option_reaches_the_reader(name: str, value: Any, root: Path) -> None:
    """A text map takes none of them, and its refusal names the one that was set."""
    with pytest.raises(ValueError, match=name):
        wf.load_map(root / "examples/yard.txt", **{name: value})
