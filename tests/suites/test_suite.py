"""Scoring bots on suites, and making suites."""

import json
import sys

import pytest

import playout
from playout._suites.file import read_suite
from support import ROOT, after, random_walk, run_cli

SUITE = """playout-suite 1
game tic_tac_toe
# the first two are easy
a1 a2/b1 b2/0; bm a3; value win; id "row; #1"
moves a1; bm b2
moves b2; am a2 b1 b3 c2; value draw
moves a1 b1; value win
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "t.suite").write_text(SUITE)
    return tmp_path / "t.suite"


def first_move(state, rng):
    return state.legal_actions()[0]


def test_a_perfect_bot_solves_all_and_others_what_they_should(path):
    perfect, naive = playout.suite(path, "engine"), playout.suite(path, first_move)
    assert [(row.line, row.id, row.value) for row in perfect.rows] == [
        (4, "row; #1", 1),
        (5, "", 0),
        (6, "", 0),
        (7, "", 1),
    ]
    assert (perfect.solved, perfect.score.value) == (4, 1)
    assert [(row.move, row.solved) for row in naive.rows] == [("a3", True), ("a3", False), ("a3", True), ("a3", False)]
    assert "line 5" in str(naive)
    assert max(map(len, str(naive).splitlines())) <= 80


def test_threads_change_nothing(path):
    assert playout.suite(path, "mcts:nodes=9", seed=1, threads=1) == playout.suite(
        path, "mcts:nodes=9", seed=1, threads=3
    )


def test_an_engines_fault_costs_one_position(tmp_path):
    (tmp_path / "t.suite").write_text("game tic_tac_toe\nmoves a1 b1 c1; bm a3\nmoves a1; bm a3\n")
    script = ROOT / "tests/engines/scripted_engine.py"
    engine = playout.ExternalEngine([sys.executable, "-S", script, tmp_path, "crash"], nodes=1)
    result = playout.suite(tmp_path / "t.suite", engine, threads=1)
    assert (result.faults, result.solved, result.rows[1].depth) == ({"crash": 1}, 1, 2)
    assert "out of cheese" in result.rows[0].error


@pytest.mark.parametrize(
    "saved",
    [
        SUITE.replace("\n", "\r\n").encode("utf-8-sig"),
        SUITE.encode("utf-16"),
        SUITE.replace("; ", " ;\t").replace("row ;\t", "row; ").rstrip().encode(),
        SUITE.replace("bm", "BM").replace("value win", "Value +1").replace("a2 b1 b3 c2", "a2, b1, b3, c2").encode(),
        SUITE.replace("0; bm", "0 bm").replace('"row; #1"', "“row; #1”; # EPD").encode(),
    ],
    ids=range(5),
)
def test_files_as_people_save_them(saved, path):
    clean = read_suite(path)
    path.write_bytes(saved)
    assert read_suite(path) == clean


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("moves a1; bm a1", "a1"),
        ("moves a1", "nothing is asked"),
        ("a1 a1//0; bm b2", "a1"),
        ("a1 a2 a3/b1 b2/1; value loss", "game is over"),
        ("start; bm a1; am a1", "both"),
        ("start; bm a1; bm a2", "twice"),
        ("start; best a1", "none of"),
        ("start; value good", "win, draw or loss"),
        ("game tapatan", "one game"),
        ("playout-suite 2", "version 1"),
        ("x" * 100_001, "limited"),
    ],
    ids=range(11),
)
def test_a_bad_line_is_named_before_any_search(line, message, path):
    path.write_text(f"{SUITE}{line}\n")
    with pytest.raises(playout.PlayoutError, match=f"t.suite, line 8: .*{message}"):
        playout.suite(path, lambda state, rng: pytest.fail("it was asked"))


@pytest.mark.parametrize(("text", "message"), [("", "no positions"), ("start; bm a1", "names its game")])
def test_a_suite_needs_a_game_and_a_position(text, message, path):
    path.write_text(text)
    with pytest.raises(playout.NotationError, match=message):
        playout.suite(path)


@pytest.mark.parametrize("game", ["connect_four:width=5,height=4", "tapatan"])
def test_a_made_suite_holds_just_the_moves_that_keep_the_value(game, tmp_path):
    done = run_cli("suite", "t.suite", "--make", game, "-n", 8, "--time", 60, "--seed", 1, "--json", cwd=tmp_path)
    problems = read_suite(tmp_path / "t.suite").problems
    assert json.loads(done.stdout)["positions"] == len({each.state.key for each in problems}) == 8
    for state, best, _, value, *_ in problems:
        values = {move: -playout.solve(after(state, move)).value for move in state.legal_moves()}
        assert set(best) == {move for move in values if values[move] == value} != set(values)
        assert value == max(values.values())
    assert "exists" in run_cli("suite", "t.suite", "--make", game, cwd=tmp_path).stderr


def test_a_card_position_keeps_its_semicolons_but_no_solver_makes_one(path):
    state = list(random_walk("null_und_nichtig", 1))[6]
    path.write_text(f"game null_und_nichtig\n{state.position()}; bm {state.legal_moves()[0]}; id a=b\n")
    assert ";" in state.position()
    assert read_suite(path).problems[0].state == state
    assert "are hidden" in run_cli("suite", path.with_name("new"), "--make", "null_und_nichtig").stderr
