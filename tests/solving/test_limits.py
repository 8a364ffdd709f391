"""Limits, refusals, interruption and the command line."""

import dataclasses
import gc
import json
import os
import pickle
import signal
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import playout
from support import after, run_cli

ENDLESS = ["qubic", "connect_four:width=8,height=7", "tic_tac_toe_3d", "checkers", "checkers:huffing=true"]


@pytest.mark.parametrize("spec", ENDLESS)
def test_the_time_limit_raises(spec):
    with pytest.raises(playout.LimitError, match=r"time limit of 0\.05 s; raise time"):
        playout.solve(spec, time=0.05, threads=2)


def test_the_memory_limit_raises_and_can_be_raised():
    game = playout.load("connect_four:width=4,height=4")
    with pytest.raises(playout.LimitError, match="memory limit of 2 MB; raise memory_mb"):
        playout.census(game, memory_mb=2)
    assert playout.census(game, memory_mb=12).positions == 161_029


@pytest.mark.parametrize(
    "work",
    [
        lambda progress: playout.solve("qubic", progress=progress),
        lambda progress: playout.census("checkers", progress=progress),
        lambda progress: playout.build_tables("checkers", 5, progress=progress),
    ],
)
def test_ctrl_c_stops_the_work_and_leaves_no_thread(work):
    def press_once_under_way(done, _total):
        if done > 10_000:
            os.kill(os.getpid(), signal.SIGINT)

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        work(press_once_under_way)
    assert threading.active_count() == threads


def test_a_stopped_search_spoils_no_later_answer():
    state = after(playout.load("connect_four:draw_after=11").new_state(), *"ddddcecc")
    with pytest.raises(playout.LimitError):
        playout.solve(state.game, time=0.1)
    again, fresh = playout.solve(state), playout.solve(playout.load("connect_four").parse(state.position()))
    assert (again.value, again.plies, again.move) == (fresh.value, fresh.plies, fresh.move)


@pytest.mark.parametrize(
    ("spec", "message"), [("null_und_nichtig", "cards are hidden"), ("connect_four:players=3", "two players")]
)
@pytest.mark.parametrize("function", [playout.solve, playout.census])
def test_unsuitable_games_are_refused(function, spec, message):
    with pytest.raises(playout.OptionError, match=message):
        function(spec)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"time": 0}, playout.OptionError),
        ({"time": float("nan")}, playout.OptionError),
        ({"time": "1"}, TypeError),
        ({"memory_mb": 0}, playout.OptionError),
        ({"memory_mb": 2**70}, playout.LimitError),
        ({"threads": 0}, playout.OptionError),
    ],
)
def test_bad_limits_are_refused(options, error):
    with pytest.raises(error, match=next(iter(options))):
        playout.solve("tapatan", **options)


def test_a_finished_game_has_a_value_and_no_move():
    answer = playout.solve(playout.load("tic_tac_toe").parse("a1 b1 c1/a2 b2/1"), moves=True, line=True)
    assert (answer.value, answer.plies, answer.move, answer.moves, answer.line) == (-1, 0, None, (), ())
    assert str(answer) == "The game is over: player 1 has lost."


def test_results_are_frozen_values():
    for result in (playout.solve("tapatan", moves=True, line=True), playout.census("tapatan")):
        assert pickle.loads(pickle.dumps(result)) == result
        assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.seconds = 0


def test_solving_keeps_no_game_alive():
    game = playout.load("tapatan:draw_after=12")
    playout.solve(game)
    alive = weakref.ref(game)
    del game
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("spec", ["tapatan", "connect_four:width=5,height=4"])
def test_threads_may_share_a_game(spec):
    start = playout.load(spec).new_state()
    states = [after(start, move) for move in start.legal_moves()] * 4
    with ThreadPoolExecutor(4) as pool:
        found = [(answer.plies, answer.move) for answer in pool.map(playout.solve, states)]
    assert found == [(answer.plies, answer.move) for answer in map(playout.solve, states)]


def test_the_solve_command():
    text = run_cli("solve", "tapatan").stdout
    assert text.startswith("Player 0, to move, wins in 9 plies. Best move: b2\n")
    assert "\nb1    loses      8\n" in text
    assert "Best line: b2 " in text
    answer = json.loads(run_cli("solve", "tic_tac_toe", "--position", "a1 b1/a2 b2/0", "--no-moves", "--json").stdout)
    assert answer.items() >= {"value": 1, "plies": 1, "move": "c1", "line": ["c1"], "moves": None}.items()
    assert json.loads(run_cli("solve", "einsperren", "--census", "--json").stdout)["positions"] == 256


def test_the_command_says_when_draw_after_would_cut_a_win_short():
    assert "draw_after" not in run_cli("solve", "tapatan:draw_after=3").stdout
    assert "draw_after, which would end that line in a draw" in run_cli("solve", "tapatan:draw_after=2").stdout


def test_the_tables_commands(cache):
    assert "czech: 16 tables of up to 3 pieces" in run_cli("tables", "build", "checkers", "--pieces", 3).stdout
    assert "KK-K" in run_cli("tables", "list").stdout
    assert len(json.loads(run_cli("tables", "verify", "checkers", "--json").stdout)["tables"]) == 16
    assert run_cli("tables", "remove", "checkers").stdout == f"removed 16 tables from {cache}/tables/czech\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", "null_und_nichtig"),
        ("solve", "qubic", "--time", "0.05"),
        ("tables", "verify"),
        ("tables", "list", "qubic"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(arguments):
    done = run_cli(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
