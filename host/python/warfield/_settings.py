"""The parts of a scenario. Their defaults are those of version 1 of the rules, and `Battle` checks their ranges."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np

from ._record import Cell, Record


@dataclass(slots=True)
class UnitInfluence(Record):
    """The source that a unit carries."""

    strength: int = 5
    reach: int = 5
    hold: int = 0


@dataclass(slots=True)
class UnitKind(Record):
    """A kind of unit. With a `damage`, `move_ticks` or `price` of 0 it is unarmed, fixed or cannot be summoned."""

    name: str
    _: KW_ONLY
    health: int = 100
    damage: int = 10
    armour: int = 0
    range: int = 1
    move_ticks: int = 2
    reload_ticks: int = 2
    price: int = 1
    influence: UnitInfluence = field(default_factory=UnitInfluence)


@dataclass(slots=True, eq=False)
class Army(Record):
    """Units of one kind, by its name or its index, as they stand at the start."""

    kind: int | str
    cells: Any
    """One (x, y) or rows of them, in any kind of array. A loaded scenario has a NumPy array."""
    health: int | None = None
    """None for full health."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Army):
            return NotImplemented
        same_cells = np.array_equal(np.ravel(self.cells), np.ravel(other.cells))
        return same_cells and (self.kind, self.health) == (other.kind, other.health)


@dataclass(slots=True, kw_only=True)
class Budget(Record):
    """Funds for summoning. They start at `start`, and grow by 1 every `refill_ticks` up to `limit`."""

    start: int = 0
    limit: int = 0
    refill_ticks: int = 0


@dataclass(slots=True, kw_only=True)
class Weights(Record):
    """The weights of a faction's AI, as under `weights` in a scenario file."""

    support: float = 10
    friends: float = 1
    friend_cap: int = 4
    enemies: float = 1
    enemy_cap: int = 4
    free_ground: float = 2
    enemy_ground: float = 1
    near: float = 1
    attack: float = 110
    weakest: float = 1
    focus: float = 40
    flee_health: int = 25
    threat: float = 0.5
    crowd: float = 1 / 32


@dataclass(slots=True)
class Faction(Record):
    """One side of a battle."""

    name: str
    armies: list[Army] = field(default_factory=list)
    _: KW_ONLY
    control: Literal["ai", "player"] = "ai"
    stance: Literal["assault", "hold", "territory", "reach"] = "assault"
    objective: Cell | None = None
    home: Cell | None = None
    """Where the AI summons. By default, the middle of its units at the start."""
    raiders: int = 0
    """The percentage of its units that the AI sends to the enemy's weak spot."""
    budget: Budget = field(default_factory=Budget)
    weights: Weights = field(default_factory=Weights)


@dataclass(slots=True, kw_only=True)
class Victory(Record):
    """How a battle may end, besides by elimination."""

    time_limit: int = 0
    """After this many ticks the faction with the most territory wins; 0 for no limit."""
    quorum: int = 0
    """The percentage of its living units that a faction must gather at its objective to win."""


@dataclass(slots=True, kw_only=True)
class Rules(Record):
    """The settings that hold for a whole battle, as under `rules` in a scenario file."""

    flank_bonus: int = 50
    rally_ticks: int = 120
    solve_ticks: int = 8
    version: int = 1
