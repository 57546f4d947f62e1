"""Bulk input in GPU memory, on the emulated CUDA device, against the same input from NumPy on the CPU."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
import warfield as wf
from numpy.typing import NDArray
from producer import CUDA, CUDA_MANAGED, GpuArray, OldGpuArray, counted

MAP = wf.generate_map(45, 37, seed=3)
CELLS = np.argwhere(MAP > 0)[::97, ::-1]
ROWS = len(CELLS)
NUMBERS = np.arange(ROWS) % 7 + 2
TYPES = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "bfloat16", "f4", "f8"]
LAYOUTS: dict[str, Callable[[NDArray[Any], str], GpuArray]] = {
    "rows": GpuArray,
    "columns": lambda values, dtype: GpuArray(values.T, dtype, np.transpose),
    "strided": lambda values, dtype: GpuArray(np.stack([0 * values, values], -1), dtype, lambda whole: whole[..., 1]),
    "backwards": lambda values, dtype: GpuArray(np.flip(values), dtype, np.flip),
}


class World:
    def __init__(self, backend: str) -> None:
        self.terrain = wf.Terrain(MAP, wf.Device(backend))
        self.layer = wf.InfluenceMap(self.terrain)
        self.layer.add_falloff(8, lambda cells: -0.5)
        self.costs = wf.CostMap(self.terrain)
        self.flow = wf.FlowField(self.terrain)
        self.flow.solve(self.costs, CELLS[3])


@pytest.fixture
def gpu() -> World:
    return World("cuda")


@pytest.fixture
def cpu() -> World:
    return World("cpu")


@pytest.mark.parametrize(
    ("dtype", "layout"), [*((dtype, "strided") for dtype in TYPES), *(("i4", layout) for layout in LAYOUTS)]
)
def test_any_type_and_stride(gpu: World, cpu: World, dtype: str, layout: str) -> None:
    cells, numbers = LAYOUTS[layout](CELLS, dtype), LAYOUTS[layout](NUMBERS, dtype)
    headings = gpu.flow.steer(cells)
    assert headings.dtype == np.uint8
    assert np.array_equal(headings, cpu.flow.steer(CELLS))
    gpu.layer.spread(cells, numbers, 3)
    cpu.layer.spread(CELLS, NUMBERS, 3)
    assert cpu.layer.read().any()
    assert np.array_equal(gpu.layer.read(), cpu.layer.read())
    gpu.flow.solve(gpu.costs, cells, numbers)
    cpu.flow.solve(cpu.costs, CELLS, NUMBERS)
    assert np.array_equal(gpu.flow.distances(), cpu.flow.distances())


@pytest.mark.parametrize("name", ["cells", "strength", "reach", "hold", "falloff"])
def test_device_arrays_mix_with_host_arrays(gpu: World, cpu: World, name: str) -> None:
    given = {
        "cells": CELLS,
        "strength": 100 * NUMBERS,
        "reach": NUMBERS,
        "hold": NUMBERS // 3,
        "spread": np.resize(["walk", "disc", "square"], ROWS),
        "falloff": NUMBERS % 2,
    }
    cpu.layer.spread(**given)
    gpu.layer.spread(**given | {name: GpuArray(given[name], "bool" if name == "falloff" else "i8")})
    assert np.array_equal(gpu.layer.read(), cpu.layer.read())


def test_one_value_stands_for_all_rows(gpu: World, cpu: World) -> None:
    repeated = GpuArray([4], view=lambda whole: np.broadcast_to(whole, ROWS))
    gpu.layer.spread(GpuArray(CELLS), GpuArray(50, "f4"), repeated, np.float32(2), "disc")
    cpu.layer.spread(CELLS, 50, 4, 2, "disc")
    assert np.array_equal(gpu.layer.read(), cpu.layer.read())
    gpu.flow.solve(gpu.costs, CELLS[5], GpuArray(70))
    cpu.flow.solve(cpu.costs, CELLS[5], 70)
    assert np.array_equal(gpu.flow.distances(), cpu.flow.distances())


@pytest.mark.parametrize("shape", [(0,), (0, 2)])
def test_no_rows(gpu: World, shape: tuple[int, ...]) -> None:
    gpu.layer.spread(CELLS, 5, 2)
    gpu.layer.spread(GpuArray(np.zeros(shape)), GpuArray([]), 2.0)
    assert not gpu.layer.read().any()
    assert gpu.flow.steer(GpuArray(np.zeros(shape))).shape == (0,)


def test_a_batch_mixes_goals_on_the_device_and_on_the_host(gpu: World, cpu: World) -> None:
    goals = [CELLS[:2], CELLS[4], CELLS[5:9], CELLS[9]]
    fields = [wf.FlowField(gpu.terrain) for _ in goals]
    wf.solve_fields(fields, gpu.costs, [GpuArray(goals[0], "f4"), goals[1], GpuArray(goals[2]), GpuArray(goals[3])])
    for field, cells in zip(fields, goals, strict=True):
        cpu.flow.solve(cpu.costs, cells)
        assert np.array_equal(field.directions(), cpu.flow.directions())


def test_another_terrains_costs_serve_as_cells(gpu: World, cpu: World) -> None:
    table = wf.CostMap(wf.Terrain(CELLS, gpu.terrain.device))
    assert np.array_equal(gpu.flow.steer(table), cpu.flow.steer(CELLS))


@pytest.mark.parametrize("positions_on_gpu", [False, True])
def test_steer_writes_into_out(gpu: World, cpu: World, positions_on_gpu: bool) -> None:
    positions = GpuArray(CELLS, "i8") if positions_on_gpu else CELLS
    expected = cpu.flow.steer(CELLS).tolist()
    on_gpu = GpuArray(np.full(ROWS + 2, 99), "u1", lambda whole: whole[1:-1])
    assert gpu.flow.steer(positions, out=on_gpu) is on_gpu
    assert on_gpu.read().tolist() == [99, *expected, 99]
    on_host = np.full(ROWS, 99, np.uint8)
    assert gpu.flow.steer(positions, out=on_host) is on_host
    assert on_host.tolist() == expected


def test_steer_reads_int32_in_place_and_waits_for_its_result(gpu: World) -> None:
    positions, out = GpuArray(CELLS), GpuArray(np.zeros(ROWS), "u1")
    counts = counted(lambda: gpu.flow.steer(positions, out=out))
    assert counts._asdict() == {"launches": 1, "waits": 1, "bytes_to_device": 0, "bytes_to_host": 0, "allocations": 0}


def test_a_steady_frame_allocates_nothing_and_moves_no_rows(gpu: World) -> None:
    rows = 4000
    cells, strength = GpuArray(np.resize(CELLS, (rows, 2)), "i8"), GpuArray(np.ones(rows), "f4")
    out = GpuArray(np.zeros(rows), "u1")

    def frame() -> None:
        gpu.layer.spread(cells, strength, 0.0)
        gpu.flow.solve(gpu.costs, cells, strength)
        wf.solve_fields([gpu.flow], gpu.costs, [cells])
        gpu.flow.steer(cells, out=out)

    assert counted(frame).allocations > 0
    steady = counted(frame)
    assert steady.allocations == 0
    assert steady.bytes_to_device + steady.bytes_to_host < rows / 4


@pytest.mark.parametrize("producer", [GpuArray, OldGpuArray])
@pytest.mark.parametrize("memory", [CUDA, CUDA_MANAGED])
def test_the_producer_gets_our_stream_and_its_capsule_back(gpu: World, producer: type[GpuArray], memory: int) -> None:
    cells, numbers = producer(CELLS, device=(memory, 0)), producer(NUMBERS, device=(memory, 0))
    out = producer(np.zeros(ROWS), "u1", device=(memory, 0))
    gpu.layer.spread(cells, numbers, 1)
    gpu.flow.solve(gpu.costs, cells, numbers)
    wf.solve_fields([gpu.flow], gpu.costs, [cells])
    gpu.flow.steer(cells, out=out)
    stream = gpu.terrain.device.stream
    assert stream not in (None, 0, wf.Device("cuda").stream)
    assert (cells.streams, numbers.streams, out.streams) == ([stream] * 4, [stream] * 2, [stream])
    assert cells.open_exports == numbers.open_exports == out.open_exports == 0


def endless_cells() -> GpuArray:
    return GpuArray([1, 1], view=lambda whole: np.broadcast_to(whole, (2**40, 2)))


@pytest.mark.parametrize(
    ("name", "make", "error", "message"),
    [
        ("cells", lambda: GpuArray([(1, 1), (2, 0.5)], "f2"), ValueError, "source 1: y is 0.5"),
        ("cells", lambda: GpuArray([(1, 1), (45, 0)]), ValueError, r"source 1: \(45, 0\) is off the map"),
        ("cells", lambda: GpuArray([(1, 1, 1)]), ValueError, r"cells has the shape \(1, 3\)"),
        ("cells", lambda: GpuArray(1), ValueError, r"cells has the shape \(\)"),
        ("cells", endless_cells, ValueError, "the limit is 16000000"),
        ("cells", lambda: GpuArray(CELLS, "c8"), TypeError, "cells must be real numbers"),
        ("cells", lambda: GpuArray(CELLS, device=(CUDA, 1)), TypeError, "cells lies on GPU 1"),
        ("strength", lambda: GpuArray([5, 2**40], "i8"), ValueError, "source 1: strength is 1099511627776"),
        ("strength", lambda: GpuArray([1, 2, 3]), ValueError, "must be one value or 2"),
        ("reach", lambda: GpuArray([np.nan, 1], "f4"), ValueError, "source 0: reach is nan"),
        ("falloff", lambda: GpuArray([0, 256]), ValueError, "falloff is 256"),
        ("spread", lambda: GpuArray([0, 1]), TypeError, "spread lies on GPU 0"),
    ],
)
def test_bad_sources_change_nothing(
    gpu: World, name: str, make: Callable[[], GpuArray], error: type[Exception], message: str
) -> None:
    good = {"cells": GpuArray(CELLS[:2]), "strength": 6, "reach": 2}
    gpu.layer.spread(**good)
    before, bad = gpu.layer.read(), make()
    with pytest.raises(error, match=message):
        gpu.layer.spread(**good | {name: bad})
    assert np.array_equal(gpu.layer.read(), before)
    assert bad.open_exports == 0


def test_bad_goals_and_positions_change_nothing(gpu: World) -> None:
    before, out = gpu.flow.distances(), GpuArray([99, 99], "u1")
    with pytest.raises(ValueError, match=r"goal 1: .*handicap.* is -3"):
        gpu.flow.solve(gpu.costs, CELLS[:2], GpuArray([0, -3]))
    with pytest.raises(ValueError, match=r"cell 1: x is 1\.5"):
        gpu.flow.steer(GpuArray([(1, 1), (1.5, 1)], "f4"), out=out)
    with pytest.raises(ValueError, match="positions, but the limit"):
        gpu.flow.steer(endless_cells())
    assert np.array_equal(gpu.flow.distances(), before)
    assert out.read().tolist() == [99, 99]


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: GpuArray([0, 0], "u1", read_only=True), ValueError, "out is read-only"),
        (lambda: GpuArray([0, 0], "i8"), TypeError, "uint8"),
        (lambda: GpuArray([0], "u1"), ValueError, r"shape \(1,\), but must have \(2,\)"),
        (lambda: GpuArray([0] * 4, "u1", lambda whole: whole[::2]), ValueError, "contiguous"),
        (lambda: GpuArray([0, 0], "u1", device=(CUDA, 1)), TypeError, "out lies on GPU 1"),
    ],
)
def test_a_bad_out_is_refused(gpu: World, make: Callable[[], GpuArray], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        gpu.flow.steer(CELLS[:2], out=make())


def test_a_cpu_device_refuses_gpu_memory(cpu: World) -> None:
    with pytest.raises(TypeError, match="positions lies on GPU 0"):
        cpu.flow.steer(GpuArray(CELLS))
    with pytest.raises(TypeError, match="out lies on GPU 0"):
        cpu.flow.steer(CELLS, out=GpuArray(np.zeros(ROWS), "u1"))


def test_an_array_that_copies_itself_to_the_host_works_from_any_gpu(gpu: World, cpu: World) -> None:
    class Copying(GpuArray):
        def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
            return self.read()

    for world in (gpu, cpu):
        assert np.array_equal(world.flow.steer(Copying(CELLS, device=(CUDA, 1))), cpu.flow.steer(CELLS))
