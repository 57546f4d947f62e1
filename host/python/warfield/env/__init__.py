"""Environments for training agents: PettingZoo's, Gymnasium's, and one that steps many battles in one call."""

try:
    import gymnasium as _gymnasium
    import pettingzoo as _pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"warfield.env needs {error.name}: install warfield[rl]", name=error.name) from error

from .._core import Rewards
from ._commander import CommanderEnv
from ._parallel import ParallelEnv
from ._tasks import TASKS, task
from ._vector import VectorEnv

# PettingZoo's own environments are made by functions of such names.
parallel_env = ParallelEnv
vector_env = VectorEnv
commander_env = CommanderEnv

_gymnasium.register("warfield/Commander-v0", "warfield.env:CommanderEnv")

__all__ = [
    "TASKS",
    "CommanderEnv",
    "ParallelEnv",
    "Rewards",
    "VectorEnv",
    "commander_env",
    "parallel_env",
    "task",
    "vector_env",
]
