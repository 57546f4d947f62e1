import csv
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import warfield as wf
from distributed import Client, WorkerPlugin

DUEL = """
map.file = "field.txt"
victory.time_limit = 400
factions = [
  { name = "=red", armies = [{ kind = "infantry", count = 30, area = [0, 0, 8, 16] }] },
  { name = "blue", armies = [{ kind = "infantry", count = 30, area = [16, 0, 8, 16] }] },
]
"""
COUNT = "factions.blue.armies.0.count"
SETTINGS = {COUNT: [5, 30, 100]}


class Counting(ThreadPoolExecutor):
    submitted = 0

    def submit(self, *args):
        self.submitted += 1
        return super().submit(*args)


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "field.txt").write_text(("." * 24 + "\n") * 16)
    (tmp_path / "duel.toml").write_text(DUEL)
    return tmp_path / "duel.toml"


def fought(duel, seeds):
    """The table of a sweep into rows.csv, and how many battles it took."""
    with Counting() as pool:
        return wf.sweep(duel, SETTINGS, seeds, executor=pool, out=duel.with_name("rows.csv")), pool.submitted


def test_a_row_is_its_battle(duel, capfd):
    table = wf.sweep(duel, SETTINGS, 4, progress=True)
    assert "12/12" in capfd.readouterr().err
    assert [(row[COUNT], row["seed"]) for row in table] == [(n, s) for n in (5, 30, 100) for s in (1, 2, 3, 4)]
    for row in table:
        battle = wf.Battle(wf.load_scenario(duel, seed=row["seed"], settings={COUNT: row[COUNT]}))
        battle.run(10_000)
        assert (row["winner"], row["tick"], row["hash"]) == (battle.winner, battle.tick, battle.hash)
        assert row["blue.alive"] + row["blue.fallen"] == row[COUNT]
    assert [(rate["faction"], rate["wins"]) for rate in table.win_rates()[:2]] == [("=red", 4), ("blue", 0)]


def test_win_rates_have_wilsons_interval():
    rows = [{"winner": winner, "<a>.alive": 0, "b.alive": 0} for winner in ["<a>"] * 8 + ["draw", None]]
    first, second = wf.Sweep(rows, []).win_rates()
    assert (first["rate"], first["low"], first["high"]) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert (second["rate"], second["low"], second["high"]) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    assert "&lt;a&gt;" in wf.Sweep(rows, [])._repr_html_()


def test_a_rerun_fights_only_what_is_missing(duel):
    first, count = fought(duel, 2)
    assert count == 6
    assert fought(duel, 2) == (first, 0)
    assert fought(duel, 3)[1] == 3
    duel.with_name("field.txt").write_text(("2" * 24 + "\n") * 16)
    assert fought(duel, 2)[1] == 6


def test_a_file_that_was_cut_anywhere_is_completed(duel):
    whole, _ = fought(duel, 1)
    file = duel.with_name("rows.csv")
    text = file.read_bytes()
    for length in range(text.index(b"\n") + 1, len(text), 7):
        file.write_bytes(text[:length])
        assert fought(duel, 1)[0] == whole
        assert fought(duel, 1) == (whole, 0)


def test_names_stay_text_in_a_spreadsheet(duel):
    fought(duel, 1)
    cells = [cell for row in csv.reader(duel.with_name("rows.csv").read_text().splitlines()) for cell in row]
    assert "'=red" in cells
    assert not [cell for cell in cells if cell.startswith("=")]


def test_mistakes_are_found_before_any_battle(duel):
    with Counting() as pool:
        with pytest.raises(ValueError, match="129"):
            wf.sweep(duel, {COUNT: [5, 129]}, executor=pool)
        with pytest.raises(TypeError, match="list of values"):
            wf.sweep(duel, {COUNT: 5}, executor=pool)
        with pytest.raises(ValueError, match="name another file"):
            wf.sweep(duel, executor=pool, out=duel)
        assert pool.submitted == 0
    assert duel.read_text() == DUEL


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_rows(duel):
    grave = duel.with_name("grave")

    class DieOnce(WorkerPlugin):
        """Kills the first worker to begin its third battle."""

        begun = 0

        def transition(self, key, start, finish, **details):
            self.begun += finish == "executing"
            if self.begun == 3 and not grave.exists():
                grave.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    with Client(n_workers=2, threads_per_worker=1, processes=True, dashboard_address=None) as client:
        client.register_plugin(DieOnce())
        rows = wf.sweep(duel, SETTINGS, 8, executor=client).rows
    assert grave.exists()
    assert rows == wf.sweep(duel, SETTINGS, 8).rows
