"""Arrays that hide some of their entries, which NumPy's plain conversion would expose or turn into objects."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_] | None


def mask_of(values: object) -> Mask:
    """The mask of a masked array, NumPy's or one like it such as Astropy's, if it hides anything."""
    if not isinstance(values, np.ndarray):
        return None
    mask = getattr(values, "mask", None)
    if isinstance(mask, np.ndarray) and mask.dtype == bool and mask.any():
        return np.broadcast_to(np.asarray(mask), values.shape)
    return None


def _is_nullable(dtype: Any) -> bool:
    return hasattr(dtype, "na_value")


def _from_pandas(values: Any) -> tuple[NDArray[Any], Mask] | None:
    """A missing entry of a nullable column is masked. NaN in any other column stays NaN."""
    if not (hasattr(values, "isna") and hasattr(values, "to_numpy")):
        return None
    dtypes = list(values.dtypes) if values.ndim == 2 else [values.dtype]
    if not any(map(_is_nullable, dtypes)) or any(dtype.kind not in "biuf" for dtype in dtypes):
        return None
    mask = np.asarray(values.isna(), bool) & np.array([_is_nullable(dtype) for dtype in dtypes])
    return values.to_numpy(dtype=np.float64, na_value=np.nan), mask if mask.any() else None


def _holds_masks(parts: Sequence[Any]) -> bool:
    """Whether a list, or one of the lists in it, has a masked array or a masked value."""
    kinds = set(map(type, parts))
    if not kinds.isdisjoint((list, tuple)):
        kinds.update(map(type, chain.from_iterable(part for part in parts if isinstance(part, list | tuple))))
    return any(hasattr(kind, "mask") for kind in kinds)


def data_and_mask(values: Any) -> tuple[NDArray[Any], Mask]:
    """A plain array, and which of its entries are hidden."""
    if type(values) is np.ndarray:
        return values, None
    # A Dask array's own `__array__` drops the masks of its chunks.
    if hasattr(values, "__dask_graph__") and hasattr(values, "compute"):
        values = values.compute()
    if nullable := _from_pandas(values):
        return nullable
    if isinstance(values, list | tuple) and _holds_masks(values):
        parts = [data_and_mask(part) for part in values]
        masks = np.array([np.zeros(data.shape, bool) if mask is None else mask for data, mask in parts])
        return np.array([data for data, _ in parts]), masks if masks.any() else None
    # An object's `__array__` may return a masked array, as a netCDF variable's does.
    array = np.asanyarray(values)
    return np.asarray(array), mask_of(array)
