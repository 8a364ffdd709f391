import json
import os
import signal
import subprocess
import sys
import time

import pytest

import playout
from support import run_cli


def reported(done):
    assert (done.returncode, done.stderr) == (0, "")
    return {**json.loads(done.stdout), "seconds": 0}


@pytest.mark.parametrize(
    "flags",
    [
        ["--bots", "greedy", "mcts:nodes=9,time=9"],
        ["--bots", "greedy", "--bots", "mcts:nodes=9,time=9"],
        ["--bots", "greedy mcts:nodes=9,time=9"],
        ["--bots", "greedy,mcts:nodes=9,time=9"],
    ],
)
def test_simulate_takes_bots_as_people_type_them(flags):
    expected = playout.simulate("tic_tac_toe", 100, bots=["greedy", "mcts:nodes=9,time=9"], seed=1).to_dict()
    assert reported(run_cli("simulate", "tic_tac_toe", *flags, "--seed", 1, "--json")) == {**expected, "seconds": 0}


def test_tournament_runs_an_sprt_and_saves_and_plots(tmp_path):
    pytest.importorskip("matplotlib")
    flags = ["--sprt", -10, 10, "--alpha", 0.01, "--save", tmp_path / "a.jsonl", "--plot", tmp_path / "a.png"]
    found = reported(run_cli("tournament", "tapatan", "greedy", "random", "--seed", 1, "--json", *flags))
    expected = playout.tournament("tapatan", ["greedy", "random"], 10**5, seed=1, sprt=playout.Sprt(-10, 10, 0.01))
    assert found == {**expected.to_dict(), "seconds": 0}
    assert len(list(playout.read_games(tmp_path / "a.jsonl"))) == expected.games
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_chart_replaces_no_file_that_appeared_during_the_run(tmp_path):
    pytest.importorskip("matplotlib")
    done = run_cli("simulate", "tapatan", "-n", 9, "--checkpoint", "a.png", "--plot", "a.png", cwd=tmp_path)
    assert done.stderr == "playout: warning: a.png appeared during the run, so this run's file is a-2.png\n"
    assert json.loads((tmp_path / "a.png").read_text())["settings"]["games"] == 9
    assert (tmp_path / "a-2.png").read_bytes().startswith(b"\x89PNG")


def test_a_card_position_resumes_without_a_seed(tmp_path):
    hands = "/".join(playout.load("null_und_nichtig").new_state(1).position().split("/")[:5])
    command = ["simulate", "null_und_nichtig", "--position", hands, "-n", 9, "--checkpoint", tmp_path / "c", "--json"]
    assert reported(run_cli(*command)) == reported(run_cli(*command))


def test_ctrl_c_reports_the_finished_games(tmp_path):
    path = tmp_path / "games.jsonl"
    command = [sys.executable, "-m", "playout", "tournament", "connect_four", "mcts:nodes=500", "random", "-n", "1e9"]
    with subprocess.Popen(
        [*command, "--json", "--save", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size > 5000):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    games = json.loads(output)["games"]
    assert games == len(list(playout.read_games(path))) > 0
    assert (process.returncode, errors) == (130, f"playout: interrupted after {games:,} games\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("tournament tapatan random", "at least two bots"),
        ("tournament tapatan random random --alpha 0.1", "--sprt"),
        ("tournament tapatan random random -n 1e12 --plot chart.bmp", ".png"),
        ("simulate tapatan -n 1e12 --plot kept.png", "--overwrite"),
        ("simulate tapatan -n 1e12 --save missing/games.jsonl", "No such folder"),
        ("simulate tapatan 1000", "unexpected argument '1000'"),
        ("simulate tapatan --scheduler=", "needs an address"),
    ],
)
def test_bad_input_gets_one_line_before_any_game(tmp_path, arguments, words):
    (tmp_path / "kept.png").write_text("mine")
    done = run_cli(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


def test_a_closed_pipe_does_not_lose_the_chart(tmp_path):
    pytest.importorskip("matplotlib")
    reading, writing = os.pipe()
    os.close(reading)
    pipe = {"capture_output": False, "stdout": writing, "env": os.environ | {"PYTHONUNBUFFERED": "1"}}
    assert run_cli("simulate", "tapatan", "-n", 10, "--plot", tmp_path / "a.png", **pipe).returncode == 1
    os.close(writing)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
