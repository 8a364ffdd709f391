"""Dependencies run one way. import-linter holds the Python layers, apart from the one import that it can't judge."""

import re

import pytest

from support import ROOT

BENEATH = {
    "base": set(),
    "game": {"base"},
    "games": {"base", "game"},
    "algo": {"base", "game"},
    "api": {"base", "game", "games", "algo"},
    "bindings": {"base", "game", "games", "algo", "api"},
}


@pytest.mark.parametrize("layer", sorted(path.name for path in (ROOT / "cpp").iterdir() if path.is_dir()))
def test_a_layer_includes_only_those_beneath_it(layer):
    for source in (ROOT / "cpp" / layer).rglob("*.?pp"):
        text = source.read_text()
        assert set(re.findall(r'#include "(\w+)/', text)) <= {layer, *BENEATH[layer]}, source
        assert layer == "bindings" or "<pybind11/" not in text, source
        if layer == "games":
            family = source.relative_to(ROOT / "cpp" / layer).parts[0]
            assert set(re.findall(r'#include "games/(\w+)/', text)) <= {family}, source


def test_the_bindings_reach_python_only_in_ways_that_are_safe_at_exit():
    for source in (ROOT / "cpp" / "bindings").iterdir():
        if source.name != "interpreter.hpp":
            unsafe = r"gil_scoped|PyGILState|PyEval_|PyObject_Call|py::function|typing::Callable|pybind11/functional"
            assert re.findall(unsafe, source.read_text()) == [], source


def test_only_the_command_line_and_the_server_build_on_the_public_names():
    package = ROOT / "python" / "playout"
    for source in package.glob("_*/**/*.py"):
        if source.relative_to(package).parts[0] not in ("_cli", "_web"):
            imports = re.findall(r"^ *(import playout\b.*|from playout import .*)", source.read_text(), re.M)
            assert set(imports) <= {"from playout import _core"}, source


def test_mypy_catches_a_misspelt_name_in_a_users_program(monkeypatch):
    api = pytest.importorskip("mypy.api")
    monkeypatch.setenv("MYPYPATH", str(ROOT / "python"))
    uses = ["bot: playout.BotLike = 'random'", "playout.search_many", "playout.gymnasium.Env", "playout.searc_many"]
    program = "\n".join(["import playout", *uses])
    report, _, _ = api.run(["--strict", "--config-file=", "--cache-dir", str(ROOT / ".mypy_cache"), "-c", program])
    assert re.findall(r"<string>:(\d+): error", report) == ["5"]
