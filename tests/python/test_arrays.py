import gc

import numpy as np
import pytest
import warfield as wf

MAP = np.array([[1, 9, 1, 0], [1, 1, 1, 3], [0, 2, 7, 1]])
TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "g", ">u2", ">i8", ">f4"]
LAYOUTS = {
    "rows": np.array,
    "columns": np.asfortranarray,
    "strided": lambda array: np.repeat(np.repeat(array, 2, axis=0), 3, axis=1)[::2, ::3],
    "backwards": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": lambda array: np.frombuffer(b"-" + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
    "lists": lambda array: array.astype(float).tolist(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", TYPES)
def test_any_type_order_or_stride(dtype, layout):
    def given(array):
        return LAYOUTS[layout](np.array(array).astype(dtype))

    terrain = wf.Terrain(given(MAP))
    assert np.array_equal(terrain.read(), MAP)
    layer = wf.InfluenceMap(terrain)
    layer.spread(given([(3, 1), (0, 1), (1, 2)]), strength=np.array([5, 7, 9], dtype), reach=1)
    assert layer.at(given([(0, 1), (3, 1)])).tolist() == [7, 5]
    assert layer.read()[2, 1] == 9


def test_a_transposed_view_is_read_as_it_looks():
    terrain = wf.Terrain(np.array([[1, 9, 1], [1, 1, 1]]).T)
    assert (terrain.width, terrain.height) == (2, 3)
    assert wf.PathFinder(wf.CostMap(terrain).snapshot()).find((0, 0), (0, 2)).cost == 396


def test_infinity_zero_and_false_are_walls():
    assert wf.Terrain([[np.inf, 0, 65535]]).read().tolist() == [[0, 0, 65535]]
    assert wf.Terrain([[True, False]]).read().tolist() == [[1, 0]]


@pytest.mark.parametrize("cost", [np.nan, -1, -np.inf, 1.5, 65536, 2**40])
def test_a_bad_cost_is_named_by_its_cell(cost):
    with pytest.raises(ValueError, match=r"\(2, 1\)"):
        wf.Terrain([[1, 1, 1], [1, 1, cost]])


@pytest.mark.parametrize(
    ("costs", "error", "message"),
    [
        ([1, 2], ValueError, r"\(height, width\)"),
        (np.ones((0, 3)), ValueError, "3 x 0"),
        (np.broadcast_to(1, (100_000, 100_000)), ValueError, "16384"),
        ([["a"]], TypeError, "real numbers"),
        ([[1j]], TypeError, "real numbers"),
        ("a.map", TypeError, "load_map"),
        (None, TypeError, "."),
    ],
)
def test_what_is_no_map_is_refused(costs, error, message):
    with pytest.raises(error, match=message):
        wf.Terrain(costs)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cells": [(0.5, 0)]}, "cells holds 0.5"),
        ({"cells": [(2**32, 0)]}, "cells holds 4294967296"),
        ({"cells": [(0, 0, 0)]}, "rows of them"),
        ({"cells": [(4, 0)]}, r"\(4, 0\)"),
        ({"strength": 2**32 + 5}, "strength holds"),
        ({"strength": [1, 2]}, "one value or 1"),
        ({"spread": "ring"}, "'sight', 'walk', 'disc' or 'square'"),
        ({"falloff": 256}, "falloff is 256"),
    ],
)
def test_bad_sources_change_nothing(change, message):
    layer = wf.InfluenceMap(wf.Terrain(MAP))
    good = {"cells": [(0, 0)], "strength": 6, "reach": 2}
    layer.spread(**good)
    with pytest.raises(ValueError, match=message):
        layer.spread(**good | change)
    assert layer.at((0, 0)) == 6


def test_dlpack_shares_the_layer_and_keeps_it_alive():
    terrain = wf.Terrain(MAP, wf.Device("cpu"))
    layer, costs, flow = wf.InfluenceMap(terrain), wf.CostMap(terrain), wf.FlowField(terrain)
    view = np.from_dlpack(layer)
    layer.spread([(1, 1)], 12, 3)
    flow.solve(costs, (3, 2))
    values = layer.read()
    assert layer.__dlpack_device__() == (1, 0)
    assert '"dltensor"' in repr(layer.__dlpack__(stream=None))  # For readers older than DLPack 1.0.
    assert not view.flags.writeable
    assert np.array_equal(np.from_dlpack(costs), MAP)
    assert np.array_equal(np.from_dlpack(flow.distances_on_device()), flow.distances())
    assert np.array_equal(np.from_dlpack(flow.directions_on_device()), flow.directions())
    with pytest.raises(TypeError, match="read"):
        np.asarray(layer)
    del terrain, layer, costs, flow
    gc.collect()
    assert view[1, 1] == 12
    assert np.array_equal(view, values)


def test_cupy_reads_a_layer_on_the_gpu():
    cupy = pytest.importorskip("cupy")
    layer = wf.InfluenceMap(wf.Terrain(MAP, wf.Device("cuda")))
    layer.spread([(1, 1)], 12, 3)
    assert np.array_equal(cupy.from_dlpack(layer).get(), layer.read())
