"""RVO2 and DetourCrowd on a crowd's scene, on one thread.

Each agent wants the heading that warfield's field has at its start. That is straight along the map in this scene, so a
peer needs no path, and no Python runs between its steps. As for warfield, the first step is not timed.
"""

import ctypes
import os
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np
import pyrvo
from rules import Array

NEIGHBOURS, RANGE, HORIZON = 10, 3, 10
RVO2_RULES = f"{NEIGHBOURS} neighbours within {RANGE} cells and a horizon of {HORIZON} steps; no field and no walls"
DETOUR_RULES = f"6 neighbours within {RANGE} cells, a horizon of {HORIZON} steps and coarse sampling; no paths"
# Its grid of neighbours has 4 entries for each agent, and numbers them in 16 bits.
DETOUR_MOST_AGENTS = 0xFFFF // 4

Scene = dict[str, Any]
Peer = Callable[[Scene], tuple[float, Array]]


def rvo2(scene: Scene) -> tuple[float, Array]:
    """The seconds that the steps took, and the positions after them."""
    world = pyrvo.RVOSimulator()
    world.set_time_step(1)
    world.set_agent_defaults(RANGE, NEIGHBOURS, HORIZON, HORIZON, scene["radius"], scene["speed"])
    for x, y, *heading in scene["agents"]:
        world.set_agent_pref_velocity(world.add_agent((x, y)), [scene["speed"] * part for part in heading])
    world.do_step()
    start = perf_counter()
    for _ in range(scene["steps"]):
        world.do_step()
    seconds = perf_counter() - start
    return seconds, np.array([(it.x, it.y) for it in map(world.get_agent_position, range(len(scene["agents"])))])


def detour(scene: Scene) -> tuple[float, Array]:
    run = ctypes.CDLL(os.environ["WARFIELD_DETOUR"]).detour_seconds
    run.argtypes = [ctypes.c_void_p, *[ctypes.c_int] * 4, *[ctypes.c_float] * 4]
    run.restype = ctypes.c_double
    rows = np.array(scene["agents"], np.float32)
    lengths = (scene["radius"], scene["speed"], RANGE, HORIZON)
    return run(rows.ctypes.data, len(rows), *scene["size"], scene["steps"], *lengths), rows[:, :2]


def seconds_a_step(peer: Peer, scene: Scene) -> float | None:
    """None unless the agents have gone half their way in the mean, and over 1 in 100 has gone a radius aside."""
    seconds, positions = peer(scene)
    x, y, heading_x, heading_y = np.array(scene["agents"]).T
    dx, dy = positions[:, 0] - x, positions[:, 1] - y
    headway = np.mean(dx * heading_x + dy * heading_y) / (scene["speed"] * scene["steps"])
    turned_aside = np.mean(np.abs(dx * heading_y - dy * heading_x) > scene["radius"])
    return seconds / int(scene["steps"]) if headway > 0.5 and turned_aside > 0.01 else None


def benchmarks(scene: Scene) -> Iterator[tuple[str, str, str, Callable[[], float | None]]]:
    yield "crowd", "RVO2", RVO2_RULES, partial(seconds_a_step, rvo2, scene)
    if len(scene["agents"]) <= DETOUR_MOST_AGENTS:
        yield "crowd", "DetourCrowd", DETOUR_RULES, partial(seconds_a_step, detour, scene)
