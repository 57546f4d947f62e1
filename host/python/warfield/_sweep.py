"""Many battles of one scenario, on an executor."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

import tomlkit

from . import _core, _toml
from ._arrays import whole
from ._journal import Journal
from ._scenario import Scenario
from ._table import Row, Sweep

_BY_FACTION = ("alive", "fallen", "territory")
# A scenario gives the same battle in every release, so the rows of a file from the first release still count.
_KEY_VERSION = "0.1.0"


class DaskClient(Protocol):
    def get_executor(self, **options: Any) -> Executor: ...


@dataclass(frozen=True)
class _Task:
    text: str
    file: Path
    settings: Row
    seed: int
    ticks: int
    backend: str

    def scenario(self) -> Scenario:
        return _core.parse_scenario(self.text, self.file, seed=self.seed, settings=self.settings)

    def key(self, ground: str) -> str:
        facts = (_KEY_VERSION, self.text, ground, sorted(self.settings.items()), self.seed, self.ticks)
        # The letter keeps a spreadsheet from reading it as a number.
        return "k" + hashlib.sha256(repr(facts).encode()).hexdigest()[:20]


def _outcome_columns(factions: list[str]) -> list[str]:
    return ["winner", "ending", "tick", "hash", *(f"{name}.{count}" for name in factions for count in _BY_FACTION)]


def _fight(task: _Task) -> Row:
    battle = _core.Battle(task.scenario(), _core.Device(task.backend, threads=1))
    battle.run(task.ticks)
    factions = battle.factions()
    counts = [getattr(faction, count) for faction in factions for count in _BY_FACTION]
    names = _outcome_columns([faction.name for faction in factions])
    outcome = dict(zip(names, [battle.winner, battle.ending, battle.tick, battle.hash, *counts], strict=True))
    return outcome | {f"{faction.name}.won": int(faction.name in battle.winners) for faction in factions}


def _ground_of(scenario: Scenario, setting: Row, text: str) -> str:
    """A digest of the map and its heights, where they come from files. The text, setting and seed decide the rest."""
    tables = [table for name, table in tomlkit.parse(text).items() if name.lower() == "map"]
    keys = [f"map.{key}" for table in tables for key in table] + list(setting)

    def digest(grid: Any, file_key: str) -> str:
        from_file = grid is not None and any(key.lower() in ("map", file_key) for key in keys)
        return hashlib.sha256(grid.tobytes()).hexdigest() if from_file else ""

    return digest(scenario.map, "map.file") + digest(scenario.elevation, "map.elevation")


def _combinations(settings: Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]] | None) -> list[Row]:
    if settings is None:
        return [{}]
    if not isinstance(settings, Mapping):
        return [_toml.plain(dict(setting)) for setting in settings]
    choices = _toml.plain(settings)
    for name, values in choices.items():
        if not isinstance(values, list):
            raise TypeError(f"the setting {name!r} is {values!r}, but must be a list of values to try")
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


@contextmanager
def _opened(executor: Executor | DaskClient | None) -> Iterator[Executor]:
    if isinstance(executor, Executor):
        yield executor
    elif executor is not None:
        yield executor.get_executor(pure=False)
    else:
        # Its processes neither inherit threads by a fork nor run the caller's script again.
        from loky import ProcessPoolExecutor, cpu_count

        pool = ProcessPoolExecutor(cpu_count())
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


def _fight_all(
    tasks: dict[str, _Task], executor: Executor | DaskClient | None, done: int, progress: bool | None
) -> Iterator[tuple[str, Row]]:
    from tqdm.auto import tqdm

    hidden = None if progress is None else not progress
    with _opened(executor) as pool, tqdm(total=done + len(tasks), initial=done, unit="battle", disable=hidden) as bar:
        futures = {pool.submit(_fight, task): key for key, task in tasks.items()}
        try:
            for future in as_completed(futures):
                yield futures[future], future.result()
                bar.update()
        finally:
            for future in futures:
                future.cancel()


def sweep(
    scenario: str | PathLike[str],
    settings: Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]] | None = None,
    seeds: int | Iterable[int] = 10,
    *,
    executor: Executor | DaskClient | None = None,
    ticks: int = 10_000,
    out: str | PathLike[str] | None = None,
    backend: str = "cpu",
    progress: bool | None = None,
) -> Sweep:
    """Fights a scenario file with each setting and each seed, until it is decided or for `ticks`.

    `settings` maps names such as "factions.red.weights.threat" to the values to try, in every combination; or it lists
    the combinations. A number of `seeds` means 1 to that number. `executor` is a Dask client or any executor of
    `concurrent.futures`; by default there is a process for each core. Rows are added to the CSV file `out` as they
    finish, and those that it has already are not fought again. `progress` is shown on a terminal unless it is set.
    """
    file = Path(scenario).absolute()
    text = file.read_text(encoding="utf-8-sig")
    numbers: Sequence[int] = (
        list(dict.fromkeys(whole(seed, "a seed") for seed in seeds))
        if isinstance(seeds, Iterable)
        else range(1, whole(seeds, "seeds") + 1)
    )
    ticks = whole(ticks, "ticks")
    combinations = _combinations(settings)
    varied = list(dict.fromkeys(name for setting in combinations for name in setting))
    if not numbers or min(numbers) < 0:
        raise ValueError(f"seeds is {seeds}, but a sweep needs at least one, and none may be negative")
    if not combinations:
        raise ValueError("settings leaves nothing to try")
    if "seed" in varied:
        raise ValueError("seed is no setting: give seeds")
    if ticks < 0:
        raise ValueError(f"ticks is {ticks}, but must not be negative")

    # Each setting is read here first, so that a mistake in the last one does not wait for all the others.
    tasks: dict[str, _Task] = {}
    names: list[str] = []
    has_teams = False
    for setting in combinations:
        first = _Task(text, file, setting, numbers[0], ticks, backend).scenario()
        if names and names != _outcome_columns(first.factions):
            raise ValueError(f"the setting {setting} changes the factions, which all rows must share")
        names = _outcome_columns(first.factions)
        has_teams = has_teams or any(first.faction(name).team for name in first.factions)
        ground = _ground_of(first, setting, text)
        for seed in numbers:
            task = _Task(text, file, setting, seed, ticks, backend)
            tasks[task.key(ground)] = task
    # `winner` names only the first faction of a team.
    if has_teams:
        names += [f"{name}.won" for name in first.factions]

    def row_of(key: str, outcome: Row) -> Row:
        given = {name: tasks[key].settings.get(name) for name in varied} | {"seed": tasks[key].seed}
        return given | {name: outcome[name] for name in names}

    journal = None if out is None else Journal(Path(out), [*varied, "seed", *names])
    rows = {key: row_of(key, known) for key in tasks if journal and (known := journal.outcome(key, names))}
    if missing := {key: task for key, task in tasks.items() if key not in rows}:
        for key, outcome in _fight_all(missing, executor, len(rows), progress):
            rows[key] = row_of(key, outcome)
            if journal:
                journal.add(key, rows[key])
    return Sweep([rows[key] for key in tasks], varied)
