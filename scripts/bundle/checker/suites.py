"""The GoogleTest suites. Each gets a process, since a kernel fault makes every later CUDA call in a process fail."""

import re

from report import Verdict
from runner import Runner

FULL_GPU_SUITE = "FullGpu_cuda"
FULL_GPU_CASES = ["Fields", "Influence", "Battle"]
REPEATS = 5


def command_for(pattern: str) -> list[str]:
    return ["warfield-tests", f"--gtest_filter={pattern}"]


def count(outcome: str, output: str) -> int:
    return len(re.findall(rf"^\[ *{outcome} \].* ms\)$", output, re.MULTILINE))


def run_tests(runner: Runner, step: str, limit: float, command: list[str]) -> None:
    """GoogleTest calls it a success when tests skip themselves, and when none matches the filter."""
    attempt = runner.run(step, limit, command)
    passed, skipped = count("OK", attempt.output), count("SKIPPED", attempt.output)
    counts = f"{passed} passed, {skipped} skipped"
    if passed and skipped and not attempt.fault:
        runner.record(attempt, Verdict.INCOMPLETE, counts)
    else:
        runner.require(attempt, "" if passed else counts, counts)


def list_suites(runner: Runner) -> dict[str, str]:
    """The filter for each suite's CUDA tests, except the suite that fills the GPU."""
    attempt = runner.run("list-tests", 10, [*command_for("*cuda*"), "--gtest_list_tests"])
    names = [
        name for name in re.findall(r"^([\w/]+)\.(?: +#.*)?$", attempt.output, re.MULTILINE) if name != FULL_GPU_SUITE
    ]
    runner.require(attempt, "" if names else "there are no CUDA tests", f"{len(names)} suites")
    return {name.replace("/", "-"): f"{name}.*" if "cuda" in name else f"{name}.*cuda*" for name in names}


def run_suites(runner: Runner, suites: dict[str, str]) -> None:
    for name, pattern in suites.items():
        run_tests(runner, f"tests-{name}", 30, command_for(pattern))


def repeat_full_gpu(runner: Runner) -> None:
    """A race between blocks may show in only some runs."""
    for case in FULL_GPU_CASES:
        run_tests(runner, f"repeat-{case}", 35, [*command_for(f"{FULL_GPU_SUITE}.{case}"), f"--gtest_repeat={REPEATS}"])
