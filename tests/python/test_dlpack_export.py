"""The arguments of `__dlpack__`, as the array API has them. tests/python-emulated has those that need a GPU."""

from enum import Enum
from typing import Any

import numpy as np
import pytest
import warfield as wf

MAP = np.array([[1, 9, 1, 0], [1, 1, 1, 3], [0, 2, 7, 1]])


def test_a_copy_is_the_readers_own() -> None:
    terrain = wf.Terrain(MAP, wf.Device("cpu"))
    layer, costs, flow = wf.InfluenceMap(terrain), wf.CostMap(terrain), wf.FlowField(terrain)
    layer.spread((1, 1), 12, 3)
    flow.solve(costs, (3, 2))
    for exported, values in [
        (layer, layer.read()),
        (costs, MAP),
        (flow.distances_on_device(), flow.distances()),
        (flow.directions_on_device(), flow.directions()),
    ]:
        copy = np.from_dlpack(exported, copy=True)
        assert np.array_equal(copy, values)
        copy[:] = 0
        view = np.from_dlpack(exported, copy=False, device="cpu")
        assert np.array_equal(view, values)
        assert np.shares_memory(view, np.from_dlpack(exported))


def test_the_device_may_be_named_by_an_enumeration_and_the_stream_may_be_minus_one() -> None:
    costs = wf.CostMap(wf.Terrain(MAP, wf.Device("cpu")))
    capsule = costs.__dlpack__(stream=-1, dl_device=(Enum("DeviceType", "CPU").CPU, 0), max_version=(1, 0))
    assert "dltensor_versioned" in repr(capsule)


@pytest.mark.parametrize("dl_device", [(2, 0), (1, 1), "cpu"])
def test_another_device_is_a_buffer_error(dl_device: Any) -> None:
    with pytest.raises(BufferError, match="dl_device"):
        wf.CostMap(wf.Terrain(MAP, wf.Device("cpu"))).__dlpack__(dl_device=dl_device)
