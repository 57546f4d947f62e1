"""The records of a battle's bulk calls. Each is a row of 32-bit numbers, in the order of these fields."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def _record(fields: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int32) for name in fields.split()])


UNIT_DETAILS = _record(
    "id faction kind x y health regiment activity busy_ticks last_step target attackers ticks_fleeing seen_by action"
)
BLOW = _record("attacker victim damage fatal")
CASUALTY = _record("id faction kind x y")


def records(rows: NDArray[np.int32], name: str) -> NDArray[Any]:
    """Views the last axis as one record of the type of that name."""
    record: np.dtype[np.void] = globals()[name]
    return rows.view(record)[..., 0]
