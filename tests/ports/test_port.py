"""Compares a cross build, run through WARFIELD_LAUNCHER, with this machine's own. scripts/test-ports runs it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests/formats"
PORT = Path(os.environ["WARFIELD_PORT"])
WINDOWS = (PORT / "warfield.exe").exists()


def on_port(program):
    return [*os.environ["WARFIELD_LAUNCHER"].split(), PORT / (program + (".exe" if WINDOWS else ""))]


def at_home(program):
    return [Path(os.environ["WARFIELD_NATIVE"]) / program]


def output_of(*words, status=0, **options):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False, timeout=900, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + (done.stderr if status else "")


def warfield(where, *words):
    """The command's JSON, without its timings."""
    result = json.loads(output_of(*where("warfield"), *words, "--json", "--backend", "cpu"))
    result.pop("seconds", None)
    return result


@pytest.fixture(autouse=True)
def in_a_copy_of_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))


def test_every_instruction_set_gives_the_same_bits():
    assert ("AVX2" if WINDOWS else "NEON") in output_of(*on_port("warfield"), "info")
    check = warfield(on_port, "check")
    assert check["compared"] > 0


@pytest.mark.parametrize(
    ("words", "pinned"),
    [
        (["battle", FORMATS / "1/battle.toml", "--ticks", "60"], "b010b6304da30e0e"),
        (["battle", FORMATS / "1/armies.toml", "--ticks", "100"], "aafdcfae2b1d4c4e"),
        (["battle", FORMATS / "1/armies.save", "--ticks", "57"], "aafdcfae2b1d4c4e"),
        (["battle", FORMATS / "2/armies.save", "--ticks", "57"], "aafdcfae2b1d4c4e"),
        (["replay", FORMATS / "1/armies.replay"], "8bbc9a90462404e9"),
        (["replay", FORMATS / "2/armies.replay"], "aafdcfae2b1d4c4e"),
        (["battle", FORMATS / "2/regiments.save"], "68c821ed89cc6a68"),
    ],
)
def test_stored_battles_give_their_pinned_hashes(words, pinned):
    assert warfield(on_port, *words)["hash"] == pinned


@pytest.mark.parametrize(
    "origin",
    [[f"{name}.toml"] for name in ("board", "four", "frontier", "general", "landing", "scout", "thermopylae", "valley")]
    + [["--size", "200", "--units", "3000", "--seed", "5", "--rules", rules] for rules in "12"],
    ids=" ".join,
)
def test_battles_saves_and_replays_are_the_same_bytes(origin):
    # Sight over hills is in vectors of floats, which qemu runs about a hundred times slower.
    ticks = "30" if origin == ["valley.toml"] else "300"
    results = [
        warfield(where, "battle", *origin, "--ticks", ticks, "--save", f"{name}.save", "--record", f"{name}.replay")
        for where, name in [(at_home, "home"), (on_port, "port")]
    ]
    assert results[0] == results[1]
    for kind in ("save", "replay"):
        assert Path(f"home.{kind}").read_bytes() == Path(f"port.{kind}").read_bytes()
    assert warfield(on_port, "replay", "home.replay")["hash"] == results[0]["hash"]


@pytest.mark.parametrize(
    "words",
    [
        "influence yard.txt --sources turret.csv --out {}.npy",
        "flow keep.txt --goal 1,1 --any-angle --out {}.npy",
        "zones hall.txt --out {}.npy",
        "path yard.txt --from 2,15 --to 45,16 --sources turret.csv --smooth",
        "crowd --scene two-way-door --steps 300",
        "crowd hall.txt --agents hall.csv --avoid-jams --steps 200",
    ],
)
def test_fields_paths_zones_and_crowds_are_the_same(words):
    assert warfield(at_home, *words.format("home").split()) == warfield(on_port, *words.format("port").split())
    if "--out" in words:
        assert Path("home.npy").read_bytes() == Path("port.npy").read_bytes()


def test_every_sample_of_a_map_reads_as_it_does_at_home():
    extensions = {".bmp", ".csv", ".jpg", ".map", ".npy", ".pgm", ".png", ".tmj", ".tmx", ".txt", ".yaml"}
    read = set()
    for file in sorted((ROOT / "tests/fuzz/corpus").glob("*/*")):
        name = f"map.{file.parent.name}"
        if Path(name).suffix not in extensions:
            continue
        shutil.copy(file, name)
        words = ["zones", name, "--json", "--backend", "cpu"]
        if subprocess.run([*at_home("warfield"), *words], capture_output=True, check=False).returncode == 0:
            assert warfield(on_port, "zones", name) == warfield(at_home, "zones", name), file
            read.add(name)
    assert len(read) >= 8


def test_the_c_api_works():
    output_of(*on_port("warfield-port-released"))
    assert output_of(*on_port("warfield-port-tour")) == output_of(*at_home("warfield-example-tour-c"))


def test_names_need_not_be_ascii():
    Path("карты").mkdir()
    shutil.copy("yard.txt", "карты/двор 戦.txt")
    Path("битва 戦.toml").write_text("""
        map.file = "карты/двор 戦.txt"
        factions = [{ name = "Röd", armies = [{ kind = "archer", at = [2, 15] }] },
                    { name = "Синий", armies = [{ kind = "cavalry", at = [45, 16] }] }]""")
    home = warfield(at_home, "battle", "битва 戦.toml", "--ticks", "20")["hash"]
    for _ in ("made", "replaced"):
        ported = warfield(on_port, "battle", "битва 戦.toml", "--ticks", "20", "--png", "карты/é.png", "--caption")
    assert ported["hash"] == home
    assert sorted(os.listdir("карты")) == ["é.png", "двор 戦.txt"]
    warfield(on_port, "battle", "битва 戦.toml", "--ticks", "1", "--video", "кадр.png")
    assert len(list(Path().glob("кадр-*.png"))) == 2
    assert output_of(*on_port("warfield-port-files")).strip() == home
    assert Path("Größe 戦.save").exists()
    assert "нет.toml: cannot be opened" in output_of(*on_port("warfield"), "battle", "нет.toml", status=2)


@pytest.mark.skipif(not WINDOWS, reason="the code is that of x86-64 Linux")
def test_a_film_goes_through_a_program_on_the_path():
    film = [*on_port("warfield"), "battle", "board.toml", "--ticks", "2", "--video", "фильм.mp4", "--pixels", "64x32"]
    assert "needs the program ffmpeg" in output_of(*film, status=3)
    output_of(*film, env=os.environ | {"WINEPATH": str(PORT / "stand-in")})
    assert Path("фильм.mp4").stat().st_size == 3 * 64 * 32 * 3
