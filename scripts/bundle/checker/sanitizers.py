"""compute-sanitizer. It may slow a program a hundredfold, so running out of time is not a failure."""

import re
from shutil import which

import suites
from report import Verdict
from runner import Attempt, Runner

TOOLS = ["memcheck", "racecheck", "initcheck", "synccheck"]
FAULT = re.compile(r"^=========.*( at .*0x|SUMMARY: [1-9])", re.MULTILINE)
CLEAN = re.compile(r"^=========.*SUMMARY: 0 ", re.MULTILINE)


def judge(attempt: Attempt, runs_tests: bool) -> tuple[Verdict, str]:
    if attempt.status is None:
        return Verdict.NOT_RUN, attempt.fault
    if "Device not supported" in attempt.output:
        return Verdict.NOT_RUN, "compute-sanitizer refuses this device"
    if FAULT.search(attempt.output):
        return Verdict.FAILED, "it found faults"
    if suites.count("FAILED ", attempt.output):
        return Verdict.FAILED, "a test failed"
    if attempt.timed_out:
        progress = f" and {suites.count('OK', attempt.output)} tests passed" if runs_tests else ""
        return Verdict.INCOMPLETE, f"out of time, with no fault reported{progress}"
    if attempt.fault:
        return Verdict.FAILED, attempt.fault
    if not CLEAN.search(attempt.output):
        return Verdict.FAILED, "it printed no summary"
    if runs_tests and not suites.count("OK", attempt.output):
        return Verdict.FAILED, "no test passed"
    return Verdict.PASSED, ""


def sanitize(runner: Runner, step: str, tool: str, limit: float, command: list[str]) -> None:
    if not which("compute-sanitizer"):
        runner.report.add(step, Verdict.NOT_RUN, "there is no compute-sanitizer")
        return
    # Some tests provoke errors of the CUDA API on purpose.
    flags = ["--tool", tool, "--error-exitcode", "99", "--report-api-errors", "no", "--print-limit", "20"]
    attempt = runner.run(step, limit, ["compute-sanitizer", *flags, *command])
    runner.record(attempt, *judge(attempt, runs_tests=command[0] == "warfield-tests"))


def check_every_stage(runner: Runner) -> None:
    for tool in TOOLS:
        sanitize(runner, tool, tool, 20, ["warfield", "check", "--backend", "cuda"])


def check_full_gpu(runner: Runner) -> None:
    for case in suites.FULL_GPU_CASES:
        sanitize(runner, f"memcheck-{case}", "memcheck", 30, suites.command_for(f"{suites.FULL_GPU_SUITE}.{case}"))


def check_suites(runner: Runner, patterns: dict[str, str]) -> None:
    for name, pattern in patterns.items():
        sanitize(runner, f"memcheck-tests-{name}", "memcheck", 20, suites.command_for(pattern))
