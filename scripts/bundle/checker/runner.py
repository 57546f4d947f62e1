"""Runs each step as a process of its own, with a log and a time limit."""

import os
import shlex
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic

from report import Report, Verdict, shortened

LEAST_SECONDS = 5  # With less time left, a step is not started.
GRACE_SECONDS = 2  # A step that ignores SIGTERM gets SIGKILL this much later.
PUBLISH_SECONDS = 5.0
TIMED_OUT = 124  # The exit status of `timeout`.


@dataclass(frozen=True)
class Attempt:
    """What became of a step's process."""

    step: str
    status: int | None = None  # It is None if there was no time to start it, and negative after a signal.
    seconds: float = 0
    output: str = ""
    cut_short: bool = False  # The deadline left it less than its own limit.

    @property
    def timed_out(self) -> bool:
        return self.status == TIMED_OUT

    @property
    def fault(self) -> str:
        """Why it did not succeed, or nothing if it did."""
        if self.status is None:
            return "no time was left"
        if self.timed_out:
            return "out of time"
        if self.status < 0:
            return f"crashed ({signal.strsignal(-self.status)})"
        return f"exit status {self.status}" if self.status else ""


@dataclass(frozen=True)
class Started:
    attempt: Attempt
    process: "subprocess.Popen[bytes]"
    since: float
    limit: float


class Runner:
    def __init__(self, report: Report, limits: dict[str, float]) -> None:
        self.report = report
        self.limits = limits
        self.deadline = 0.0  # In seconds from the start of the check.
        self.began = monotonic()
        self.processes: list[subprocess.Popen[bytes]] = []

    def time_left(self) -> float:
        return self.deadline - (monotonic() - self.began)

    def start(self, step: str, limit: float, command: list[str], cut_short: bool = False) -> Started:
        """`timeout` enforces the limit, so a step ends even if the check itself is killed."""
        with (self.report.logs / f"{step}.log").open("wb", buffering=0) as log:
            log.write(f"$ {shlex.join(command)}\n".encode())
            process = subprocess.Popen(
                ["timeout", f"--kill-after={GRACE_SECONDS}", f"{limit:.3f}", *command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.report.logs,
                start_new_session=True,
            )
        self.processes.append(process)
        return Started(Attempt(step, cut_short=cut_short), process, monotonic(), limit)

    def finish(self, started: Started) -> Attempt:
        """Waits for a step, publishing its log as it grows. It gives up on one that is stuck in the driver."""
        waiting_since = monotonic()
        self.report.running = started.attempt.step
        end = min(started.since + started.limit, self.began + self.deadline) + GRACE_SECONDS + 1
        self.report.publish_text()
        # The archive is made only for a step that takes a while, since it holds every log.
        patience = 0.1
        while started.process.poll() is None and monotonic() < end:
            try:
                started.process.wait(min(patience, end - monotonic()))
            except subprocess.TimeoutExpired:
                self.report.publish()
                patience = PUBLISH_SECONDS
        status = started.process.poll()
        if status is None or (status == -signal.SIGKILL and monotonic() - started.since >= started.limit):
            status = TIMED_OUT
        self.stop(started.process)
        log = shortened(self.report.logs / f"{started.attempt.step}.log").decode(errors="replace")
        return replace(
            started.attempt, status=status, seconds=monotonic() - waiting_since, output=log.partition("\n")[2]
        )

    def run(self, step: str, limit: float, command: list[str]) -> Attempt:
        limit = self.limits.get(step, limit)
        left = self.time_left()
        if left < LEAST_SECONDS:
            return Attempt(step)
        return self.finish(self.start(step, min(limit, left), command, cut_short=left < limit))

    def record(self, attempt: Attempt, verdict: Verdict, detail: str = "") -> None:
        self.report.add(attempt.step, verdict, detail, attempt.seconds)

    def require(self, attempt: Attempt, fault: str = "", detail: str = "") -> bool:
        """Records a step that must run to its end. `fault` is what the caller found wrong with its output."""
        fault = attempt.fault or fault
        self.record(attempt, Verdict.FAILED if fault else Verdict.PASSED, fault or detail)
        return not fault

    def stop(self, process: "subprocess.Popen[bytes]") -> None:
        """Ends whatever a step has left running, which would hold the GPU during the next."""
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        self.processes.remove(process)

    def stop_all(self) -> None:
        for process in self.processes.copy():
            self.stop(process)
