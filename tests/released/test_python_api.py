"""The Python API of 0.1.0. New names, new optional parameters and wider parameter types pass; any other change fails.

python_api.txt has a line for each released class, constant, function, method and property.
"""

import ast
import inspect
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import warfield as wf

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
RELEASED = [line.split(" ", 1) for line in (HERE / "python_api.txt").read_text().splitlines()]

# The package does not export these, but they are the types of what two methods return.
RETURNED_ONLY = ("DistanceView", "DirectionView")


def released(*kinds):
    return [pytest.param(kind, text, id=re.match(r"[\w.]+", text)[0]) for kind, text in RELEASED if kind in kinds]


def exported(name):
    if name in RETURNED_ONLY:
        return getattr(wf._core, name)
    assert name in wf.__all__
    return getattr(wf, name)


def definitions(holder, name):
    """The overloads of a function in a class or module. Those of the compiled module are read from its stub."""
    module = inspect.getmodule(holder)
    file = Path(wf.__file__).with_name("_core.pyi") if module is wf._core else Path(module.__file__)
    nodes = ast.parse(file.read_text()).body
    if inspect.isclass(holder):
        nodes = next(node for node in nodes if isinstance(node, ast.ClassDef) and node.name == holder.__name__).body
    return [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name]


def text_of(node):
    """An annotation or a default as text. A class goes by its present name, so an alias equals what it stands for."""

    def present_name(match):
        found = getattr(wf, match[0], None)
        return found.__name__ if inspect.isclass(found) else match[0]

    return None if node is None else re.sub(r"(?<![\w.'])\w+", present_name, ast.unparse(node))


def parameters(function):
    """The positional parameters and the keyword-only ones, each as (name, annotation, default)."""
    given = function.args
    positional = given.posonlyargs + given.args
    defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults
    return [
        [(it.arg, text_of(it.annotation), text_of(default)) for it, default in zip(names, values, strict=True)]
        for names, values in ((positional, defaults), (given.kwonlyargs, given.kw_defaults))
    ]


def alternatives(node):
    is_union = isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr)
    return alternatives(node.left) + alternatives(node.right) if is_union else [node]


def accepts(new, old):
    """Whether the annotation `new` allows all that `old` does. It may have gained alternatives, also in a Sequence."""

    def covers(wide, narrow):
        if all(isinstance(it, ast.Subscript) and ast.unparse(it.value) == "Sequence" for it in (wide, narrow)):
            return accepts(wide.slice, narrow.slice)
        return ast.unparse(wide) == ast.unparse(narrow)

    return all(any(covers(wide, narrow) for wide in alternatives(new)) for narrow in alternatives(old))


def all_kept(new, old):
    """Whether each parameter has its name and its default, and takes at least the types that it took."""
    return len(new) == len(old) and all(
        (name, default) == (old_name, old_default)
        and accepts(*(ast.parse(str(text), mode="eval").body for text in (types, old_types)))
        for (name, types, default), (old_name, old_types, old_default) in zip(new, old, strict=True)
    )


def extends(new, old):
    """Whether `new` is `old` with at most some optional parameters added after the others."""
    (old_positional, old_keywords), (positional, keywords) = parameters(old), parameters(new)
    kept_keywords = [keyword for old in old_keywords for keyword in keywords if keyword[0] == old[0]]
    added = positional[len(old_positional) :] + [keyword for keyword in keywords if keyword not in kept_keywords]
    return (
        all_kept(positional[: len(old_positional)], old_positional)
        and all_kept(kept_keywords, old_keywords)
        and all(default is not None for _, _, default in added)
        and len(new.args.posonlyargs) == len(old.args.posonlyargs)
        and (new.args.vararg is not None or old.args.vararg is None)
        and (new.args.kwarg is not None or old.args.kwarg is None)
        and text_of(new.returns) == text_of(old.returns)
    )


def kind_of(function):
    decorators = {ast.unparse(decorator) for decorator in function.decorator_list}
    return next((kind for kind in ("property", "staticmethod") if kind in decorators), "def")


@pytest.mark.parametrize(("kind", "text"), released("def", "property", "staticmethod"))
def test_a_function_keeps_its_signature(kind, text):
    path, signature = text.split("(", 1)
    owner, _, name = path.rpartition(".")
    if owner:
        holder = next((base for base in exported(owner).__mro__ if name in vars(base)), None)
        assert holder is not None, f"{path} is gone"
    else:
        holder, name = inspect.getmodule(exported(name)), exported(name).__name__
    old = ast.parse(f"def old({signature}: ...").body[0]
    found = definitions(holder, name)
    assert any(kind_of(new) == kind and extends(new, old) for new in found), [ast.unparse(new) for new in found]


@pytest.mark.parametrize(("kind", "text"), released("class"))
def test_a_class_keeps_its_bases(kind, text):
    name, *bases = re.findall(r"\w+", text)
    assert inspect.isclass(exported(name))
    assert all(issubclass(exported(name), exported(base)) for base in bases)


@pytest.mark.parametrize(("kind", "text"), released("constant"))
def test_a_constant_keeps_its_value(kind, text):
    name, value = text.split(" = ")
    assert exported(name) == int(value)


def test_the_version_and_the_steps_are_there():
    assert re.fullmatch(r"\d+\.\d+\.\d+", wf.__version__)
    steps = exported("STEPS")
    assert (steps.shape, steps.dtype, steps[1].tolist()) == ((256, 2), np.int32, [1, 1])


def assert_columns(columns, **types):
    assert {name: np.asarray(columns[name]).dtype.name for name in types} == types


def test_returned_dicts_keep_their_keys():
    battle = wf.Battle(wf.skirmish(np.ones((20, 20)), 4), wf.Device("cpu"))
    assert_columns(
        battle.units(), id="uint32", fighting="bool", **dict.fromkeys(["faction", "kind", "x", "y", "health"], "int32")
    )
    terms = dict.fromkeys(["support", "friends", "enemies", "ground", "near"], "float32")
    assert_columns(battle.potential(0), reachable="bool", **terms)
    sources = wf.load_sources(EXAMPLES / "turret.csv", wf.Terrain(wf.load_map(EXAMPLES / "yard.txt")))
    assert_columns(sources, **dict.fromkeys(["cells", "strength", "reach", "hold"], "int32"))
    assert sources["spread"] == ["walk"]


def test_a_sweep_keeps_its_columns():
    with ThreadPoolExecutor(1) as executor:
        sweep = wf.sweep(EXAMPLES / "board.toml", {"rules.flank_bonus": [10]}, 1, executor=executor, ticks=1)
    counts = [f"{faction}.{count}" for faction in ("red", "blue") for count in ("alive", "fallen", "territory")]
    assert list(sweep.varied) == ["rules.flank_bonus"]
    assert {"rules.flank_bonus", "seed", "winner", "ending", "tick", "hash", *counts} <= set(sweep.rows[0])
    assert {"rules.flank_bonus", "faction", "battles", "wins", "rate", "low", "high"} <= set(sweep.win_rates()[0])
    assert wf.Sweep(sweep.rows, sweep.varied) == wf.Sweep(rows=sweep.rows, varied=sweep.varied) == sweep
