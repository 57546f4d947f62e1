"""tcod's symmetric shadowcasting, on the window of each viewer."""

from collections.abc import Callable

import numpy as np
import tcod.constants
import tcod.map
from rules import Array

PEER = "tcod shadowcasting"
RULES = "symmetric; sees between walls that touch at a corner; its views are not summed in the time"


class Views:
    """A viewer is (y, x, reach). The windows are cut out before the timing."""

    def __init__(self, costs: Array, viewers: list[list[int]]) -> None:
        self.windows = []
        self.calls = []
        for y, x, reach in viewers:
            top, left = max(y - reach, 0), max(x - reach, 0)
            self.windows.append(np.s_[top : y + reach + 1, left : x + reach + 1])
            self.calls.append((costs[self.windows[-1]] > 0, (y - top, x - left), reach))

    def work(self) -> Callable[[], list[Array]]:
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        return lambda: [tcod.map.compute_fov(clear, eye, reach, True, algorithm) for clear, eye, reach in self.calls]

    def are_close_to(self, views: list[Array], ours: Array) -> bool:
        """The rules differ at the edges of shadows and of the disc, which is much of a view among scattered walls."""
        seen = np.zeros_like(ours)
        for window, view in zip(self.windows, views, strict=True):
            seen[window] += view
        return bool(np.abs(seen - ours).sum() < 0.3 * ours.sum())
