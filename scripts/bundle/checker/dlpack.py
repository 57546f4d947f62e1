"""The DLPack round trip, and the build of the Python package that it needs."""

import os
import sys
from pathlib import Path

from report import Verdict
from runner import Runner, Started

LIBRARIES = ["torch", "cupy"]


class RoundTrips:
    def __init__(self, runner: Runner, bundle: Path, package: Path) -> None:
        self.runner = runner
        self.bundle = bundle
        self.package = package
        self.script = [sys.executable, "-B", str(bundle / "round_trip.py")]
        self.installed: list[str] = []
        self.build: Started | None = None

    def start_build(self) -> None:
        """The build runs in the background, so nothing may be timed until `run` has returned."""
        attempt = self.runner.run("list-libraries", 10, [*self.script, "--list"])
        self.installed = [library for library in LIBRARIES if library in attempt.output.split()]
        if self.runner.require(attempt, detail=" ".join(self.installed) or "none") and self.installed:
            command = ["nice", str(self.bundle / "build-python"), str(self.package)]
            self.build = self.runner.start("build-python", self.runner.limits.get("build-python", 300), command)

    def run(self) -> None:
        built = self.build is not None and self.runner.require(self.runner.finish(self.build))
        for library in LIBRARIES:
            step = f"dlpack-{library}"
            if library not in self.installed:
                self.runner.report.add(step, Verdict.NOT_RUN, f"{library} was not found")
            elif not built:
                self.runner.report.add(step, Verdict.NOT_RUN, "the Python package was not built")
            else:
                path = os.pathsep.join(filter(None, [str(self.package), os.environ.get("PYTHONPATH")]))
                self.runner.require(self.runner.run(step, 40, ["env", f"PYTHONPATH={path}", *self.script, library]))
