"""The examples that `help()` shows do what they say."""

import doctest
import importlib
import inspect

import pytest

import playout

PUBLIC = [getattr(playout, name) for name in playout.__all__]
MODULES = sorted({thing.__module__ for thing in PUBLIC if inspect.isfunction(thing) or inspect.isclass(thing)})
MAIN = ["Batch", "Bot", "Game", "State", "load", "perft", "read_games", "search", "search_many", "simulate", "solve"]
MAIN += ["study", "tournament", "write_games", "Samples", "read_simulation"]


@pytest.mark.parametrize("module", MODULES)
def test_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path))
    assert doctest.testmod(importlib.import_module(module), globs={"playout": playout}).failed == 0


@pytest.mark.parametrize("name", MAIN)
def test_each_main_function_has_an_example(name):
    assert ">>> " in getattr(playout, name).__doc__
