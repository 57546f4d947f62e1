"""The settings that the environments share, as users give them."""

from collections.abc import Mapping
from typing import Any

from .._arrays import whole
from .._core import Device, Rewards
from .._scenario import Scenario

RewardsLike = Rewards | Mapping[str, float]

RENDERING: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 20}
NO_EPISODE = "no episode is under way: call reset"

_LONGEST_STRIDE = 255


def device_of(device: Device | str) -> Device:
    return Device(device) if isinstance(device, str) else device


def rewards_of(given: RewardsLike | None, defaults: Rewards) -> Rewards:
    """A mapping changes only the rewards that it names."""
    if not isinstance(given, Mapping):
        return defaults if given is None else given
    values = defaults.__getstate__()
    if unknown := given.keys() - values.keys():
        raise ValueError(f"there is no reward {min(unknown)!r}, only {' '.join(map(repr, values))}")
    return Rewards(**{**values, **given})


def checked_seed(seed: int | None) -> int | None:
    if seed is not None and not 0 <= whole(seed, "seed") < 2**64:
        raise ValueError(f"seed is {seed}, but must be 0 to 2**64 - 1")
    return seed


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDERING["render_modes"]):
        raise ValueError(f"render_mode is {mode!r}, but must be 'rgb_array' or None; to watch, record a replay")
    return mode


def stride_for(scenario: Scenario, blocks: int) -> int:
    """The side of an overview's block that gives at most so many along either side of the map."""
    return min(-(-int(max(scenario.map.shape)) // blocks), _LONGEST_STRIDE)
