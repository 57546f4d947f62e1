"""The parts of a scenario. Their defaults are those of a scenario file, and `Battle` checks their ranges."""

from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, Literal

import numpy as np

from . import _core
from ._arrays import whole
from ._record import Cell, Record, Stance


class _ByVersion:
    """Stands for a setting's default until the version of the rules is known."""

    def __repr__(self) -> str:
        return "<by version>"


_BY_VERSION: Any = _ByVersion()


@dataclass(slots=True)
class UnitInfluence(Record):
    """The source that a unit carries."""

    strength: int = 5
    reach: int = 5
    hold: int = 0


@dataclass(slots=True, kw_only=True)
class Mover(Record):
    """A kind's own view of the terrain, with the settings of a `CostMap`."""

    surface_costs: dict[int, int] = field(default_factory=dict)
    """The cost of each cell of a surface, in place of the map's, even if that is a wall. 0 shuts the surface."""
    default_cost: int | None = None
    """The cost of every other surface: 0 for a boat, 1 for an aircraft. With None, those keep the map's costs."""
    wall_cost: int = 0
    wall_range: int = 1
    slope_cost: float = 0
    max_slope: int | None = None


@dataclass(slots=True)
class Link(Record):
    """A way between two cells that takes no steps. `cost` is a distance."""

    start: Cell
    end: Cell
    cost: int = _core.CELL_DISTANCE
    _: KW_ONLY
    one_way: bool = False
    surface: int | None = None
    """A mover to which this surface is shut cannot take it."""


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
    morale: int = 100
    """What its regiments start with."""
    charge: int = 0
    """More damage, in percent, for a blow at the end of a run."""
    sight: int = 24
    """How many cells far it sees through fog."""
    bonus: dict[str, int] = field(default_factory=dict)
    """More damage, in percent, against the kinds of these names."""
    mover: Mover | None = None
    shade: int | None = None
    """How much lighter it is drawn than its faction's colour, -100 to 100 percent. By default it goes by its index."""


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
    stance: Stance = "assault"
    objective: Cell | None = None
    home: Cell | None = None
    """Where the AI summons. By default, the middle of its units at the start."""
    raiders: int = 0
    """The percentage of its units that the AI sends to the enemy's weak spot."""
    budget: Budget = field(default_factory=Budget)
    weights: Weights = field(default_factory=Weights)
    team: str = ""
    """Factions of one team are allies. With none, it fights alone."""
    general: bool = False
    """A general commands those of its regiments that have no order and no stance of their own."""
    colour: str | None = None
    """Such as "#0054b0". By default it goes by the faction's index."""


@dataclass(slots=True, kw_only=True)
class Victory(Record):
    """How a battle may end, besides by elimination."""

    time_limit: int = 0
    """After this many ticks the faction with the most territory wins; 0 for no limit."""
    quorum: int = 0
    """The percentage of its living units that a faction must gather at its objective to win."""
    collapse: int | None = None
    """A team is beaten when this percentage of its units has fallen or is routing; 0 for never.

    None stands for the default of the scenario's version of the rules.
    """
    losses: int = 0
    """The same for the fallen alone."""


@dataclass(slots=True, kw_only=True)
class Rules(Record):
    """The settings that hold for a whole battle, as under `rules` in a scenario file.

    One that is not given gets the default of `version` when the object is made. A later change of `version` leaves it.
    """

    flank_bonus: int = _BY_VERSION
    rally_ticks: int = _BY_VERSION
    solve_ticks: int = _BY_VERSION
    version: int = 1
    symmetric: bool = _BY_VERSION
    march_in_step: bool = _BY_VERSION
    jam_cost: int = _BY_VERSION
    melee_first: bool = _BY_VERSION
    keep_posts: bool = _BY_VERSION
    stagger_fields: bool = _BY_VERSION
    answer_fire: bool = _BY_VERSION
    spread_fire: bool = _BY_VERSION
    rear_bonus: int = _BY_VERSION
    formation_bonus: int = _BY_VERSION
    terrain_sight: bool = _BY_VERSION
    height_bonus: int = _BY_VERSION
    cover_bonus: int = _BY_VERSION
    fog: bool = _BY_VERSION
    regiment_size: int = _BY_VERSION
    accounts: bool = _BY_VERSION
    morale: bool = _BY_VERSION
    loss_shock: int = _BY_VERSION
    flank_shock: int = _BY_VERSION
    odds_shock: int = _BY_VERSION
    rout_shock: int = _BY_VERSION
    own_ground: bool = _BY_VERSION
    wall_price: int = _BY_VERSION

    def __post_init__(self) -> None:
        if missing := [setting.name for setting in fields(self) if getattr(self, setting.name) is _BY_VERSION]:
            defaults = _core.default_settings(whole(self.version, "the version of the rules"))["rules"]
            for name in missing:
                setattr(self, name, getattr(defaults, name))
