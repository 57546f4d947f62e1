"""A bot's frame from Python: influence, a blend, and a path and a safest cell for each of some units."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyastar2d
import warfield as wf
from grids import CHEBYSHEV, scipy_field, with_infinite_walls
from rules import Array, Rules

NUMPY_RULES = "for paths, pyastar2d's; influence and the way to the safest cell pass through walls"
WEIGHT = 0.25
BUDGET = 12
TOLERANCE = 0.5

# The threat, the costs, the paths as rows of (y, x), and the lowest threat that each unit can reach.
Answers = tuple[Array, Array, list[Array], list[int]]


class Bot:
    def __init__(self, costs: Array, metadata: dict[str, Any]) -> None:
        self.costs = costs
        sources = np.array(metadata["sources"], dtype=np.int32)
        self.cells, self.strengths, self.reach = sources[:, :2].copy(), sources[:, 2].copy(), int(sources[0, 3])
        self.queries = [((x, y), (u, v)) for x, y, u, v in metadata["queries"]]
        self.terrain = wf.Terrain(costs, wf.Device("cpu", threads=1))

    def with_warfield(self) -> Callable[[], Callable[[], Answers]]:
        """A frame returns a function that reads its answers, since the layers need not leave the device."""
        threat, costs = wf.InfluenceMap(self.terrain), wf.CostMap(self.terrain)
        finder, travel = wf.PathFinder(costs.snapshot()), wf.PathFinder(costs.snapshot())

        def frame() -> Callable[[], Answers]:
            threat.spread(self.cells, self.strengths, self.reach)
            costs.blend([(threat, WEIGHT)])
            finder.use(costs.snapshot())
            paths = [finder.find(start, goal).cells[:, ::-1] for start, goal in self.queries]
            spots = [wf.safest_cell(threat, travel, start, BUDGET * wf.CELL_DISTANCE) for start, _ in self.queries]
            return lambda: (threat.read(), costs.read(), paths, [spot.value for spot in spots if spot])

        return frame

    def with_numpy(self) -> Callable[[], Callable[[], Answers]]:
        """Adds a precomputed stamp for each source into a padded grid."""
        pad = max(self.reach, BUDGET)
        side = 2 * pad + 1
        radius = np.hypot(*np.ogrid[-pad : pad + 1, -pad : pad + 1])
        shape = np.maximum(1 - radius / self.reach, 0).astype(np.float32)
        stamps = [(x, y, shape * np.float32(s)) for (x, y), s in zip(self.cells.tolist(), self.strengths, strict=True)]
        ground = with_infinite_walls(self.costs)
        wall_mask = np.pad(np.where(self.costs > 0, 0, np.inf), pad, constant_values=np.inf).astype(np.float32)
        out_of_range = np.where(radius <= BUDGET, 0, np.inf).astype(np.float32)

        def frame() -> Callable[[], Answers]:
            padded = wall_mask.copy()
            for x, y, stamp in stamps:
                padded[y : y + side, x : x + side] += stamp
            threat = padded[pad:-pad, pad:-pad]
            costs = ground + np.float32(WEIGHT) * threat
            paths = [pyastar2d.astar_path(costs, a[::-1], b[::-1], allow_diagonal=True) for a, b in self.queries]
            min_threats = [(padded[y : y + side, x : x + side] + out_of_range).min() for (x, y), _ in self.queries]
            return lambda: (threat, np.where(self.costs > 0, costs, 0), paths, min_threats)

        return frame

    def warfield_is_right(self, answers: Answers) -> bool:
        """Checks the paths and the safest cells against SciPy. The influence is checked by `bot_frame`."""
        threat, costs, paths, min_threats = answers
        for (start, goal), path, value in zip(self.queries, paths, min_threats, strict=True):
            cheapest = scipy_field(costs, start[::-1])()[goal[::-1]]
            within = scipy_field(self.costs, start[::-1])() <= BUDGET + 1e-9
            if not np.isclose(Rules().path_cost(costs, path), cheapest) or value != threat[within].min():
                return False
        return True

    def numpy_is_right(self, answers: Answers) -> bool:
        """Its influence is near to warfield's `disc`, and its paths cost no more than warfield's."""
        threat, costs, paths, _ = answers
        discs = wf.InfluenceMap(self.terrain)
        discs.spread(self.cells, self.strengths * 800, self.reach, spread="disc")
        ground = self.costs > 0
        known = self.with_warfield()()()[2]
        return np.allclose(threat[ground], discs.read()[ground] / 800, atol=TOLERANCE) and all(
            CHEBYSHEV.accepts_path(costs, path.astype(int), ours) for path, ours in zip(paths, known, strict=True)
        )
