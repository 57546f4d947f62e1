"""Runs every check that needs a GPU, and keeps report.txt and logs.tar.gz up to date as it goes."""

import argparse
import lzma
import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import battles
import profiles
import sanitizers
import suites
from benchmarks import Benchmarks
from dlpack import RoundTrips
from report import Report, Verdict
from runner import Runner


def run_steps(runner: Runner, bundle: Path, scratch: Path) -> None:
    runner.deadline = 45
    gpu = runner.run(
        "nvidia-smi", 10, ["nvidia-smi", "--query-gpu=name,driver_version,memory.total", "--format=csv,noheader"]
    )
    runner.report.heading += f"\nGPU: {'nvidia-smi lists none' if gpu.fault else gpu.output.strip()}"
    benchmarks = Benchmarks(runner, scratch / "maps")
    if not runner.require(runner.run("gpu", 30, ["warfield", "info", "--backend", "cuda"])):
        runner.report.add("all-other-steps", Verdict.NOT_RUN, "no GPU is usable")
        return
    runner.require(runner.run("compare", 20, ["warfield", "check", "--backend", "cuda"]))
    patterns = suites.list_suites(runner)
    round_trips = RoundTrips(runner, bundle, scratch / "python")

    # Each phase must end by its second of the check. Time that it does not use goes to the next, and one that hangs
    # cannot take the time of those after it.
    phases: list[tuple[int, Callable[[], None]]] = [
        (140, benchmarks.measure_targets),
        (155, round_trips.start_build),
        (190, lambda: sanitizers.check_every_stage(runner)),
        (240, lambda: sanitizers.check_full_gpu(runner)),
        (290, lambda: suites.repeat_full_gpu(runner)),
        (350, lambda: battles.compare(runner, bundle)),
        (415, lambda: suites.run_suites(runner, patterns)),
        (445, round_trips.run),
        (480, lambda: profiles.profile_all(runner, bundle)),
        (505, benchmarks.measure_gpu),
        (520, benchmarks.measure_cpu),
        (530, lambda: sanitizers.check_suites(runner, patterns)),
    ]
    for runner.deadline, phase in phases:
        try:
            phase()
        except Exception as error:  # Output that this script cannot read must not cost the later phases.
            runner.report.add(runner.report.running or "check", Verdict.FAILED, f"the check itself raised {error!r}")


def heading(bundle: Path) -> str:
    model = re.search(r"^model name.*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return (
        f"warfield {(bundle / 'revision').read_text().strip()}, checked on {date.today()}\n"
        f"CPU: {model[1] if model else 'unknown'}, {len(os.sched_getaffinity(0))} cores"
    )


def find_programs(bundle: Path, scratch: Path) -> Path:
    """Those that `rebuild` has linked, or else the packed ones. The bundle itself may be read-only."""
    if (bundle / "bin").exists():
        return bundle / "bin"
    archive = lzma.decompress((bundle / "programs.tar.xz").read_bytes())
    subprocess.run(["tar", "-xf", "-", "--no-same-owner", "-C", scratch], input=archive, check=True)
    (scratch / "lib").symlink_to(bundle / "lib")  # The programs look in ../lib.
    return scratch / "bin"


def set_environment(bundle: Path, scratch: Path) -> None:
    os.environ["PATH"] = f"{find_programs(bundle, scratch)}{os.pathsep}{os.environ['PATH']}"
    # GoogleTest's variables would change which tests run, and what they print.
    for name in [name for name in os.environ if name.startswith("GTEST_") or name == "WARFIELD_MAPS"]:
        del os.environ[name]
    if (bundle / "maps.tar.gz").exists():
        (scratch / "maps").mkdir()
        subprocess.run(["tar", "-xzf", bundle / "maps.tar.gz", "--no-same-owner", "-C", scratch / "maps"], check=True)
        os.environ["WARFIELD_MAPS"] = str(scratch / "maps")


def step_limit(text: str) -> tuple[str, float]:
    step, _, seconds = text.partition("=")
    if not re.fullmatch(r"\d*\.?\d+", seconds) or float(seconds) < 0.001:
        raise argparse.ArgumentTypeError(f"'{text}' is not STEP=SECONDS with a time above 0")
    return step, float(seconds)


def main() -> int:
    parser = argparse.ArgumentParser(prog="check", description=__doc__)
    parser.add_argument("out", metavar="DIR", type=Path, help="where to write the two files")
    parser.add_argument(
        "--limit",
        metavar="STEP=SECONDS",
        type=step_limit,
        action="append",
        default=[],
        help="change a step's time limit",
    )
    arguments = parser.parse_args()
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {arguments.out}: {error.strerror}")
    bundle = Path(__file__).absolute().parent.parent
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    with TemporaryDirectory() as scratch:
        set_environment(bundle, Path(scratch))
        logs = Path(scratch, "logs")
        logs.mkdir()
        report = Report(arguments.out, logs, heading(bundle))
        runner = Runner(report, dict(arguments.limit))
        try:
            run_steps(runner, bundle, Path(scratch))
            report.finished = True
        except KeyboardInterrupt:
            print("Interrupted.", file=sys.stderr)
        finally:
            runner.stop_all()
            report.publish()
        print("", *report.details(), report.conclusion(), sep="\n\n")
    print(f"Wrote report.txt and logs.tar.gz in {arguments.out}")
    return 0 if report.finished and not report.steps_with(Verdict.FAILED) else 1


if __name__ == "__main__":
    sys.exit(main())
