"""The named tasks. Once released, a task never changes, so that results on it can be compared."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from os import PathLike

import numpy as np

from .._core import generate_landscape, load_scenario, skirmish
from .._scenario import Scenario
from .._settings import Army, Faction, Rules, UnitKind, Victory

ScenarioLike = Scenario | str | PathLike[str]
"""A scenario, the name of a task, or a scenario's file."""


def _two_blocks(files: int, ranks: int, side: int) -> Scenario:
    """Equal blocks face each other in the middle of a plain. Their soldiers step or strike in every tick."""
    gap = 6
    y, x = 2 * np.indices((files, ranks)).reshape(2, -1)
    red = np.column_stack([(side - gap) // 2 - 1 - x, (side - 2 * files) // 2 + 1 + y])
    blue = np.column_stack([side - 1 - red[:, 0], red[:, 1]])
    without_regiments = Rules(
        version=2, march_in_step=False, jam_cost=0, keep_posts=False, answer_fire=False, accounts=False, morale=False
    )
    return Scenario(
        np.ones((side, side), np.uint16),
        [Faction("red", [Army("soldier", red)]), Faction("blue", [Army("soldier", blue)])],
        kinds=[UnitKind("soldier", health=100, damage=20, move_ticks=1, reload_ticks=1)],
        victory=Victory(collapse=0),
        rules=without_regiments,
    )


def _brigade() -> Scenario:
    """Foot, archers and horse on generated ground, with fog and all of version 2 of the rules."""
    costs, elevation, opacity = generate_landscape(160, 160, seed=1)
    scenario = skirmish(costs, 2000, rules_version=2, elevation=elevation, opacity=opacity)
    scenario.rules.fog = True
    scenario.rules.regiment_size = 100
    return scenario


@dataclass(frozen=True)
class Setting:
    """A scenario, and the defaults that go with it."""

    make: Callable[[], Scenario]
    max_ticks: int = 1000
    scatter: int = 0


_TASKS = {
    "squad": Setting(partial(_two_blocks, 5, 1, 16), 100, 2),
    "platoon": Setting(partial(_two_blocks, 5, 4, 28), 200, 2),
    "company": Setting(partial(_two_blocks, 9, 9, 45), 500, 1),
    "brigade": Setting(_brigade, 3000, 1),
    "division": Setting(partial(_two_blocks, 100, 100, 500), 1000, 1),
    "army": Setting(partial(_two_blocks, 250, 200, 1024), 2000, 1),
}

TASKS = tuple(_TASKS)
"""The names, from 10 units to 100,000."""


def setting_of(scenario: ScenarioLike) -> Setting:
    if isinstance(scenario, Scenario):
        return Setting(lambda: scenario)
    if isinstance(scenario, str) and scenario in _TASKS:
        return _TASKS[scenario]
    if isinstance(scenario, str) and scenario.isidentifier():
        raise ValueError(f"there is no task {scenario!r}, only {' '.join(map(repr, TASKS))}")
    if not isinstance(scenario, str | PathLike):
        raise TypeError(f"scenario must be a Scenario, a task's name or a file, not {type(scenario).__name__}")
    return Setting(partial(load_scenario, scenario))


def task(name: str) -> Scenario:
    """A new copy of a task's scenario, to change or to fight as a `Battle`. It lacks `max_ticks` and `scatter`."""
    return setting_of(name).make()
