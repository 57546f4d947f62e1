import base64
import re

import numpy as np
import pytest
import warfield as wf


@pytest.fixture
def battle(root, device):
    return wf.Battle(wf.load_scenario(root / "examples/valley.toml"), device)


def test_a_picture_takes_an_overlay_an_area_and_a_size(battle, tmp_path):
    picture = battle.picture(area=(30, 80, 20, 10), size=200, overlay="none")
    assert picture.shape == (100, 200, 3)
    assert picture[55, 105].tolist() == [0x7B, 0x32, 0x94]
    options = [{}, {"overlay": "influence"}, {"overlay": "influence", "faction": "East"}, {"fog": True}]
    options += [{"banners": True}, {"caption": True}, {"overlay": "potential", "unit": 0}]
    assert len({battle.picture(size=(400, 300), **each).tobytes() for each in options}) == len(options)
    battle.save_picture(tmp_path / "a.png", size=(64, 48))
    assert (tmp_path / "a.png").read_bytes()[16:24] == bytes([0, 0, 0, 64, 0, 0, 0, 48])
    with pytest.raises(ValueError, match="only 'none' 'terrain'"):
        battle.picture(overlay="threat")
    with pytest.raises(ValueError, match="'West' 'East'"):
        battle.picture(faction="North")


def test_a_scenario_sets_the_colours(root):
    scenario = wf.load_scenario(root / "examples/valley.toml")
    assert scenario.faction("West").colour == "#7b3294"
    scenario.faction("West").colour = "#0f0"
    scenario.kind("infantry").shade = -100
    picture = wf.Battle(scenario).picture(size=260)
    assert picture[92, 40].tolist() == [0, 0, 0]
    assert picture[92, 20, 1] == 255
    scenario.faction("West").colour = "green"
    with pytest.raises(ValueError, match=r"factions\[0\]\.colour"):
        wf.Battle(scenario)


def test_a_notebook_plays_a_copy_of_a_battle(battle):
    clip = wf.film(battle, ticks=10, every=4, size=160)
    assert (clip.frames, clip.format, battle.tick) == (4, "mp4", 0)
    inline = re.fullmatch(r'<video [^>]*src="data:video/mp4;base64,([^"]+)"></video>', clip._repr_html_())
    assert base64.b64decode(inline[1])[4:8] == b"ftyp"


def test_a_replay_gives_the_frames_of_its_battle(battle, tmp_path):
    wf.film(battle, tmp_path / "a.png", ticks=6, every=6, size=80)
    battle.record()
    battle.run(6)
    battle.save_replay(tmp_path / "a.replay")
    assert wf.film(wf.Replay(tmp_path / "a.replay"), tmp_path / "b.png", every=6, size=80).frames == 2
    assert (tmp_path / "a-00001.png").read_bytes() == (tmp_path / "b-00001.png").read_bytes()


def test_a_film_of_your_own_frames_is_written_only_if_all_goes_well(battle, tmp_path):
    painter = wf.BattlePainter(battle, size=80)
    with wf.Film(tmp_path / "a.gif", fps=10) as film:
        film.add(painter.paint(battle))
    good = (tmp_path / "a.gif").read_bytes()
    assert good.startswith(b"GIF89a")

    def film_two_sizes():
        with wf.Film(tmp_path / "a.gif") as film:
            film.add(np.zeros((4, 4, 3), np.uint8))
            film.add(np.zeros((4, 5, 3), np.uint8))

    with pytest.raises(ValueError, match="5 x 4 pixels"):
        film_two_sizes()
    assert (tmp_path / "a.gif").read_bytes() == good


def test_a_film_without_ffmpeg_says_so(battle, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RuntimeError, match="ffmpeg"):
        wf.film(battle)


def test_a_regiment_tells_its_waypoints(battle):
    battle.order("West", wf.RegimentOrder("Horse", "move", to=[(60, 20), (90, 40)]))
    horse = battle.regiments()[4]
    assert (horse.waypoints, horse.target, horse.full_morale) == ([(60, 20), (90, 40)], None, 100)
