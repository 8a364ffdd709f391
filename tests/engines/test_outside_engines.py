"""Programs that speak UGI as players, whatever they do."""

import json
import multiprocessing
import re
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import playout
from isolation import linux_only
from support import ROOT, run_cli

SCRIPT = Path(__file__).with_name("scripted_engine.py")

pytestmark = [linux_only, pytest.mark.filterwarnings("ignore:.*only repeat")]


def first_move(state, rng):
    return state.legal_actions()[0]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.fixture
def logs(tmp_path):
    """Where each engine logs under its process's number. None may outlive its test."""
    folder = tmp_path / "logs"
    folder.mkdir()
    yield folder
    for log in folder.iterdir():
        for _ in range(500):  # a child of an engine is killed, but nobody waits for it
            if not is_running(log.name):
                break
            time.sleep(0.01)
        assert not is_running(log.name)


def engine(logs, habit="none", nodes=1, **options):
    """With a node budget it has a minute for each move, which is enough on a busy machine."""
    return playout.ExternalEngine([sys.executable, "-S", SCRIPT, logs, habit], nodes=nodes, **options)


def match(bot, games=4, **options):
    bots = {"outside": bot, "inside": first_move}
    return playout.tournament("tic_tac_toe", bots, games, **{"opening_plies": 0, "seed": 1, "threads": 1, **options})


def test_the_talk_follows_the_protocol_and_one_process_plays_every_game(logs):
    result = match(engine(logs, options={"move overhead": 5}, nodes=9), opening_plies=1, save=logs.parent / "g.jsonl")
    (log,) = logs.iterdir()
    lines, first = log.read_text().splitlines(), next(playout.read_games(logs.parent / "g.jsonl"))
    assert lines[:8] == [
        "ugi",
        "setoption name Game value tic_tac_toe",
        "setoption name Move Overhead value 5",
        *("isready", "uginewgame", "isready"),
        f"position startpos moves {' '.join(first.moves[:2])}",
        "go nodes 9",
    ]
    assert (lines.count("uginewgame"), lines[-1]) == (4, "quit")
    assert result.standings == match(first_move, opening_plies=1).standings


@pytest.mark.parametrize(
    ("habit", "kind", "words"),
    [
        ("crash", "crash", "ended with status 3.*out of cheese"),
        ("hang_up", "crash", "closed its output"),
        ("hang", "time", "no bestmove within"),
        ("nonsense", "illegal", r"banana.*\\x1b"),
        ("taken", "illegal", "illegal move 'a3'"),
        ("empty", "illegal", "no legal move"),
        ("flood", "illegal", "flooded"),
        ("flood_errors", "illegal", "flooded"),
        ("endless_line", "illegal", "flooded"),
    ],
)
def test_a_fault_costs_one_game_which_is_saved_with_its_cause(logs, habit, kind, words):
    result = match(engine(logs, habit, time=0.001 if habit == "hang" else None), save=logs.parent / "games.jsonl")
    outside, inside = result.standings
    assert (outside.wins, outside.losses, outside.faults, inside.faults) == (2, 2, {kind: 2}, {})
    assert f"faults of outside: 2 {kind}" in str(result)
    assert json.loads(json.dumps(result.to_dict()))["standings"][0]["faults"] == {kind: 2}
    for record in list(playout.read_games(logs.parent / "games.jsonl"))[1::2]:
        assert (record.reason, record.winners, len(record.moves)) == (kind, (0,), 3)
        assert re.search(words, record.comments[3])
    assert len(list(logs.iterdir())) == 2


