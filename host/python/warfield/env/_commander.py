"""Gymnasium's API for one commander, who orders regiments."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, Literal, get_args

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Dict, MultiDiscrete
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._arrays import check_shape, whole
from .._record import Cell
from .._regiments import Manoeuvre, RegimentOrder
from .._scenario import Scenario
from ._settings import (
    NO_EPISODE,
    RENDERING,
    RewardsLike,
    checked_render_mode,
    checked_seed,
    device_of,
    rewards_of,
    stride_for,
)
from ._tasks import ScenarioLike, setting_of

Observation = dict[str, NDArray[Any]]
Policy = Callable[[Observation], ArrayLike]

_MANOEUVRES: tuple[Manoeuvre, ...] = get_args(Manoeuvre)
_CONDITIONS = ("awaited", "steady", "routing", "destroyed")
_CHANNELS = ("walls", "friends", "enemies", "threat", "kind", "unseen")
_BLOCKS = 20


def _open_cell_in(costs: NDArray[np.uint16], corner: Cell, stride: int) -> Cell:
    """The open cell of a block that is nearest to its centre. A block that has none gives its corner."""
    left, top = corner
    block = costs[top : top + stride, left : left + stride]
    cells = np.argwhere(block != _core.WALL)
    y, x = cells[np.square(cells - np.array(block.shape) // 2).sum(axis=1).argmin()] if len(cells) else (0, 0)
    return left + int(x), top + int(y)


class _Side:
    """What one faction's commander sees, and the orders that its actions stand for."""

    def __init__(self, start: _core.Battle, faction: int, stride: int, channels: Sequence[str]) -> None:
        self.faction, self.stride, self.channels = faction, stride, channels
        self.regiments = [index for index, regiment in enumerate(start.regiments()) if regiment.faction == faction]
        if not self.regiments:
            name = start.factions()[faction].name
            raise ValueError(f"{name} has no regiment to command: list some, or use version 2 of the rules")
        self.costs = start.terrain.read()
        seen = self.observe(start)
        rows, columns, _ = seen["map"].shape
        table = Box(0, np.iinfo(np.int32).max, seen["regiments"].shape, np.int32)
        self.observation_space: gymnasium.Space[Any] = Dict(
            {"map": Box(0, 255, seen["map"].shape, np.uint8), "regiments": table}
        )
        self.action_space = MultiDiscrete([len(_MANOEUVRES), columns, rows] * len(self.regiments))
        self.given: dict[int, RegimentOrder] = {}

    def observe(self, battle: _core.BattleView) -> Observation:
        everyone = battle.regiments()
        rows = [
            (
                it.kind,
                _CONDITIONS.index(it.condition),
                it.alive,
                it.morale,
                *it.middle,
                it.facing,
                _MANOEUVRES.index(it.manoeuvre),
                it.in_contact,
            )
            for it in map(everyone.__getitem__, self.regiments)
        ]
        return {"map": battle.overview(self.faction, self.stride, self.channels), "regiments": np.array(rows, np.int32)}

    def orders_of(self, action: ArrayLike, name: str) -> list[RegimentOrder]:
        """It also takes a row for each regiment. `name` is for messages."""
        numbers, limits = np.asarray(action), self.action_space.nvec
        if numbers.shape == (len(self.regiments), 3):
            numbers = numbers.ravel()
        check_shape(numbers.shape, limits.shape, name)
        if len(wrong := np.flatnonzero(~((numbers >= 0) & (numbers < limits) & (numbers == np.floor(numbers))))):
            at = wrong[0]
            raise ValueError(f"{name}[{at}] is {numbers[at]}, but must be a whole number from 0 to {limits[at] - 1}")
        orders = []
        for regiment, (number, column, row) in zip(self.regiments, numbers.astype(int).reshape(-1, 3), strict=True):
            manoeuvre = _MANOEUVRES[number]
            if manoeuvre in ("charge", "pursue"):
                orders.append(RegimentOrder(regiment, manoeuvre))
            elif manoeuvre != "none":
                to = _open_cell_in(self.costs, (column * self.stride, row * self.stride), self.stride)
                orders.append(RegimentOrder(regiment, manoeuvre, to))
        return orders

    def give(self, battle: _core.Battle, orders: list[RegimentOrder]) -> list[str]:
        """Returns the reasons for those that are refused. To repeat an order that is under way changes nothing."""
        everyone = battle.regiments()
        refusals = []
        for order in orders:
            regiment = int(order.regiment)
            if self.given.get(regiment) == order and everyone[regiment].manoeuvre == order.manoeuvre:
                continue
            try:
                battle.order(self.faction, order)
                self.given[regiment] = order
            except ValueError as refusal:
                refusals.append(str(refusal))
        return refusals


