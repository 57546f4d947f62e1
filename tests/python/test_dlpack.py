from typing import Any

import numpy as np
import pytest
import warfield as wf

MAP = np.array([[1, 9, 1, 0], [1, 1, 1, 3], [0, 2, 7, 1]])


class OnlyDLPack:
    def __init__(self, array: Any) -> None:
        self.__dlpack_device__ = array.__dlpack_device__
        self._array = array

    def __dlpack__(self, **options: Any) -> Any:
        return self._array.__dlpack__(**options)


def test_an_array_on_the_host_may_speak_dlpack_alone() -> None:
    terrain = wf.Terrain(OnlyDLPack(MAP))
    layer, flow = wf.InfluenceMap(terrain), wf.FlowField(terrain)
    cells = OnlyDLPack(np.array([(0.0, 1.0), (3.0, 1.0)]))
    layer.spread(cells, OnlyDLPack(np.array([5, 7])), 1)
    assert layer.at(cells).tolist() == [5, 7]
    flow.solve(wf.CostMap(terrain), OnlyDLPack(np.array([3, 1])))
    headings = np.full(2, 99, np.uint8)
    flow.steer(cells, out=OnlyDLPack(headings))
    assert headings.tolist() == flow.steer(cells, out=None).tolist() == [0, wf.ARRIVED]


@pytest.mark.parametrize(
    ("out", "error", "message"),
    [
        (np.frombuffer(b"ab", np.uint8), ValueError, "read-only"),
        (np.zeros(2, np.int8), TypeError, "uint8"),
        ([0, 0], TypeError, "uint8"),
        (np.zeros((2, 1), np.uint8), ValueError, r"shape \(2, 1\)"),
        (np.zeros(2, np.uint8)[::-1], ValueError, "contiguous"),
    ],
)
def test_a_bad_out_is_refused(out: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        wf.FlowField(wf.Terrain(MAP)).steer([(0, 0), (1, 1)], out=out)


def test_cupy_gives_positions_and_takes_headings_on_the_gpu() -> None:
    cupy = pytest.importorskip("cupy")
    terrain = wf.Terrain(MAP, wf.Device("cuda"))
    flow = wf.FlowField(terrain)
    flow.solve(wf.CostMap(terrain), cupy.array([3, 1]))
    headings = flow.steer(cupy.array([(0.0, 1.0), (3.0, 1.0)]), out=cupy.empty(2, cupy.uint8))
    assert headings.get().tolist() == [0, wf.ARRIVED]
