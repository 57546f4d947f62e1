"""The peers' distance fields and paths. Each function does the set-up, and returns the work to be timed."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

import dijkstra3d
import numpy as np
import pyastar2d
import skfmm
import tcod.path
from rules import Array, Rules
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP_Geometric

Cell = tuple[int, int]
Finder = Callable[[Cell, Cell], Array]


@dataclass(frozen=True)
class FieldPeer:
    name: str
    rules: Rules
    prepare: Callable[[Array, Cell], Callable[[], Array]]
    unit: float = 1  # The distance that it reports for a cell of open ground.


@dataclass(frozen=True)
class PathPeer:
    name: str
    rules: Rules
    prepare: Callable[[Array], Finder]


def with_infinite_walls(costs: Array, dtype: type = np.float32) -> Array:
    return np.where(costs > 0, costs, np.inf).astype(dtype)


def scipy_field(costs: Array, goal: Cell, rules: Rules | None = None) -> Callable[[], Array]:
    graph = (rules or Rules()).graph(costs)
    return lambda: dijkstra(graph, indices=goal[0] * costs.shape[1] + goal[1]).reshape(costs.shape)


def skimage_field(costs: Array, goal: Cell) -> Callable[[], Array]:
    search = MCP_Geometric(with_infinite_walls(costs, np.float64))
    return lambda: search.find_costs([goal])[0]


def tcod_field(costs: Array, goal: Cell) -> Callable[[], Array]:
    start = tcod.path.maxarray(costs.shape, dtype=np.int32)
    start[goal] = 0
    out = np.empty_like(start)

    def solve() -> Array:
        out[...] = start
        tcod.path.dijkstra2d(out, costs, 70, 99, out=out)
        return np.asarray(out)

    return solve


def dijkstra3d_field(costs: Array, goal: Cell) -> Callable[[], Array]:
    weights = np.asfortranarray(with_infinite_walls(costs))
    return lambda: dijkstra3d.distance_field(weights, goal)


def skfmm_field(costs: Array, goal: Cell) -> Callable[[], Array]:
    front = np.ones(costs.shape)
    front[goal] = 0
    masked = np.ma.masked_where(costs == 0, front)
    speed = 1 / np.maximum(costs, 1)
    return lambda: skfmm.travel_time(masked, speed, order=1)


def tcod_paths(costs: Array) -> Finder:
    graph = tcod.path.SimpleGraph(cost=costs, cardinal=70, diagonal=99)
    finder = tcod.path.Pathfinder(graph)

    def find(start: Cell, goal: Cell) -> Array:
        finder.clear()
        finder.add_root(start)
        return np.asarray(finder.path_to(goal))

    return find


def pyastar2d_paths(costs: Array) -> Finder:
    weights = with_infinite_walls(costs)
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal, allow_diagonal=True)


def dijkstra3d_paths(costs: Array) -> Finder:
    weights = np.asfortranarray(with_infinite_walls(costs))
    return lambda start, goal: dijkstra3d.dijkstra(weights, start, goal, connectivity=8, compass=True, compass_norm=1)


TCOD = Rules(cuts_corners=True, pays_entered_cell=True)
CHEBYSHEV = Rules(diagonal=1, cuts_corners=True, pays_entered_cell=True)
FIELD_PEERS = [
    FieldPeer("SciPy", Rules(), scipy_field),
    FieldPeer("scikit-image", Rules(diagonal=sqrt(2), cuts_corners=True), skimage_field),
    FieldPeer("tcod", TCOD, tcod_field, unit=70),
    FieldPeer("dijkstra3d", CHEBYSHEV, dijkstra3d_field),
]
PATH_PEERS = [
    PathPeer("tcod", TCOD, tcod_paths),
    PathPeer("pyastar2d", CHEBYSHEV, pyastar2d_paths),
    PathPeer("dijkstra3d", CHEBYSHEV, dijkstra3d_paths),
]
