"""What a faction can be told to do, for `Battle.order`, `Battle.check` and a scenario's timed orders."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ._record import Area, Cell, Record


@dataclass(slots=True)
class Move(Record):
    """One unit goes to a cell by A* on its faction's threat-weighted costs."""

    unit: int
    to: Cell


@dataclass(slots=True)
class Follow(Record):
    """One unit stays next to a friendly unit until that unit dies."""

    unit: int
    leader: int


@dataclass(slots=True)
class Attack(Record):
    """Adds an enemy to a unit's attack list."""

    unit: int
    target: int


@dataclass(slots=True)
class Halt(Record):
    """One unit holds its position, and attacks whatever comes in range."""

    unit: int


@dataclass(slots=True)
class MoveGroup(Record):
    """The `units`, and the faction's units in the `area`, go to a cell or else to the enemy's weak spot."""

    to: Cell | None = None
    _: KW_ONLY
    units: Sequence[int] = ()
    area: Area | None = None
    fight: bool = True
    """Whether they stop for enemies in range."""


@dataclass(slots=True)
class Summon(Record):
    """Buys a unit of a kind, by its name or its index, on any free cell."""

    kind: int | str
    at: Cell


@dataclass(slots=True)
class BuildWall(Record):
    """Turns the cells of the area (x, y, width, height) into walls."""

    area: Area


@dataclass(slots=True)
class RemoveWall(Record):
    """Removes the walls of the area (x, y, width, height)."""

    area: Area


Action = Move | Follow | Attack | Halt | MoveGroup | Summon | BuildWall | RemoveWall


@dataclass(slots=True)
class TimedOrder(Record):
    """An order of a scenario, which is given when `tick` ticks have run."""

    tick: int
    faction: int | str
    action: Action
