"""usage: round_trip.py torch|cupy|--list

Hands warfield sources, goals, positions, agents and actions that lie on the GPU, reads its results there through
DLPack, and compares them with the CPU's. `--list` names the libraries that are installed. The package comes from
`build-python`.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any

SIZE = (301, 203)
COUNT = 20_000


@dataclass(frozen=True)
class Library:
    """The calls that move arrays for one library."""

    upload: Callable[[Any], Any]
    download: Callable[[Any], Any]
    from_dlpack: Callable[[Any], Any]


def load_torch() -> Library:
    torch = import_module("torch")
    return Library(lambda array: torch.from_numpy(array).cuda(), lambda tensor: tensor.cpu().numpy(), torch.from_dlpack)


def load_cupy() -> Library:
    cupy = import_module("cupy")
    return Library(cupy.asarray, cupy.asnumpy, cupy.from_dlpack)


LIBRARIES = {"torch": load_torch, "cupy": load_cupy}


def results_on(backend: str, library: Library, dtype: str) -> dict[str, Any]:
    # These are imported late because `--list` runs before the package is built.
    import numpy as np
    import warfield as wf

    ground = wf.generate_map(*SIZE)
    open_cells = np.argwhere(ground != wf.WALL)[:, ::-1]
    random = np.random.default_rng(1)
    cells, goals, positions = (random.choice(open_cells, count) for count in (COUNT, 5, COUNT))
    strength, reach = random.integers(1, 100, COUNT), random.integers(0, 12, COUNT)

    def send(array: Any) -> Any:
        return library.upload(np.ascontiguousarray(array, dtype=dtype))

    device = wf.Device(backend)
    terrain = wf.Terrain(ground, device)
    layer, costs, flow = wf.InfluenceMap(terrain), wf.CostMap(terrain), wf.FlowField(terrain)
    layer.spread(send(cells), send(strength), send(reach))
    costs.blend([(layer, 0.01)])
    flow.solve(costs, send(goals))
    if backend == "cpu":
        headings = flow.steer(send(positions))
    else:
        headings = library.upload(np.full(COUNT, 100, np.uint8))  # No direction has this number.
        flow.steer(send(positions), out=headings)
        device.synchronize()
    crowd = wf.CrowdSimulator(costs)
    agents = library.upload((positions + 0.5).astype(np.float32, order="C"))
    crowd.follow(library.upload(crowd.add(agents, team=send(reach)).astype(np.int32)), flow)
    crowd.step(5)
    crowd.positions(out=agents)
    battle = wf.Battle(wf.skirmish(ground, 2000), device)
    ids = library.upload(np.arange(2000, dtype=np.int32))
    windows = library.upload(np.ones((2000, 13, 13, 5), np.uint8))
    battle.act(ids, send(random.integers(wf.UNIT_ACTIONS, size=2000)))
    battle.run()
    battle.observe(ids, out=windows)
    views = {"influence": layer, "distances": flow.distances_on_device(), "directions": flow.directions_on_device()}
    results = {name: library.download(library.from_dlpack(view)) for name, view in views.items()}
    written = {"steering": headings, "agents": agents, "windows": windows}
    return results | {name: library.download(array) for name, array in written.items()}


def compare(library: Library) -> bool:
    import numpy as np

    on_host = Library(np.asarray, np.array, np.from_dlpack)
    expected = results_on("cpu", on_host, "int32")
    all_same = True
    for dtype in ["int16", "int32", "int64", "float32", "float64"]:
        results = results_on("cuda", library, dtype)
        wrong = [name for name in expected if not np.array_equal(results[name], expected[name])]
        print(f"{dtype}: " + (f"DIFFERS in {', '.join(wrong)}" if wrong else "the same as on the CPU"), flush=True)
        all_same = all_same and not wrong
    return all_same


def main(words: list[str]) -> int:
    if words == ["--list"]:
        print(*filter(find_spec, LIBRARIES))
        return 0
    if len(words) != 1 or words[0] not in LIBRARIES:
        print(__doc__, file=sys.stderr)
        return 2
    return 0 if compare(LIBRARIES[words[0]]()) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
