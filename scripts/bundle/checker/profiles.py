"""Profiles of the hot kernels by Nsight Compute, as text in the logs."""

import re
from pathlib import Path
from shutil import which

import battles
import benchmarks
from report import Verdict
from runner import Attempt, Runner

INFLUENCE_KERNELS = "add_tiles|add_windows|add_huge_windows"
SECTIONS = ["SpeedOfLight", "LaunchStats", "Occupancy", "MemoryWorkloadAnalysis", "SchedulerStats", "WarpStateStats"]
REFUSAL = re.compile(r"ERR_NVGPUCTRPERM|Failed to initialize the profiler|Profiling is not supported")


def judge(attempt: Attempt) -> tuple[Verdict, str]:
    if attempt.status is None:
        return Verdict.NOT_RUN, attempt.fault
    if REFUSAL.search(attempt.output):
        return Verdict.NOT_RUN, "ncu cannot read this device's counters"
    if attempt.timed_out:
        return Verdict.INCOMPLETE, attempt.fault
    launches = attempt.output.count("==PROF== Profiling")
    if attempt.fault or not launches:
        return Verdict.FAILED, attempt.fault or "no kernel was profiled"
    return Verdict.PASSED, f"{launches} launches, in {attempt.step}.log"


def profile(runner: Runner, step: str, kernels: str, launches: range, command: list[str]) -> None:
    """`launches` counts only the launches of those kernels."""
    if not which("ncu"):
        runner.report.add(step, Verdict.NOT_RUN, "there is no ncu")
        return
    flags = ["--clock-control", "none", "--kernel-name", f"regex:{kernels}"]
    flags += ["--launch-skip", str(launches.start), "--launch-count", str(len(launches))]
    flags += [word for section in SECTIONS for word in ("--section", section)]
    attempt = runner.run(step, 35, ["ncu", *flags, *command])
    runner.record(attempt, *judge(attempt))


def profile_all(runner: Runner, bundle: Path) -> None:
    # The launches that are skipped let the field's front grow wide, and the armies meet.
    profile(runner, "profile-field", "run_round", range(40, 46), benchmarks.FIELD.command())
    profile(runner, "profile-influence", INFLUENCE_KERNELS, range(3), benchmarks.INFLUENCE.command())
    profile(
        runner, "profile-tick", f"{INFLUENCE_KERNELS}|run_rule", range(800, 816), battles.command_for(bundle, "cuda")
    )
