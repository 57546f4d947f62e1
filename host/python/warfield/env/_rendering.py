"""What the environments share of showing a whole map."""

from typing import Any

from .._scenario import Scenario

RENDERING: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 20}

_LONGEST_STRIDE = 255


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDERING["render_modes"]):
        raise ValueError(f"render_mode is {mode!r}, but must be 'rgb_array' or None; to watch, record a replay")
    return mode


def stride_for(scenario: Scenario, blocks: int) -> int:
    """The side of an overview's block that gives at most so many along either side of the map."""
    return min(-(-int(max(scenario.map.shape)) // blocks), _LONGEST_STRIDE)
