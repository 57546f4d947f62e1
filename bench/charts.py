"""usage: charts.py RESULTS

Draws speed.png and growth.png beside the JSON file of `warfield-bench --out`.
"""

import json
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from matplotlib.figure import Figure

Measurements = list[dict[str, Any]]
OURS, THEIRS = "#0072b2", "#9a9a9a"


def values_of(measurements: Measurements, key: str) -> list[Any]:
    return list(dict.fromkeys(row[key] for row in measurements))


def where(measurements: Measurements, key: str, value: str) -> Measurements:
    return [row for row in measurements if row[key] == value]


def draw_speed(measurements: Measurements, columns: list[str]) -> Figure:
    """A panel for each job. An implementation that lacks a scene is left out: its mean is not comparable."""
    jobs = values_of(measurements, "job")
    chart = Figure(figsize=(12, 2.1 * ((len(jobs) + 2) // 3) + 0.4), layout="constrained")
    chart.suptitle("Milliseconds, as the geometric mean over the scenes; warfield in blue")
    for index, job in enumerate(jobs):
        rows = where(measurements, "job", job)
        times = {
            by: geometric_mean(row["milliseconds"] for row in where(rows, "by", by))
            for by in values_of(rows, "by")
            if len(where(rows, "by", by)) == len(values_of(rows, "scene"))
        }
        order = sorted(times, key=lambda by: -times[by])
        panel = chart.add_subplot((len(jobs) + 2) // 3, 3, index + 1, title=job)
        bars = panel.barh(order, [times[by] for by in order], color=[OURS if by in columns else THEIRS for by in order])
        panel.bar_label(bars, fmt=lambda value: f"{value:.3g}" if value < 100 else f"{value:.0f}", padding=3)
        panel.margins(x=0.2)
        panel.set_xticks([])
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    return chart


def draw_growth(measurements: Measurements, columns: list[str]) -> Figure:
    jobs = values_of(measurements, "job")
    chart = Figure(figsize=(4 * len(jobs), 6.5), layout="constrained")
    panels = chart.subplots(2, len(jobs), squeeze=False)
    for index, job in enumerate(jobs):
        rows = where(measurements, "job", job)
        for panel, key, label in [
            (panels[0, index], "milliseconds", "ms"),
            (panels[1, index], "mebibytes", "host MiB"),
        ]:
            for by in values_of(rows, "by"):
                line = where(rows, "by", by)
                colour = f"C{columns.index(by)}" if by in columns else THEIRS
                panel.loglog([row["size"] for row in line], [row[key] for row in line], "o-", color=colour, label=by)
            panel.set(
                xlabel={"grow_field": "cells", "grow_crowd": "agents", "grow_environment": "agents"}.get(job, "units"),
                ylabel=label,
            )
        panels[0, index].set_title(job)
        panels[0, index].legend()
    return chart


def main(file: Path) -> None:
    results = json.loads(file.read_text())
    for name, draw, growing in [("speed.png", draw_speed, False), ("growth.png", draw_growth, True)]:
        measurements = [row for row in results["figures"] if (row["size"] > 0) == growing]
        file.with_name(name).unlink(missing_ok=True)
        if measurements:
            draw(measurements, results["columns"]).savefig(file.with_name(name))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
