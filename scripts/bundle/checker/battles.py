"""The battle of a million units, which must end the same twice on the GPU and once on the CPU."""

import json
from pathlib import Path

from report import Verdict
from runner import Runner

TICKS = 300


def command_for(bundle: Path, backend: str) -> list[str]:
    return ["warfield", "battle", str(bundle / "million.toml"), "--ticks", str(TICKS), "--backend", backend, "--json"]


def fight(runner: Runner, step: str, limit: float, command: list[str]) -> str | None:
    """Returns the hash, if the battle ran all its ticks and units fell."""
    attempt = runner.run(step, limit, command)
    try:
        result = json.loads(next(line for line in attempt.output.splitlines() if line.startswith("{")))
        tick, digest = result["tick"], str(result["hash"])
        fallen = sum(faction["fallen"] for faction in result["factions"])
    except (StopIteration, ValueError, KeyError):
        runner.require(attempt, "it printed no result")
        return None
    fault = f"it stopped at tick {tick}" if tick != TICKS else "" if fallen else "no unit fell"
    return digest if runner.require(attempt, fault, f"hash {digest}, {fallen} fallen") else None


def compare(runner: Runner, bundle: Path) -> None:
    first = fight(runner, "battle-cuda-1", 25, command_for(bundle, "cuda"))
    second = fight(runner, "battle-cuda-2", 25, command_for(bundle, "cuda"))
    cpu = fight(runner, "battle-cpu", 120, command_for(bundle, "cpu"))
    if first and second and first != second:
        runner.report.add("hashes", Verdict.FAILED, "the two runs on the GPU differ")
    elif not (first and second and cpu):
        runner.report.add("hashes", Verdict.FAILED, "a battle gave no hash")
    elif first != cpu:
        runner.report.add("hashes", Verdict.FAILED, "the GPU differs from the CPU")
    else:
        runner.report.add("hashes", Verdict.PASSED, "all three are the same")
