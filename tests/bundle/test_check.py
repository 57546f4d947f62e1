"""The bundle's check, against stand-ins for every program that it runs."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts/bundle"
STAND_IN = Path(__file__).with_name("stand_in")
PROGRAMS = ["warfield", "warfield-bench", "warfield-tests", "compute-sanitizer", "ncu", "nvidia-smi", "round_trip"]

# Starts the check with a clock that is ahead by the seconds that a stand-in has written to $CLOCK.
WITH_CLOCK = """
import os, pathlib, sys, time
sys.path.insert(0, sys.argv.pop(1))
import main, runner
runner.monotonic = lambda: time.monotonic() + float(pathlib.Path(os.environ["CLOCK"]).read_text() or 0)
sys.exit(main.main())
"""


class Bundle:
    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "results"
        shutil.copytree(SCRIPTS, folder, dirs_exist_ok=True)
        for name in ["bin", "system"]:
            (folder / name).mkdir()
        for name in ["revision", "clock"]:
            (folder / name).touch()
        with tarfile.open(folder / "maps.tar.gz", "w:gz") as maps:
            maps.addfile(tarfile.TarInfo("Cauldron.map"))
        (folder / "build-python").unlink()
        for name in ["build-python", *(f"bin/{program}" for program in PROGRAMS)]:
            (folder / name).symlink_to(STAND_IN)
        (folder / "round_trip.py").write_text("import os, sys\nos.execvp('round_trip', ['round_trip', *sys.argv[1:]])")
        # The PATH holds only these, so that no real CUDA tool is found.
        for name in ["bash", "dirname", "env", "gzip", "nice", "sleep", "tar", "timeout"]:
            (folder / "system" / name).symlink_to(shutil.which(name))

    def environment(self, before, after):
        paths = {"PATH": "system", "CALLS": "calls", "CLOCK": "clock", "TMPDIR": "."}
        cases = {"MISBEHAVE": before, "AFTERWARDS": after}
        return {
            **os.environ,
            **{name: str(self.folder / path) for name, path in paths.items()},
            **{name: f"case $call in {case} ;; esac" if case else "" for name, case in cases.items()},
            "PYTHON": sys.executable,
        }

    def check(self, before="", *flags, after=""):
        """`before` and `after` are branches of a shell's `case` over a stand-in's command line."""
        command = [sys.executable, "-B", "-c", WITH_CLOCK, self.folder / "checker", self.out, *flags]
        return subprocess.run(command, env=self.environment(before, after)).returncode

    @property
    def report(self):
        return (self.out / "report.txt").read_text()

    @property
    def last_line(self):
        return self.report.splitlines()[-1]

    @property
    def verdicts(self):
        return dict(re.findall(r"^(\S+) +\d+ s  (.*)", self.report, re.MULTILINE))

    def has_log(self, name):
        if not (self.out / "logs.tar.gz").exists():
            return False
        with tarfile.open(self.out / "logs.tar.gz") as archive:
            return name in archive.getnames()

    def log(self, name):
        with tarfile.open(self.out / "logs.tar.gz") as archive:
            return archive.extractfile(name).read().decode()


@pytest.fixture
def bundle(tmp_path):
    return Bundle(tmp_path)


def test_packed_programs_run_unless_there_are_rebuilt_ones(bundle):
    with tarfile.open(bundle.folder / "programs.tar.xz", "w:xz") as programs:
        programs.add(bundle.folder / "bin", "bin")
    (bundle.folder / "bin/warfield").unlink()
    assert bundle.check() == 1
    shutil.rmtree(bundle.folder / "bin")
    assert bundle.check() == 0
    assert not (bundle.folder / "bin").exists()


def test_all_is_good(bundle):
    assert subprocess.run([bundle.folder / "check", bundle.out], env=bundle.environment("", "")).returncode == 0
    assert bundle.last_line == "Everything passed."
    assert bundle.report.count("0.250 ms, met") == 5
    assert bundle.log("report.txt") == bundle.report
    assert sorted(path.name for path in bundle.out.iterdir()) == ["logs.tar.gz", "report.txt"]

    steps = ["target-tick", "racecheck", "memcheck-Battle", "repeat-Battle", "hashes", "tests-Flow", "dlpack-cupy"]
    steps += ["profile-tick", "bench-field", "bench-cpu-threads", "memcheck-tests-Orders"]
    assert [step for step in bundle.verdicts if step in steps] == steps
    calls = (bundle.folder / "calls").read_text()
    assert re.findall(r"^warfield battle \S+/million.toml --ticks 300 --backend (\w+)", calls, re.MULTILINE) == [
        "cuda",
        "cuda",
        "cpu",
    ]
    assert "warfield-tests --gtest_filter=FullGpu_cuda.Fields --gtest_repeat=5\n" in calls
    assert calls.count("ncu --clock-control none") == 3


@pytest.mark.parametrize(
    ("misbehaviour", "step", "verdict"),
    [
        ("*'--backend cpu'*) hash=0bad", "hashes", "the GPU differs from the CPU"),
        ("'warfield battle'*) [[ -e battle-cuda-2.log ]] || hash=0bad", "hashes", "the two runs on the GPU differ"),
        ("warfield-tests*Flow*) ulimit -c 0; kill -SEGV $$", "tests-Flow", "crashed (Segmentation fault)"),
        ("warfield-tests*Flow*) outcome=' SKIPPED'", "tests-Flow", "0 passed, 1 skipped"),
        ("warfield-tests*FullGpu_cuda.Battle*) exit 0", "repeat-Battle", "0 passed, 0 skipped"),
        ("*racecheck*) echo '========= RACECHECK SUMMARY: 2 hazards'; exit 99", "racecheck", "it found faults"),
        ("*initcheck*) exit 0", "initcheck", "it printed no summary"),
        ("ncu*run_round*) exit 0", "profile-field", "no kernel was profiled"),
        ("'round_trip torch') exit 1", "dlpack-torch", "exit status 1"),
        ("build-python*) exit 1", "build-python", "exit status 1"),
        ("*tick_million*) exit 0", "target-tick", "it gave no figure"),
    ],
)
def test_one_fault_shows_and_hides_no_other_step(bundle, misbehaviour, step, verdict):
    assert bundle.check(misbehaviour) == 1
    assert bundle.verdicts[step] == f"FAILED: {verdict}"
    assert bundle.last_line == f"FAILED: {step}"
    assert bundle.verdicts["tests-Orders"] == "passed: 1 passed, 0 skipped"


def test_a_battle_without_losses_proves_nothing(bundle):
    assert bundle.check("*) fallen=0") == 1
    assert bundle.verdicts["battle-cpu"] == "FAILED: no unit fell"
    assert bundle.verdicts["hashes"] == "FAILED: a battle gave no hash"


def test_a_hang_fails_a_test_but_leaves_a_sanitizer_incomplete(bundle):
    hang = "warfield-tests*Flow* | *synccheck*) sleep 600"
    assert bundle.check(hang, "--limit=tests-Flow=0.2", "--limit=synccheck=0.2") == 1
    assert bundle.verdicts["tests-Flow"] == "FAILED: out of time"
    assert bundle.verdicts["synccheck"].startswith("incomplete: out of time")
    assert bundle.report.endswith("Incomplete: synccheck\nFAILED: tests-Flow\n")


def test_a_sanitizer_that_finds_a_fault_and_runs_out_of_time_has_failed(bundle):
    assert bundle.check("*synccheck*) echo '=========     at run_round+0x70'; exit 124") == 1
    assert bundle.verdicts["synccheck"] == "FAILED: it found faults"


def test_a_figure_survives_a_crash_of_its_benchmark(bundle):
    assert bundle.check(after="*tick_million*) kill -KILL $$") == 1
    assert bundle.verdicts["target-tick"] == "FAILED: crashed (Killed)"
    assert re.search(r"million.toml.* 0.250 ms, met", bundle.report)


def test_unreadable_output_does_not_end_the_check(bundle):
    assert bundle.check("*tick_million*) milliseconds=oops") == 1
    assert bundle.last_line == "FAILED: target-tick"
    assert bundle.verdicts["hashes"].startswith("passed")


def test_a_missed_target_shows(bundle):
    assert bundle.check("*) milliseconds=2") == 0
    assert bundle.report.count("2.000 ms, MISSED") == 3
    assert bundle.report.endswith("Targets missed: target-influence target-crowd target-tick\nNothing failed.\n")


def test_missing_tools_are_not_run(bundle):
    for name in ["bin/compute-sanitizer", "bin/ncu", "maps.tar.gz"]:
        (bundle.folder / name).unlink()
    assert bundle.check("'round_trip --list') exit 0") == 0
    assert bundle.verdicts["memcheck"] == "not run: there is no compute-sanitizer"
    assert bundle.verdicts["profile-tick"] == "not run: there is no ncu"
    assert bundle.verdicts["dlpack-torch"] == "not run: torch was not found"
    assert re.search(r"Cauldron +target +5 ms +not measured", bundle.report)
    assert re.search(r"\nNot run: target-fields64 memcheck .* profile-tick .*\nNothing failed.\n$", bundle.report)


def test_tools_that_refuse_the_device_are_not_run(bundle):
    refusals = """compute-sanitizer*) echo '========= Error: Device not supported'; exit 99 ;;
                  ncu*) echo '==ERROR== Failed to initialize the profiler: LibraryNotLoaded'; exit 1"""
    assert bundle.check(refusals) == 0
    assert bundle.verdicts["memcheck-Fields"] == "not run: compute-sanitizer refuses this device"
    assert bundle.verdicts["profile-field"] == "not run: ncu cannot read this device's counters"
    assert bundle.last_line == "Nothing failed."


def test_a_sanitizer_with_no_time_is_not_run_and_later_phases_keep_theirs(bundle):
    bundle.check(after="*racecheck*) echo 186 >$CLOCK")
    assert bundle.verdicts["initcheck"] == "not run: no time was left"
    assert "initcheck" not in (bundle.folder / "calls").read_text()
    assert "Not run: initcheck synccheck\n" in bundle.report
    assert bundle.verdicts["memcheck-Fields"] == "passed"


def test_no_gpu_is_a_failure(bundle):
    assert bundle.check("'warfield info'*) echo no usable GPU; exit 3") == 1
    assert bundle.verdicts == {"gpu": "FAILED: exit status 3", "all-other-steps": "not run: no GPU is usable"}
    assert bundle.report.count("not measured") == 5


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_both_files_are_whole_when_the_check_is_killed(bundle, ending):
    pipe = bundle.folder / "pipe"
    os.mkfifo(pipe)
    environment = bundle.environment(f"warfield-tests*Flow*) read -r _ <{pipe}", "")
    with subprocess.Popen([bundle.folder / "check", bundle.out], env=environment) as check, pipe.open("w"):
        # The stand-in waits on the pipe, so the step lasts until its log has been published.
        while check.poll() is None and not bundle.has_log("tests-Flow.log"):
            time.sleep(0.02)
        check.send_signal(ending)
        assert check.wait() != 0
    assert bundle.last_line == "UNFINISHED: the check was running tests-Flow."
    assert bundle.verdicts["hashes"].startswith("passed")
    assert "00ff" in bundle.log("battle-cpu.log")


def test_a_bad_limit_is_refused(bundle):
    assert bundle.check("", "--limit=gpu=0") == 2
    assert not bundle.out.exists()
