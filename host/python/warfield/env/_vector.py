"""Many battles in one call, as arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import ArrayLike, DTypeLike

from .. import _core
from .._arrays import SupportsDLPack, whole
from .._units import UNIT_DETAILS, records
from ._tasks import ScenarioLike, setting_of


def checked_seed(seed: int | None) -> int | None:
    if seed is not None and not 0 <= whole(seed, "seed") < 2**64:
        raise ValueError(f"seed is {seed}, but must be 0 to 2**64 - 1")
    return seed


class VectorEnv:
    """Battles of one scenario, in which each unit of `factions` is an agent and the built-in AI plays the rest.

    Every array is indexed by battle and then by agent, and is new in each step. On a CUDA device it lies there, for
    `from_dlpack`, unless `on_host` is set. The step after an episode's last ignores that battle's actions, and gives
    the start of its next episode. docs/agents.md has the settings.
    """

    def __init__(
        self,
        scenario: ScenarioLike = "squad",
        battles: int = 1,
        *,
        factions: Sequence[int | str] | int | str = (),
        radius: int = 6,
        channels: Sequence[str] | None = None,
        rewards: _core.Rewards | None = None,
        max_ticks: int | None = None,
        ticks_per_step: int = 1,
        scatter: int | None = None,
        masks: bool = True,
        details: bool = False,
        record: bool = False,
        device: _core.Device | None = None,
        on_host: bool = False,
    ) -> None:
        setting = setting_of(scenario)
        self.scenario = setting.make()
        self.device = _core.Device("cpu") if device is None else device
        self._core = _core.Environment(
            self.scenario,
            self.device,
            battles,
            [factions] if isinstance(factions, int | str) else list(factions),
            radius,
            channels,
            _core.Rewards() if rewards is None else rewards,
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

    def reset(self, seed: int | None = None) -> tuple[Any, dict[str, Any]]:
        """Returns the observations and the info. Battle i gets `seed` + i, or without one its next episode."""
        windows, masks, details, *_ = arrays = self._new_arrays()
        self._core.reset(checked_seed(seed), arrays)
        return windows, self._info(masks, details)

    def step(self, actions: ArrayLike | SupportsDLPack) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Returns the observations, the rewards, who is terminated, who is truncated, and the info.

        The info has `action_mask` and `details` if those are on, and for each battle, on the host: its episode's
        `seed`, its `ticks`, whether it is `over`, and its `winner` as a faction's index or -1.
        """
        windows, masks, details, rewards, terminated, truncated = arrays = self._new_arrays()
        self._core.step(actions, arrays)
        return windows, rewards, terminated, truncated, self._info(masks, details)

    def battle(self, index: int = 0) -> _core.BattleView:
        """One of the battles, to look into, to draw, to clone or to save. It follows its next episodes."""
        return self._core.battle(index)