def test_on_fault_chooses_between_a_forfeit_and_an_error(logs):
    def clumsy(state, rng):
        return 1 / 0 if len(state.history) == 3 else first_move(state, rng)

    with pytest.raises(playout.PlayoutError, match="outside ended with status 3"):
        match(engine(logs, "crash"), on_fault="raise", save=logs.parent / "games.jsonl")
    assert len(list(playout.read_games(logs.parent / "games.jsonl"))) == 1
    with pytest.raises(playout.PlayoutError, match="ended with status 3"):
        playout.simulate("tic_tac_toe", 2, bots=engine(logs, "crash"))
    with pytest.raises(ZeroDivisionError):
        match(clumsy)
    assert match(clumsy, on_fault="forfeit").standings[0].faults == {"crash": 2}
    assert match(lambda state, rng: "z9", on_fault="forfeit").standings[0].faults == {"illegal": 4}
    with pytest.raises(playout.OptionError, match="on_fault"):
        match(first_move, on_fault="ignore")


def test_a_checkpoint_keeps_the_faults_and_knows_the_engines_limits(logs):
    def run(games, nodes=1):
        return match(engine(logs, "crash", nodes=nodes), games, checkpoint=logs.parent / "run.json")

    assert [run(games).standings[0].faults for games in (2, 4)] == [{"crash": 1}, {"crash": 2}]
    with pytest.warns(UserWarning, match="other code or values"):
        run(4, nodes=2)


def test_a_checkpoint_notices_another_program_under_the_same_name(logs):
    path, other = logs.parent / "run.json", logs.parent / "other"
    other.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    other.chmod(0o755)
    match(engine(logs), 2, checkpoint=path)
    with pytest.warns(UserWarning, match="other code or values"):
        match(playout.ExternalEngine([other, *engine(logs).command[1:]], nodes=1), 2, checkpoint=path)


def test_a_callable_that_runs_out_of_moves_raises_its_own_error():
    with pytest.raises(StopIteration):
        match(lambda state, rng: next(iter([])))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda logs: playout.ExternalEngine([logs / "missing"]), "can't be started.*missing"),
        (lambda logs: playout.ExternalEngine([sys.executable, "-c", "1/0"]), "status 1.*ZeroDivisionError"),
        (lambda logs: engine(logs, "mute", timeout=0.5), "no ugiok within 0.5 s"),
        (lambda logs: engine(logs, options={"Hash": 1}), "no option 'Hash'; it has Move Overhead, Game"),
    ],
)
def test_an_engine_that_cannot_start_is_an_error_before_any_file_is_touched(logs, make, words):
    path = logs.parent / "games.jsonl"
    path.write_text("mine")
    with pytest.raises(playout.OptionError, match=words):
        match(make(logs), save=path, overwrite=True)
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    "arguments", [{"command": []}, {"options": {"a": "b\nquit"}}, {"time": 0}, {"nodes": 0}, {"timeout": -1}]
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(playout.OptionError):
        playout.ExternalEngine(**{"command": ["engine"], **arguments})


def test_an_engine_that_ignores_quit_is_ended_with_its_children(logs):
    assert match(engine(logs, "stubborn")).standings[0].faults == {}
    assert len(list(logs.iterdir())) == 2


def test_a_wrapper_that_waits_for_the_end_of_its_input_gets_it(logs, monkeypatch):
    monkeypatch.setattr("playout._players.ugi.player._SECONDS_TO_QUIT", 60)
    wrapper = ["sh", "-c", 'mark=$1; shift; cat | "$@"; touch "$mark"', "sh", logs.parent / "ended"]
    match(playout.ExternalEngine([*wrapper, *engine(logs).command], nodes=1))
    assert (logs.parent / "ended").exists()


@pytest.mark.parametrize("copies", [None, 2])
def test_closing_an_environment_ends_its_opponent(logs, copies):
    gym = pytest.importorskip("playout.gymnasium")
    options = {"opponents": engine(logs), "player": 1}
    env = gym.VectorEnv("tic_tac_toe", copies, **options) if copies else gym.Env("tic_tac_toe", **options)
    env.reset(seed=1)
    (log,) = logs.iterdir()
    assert is_running(log.name)
    env.close()
    assert not is_running(log.name)


