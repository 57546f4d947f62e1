"""Runs the examples, and the code in the README and the docs, on an installed copy of the build."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import warfield as wf

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, language)], ids=lambda p: p.name)


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def expect_as_commented(code, printed):
    """A comment such as `# Prints 12` claims a line of the output."""
    assert printed.splitlines() == re.findall(r"(?:#|//|/\*) Prints (.*?)(?: \*/)?$", code, re.MULTILINE)


@pytest.fixture
def folder(tmp_path, built):
    """Stands for the checkout."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "build").symlink_to(built)
    return tmp_path


@pytest.fixture(scope="module")
def prefix(built, tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", built, "--prefix", prefix)
    return prefix


def test_the_three_languages_agree(built):
    printed = run(sys.executable, ROOT / "examples/tour.py")
    assert len(printed.splitlines()) == 4
    assert run(built / "bin/warfield-example-tour") == printed
    assert run(built / "bin/warfield-example-tour-c") == printed


@pages_with("python")
def test_python(page, folder):
    code = "\n".join(blocks(page, "python"))
    (folder / "page.py").write_text(code)
    expect_as_commented(code, run(sys.executable, "page.py", cwd=folder))


def test_the_stubs_accept_right_code_and_refuse_wrong_code(tmp_path):
    (tmp_path / "wrong.py").write_text("import warfield\nwarfield.Terrain([[1]]).width.upper()\n")
    words = [sys.executable, "-m", "mypy", "--follow-imports=silent", "wrong.py", ROOT / "examples/tour.py"]
    printed = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path, check=False).stdout
    assert re.findall(r"error: (.*?)  \[", printed) == ['"int" has no attribute "upper"']


def compile_and_run(page, language, project, folder, prefix):
    """A page's blocks are a whole program, or else the body of one `main`."""
    code = "\n".join(blocks(page, language))
    includes = re.compile(r"^#include.*\n", re.MULTILINE)
    program = "".join(includes.findall(code)) + "int main(void) {\n" + includes.sub("", code) + "}\n"
    (folder / f"game.{language}").write_text(code if "int main(" in code else program)
    (folder / "CMakeLists.txt").write_text(blocks(ROOT / "docs" / project, "cmake")[0])
    run("cmake", "-B", "game", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=folder)
    run("cmake", "--build", "game", cwd=folder)
    expect_as_commented(code, run("game/game", cwd=folder))


@pages_with("cpp")
def test_cpp(page, folder, prefix):
    compile_and_run(page, "cpp", "install.md", folder, prefix)


@pages_with("c")
def test_c(page, folder, prefix):
    compile_and_run(page, "c", "c.md", folder, prefix)


@pages_with("sh")
def test_commands(page, folder, built):
    """Those of the `warfield` program. The window tests have the viewer's."""
    lines = "".join(blocks(page, "sh")).splitlines()
    commands = [line for line in lines if re.match(r"(build/bin/)?warfield ", line)]
    if not commands:
        pytest.skip("the page does not run the warfield program")
    run("bash", "-ec", "\n".join(commands), cwd=folder, env=os.environ | {"PATH": f"{built}/bin:{os.environ['PATH']}"})


@pages_with("toml")
def test_scenarios(page):
    for text in blocks(page, "toml"):
        battle = wf.Battle(wf.parse_scenario(text))
        battle.run(200)
        assert (battle.tick, battle.refusals()) == (200, [])
