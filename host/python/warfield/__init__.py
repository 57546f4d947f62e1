"""Influence maps, flow fields, paths and battles for huge armies, the same on GPU and CPU.

A cell is (x, y), and an array of the map is indexed [y, x].
"""

import numpy as _np

from . import _core
from ._core import (
    ARRIVED,
    CELL_DISTANCE,
    LATEST_RULES_VERSION,
    NO_DIRECTION,
    NO_DISTANCE,
    NOBODY,
    WALL,
    Battle,
    CostMap,
    CostSnapshot,
    Device,
    FactionStatus,
    Field,
    FieldCache,
    FlowField,
    Forecast,
    InfluenceMap,
    InfluenceMemory,
    InfluenceSnapshot,
    Layer,
    LiveInfluence,
    Path,
    PathFinder,
    PathResult,
    PathSearch,
    PathService,
    PotentialField,
    Refusal,
    Scenario,
    Shift,
    Spot,
    Terrain,
    best_cells,
    best_cells_within,
    generate_map,
    load_map,
    load_scenario,
    load_sources,
    parse_scenario,
    safest_cell,
    safest_cells,
    skirmish,
    solve_fields,
    weak_spots,
)
from ._sweep import sweep
from ._table import Sweep

__version__ = _core.version()

Moment = InfluenceSnapshot
"""The earlier name."""

STEPS = _np.array([_core.step_of(direction) for direction in range(256)], dtype=_np.int32)
"""The (dx, dy) of each direction; (0, 0) for ARRIVED and NO_DIRECTION."""
STEPS.flags.writeable = False

__all__ = [
    "ARRIVED",
    "CELL_DISTANCE",
    "LATEST_RULES_VERSION",
    "NOBODY",
    "NO_DIRECTION",
    "NO_DISTANCE",
    "STEPS",
    "WALL",
    "Battle",
    "CostMap",
    "CostSnapshot",
    "Device",
    "FactionStatus",
    "Field",
    "FieldCache",
    "FlowField",
    "Forecast",
    "InfluenceMap",
    "InfluenceMemory",
    "InfluenceSnapshot",
    "Layer",
    "LiveInfluence",
    "Moment",
    "Path",
    "PathFinder",
    "PathResult",
    "PathSearch",
    "PathService",
    "PotentialField",
    "Refusal",
    "Scenario",
    "Shift",
    "Spot",
    "Sweep",
    "Terrain",
    "best_cells",
    "best_cells_within",
    "generate_map",
    "load_map",
    "load_scenario",
    "load_sources",
    "parse_scenario",
    "safest_cell",
    "safest_cells",
    "skirmish",
    "solve_fields",
    "sweep",
    "weak_spots",
]