def test_engines_think_side_by_side_and_ctrl_c_ends_them_without_a_forfeit(logs, monkeypatch):
    monkeypatch.setattr("playout._runs.run._SECONDS_TO_WIND_UP", 60)

    def stop_once_three_hang(done, total):
        if sum("moves a3 b3 c3\ngo" in log.read_text() for log in logs.iterdir()) == 3:
            raise KeyboardInterrupt

    with pytest.raises(playout.Interrupted) as caught:
        match(engine(logs, "hang"), 100, threads=3, progress=stop_once_three_hang)
    assert (caught.value.result.games, caught.value.result.standings[0].faults) == (3, {})


def test_workers_start_engines_of_their_own(logs):
    def run(executor=None):
        bots = [engine(logs, "crash"), "careful"]
        return playout.tournament("tic_tac_toe", bots, 6, seed=1, executor=executor)

    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        assert run(threads) == run(processes) == run()


def test_search_gives_what_the_engine_says(logs):
    found = playout.search(playout.load("tic_tac_toe").parse("c1//1"), engine(logs, nodes=None))
    assert (found.move, found.pv, found.depth, found.nodes, round(found.value, 2)) == ("a3", ("a3",), 2, 7, 0.76)
    assert "position fen c1//1\ngo movetime 100\n" in next(logs.iterdir()).read_text()


class TestClocks:
    def test_each_engine_is_told_the_clocks_and_loses_when_its_own_runs_out(self, logs):
        result = match(engine(logs, "hang", nodes=None), 2, clock="1+0.5", save=logs.parent / "games.jsonl")
        assert (result.clock, result.standings[0].faults) == ("1+0.5", {"time": 1})
        assert "go p1time 1000 p1inc 500 p2time 1000 p2inc 500\n" in next(logs.iterdir()).read_text()
        assert next(playout.read_games(logs.parent / "games.jsonl")).tags["TimeControl"] == "1+0.5"

    def test_a_callable_has_a_clock_too(self, monkeypatch):
        now, pauses = time.perf_counter, []
        monkeypatch.setattr(time, "perf_counter", lambda: now() + sum(pauses))

        def dawdler(state, rng):
            pauses.append(600)
            return first_move(state, rng)

        assert [each.faults for each in match(dawdler, 2, clock="1000").standings] == [{"time": 2}, {}]

    def test_a_built_in_bot_keeps_to_its_clock_whatever_its_budget(self):
        result = playout.tournament("connect_four", ["mcts:time=1000", "random"], 2, clock="0:04+0", seed=1)
        assert (result.standings[0].wins, result.standings[0].faults) == (2, {})

    @pytest.mark.parametrize("clock", ["", "fast", "0+1", "1+", "-1+0", "40/60"])
    def test_a_bad_clock_is_refused(self, clock):
        with pytest.raises(playout.OptionError, match="clock"):
            match(first_move, clock=clock)


