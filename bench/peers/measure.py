"""usage: measure.py SCENES OUT

Times the Python peers on the scenes of `warfield-bench --export SCENES`, and writes measurements for its --peers.
A peer whose result fails its check gets no measurement.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from timeit import repeat
from typing import Any, TypeVar

import agents
import battle
import bot
import crowds
import numpy as np
import sight
from grids import FIELD_PEERS, PATH_PEERS, FieldPeer, PathPeer, scipy_field, skfmm_field
from rules import Array, Rules

T = TypeVar("T")
Timer = Callable[[], float | None]
NO_DISTANCE = 0xFFFFFFFF


def fastest(work: Callable[[], T]) -> tuple[float, T]:
    """The best time of up to three runs, and the result. It stops once the runs have taken half a second."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 0.5:
        start = perf_counter()
        result = work()
        times.append(perf_counter() - start)
    return min(times), result


def time_field(peer: FieldPeer, costs: Array, ours: Array) -> float | None:
    """SciPy is checked against warfield, and the others against SciPy under their own rules."""
    y, x = (int(index) for index in np.argwhere(ours == 0)[0])
    seconds, distances = fastest(peer.prepare(costs, (y, x)))
    if peer.rules == Rules():
        expected = np.where(ours == NO_DISTANCE, np.inf, ours / 140)
    else:
        expected = scipy_field(costs, (y, x), peer.rules)()
    reached = np.isfinite(expected)
    return seconds if np.allclose(distances[reached] / peer.unit, expected[reached], rtol=1e-5) else None


def time_any_angle(costs: Array, ours: Array) -> float | None:
    """Its update has 4 neighbours, so a way that squeezes past corners can be up to the root of 2 longer."""
    y, x = (int(index) for index in np.argwhere(ours == 0)[0])
    seconds, times = fastest(skfmm_field(costs, (y, x)))
    reached = (ours != NO_DISTANCE) & (ours > 0)
    ratio = np.median(np.ma.filled(times, np.inf)[reached] / (ours[reached] / 140))
    return seconds if 0.95 < ratio < np.sqrt(2) else None


def time_paths(peer: PathPeer, costs: Array, ours: list[list[list[int]]]) -> float | None:
    find = peer.prepare(costs)
    ends = [((path[0][0], path[0][1]), (path[-1][0], path[-1][1])) for path in ours]
    seconds, paths = fastest(lambda: [find(start, goal) for start, goal in ends])
    right = all(
        len(known) == 1 or peer.rules.accepts_path(costs, path.astype(int), np.array(known))
        for path, known in zip(paths, ours, strict=True)
    )
    return seconds if right else None


def time_sight(costs: Array, viewers: list[list[int]], ours: Array) -> float | None:
    views = sight.Views(costs, viewers)
    seconds, found = fastest(views.work())
    return seconds if views.are_close_to(found, ours) else None


def time_bot(frame: Callable[[], Callable[[], T]], is_right: Callable[[T], bool]) -> float | None:
    """The median time of many frames, or None if the answers are wrong."""
    return median(repeat(frame, number=1, repeat=300)) if is_right(frame()()) else None


def benchmarks(folder: Path, metadata: dict[str, Any]) -> Iterator[tuple[str, str, str, Timer]]:
    """Yields a job, a peer, its rules, and a function that times it."""
    if "agents" in metadata:
        yield from crowds.benchmarks(metadata)
        return
    costs = np.load(folder / "paths.npy")
    if "sources" in metadata:
        job, player = "bot_frame_python", bot.Bot(costs, metadata)
        yield job, "NumPy, pyastar2d", bot.NUMPY_RULES, partial(time_bot, player.with_numpy(), player.numpy_is_right)
        yield job, metadata["column"], "", partial(time_bot, player.with_warfield(), player.warfield_is_right)
        return
    field = np.load(folder / "field.npy")
    for solver in FIELD_PEERS:
        yield "field", solver.name, solver.rules.describe(), partial(time_field, solver, costs, field)
    any_angle = np.load(folder / "any_angle.npy")
    yield "any_angle", "scikit-fmm", "first order, on 4 neighbours", partial(time_any_angle, costs, any_angle)
    seen = np.load(folder / "sight.npy")
    yield "sight", sight.PEER, sight.RULES, partial(time_sight, costs, metadata["viewers"], seen)
    for job in ("paths", "paths_threat"):
        searched = np.load(folder / f"{job}.npy")
        for finder in PATH_PEERS:
            yield job, finder.name, finder.rules.describe(), partial(time_paths, finder, searched, metadata[job])
    if folder.name == "0":
        yield "tick", "MAgent2", battle.RULES, partial(battle.seconds_a_step, metadata["units"], max(costs.shape))


def main(scenes: str, out: str) -> None:
    wanted = (Path(scenes) / "filter.txt").read_text()
    measurements = []
    for description in sorted(Path(scenes).glob("*/scene.json")):
        folder, metadata = description.parent, json.loads(description.read_text())
        for job, peer, rules, measure in benchmarks(folder, metadata):
            name = f"{job}/{metadata['name']}/{peer}"
            if not re.search(wanted, name):
                continue
            seconds = measure()
            if seconds is None:
                print(f"{name}: the result is wrong, so its time does not count", file=sys.stderr)
                continue
            measurements.append(
                {"job": job, "scene": metadata["name"], "by": peer, "milliseconds": 1000 * seconds, "rules": rules}
            )
    column = json.loads((Path(scenes) / "bot/scene.json").read_text())["column"]
    for job, measure_agents in agents.JOBS.items():
        if re.search(wanted, job):
            measurements += measure_agents(column)
    Path(out).write_text(json.dumps(measurements))


if __name__ == "__main__":
    main(*sys.argv[1:])