class CommanderEnv(gymnasium.Env[Observation, ArrayLike]):
    """One commander orders the regiments of a faction. docs/environments.md has the observations and the actions.

    The `opponent` is the built-in general, the enemy as the scenario has it, or a policy that is called with the
    enemy's observation and returns its action.
    """

    metadata = RENDERING

    def __init__(
        self,
        scenario: ScenarioLike = "brigade",
        *,
        faction: int | str = 0,
        opponent: Literal["general", "scenario"] | Policy = "general",
        stride: int | None = None,
        channels: Sequence[str] = _CHANNELS,
        rewards: RewardsLike | None = None,
        max_ticks: int | None = None,
        ticks_per_step: int = 16,
        record: bool = False,
        device: _core.Device | str = "cpu",
        render_mode: str | None = None,
    ) -> None:
        if not callable(opponent) and opponent not in ("general", "scenario"):
            raise ValueError(f"opponent is {opponent!r}, but must be 'general', 'scenario' or a policy")
        setting = setting_of(scenario)
        self._max_ticks = setting.max_ticks if max_ticks is None else whole(max_ticks, "max_ticks")
        self._ticks_per_step = whole(ticks_per_step, "ticks_per_step")
        if self._max_ticks < 0 or self._ticks_per_step < 1:
            raise ValueError("max_ticks must be at least 0, and ticks_per_step at least 1")
        self.render_mode = checked_render_mode(render_mode)
        self._rewards = rewards_of(rewards, _core.Rewards(damage_dealt=0, kill=0.001, death=-0.001))
        self._record, self._under_way = record, False
        self._policy = opponent if callable(opponent) else None

        own = deepcopy(setting.make())
        self._name = own.faction(faction).name
        commander = own.factions.index(self._name)
        self._enemies = _enemies_of(own, commander)
        players = [commander, *(self._enemies[:1] if self._policy else [])]
        _hand_out_commands(own, players, self._enemies if opponent == "general" else [])
        self._start = _core.Battle(own, device_of(device))
        self.battle = self._start.clone()
        """To look into, to draw, to clone or to save."""
        side = stride_for(own, _BLOCKS) if stride is None else stride
        self._sides = [_Side(self._start, player, side, channels) for player in players]
        self.regiments = self._sides[0].regiments
        """Those that the action orders, as indices into `battle.regiments()`."""
        self.observation_space = self._sides[0].observation_space
        self.action_space = self._sides[0].action_space
        self._score = self._score_now()

    def _score_now(self) -> float:
        """A step's reward is what this gains, besides the rewards for the step itself and for the result."""
        rewards, factions = self._rewards, self.battle.factions()
        own = factions[self._sides[0].faction]
        dealt = sum(
            rewards.kill * factions[i].fallen - rewards.damage_dealt * factions[i].health for i in self._enemies
        )
        return float(dealt + rewards.death * own.fallen - rewards.damage_taken * own.health)

    def _info(self, refusals: list[str]) -> dict[str, Any]:
        won = self._name in self.battle.winners
        return {"ticks": self.battle.tick, "winner": self.battle.winner, "won": won, "refusals": refusals}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=checked_seed(seed))
        self.battle.reset(self._start, int(self.np_random.integers(2**63)) if seed is None else seed)
        if self._record:
            self.battle.record()
        for side in self._sides:
            side.given.clear()
        self._score, self._under_way = self._score_now(), True
        return self._sides[0].observe(self.battle), self._info([])

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        battle, own = self.battle, self._sides[0]
        if not self._under_way:
            raise RuntimeError(NO_EPISODE)
        orders = own.orders_of(action, "action")
        if self._policy:
            enemy = self._sides[1]
            enemy.give(battle, enemy.orders_of(self._policy(enemy.observe(battle)), "the opponent's action"))
        refusals = own.give(battle, orders)
        left = max(self._max_ticks - battle.tick, 0) if self._max_ticks else self._ticks_per_step
        battle.run(min(self._ticks_per_step, left))

        before, self._score = self._score, self._score_now()
        reward = self._score - before + self._rewards.step
        if winners := battle.winners:
            reward += self._rewards.win if self._name in winners else self._rewards.loss
        truncated = not battle.decided and 0 < self._max_ticks <= battle.tick
        self._under_way = not (battle.decided or truncated)
        return own.observe(battle), reward, battle.decided, truncated, self._info(refusals)

    def render(self) -> Any:
        return self.battle.picture() if self.render_mode else None


def _enemies_of(scenario: Scenario, faction: int) -> list[int]:
    team = scenario.faction(faction).team
    others = (other for other in range(len(scenario.factions)) if other != faction)
    return [other for other in others if not team or scenario.faction(other).team != team]


def _hand_out_commands(scenario: Scenario, players: list[int], generals: list[int]) -> None:
    """A faction gets a general only if it seeks battle, and not an objective or ground."""
    for faction in map(scenario.faction, generals):
        faction.control = "ai"
        faction.general = faction.stance == "hold" or (faction.stance == "assault" and faction.objective is None)
    for faction in map(scenario.faction, players):
        faction.control = "player"
        faction.general = False
