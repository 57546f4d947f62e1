"""A sweep's results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from math import sqrt
from statistics import NormalDist
from typing import Any

Row = dict[str, Any]


def wilson_interval(wins: int, battles: int, confidence: float) -> tuple[float, float]:
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    middle = (wins + z * z / 2) / (battles + z * z)
    spread = z * sqrt(wins * (battles - wins) / battles + z * z / 4) / (battles + z * z)
    return (middle - spread if wins > 0 else 0.0), (middle + spread if wins < battles else 1.0)


@dataclass(frozen=True, repr=False)
class Sweep:
    """`rows` has a dict for each battle, by setting and then by seed. `pandas.DataFrame` takes it as it is."""

    rows: list[Row]
    varied: Sequence[str]
    """The names of the settings."""

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def win_rates(self, confidence: float = 0.95) -> list[Row]:
        """A dict for each setting and faction, with Wilson's interval. A battle that nobody won counts against all."""
        if not 0 < confidence < 1:
            raise ValueError(f"confidence is {confidence}, but must be between 0 and 1")
        groups: dict[str, list[Row]] = {}
        for row in self.rows:
            groups.setdefault(repr([row[name] for name in self.varied]), []).append(row)
        rates = []
        for rows in groups.values():
            for faction in [name.removesuffix(".alive") for name in rows[0] if name.endswith(".alive")]:
                wins = sum(row.get(f"{faction}.won", row["winner"] == faction) for row in rows)
                low, high = wilson_interval(wins, len(rows), confidence)
                counts = {"faction": faction, "battles": len(rows), "wins": wins}
                shares = {"rate": wins / len(rows), "low": low, "high": high}
                rates.append({name: rows[0][name] for name in self.varied} | counts | shares)
        return rates

    def _cells(self) -> list[list[str]]:
        cells = [[*self.varied, "faction", "wins", "rate", "95% interval"]]
        for rate in self.win_rates():
            shares = [f"{rate['rate']:.0%}", f"{rate['low']:.0%} to {rate['high']:.0%}"]
            counts = [rate["faction"], f"{rate['wins']} of {rate['battles']}"]
            cells.append([str(rate[name]) for name in self.varied] + counts + shares)
        return cells

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)

    def _repr_html_(self) -> str:
        rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self._cells())
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
