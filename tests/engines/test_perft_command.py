"""`playout perft` with `--moves` and `--engine`."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import playout
from playout._players.ugi.perft import find_disagreement
from support import random_walk, run_cli

COUNTING = [sys.executable, str(Path(__file__).with_name("counting_engine.py"))]


def compare(fault, depth):
    start = playout.load("tic_tac_toe").new_state()
    return find_disagreement(start, depth, playout.ExternalEngine([*COUNTING, fault]), playout.perft_divide)


@pytest.mark.parametrize(
    ("fault", "missing", "extra"), [("forgets", ("a2",), ()), ("repeats", (), ("c3",)), ("invents", (), ("z9",))]
)
def test_it_descends_to_the_wrong_moves(fault, missing, extra):
    assert compare(fault, 2) is None
    found = compare(fault, 9)
    assert (found.moves, found.missing, found.extra, found.depth) == (("b2", "a1"), missing, extra, 1)


def test_a_missed_win_shows_as_moves_in_a_finished_game():
    found = compare("diagonal", 9)
    assert (set(found.moves[::2]), found.is_over, len(found.extra)) == ({"a3", "b2", "c1"}, True, 4)


def test_a_count_that_no_position_explains():
    found = compare("miscounts", 4)
    assert (found.moves, found.missing, found.extra) == ((), (), ())
    assert "It counts 449 sequences of 3 plies, and we count 504." in str(found)


@pytest.mark.parametrize(("fault", "message"), [("searches", "with bestmove"), ("terse", "add up to 0")])
def test_an_engine_without_a_divided_perft_is_told_so(fault, message):
    with pytest.raises(playout.PlayoutError, match=message):
        compare(fault, 2)


@pytest.mark.parametrize(
    "spec", ["checkers:huffing=true", "null_und_nichtig", "tic_tac_toe_3d:width=8,depth=8,cubes=20"]
)
def test_our_engine_agrees(spec):
    state = max(list(random_walk(spec, 2))[:42], key=lambda state: len(state.legal_moves()))
    ours = playout.ExternalEngine([sys.executable, "-m", "playout", "ugi", "tapatan"])
    assert find_disagreement(state, 2, ours, playout.perft_divide) is None


def test_the_command():
    engine = shlex.join([*COUNTING, "forgets"])
    done = run_cli("perft", "tic_tac_toe", 2, "--moves", "b2", "--engine", engine, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["nodes"]) == (1, 56)
    assert (result["disagreement"]["moves"], result["disagreement"]["missing"]) == (["b2", "a1"], ["a2"])
    done = run_cli("perft", "tic_tac_toe", 2, "--moves", "b1", "--engine", engine)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "The engine agrees.")
