"""PettingZoo's parallel API over one battle of the vector form."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import pettingzoo
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from .. import _core
from ._settings import NO_EPISODE, RENDERING, checked_render_mode, stride_for
from ._tasks import ScenarioLike
from ._vector import VectorEnv

Window = NDArray[np.uint8]
Infos = dict[str, dict[str, Any]]

_STATE_BLOCKS = 64


def _name_wrong_action(actions: Mapping[str, Any]) -> None:
    for agent, action in actions.items():
        if np.ndim(action) != 0 or action not in (*range(_core.UNIT_ACTIONS), _core.NO_ACTION):
            last = _core.UNIT_ACTIONS - 1
            raise ValueError(f"the action of {agent} is {action!r}, but must be one number from 0 to {last}") from None


class ParallelEnv(pettingzoo.ParallelEnv, EzPickle):  # type: ignore[misc]
    """A unit to an agent, with names like "red_0". It takes the settings of `VectorEnv`, and its arrays are NumPy's.

    An agent's info holds its `action_mask`. One that is given no action does what a unit with none does. A pickle or a
    copy of the environment is a new one with the same settings, as wrappers that make several expect.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "warfield_v0", **RENDERING}

    def __init__(
        self,
        scenario: ScenarioLike = "company",
        *,
        keep_fallen: bool = False,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        EzPickle.__init__(self, scenario, keep_fallen=keep_fallen, render_mode=render_mode, **settings)
        self._keep_fallen = keep_fallen
        self.np_random = np.random.default_rng()
        """For wrappers. The battle does not use it."""
        self.render_mode = checked_render_mode(render_mode)
        self._vector = vector = VectorEnv(scenario, 1, on_host=True, **settings)
        self.battle = vector.battle()
        """To look into, to draw, to clone or to save."""
        names = vector.scenario.factions
        counts = Counter[int]()
        self.possible_agents: list[str] = []
        for faction in vector.factions.tolist():
            self.possible_agents.append(f"{names[faction]}_{counts[faction]}")
            counts[faction] += 1
        self.ids: dict[str, int] = dict(zip(self.possible_agents, vector.ids.tolist(), strict=True))
        """The unit that each agent is."""
        self.agents: list[str] = []
        self._rows = {agent: row for row, agent in enumerate(self.possible_agents)}
        self._live = np.arange(0)
        self._action_spaces: dict[str, Discrete[np.int64]] = {}
        self._stride = stride_for(vector.scenario, _STATE_BLOCKS)
        self.state_space = Box(0, 255, self.state().shape, np.uint8)

    def observation_space(self, agent: str) -> Box:
        return self._vector.observation_space

    def action_space(self, agent: str) -> "Discrete[np.int64]":
        """Each agent has its own, which can be seeded. They are made on demand, since an army has so many."""
        if agent not in self._action_spaces:
            self._action_spaces[agent] = Discrete(_core.UNIT_ACTIONS)
        return self._action_spaces[agent]

    def _of_live(self, array: NDArray[Any]) -> NDArray[Any]:
        rows: NDArray[Any] = array[0] if len(self._live) == array.shape[1] else array[0, self._live]
        return rows

    def _by_agent(self, values: Any) -> dict[str, Any]:
        return dict(zip(self.agents, values, strict=True))

    def _infos(self, info: dict[str, Any]) -> Infos:
        infos: Infos
        if "action_mask" in info:
            masks = self._of_live(info["action_mask"].view(np.int8))
            infos = self._by_agent([{"action_mask": mask} for mask in masks])
        else:
            infos = {agent: {} for agent in self.agents}
        if "details" in info:
            for agent, details in self._by_agent(self._of_live(info["details"])).items():
                infos[agent]["details"] = details
        return infos

    def reset(self, seed: int | None = None, options: object = None) -> tuple[dict[str, Window], Infos]:
        windows, info = self._vector.reset(seed)
        if seed is not None:
            self.np_random = np.random.default_rng(int(seed))
        self.agents = self.possible_agents[:]
        self._live = np.arange(len(self.agents))
        return self._by_agent(windows[0]), self._infos(info)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Window], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not isinstance(actions, Mapping):
            raise TypeError(f"actions must be a dict from agents to numbers, not {type(actions).__name__}")
        if unknown := actions.keys() - self._rows.keys():
            stranger, first = min(unknown, key=repr), self.possible_agents[0]
            raise ValueError(f"there is no agent {stranger!r}; they have names like {first!r}")
        if not self.agents:
            raise RuntimeError(NO_EPISODE)
        try:
            given = np.array([[actions.get(agent, _core.NO_ACTION) for agent in self.possible_agents]])
            windows, rewards, terminated, truncated, info = self._vector.step(given)
        except (TypeError, ValueError):
            _name_wrong_action(actions)
            raise
        terminated, truncated = self._of_live(terminated), self._of_live(truncated)
        if self._keep_fallen:
            out_of_time = truncated.any()
            terminated = np.full_like(terminated, info["over"][0] and not out_of_time)
            truncated = np.full_like(truncated, out_of_time)
        results = (
            self._by_agent(self._of_live(windows)),
            self._by_agent(self._of_live(rewards).tolist()),
            self._by_agent(terminated.tolist()),
            self._by_agent(truncated.tolist()),
            self._infos(info),
        )
        if (ended := terminated | truncated).any():
            self._live = self._live[~ended]
            self.agents = [self.possible_agents[row] for row in self._live.tolist()]
        return results

    def state(self) -> Window:
        """The whole map in up to 64 blocks a side, as the first agent's faction sees it."""
        state: Window = self.battle.overview(int(self._vector.factions[0]), self._stride, self._vector.channels)
        return state

    def render(self) -> Window | None:
        return self.battle.picture() if self.render_mode else None

    def close(self) -> None:
        self.agents = []
