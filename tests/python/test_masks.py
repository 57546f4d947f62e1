"""Arrays that hide some of their entries."""

from typing import Any

import dask.array
import numpy as np
import pytest
import warfield as wf

MASK = np.zeros((5, 7), bool)
MASK[:4, 3] = True
GROUND = np.ma.masked_array(np.ones((5, 7)), MASK)
COSTS = (~MASK).astype(int).tolist()


class Variable:
    """Converts itself as a netCDF variable does."""

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return GROUND


def test_a_path_goes_round_a_mask() -> None:
    finder = wf.PathFinder(wf.CostMap(wf.Terrain(GROUND)).snapshot())
    assert finder.find((0, 0), (6, 0)).cost == 1632


@pytest.mark.parametrize("hidden", [1, 0.5, -9999, np.nan, 1e30])
def test_a_masked_cell_is_a_wall_whatever_lies_under_it(hidden: float) -> None:
    assert wf.Terrain(np.ma.masked_array(np.where(MASK, hidden, 1), MASK)).read().tolist() == COSTS


@pytest.mark.parametrize(
    "ground",
    [
        pytest.param(GROUND.astype(np.uint16), id="uint16"),
        pytest.param(GROUND.T.copy().T, id="columns"),
        pytest.param(list(GROUND), id="masked rows"),
        pytest.param([list(row) for row in GROUND], id="masked values"),
        pytest.param(Variable(), id="__array__"),
        pytest.param(dask.array.from_array(GROUND, chunks=3), id="dask"),
    ],
)
def test_every_call_that_takes_costs_sees_the_mask(ground: Any) -> None:
    edited = wf.Terrain(np.full((5, 7), 9))
    edited.edit((0, 0), ground)
    maps = [wf.Terrain(ground).read(), edited.read(), wf.skirmish(ground, 2).map, wf.Scenario(ground).map]
    assert [costs.tolist() for costs in maps] == [COSTS] * 4


def test_a_missing_entry_of_pandas_is_a_wall() -> None:
    pandas = pytest.importorskip("pandas")
    assert wf.Terrain(pandas.DataFrame(np.ones((5, 7)), dtype="Int64").mask(MASK)).read().tolist() == COSTS


def test_a_sparse_matrix_is_refused_with_advice() -> None:
    class Sparse:
        def toarray(self) -> Any:
            return COSTS

    with pytest.raises(TypeError, match=r"sparse.*toarray\(\)"):
        wf.Terrain(Sparse())


def test_anything_but_a_cost_needs_a_value() -> None:
    terrain = wf.Terrain(np.ones((5, 7)))
    layer, flow, costs = wf.InfluenceMap(terrain), wf.FlowField(terrain), wf.CostMap(terrain)
    cells = np.ma.masked_equal([(1, 1), (2, 3)], 3)
    for call in (layer.at, flow.steer, lambda goals: flow.solve(costs, goals), lambda at: layer.spread(at, 5, 2)):
        with pytest.raises(ValueError, match=r"\[1, 1\] is masked"):
            call(cells)
    with pytest.raises(ValueError, match=r"strength\[1\] is masked"):
        layer.spread(cells.data, cells[1], 2)
    with pytest.raises(ValueError, match="reach is masked"):
        layer.spread(cells.data, 5, np.ma.masked)
    with pytest.raises(ValueError, match=r"spread\[0\] is masked"):
        layer.spread(cells.data, 5, 2, spread=np.ma.masked_array(["walk", "disc"], [True, False]))
    with pytest.raises(ValueError, match="out has masked"):
        flow.steer(cells.data, out=cells[1].astype(np.uint8))
    with pytest.raises(TypeError):
        costs.snapshot().at(cells[1])
    with pytest.raises(TypeError):
        wf.best_cells(layer, count=np.ma.masked_array(2, True))
    assert not layer.read().any()


def test_a_mask_that_hides_nothing_does_no_harm() -> None:
    layer = wf.InfluenceMap(wf.Terrain(np.ma.ones((5, 7))))
    layer.spread(np.ma.masked_equal([(1, 1)], 3), 5, 2)
    assert layer.at((1, 1)) == 5
