"""What a battle starts from, as plain Python objects. `Battle` reads them, so a change at any depth takes effect."""

import warnings
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import SupportsDLPack, whole
from ._orders import TimedOrder
from ._regiments import Regiment, TriggeredOrder
from ._settings import Faction, Link, Rules, UnitKind, Victory

_Named = TypeVar("_Named", Faction, Regiment, UnitKind)


class _Names(list[str]):
    """A copy of some names. It warns when names are added or removed, since the scenario does not follow."""

    def __init__(self, names: Iterable[str], what: str) -> None:
        super().__init__(names)
        self.what = what

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _with_warning(change: Callable[..., Any]) -> Callable[..., Any]:
    def warn_and_change(names: _Names, *arguments: Any) -> Any:
        what = names.what
        warnings.warn(
            f"Scenario.{what}s is a copy of the names, so this does not change the scenario: "
            f"use {what}(name), add_{what} or remove_{what}",
            stacklevel=2,
        )
        return change(names, *arguments)

    return warn_and_change


for _change in ("append", "clear", "extend", "insert", "pop", "remove", "__delitem__", "__setitem__"):
    setattr(_Names, _change, _with_warning(getattr(list, _change)))


def _index_in(things: list[_Named], named: int | str, what: str) -> int:
    names = [thing.name for thing in things]
    if isinstance(named, str):
        if named not in names:
            others = f"only {' '.join(map(repr, names))}" if names else "nor any other"
            raise ValueError(f"there is no {what} {named!r}, {others}")
        return names.index(named)
    index = whole(named, f"the {what}")
    if not 0 <= index < len(names):
        raise ValueError(f"the {what} is {index}, but the scenario's are 0 to {len(names) - 1}")
    return index


def _add(things: list[_Named], thing: _Named, expected: type[_Named], what: str) -> _Named:
    if not isinstance(thing, expected):
        raise TypeError(f"a {what} must be a {expected.__name__}, not {thing!r}")
    if any(other.name == thing.name for other in things):
        raise ValueError(f"there is a {what} {thing.name!r} already")
    things.append(thing)
    return thing


class Scenario:
    """What a battle starts from. Change any part of it in place; `Battle(scenario)` checks it and takes a copy.

    `map` is copied, and multiplied by `scale`. `kinds` and `rules` default to those of `rules_version`, or else of 1.
    `elevation`, `opacity` and `surface` are each None, or an array of the map's size as for a `Terrain`.
    """

    __slots__ = (
        "_factions",
        "_kinds",
        "_map",
        "_seed",
        "elevation",
        "links",
        "opacity",
        "orders",
        "regiment_orders",
        "regiments",
        "rules",
        "surface",
        "victory",
    )

    def __init__(
        self,
        map: ArrayLike | SupportsDLPack,
        factions: Iterable[Faction] = (),
        *,
        kinds: Iterable[UnitKind] | None = None,
        seed: int = 1,
        victory: Victory | None = None,
        rules: Rules | None = None,
        orders: Iterable[TimedOrder] = (),
        scale: float | None = None,
        rules_version: int | None = None,
        regiments: Iterable[Regiment] = (),
        regiment_orders: Iterable[TriggeredOrder] = (),
        elevation: ArrayLike | SupportsDLPack | None = None,
        opacity: ArrayLike | SupportsDLPack | None = None,
        surface: ArrayLike | SupportsDLPack | None = None,
        links: Iterable[Link] = (),
    ) -> None:
        if rules is not None and rules_version not in (None, rules.version):
            raise ValueError(f"rules_version is {rules_version}, but rules.version is {rules.version}")
        version = rules.version if rules is not None else 1 if rules_version is None else rules_version
        defaults = _core.default_settings(version)
        self._map = _core.checked_map(map, scale)
        self._factions: list[Faction] = []
        self._kinds: list[UnitKind] = []
        for faction in factions:
            self.add_faction(faction)
        for kind in defaults["kinds"] if kinds is None else kinds:
            self.add_kind(kind)
        self._seed = seed
        self.victory: Victory = defaults["victory"] if victory is None else victory
        self.rules: Rules = defaults["rules"] if rules is None else rules
        self.orders: list[TimedOrder] = list(orders)
        self.regiments: list[Regiment] = list(regiments)
        self.regiment_orders: list[TriggeredOrder] = list(regiment_orders)
        self.elevation: Any = elevation
        self.opacity: Any = opacity
        self.surface: Any = surface
        self.links: list[Link] = list(links)

    @property
    def map(self) -> Annotated[NDArray[numpy.uint16], dict(shape=(None, None))]:
        """A copy of the costs, indexed [y, x]. To change them, assign any array that `Terrain` takes."""
        return self._map.copy()

    @map.setter
    def map(self, costs: ArrayLike | SupportsDLPack) -> None:
        self._map = _core.checked_map(costs, None)

    @property
    def seed(self) -> int:
        """The seed of the battle. A new one moves no unit and generates no new map."""
        return self._seed

    @seed.setter
    def seed(self, seed: int) -> None:
        self._seed = seed

    @property
    def rules_version(self) -> int:
        return self.rules.version

    @property
    def factions(self) -> list[str]:
        """The names. `faction(name)` gives the faction itself."""
        return _Names((faction.name for faction in self._factions), "faction")

    def faction(self, name: int | str) -> Faction:
        """The faction of that name or index, to read or to change."""
        return self._factions[_index_in(self._factions, name, "faction")]

    def add_faction(self, faction: Faction) -> Faction:
        """Adds the faction itself, not a copy, and returns it."""
        return _add(self._factions, faction, Faction, "faction")

    def remove_faction(self, name: int | str) -> Faction:
        return self._factions.pop(_index_in(self._factions, name, "faction"))

    @property
    def kinds(self) -> list[str]:
        """The names. `kind(name)` gives the kind itself."""
        return _Names((kind.name for kind in self._kinds), "kind")

    def kind(self, name: int | str) -> UnitKind:
        """The kind of that name or index, to read or to change."""
        return self._kinds[_index_in(self._kinds, name, "kind")]

    def add_kind(self, kind: UnitKind) -> UnitKind:
        """Adds the kind itself, not a copy, and returns it."""
        return _add(self._kinds, kind, UnitKind, "kind")

    def remove_kind(self, name: int | str) -> UnitKind:
        return self._kinds.pop(_index_in(self._kinds, name, "kind"))

    def regiment(self, name: int | str) -> Regiment:
        """The one of `regiments` that has that name or index."""
        return self.regiments[_index_in(self.regiments, name, "regiment")]

    def __getstate__(self) -> dict[str, Any]:
        """The keywords of `__init__`, for a pickle and for `Battle`."""
        return {name.removeprefix("_"): getattr(self, name) for name in Scenario.__slots__}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Scenario.__init__(self, **state)

    def __repr__(self) -> str:
        height, width = self._map.shape
        return f"<warfield.Scenario: {width} x {height} cells, factions {self.factions}>"
