"""`playout ugi`."""

import sys

import pytest

import playout
from playout._players.ugi.server import Server
from support import run_cli

OURS = [sys.executable, "-m", "playout", "ugi", "tic_tac_toe"]  # the referee names the real game


def answers(spec, *lines, bot="engine"):
    written = []
    Server(playout.load(spec), playout.Bot(bot), written.append).serve(lines)
    return [line for line in written if not line.startswith("info depth")]


@pytest.mark.parametrize(
    "spec",
    [
        *("checkers:huffing=true", "tic_tac_toe_3d:players=3,draw_after=10", "null_und_nichtig:players=3,deals=2"),
        *("tic_tac_toe", "tapatan:draw_after=10", "pong_hau_ki:draw_after=10", "einsperren:draw_after=10"),
    ],
)
def test_it_plays_the_games_of_the_same_bot_in_process(tmp_path, spec):
    def games(bot):
        path = tmp_path / "games.jsonl"
        playout.tournament(spec, {"a": bot, "b": "random"}, 2, seed=1, threads=1, save=path, overwrite=True)
        return list(playout.read_games(path))

    assert games(playout.ExternalEngine(OURS, nodes=60)) == games("engine:nodes=60")


def test_an_engine_is_sent_no_card_that_its_seat_cannot_see(tmp_path):
    def sent(state):
        tee = ["sh", "-c", 'log=$1; shift; tee "$log" | "$@"', "sh", tmp_path / "log", *OURS]
        playout.search(state, playout.ExternalEngine(tee, nodes=1), seed=1)
        return (tmp_path / "log").read_text()

    state = playout.load("null_und_nichtig").new_state(1)
    for _ in range(70):
        state.apply(state.legal_actions()[0])
    twin = state.resample(state.player, 2)
    assert twin != state
    assert sent(twin) == sent(state)


def test_queries():
    won = "position startpos moves a1 b1 a2 b2 a3"
    asked = ["query p1turn", "query gameover", "query result"]
    assert [line.split()[1] for line in answers("tic_tac_toe", *asked, won, *asked)] == [
        *("true", "false", "none"),
        *("false", "true", "p1win"),
    ]


@pytest.mark.parametrize(
    "limits", ["depth 3", "nodes 500", "movetime 20", "p1time 500 p2time 0 p1inc 0", "", "infinite"]
)
def test_every_go_ends_in_a_move(limits):
    assert answers("connect_four", "position startpos moves a b a b a b", f"go {limits}") == ["bestmove a"]


def test_stop_and_quit_end_a_search_and_isready_does_not():
    lines = answers("checkers", "go infinite", "isready", "stop", "go movetime 99999999", "quit", "isready")
    assert [line.split()[0] for line in lines] == ["readyok", "bestmove", "bestmove"]


@pytest.mark.parametrize(
    "lines",
    [
        ["position startpos moves a1 a1", "go"],
        ["position fen nonsense", "go"],
        ["position", "go"],
        ["position startpos moves a1 b1 a2 b2 a3", "go"],
        ["go nodes many"],
        ["go perft"],
        ["go perft 0"],
        ["go perft 999"],
        ["setoption name Game value checkers", "go perft 30", "stop"],
        ["setoption name MultiPV value 0", "setoption name MultiPV", "position", "go"],
    ],
)
def test_a_bad_command_gets_its_reason_and_no_move(lines):
    *errors, last = answers("tic_tac_toe", *lines)
    assert errors
    assert all(error.startswith("info string error: ") for error in errors)
    assert last == "bestmove none"


def test_multipv_numbers_the_lines():
    written = []
    commands = ["setoption name MultiPV value 3", "position fen a1 a2/b1 b2/0", "go"]
    Server(playout.load("tic_tac_toe"), playout.Bot(), written.append).serve(commands)
    ranked = [(words[3:5], words[7], words[13]) for words in map(str.split, written[-4:-1])]
    assert ranked[:2] == [(["multipv", "1"], "10000", "a3"), (["multipv", "2"], "0", "b3")]
    assert (ranked[2][:2], written[-1]) == ((["multipv", "3"], "-10000"), "bestmove a3")


def test_perft_is_answered_as_stockfish_does():
    lines = answers("connect_four:width=3,height=1,line=3", "position startpos moves b", "go perft 2")
    assert lines == ["a: 1", "c: 1", "", "Nodes searched: 2"]


def test_the_command_reads_a_script():
    done = run_cli("ugi", "tapatan", input="\ufeffugi\r\n\r\nsetoption name Seed value 1\r\nbanana\r\ngo nodes 99\r\n")
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr, lines[-1]) == (0, "", "bestmove b2")
    assert lines[lines.index("ugiok") + 1] == "info string error: unknown command 'banana'"