class TestCommandLine:
    def test_the_example_engine_runs_a_gauntlet(self):
        command = shlex.join(["name=mine", "nodes=1", sys.executable, str(ROOT / "examples/connect_four_engine.py")])
        done = run_cli("tournament", "connect_four", "--engine", command, "greedy", "random", "--gauntlet", "--json")
        result = json.loads(done.stdout)
        assert [(each["bot"], each["opponent"]) for each in result["pairings"]] == [
            ("mine", "greedy"),
            ("mine", "random"),
        ]
        assert result["standings"][0]["elo"]["low"] > 100

    def test_functions_and_engines_sit_where_they_are_listed(self, logs):
        (logs.parent / "my_bots.py").write_text("def last(state, rng): return state.legal_moves()[-1]")
        command = shlex.join(
            ["name=mine", "nodes=1k", "option.Move Overhead=2", sys.executable, str(SCRIPT), str(logs), "none"]
        )
        arguments = ["tic_tac_toe", "--bots", "my_bots:last,mine", "--engine", command, "-n", 1, "--json"]
        assert json.loads(run_cli("simulate", *arguments, cwd=logs.parent).stdout)["bots"] == ["last", "mine"]
        assert "go nodes 1000\n" in next(logs.iterdir()).read_text()

    def test_a_run_that_is_terminated_ends_its_engines(self, logs):
        command = shlex.join(["nodes=1", *engine(logs, "hang").command])
        arguments = ["simulate", "tic_tac_toe", "--engine", command, "-n", "1"]
        with subprocess.Popen([sys.executable, "-m", "playout", *arguments]) as run:
            while run.poll() is None and not any("moves a3 b3 c3\ngo" in log.read_text() for log in logs.iterdir()):
                time.sleep(0.01)
            run.terminate()
        assert run.returncode == 128 + signal.SIGTERM

    def test_two_engines_cannot_share_a_name(self):
        done = run_cli("tournament", "tic_tac_toe", "a", "random", "--engine", "name=a x", "--engine", "name=a y")
        assert (done.returncode, "two engines are named 'a'" in done.stderr) == (2, True)

    @pytest.mark.parametrize(
        "arguments",
        [["no_such_module:bot"], ["os:sep"], ["--engine", "'unclosed"], ["--engine", "time=soon x"], ["--engine", ""]],
    )
    def test_bad_entrants_are_one_line(self, arguments):
        done = run_cli("tournament", "tic_tac_toe", "random", *arguments)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)

    def test_no_spec_imports_code(self):
        with pytest.raises(playout.OptionError):
            playout.tournament("tic_tac_toe", ["random:choice", "os:getpid"], 2)


def test_on_an_executor_an_engine_that_cant_start_replaces_no_file(tmp_path):
    (tmp_path / "g.jsonl").write_text("kept")
    with ThreadPoolExecutor(1) as pool, pytest.raises(playout.OptionError, match="can't be started"):
        match(playout.ExternalEngine([tmp_path / "missing"]), save=tmp_path / "g.jsonl", overwrite=True, executor=pool)
    assert (tmp_path / "g.jsonl").read_text() == "kept"


def test_a_refused_option_is_an_error():
    ours = playout.ExternalEngine([sys.executable, "-m", "playout", "ugi", "tic_tac_toe"], {"Bot": "mtcs"})
    with pytest.raises(playout.OptionError, match=r"refused an option.*mtcs"):
        match(ours)


def test_a_move_just_too_late_is_a_fault_like_any_other(logs):
    with pytest.raises(playout.PlayoutError, match=r"after its clock|no bestmove"):
        match(engine(logs, "slow"), clock="0.002", on_fault="raise")


def test_a_checkpoint_tells_apart_programs_of_one_name(logs):
    for folder in ("old", "new"):
        (logs.parent / folder).mkdir()
        (logs.parent / folder / "python").symlink_to(Path(sys.executable).resolve())
    old, new = (
        playout.ExternalEngine([logs.parent / each / "python", "-S", SCRIPT, logs, "none"]) for each in ("old", "new")
    )
    playout.tournament("tic_tac_toe", [old, new], 2, checkpoint=logs.parent / "c")
    with pytest.raises(playout.OptionError, match="other code or values"):
        playout.tournament("tic_tac_toe", [new, old], 4, checkpoint=logs.parent / "c")


def test_it_is_not_told_the_seed_that_dealt_the_cards(tmp_path):
    script = f"tee {tmp_path / 'log'} | {shlex.join([sys.executable, '-m', 'playout', 'ugi', 'null_und_nichtig'])}"
    playout.search("null_und_nichtig", playout.ExternalEngine(["sh", "-c", script], nodes=1), seed=5)
    told = int(re.search(r"Seed value (\d+)", (tmp_path / "log").read_text())[1])
    game = playout.load("null_und_nichtig")
    assert game.new_state(told).view(1) != game.new_state(5).view(1)
