"""The rules by which each peer walks a grid, and checks of its results under those rules."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Array = NDArray[Any]
STEPS = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]


@dataclass(frozen=True)
class Rules:
    """Costs are in cells of open ground, and cells are (y, x)."""

    diagonal: float = 99 / 70
    cuts_corners: bool = False
    pays_entered_cell: bool = False

    def describe(self) -> str:
        """How these rules differ from warfield's."""
        differences = [
            text
            for text, holds in [
                ("cuts corners", self.cuts_corners),
                (f"a diagonal counts {self.diagonal:.6g}", self.diagonal != Rules.diagonal),
                ("a step pays only the cell that it enters", self.pays_entered_cell),
            ]
            if holds
        ]
        return "; ".join(differences) or "the same rules"

    def step_costs(self, costs: Array, start: Array, end: Array) -> Array:
        """The costs of steps between neighbouring cells; infinity where one is forbidden."""
        left, entered = costs[tuple(start.T)].astype(float), costs[tuple(end.T)].astype(float)
        allowed = (left > 0) & (entered > 0)
        if not self.cuts_corners:
            allowed &= (costs[start[:, 0], end[:, 1]] > 0) & (costs[end[:, 0], start[:, 1]] > 0)
        paid = entered if self.pays_entered_cell else (left + entered) / 2
        return np.where(allowed, paid * np.where((start != end).all(axis=1), self.diagonal, 1), np.inf)

    def graph(self, costs: Array) -> csr_array:
        """A node for each cell, row by row."""
        cells = np.argwhere(costs > 0)
        weights, starts, ends = [], [], []
        for step in STEPS:
            start = cells[((cells + step >= 0) & (cells + step < costs.shape)).all(axis=1)]
            weight = self.step_costs(costs, start, start + step)
            allowed = np.isfinite(weight)
            weights.append(weight[allowed])
            starts.append(start[allowed] @ (costs.shape[1], 1))
            ends.append((start[allowed] + step) @ (costs.shape[1], 1))
        nodes = (np.concatenate(starts).astype(np.int32), np.concatenate(ends).astype(np.int32))
        return csr_array((np.concatenate(weights), nodes), shape=(costs.size, costs.size))

    def path_cost(self, costs: Array, path: Array) -> float:
        """The path's cost, or infinity if it cannot be walked."""
        if (np.abs(np.diff(path, axis=0)).max(axis=1) != 1).any():
            return float("inf")
        return float(self.step_costs(costs, path[:-1], path[1:]).sum())

    def accepts_path(self, costs: Array, path: Array, known: Array) -> bool:
        """Whether `path` has the same ends as warfield's path `known`, which all rules allow, and costs no more."""
        return (
            len(path) > 0
            and np.array_equal(path[[0, -1]], known[[0, -1]])
            and self.path_cost(costs, path) <= self.path_cost(costs, known) * (1 + 1e-4)
        )
