"""Regiments, the orders to them, and what those wait for. A regiment goes by its name or its index."""

from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, Literal

import numpy as np

from ._record import Area, Cell, Record, Stance

Formation = Literal["present", "line", "column", "square", "wedge", "loose", "none"]
Manoeuvre = Literal["none", "move", "advance", "hold", "give_ground", "charge", "pursue"]
Facing = int | Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
"""Degrees, clockwise from north, which is up; or a point of the compass."""


def _equal(one: Record, other: Record, cells: str) -> bool:
    """Compares the field named `cells` by its numbers, whatever kind of array holds them."""

    def plain(record: Record, name: str) -> Any:
        value = getattr(record, name)
        return np.ravel(() if value is None else value).tolist() if name == cells else value

    return all(plain(one, field.name) == plain(other, field.name) for field in fields(one))


@dataclass(slots=True)
class Trigger(Record):
    """Something that happens in a battle, for an order or a reinforcement to wait for."""

    type: Literal["tick", "contact", "losses", "rout", "enters", "enemy_enters"] = "tick"
    _: KW_ONLY
    tick: int = 0
    """No type of trigger fires before this many ticks have run."""
    watch: int | str | None = None
    """The regiment whose contact, losses, rout or entering it waits for. By default, the one that is waiting."""
    percent: int = 0
    """For "losses"."""
    area: Area | None = None
    """For "enters" and "enemy_enters"."""
    delay: int = 0
    """Ticks from then until it takes effect."""


@dataclass(slots=True, eq=False)
class Regiment(Record):
    """Units of one kind that march in formation, take orders and lose heart together."""

    name: str
    faction: int | str
    kind: int | str
    cells: Any
    """One (x, y) or rows of them, in any kind of array, such as `deploy` returns."""
    _: KW_ONLY
    formation: Formation = "present"
    facing: Facing | None = None
    """By default north, east, south or west, whichever is towards the enemy."""
    files: int = 0
    """The units in a rank. With 0, a line is as wide as it stands, and another formation has its usual width."""
    stance: Stance | None = None
    """What it does with no order. By default its faction's, or "hold" for a player's."""
    morale: int | None = None
    """In place of its kind's."""
    arrives: Trigger | int | None = None
    """It is a reinforcement, which appears on that trigger or at that tick."""

    def __eq__(self, other: object) -> bool:
        return _equal(self, other, "cells") if isinstance(other, Regiment) else NotImplemented


@dataclass(slots=True, eq=False)
class RegimentOrder(Record):
    """An order for `Battle.order`, `Battle.check` or a `TriggeredOrder`. What is None stays as it is."""

    regiment: int | str
    manoeuvre: Manoeuvre = "none"
    to: Any = None
    """The waypoints: one (x, y) or rows of them, in any kind of array. A loaded scenario has a list."""
    _: KW_ONLY
    target: int | str | None = None
    """The regiment to charge or pursue. By default the nearest enemy that stands, or for "pursue" that routs."""
    facing: Facing | None = None
    formation: Formation | None = None
    files: int = 0
    """The units in a rank. With 0, a new formation has its usual width."""
    stance: Stance | None = None
    queued: bool = False
    """It waits until the regiment's earlier orders are done, and does not replace them."""

    def __eq__(self, other: object) -> bool:
        return _equal(self, other, "to") if isinstance(other, RegimentOrder) else NotImplemented


@dataclass(slots=True)
class TriggeredOrder(Record):
    """An order of a scenario to a regiment, which is given on a trigger or at a tick."""

    when: Trigger | int
    order: RegimentOrder


@dataclass(slots=True)
class DeploymentArc(Record):
    """A piece of a ring, for `deploy`. It runs clockwise from `start` to `end`, in degrees from north."""

    centre: Cell
    radius: int
    """Of its outer edge."""
    depth: int | None = None
    """None to fill it to the centre."""
    start: int = 0
    end: int = 360
