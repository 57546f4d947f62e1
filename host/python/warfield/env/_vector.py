"""Many battles in one call, as arrays."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import ArrayLike, DTypeLike

from .. import _core
from .._arrays import SupportsDLPack, whole
from .._units import UNIT_DETAILS, records
from ._settings import NO_EPISODE, RewardsLike, checked_seed, device_of, rewards_of
from ._tasks import ScenarioLike, setting_of


def _listed(factions: Sequence[int | str] | int | str | None) -> list[int | str]:
    if factions is None:
        return []
    if isinstance(factions, str) or not isinstance(factions, Iterable):
        return [factions]
    if not (listed := list(factions)):
        raise ValueError("factions is empty, so there would be no agents")
    return listed


class VectorEnv:
    """Battles of one scenario, in which each unit of `factions` is an agent and the built-in AI plays the rest.

    Every array is indexed by battle and then by agent, and is new in each step. On a CUDA device it lies there, for
    `from_dlpack`, unless `on_host` is set. The step after an episode's last ignores that battle's actions, and gives
    the start of its next episode. docs/environments.md has the settings.
    """

    def __init__(
        self,
        scenario: ScenarioLike = "squad",
        battles: int = 1,
        *,
        factions: Sequence[int | str] | int | str | None = None,
        radius: int = 6,
        channels: Sequence[str] | None = None,
        rewards: RewardsLike | None = None,
        max_ticks: int | None = None,
        ticks_per_step: int = 1,
        scatter: int | None = None,
        masks: bool = True,
        details: bool = False,
        record: bool = False,
        device: _core.Device | str = "cpu",
        on_host: bool = False,
    ) -> None:
        setting = setting_of(scenario)
        self.scenario = setting.make()
        self.device = device_of(device)
        self._core = _core.Environment(
            self.scenario,
            self.device,
            battles,
            _listed(factions),
            radius,
            channels,
            rewards_of(rewards, _core.Rewards()),
            setting.max_ticks if max_ticks is None else max_ticks,
            ticks_per_step,
            setting.scatter if scatter is None else scatter,
            record,
        )
        self.ids = self._core.agents()
        """The unit that each agent is."""
        self.factions = self._core.agent_factions()
        """The index of each agent's faction."""
        self.channels = tuple(self._core.channels)
        self.shape = (whole(battles, "battles"), len(self.ids))
        """(battles, agents): that of the actions and the rewards."""
        side = 2 * whole(radius, "radius") + 1
        self.observation_space = Box(0, 255, (side, side, len(self.channels)), np.uint8)
        """Of one agent, as is `action_space`."""
        self.action_space: Discrete[np.int64] = Discrete(_core.UNIT_ACTIONS)
        self._masks, self._details = masks, details
        self._started = False
        self._on_host = on_host or self.device.backend != "cuda"

    def _new(self, dtype: DTypeLike, *each: int) -> Any:
        shape = self.shape + each
        return np.empty(shape, dtype) if self._on_host else _core.empty_on(self.device, shape, np.empty(0, dtype))

    def _new_arrays(self) -> list[Any]:
        return [
            self._new(np.uint8, *self.observation_space.shape),
            self._new(np.bool_, _core.UNIT_ACTIONS) if self._masks else None,
            self._new(np.int32, UNIT_DETAILS.itemsize // 4) if self._details else None,
            self._new(np.float32),
            self._new(np.bool_),
            self._new(np.bool_),
        ]

    def _info(self, masks: Any, details: Any) -> dict[str, Any]:
        info = self._core.episodes()
        if masks is not None:
            info["action_mask"] = masks
        if details is not None:
            info["details"] = records(details, "UNIT_DETAILS") if self._on_host else details
        return info

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Any, dict[str, Any]]:
        """Returns the observations and the info.

        Battle i gets `seed` + i. Without a seed each goes on to its next episode, or at first to a random one.
        """
        if seed is None and not self._started:
            seed = secrets.randbits(64)
        windows, masks, details, *_ = arrays = self._new_arrays()
        self._core.reset(checked_seed(seed), arrays)
        self._started = True
        return windows, self._info(masks, details)

    def step(self, actions: ArrayLike | SupportsDLPack) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Returns the observations, the rewards, who is terminated, who is truncated, and the info.

        The info has `action_mask` and `details` if those are on, and for each battle, on the host: its episode's
        `seed`, its `ticks`, whether it is `over` and `decided`, and its `winner` as a faction's index or -1.
        """
        if not self._started:
            raise RuntimeError(NO_EPISODE)
        windows, masks, details, rewards, terminated, truncated = arrays = self._new_arrays()
        self._core.step(actions, arrays)
        return windows, rewards, terminated, truncated, self._info(masks, details)

    def battle(self, index: int = 0) -> _core.BattleView:
        """One of the battles, to look into, to draw, to clone or to save. It follows its next episodes."""
        return self._core.battle(index)

    def close(self) -> None:
        self._started = False
