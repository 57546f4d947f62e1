"""The benchmarks, a step for each job, and their figures against the targets."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from report import Verdict
from runner import Attempt, Runner


@dataclass(frozen=True)
class Target:
    step: str
    title: str
    job: str
    scene: str
    milliseconds: float
    limit: float  # In seconds, with the CPU's run that checks the result.

    def command(self) -> list[str]:
        return ["warfield-bench", "--filter", f"^{self.job}/{self.scene}/cuda(/|$)"]


INFLUENCE = Target(
    "target-influence", "influence of 1,000,000 walk sources", "grow_influence", "1000000_units", 0.6, 30
)
FIELD = Target("target-field", "one field on a generated 4096 x 4096 map", "grow_field", "4096x4096", 3, 20)
FIELDS = Target("target-fields64", "64 fields on Cauldron", "fields64", "Cauldron", 5, 20)
TICK = Target("target-tick", "a tick of million.toml, from 200 to 300", "tick_million", "million", 1.5, 90)
CROWD = Target("target-crowd", "a step of a crowd of 1,000,000", "grow_crowd", "1000000_agents", 1, 30)
TARGETS = [INFLUENCE, FIELD, FIELDS, CROWD, TICK]

# The first map of the set, and the scenes that are generated.
SCENES = "(Cauldron|generated1024|generated200|[0-9]+x[0-9]+|[0-9]+_units|large|[0-9]+_agents)"
JOBS = ["influence", "field", "fields64", "update_near", "update_spread", "bot_frame"]
JOBS += ["grow_influence", "grow_field", "tick", "grow_tick", "tick_rules2", "grow_tick_rules2"]
JOBS += ["repair_building", "repair_all", "short_order", "game_frame"]
JOBS += ["any_angle", "headings", "repair_any_angle", "crowd", "grow_crowd"]
JOBS += ["sight", "sight_heights", "sight_update"]
SERIAL_JOBS = ["field", "grow_field", "update_near", "update_spread", "bot_frame"]
SERIAL_JOBS += ["repair_building", "repair_all", "short_order", "game_frame", "any_angle", "repair_any_angle"]


class Benchmarks:
    def __init__(self, runner: Runner, maps: Path) -> None:
        self.runner = runner
        self.has_cauldron = (maps / "Cauldron.map").exists()
        self.figures: dict[tuple[str, str, str], dict[str, Any]] = {}
        self.show()

    def time_of(self, target: Target) -> float | None:
        figure = self.figures.get((target.job, target.scene, "cuda"))
        return float(figure["milliseconds"]) if figure else None

    def show(self) -> None:
        report = self.runner.report
        report.missed_targets = []
        lines = []
        for target in TARGETS:
            time = self.time_of(target)
            outcome = "not measured"
            if time is not None:
                outcome = f"{time:.3f} ms, {'met' if time <= target.milliseconds else 'MISSED'}"
                if time > target.milliseconds:
                    report.missed_targets.append(target.step)
            lines.append(f"{target.title:<42} target {target.milliseconds:>3} ms  {outcome}")
        report.sections["The targets for an H100:"] = "\n".join(lines)

        rows: dict[str, list[str]] = {}
        for (job, scene, by), figure in self.figures.items():
            rows.setdefault(f"{job}/{scene}", []).append(f"{by} {figure['milliseconds']:.3f}")
            if figure.get("stages") and by == "cuda" and job == TICK.job:
                stages = ", ".join(f"{name} {median:.3f} / {tail:.3f}" for name, (median, tail) in figure["stages"])
                report.sections["That tick's stages, as median / 99th percentile in ms:"] = stages
        if rows:
            report.sections["All figures, in ms:"] = "\n".join(f"{row:<30} {', '.join(rows[row])}" for row in rows)

    def measure(self, step: str, limit: float, command: list[str]) -> Attempt:
        """Keeps the figures that were written, however the step ended. The first of each stands."""
        out = self.runner.report.logs / f"{step}.json"
        attempt = self.runner.run(step, limit, [*command, "--out", out.name])
        for figure in json.loads(out.read_text())["figures"] if out.exists() else []:
            self.figures.setdefault((figure["job"], figure["scene"], figure["by"]), figure)
        (out.parent / "figures.json").write_text(json.dumps(list(self.figures.values()), indent=1))
        self.show()
        return attempt

    def measure_targets(self) -> None:
        for target in TARGETS:
            if target is FIELDS and not self.has_cauldron:
                self.runner.report.add(target.step, Verdict.NOT_RUN, "the bundle holds no Cauldron.map")
                continue
            attempt = self.measure(target.step, target.limit, target.command())
            self.runner.require(attempt, "it gave no figure" if self.time_of(target) is None else "")

    def record_spare(self, attempt: Attempt, may_run_out: bool) -> None:
        """For a step that only fills the time that is left."""
        if attempt.status is None:
            self.runner.record(attempt, Verdict.NOT_RUN, attempt.fault)
        elif attempt.timed_out and "the result is wrong" in attempt.output:
            self.runner.record(attempt, Verdict.FAILED, "a result is wrong")
        elif attempt.timed_out and may_run_out:
            self.runner.record(attempt, Verdict.INCOMPLETE, "out of time; the figures so far are kept")
        else:
            self.runner.require(attempt)

    def measure_gpu(self) -> None:
        for job in JOBS:
            attempt = self.measure(f"bench-{job}", 45, ["warfield-bench", "--filter", f"^{job}/{SCENES}/cuda"])
            self.record_spare(attempt, may_run_out=attempt.cut_short)

    def measure_cpu(self) -> None:
        command = ["warfield-bench", "--filter", f"^({'|'.join(JOBS)})/{SCENES}/[0-9]+_threads"]
        self.record_spare(self.measure("bench-cpu-threads", 45, command), may_run_out=True)
        command = ["warfield-bench", "--filter", f"^({'|'.join(SERIAL_JOBS)})/{SCENES}/AVX2"]
        self.record_spare(self.measure("bench-cpu-serial", 30, command), may_run_out=True)
