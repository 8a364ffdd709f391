"""An option that changes nothing in a game gives a warning."""

import warnings

import pytest

import playout
from support import random_walk, run_cli

LARGE_BOARD = (
    "einsperren:edges="
    + " ".join(
        f"{a}{row}-{b}{row} {a}{row}-{a}{row % 4 + 1}" for row in range(1, 5) for a, b in ("ab", "bc", "cd", "da")
    )
    + ",start=a1 b1 c1/a3 b3 c3"
)
CHANGES = {
    "engine": {"depth": 2, "hash_mb": 1, "threads": 2, "tables": True},
    "alphabeta": {"depth": 2, "hash_mb": 1, "threads": 2, "eval": "none", "reductions": False, "quiescence": False},
    "mcts": {"exploration": 0.5, "memory_mb": 1},
}


def warnings_of(call, *arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call(*arguments, **options)
    return caught


@pytest.mark.parametrize(
    ("spec", "bot", "ignored"),
    [
        ("checkers", "engine", ""),
        ("checkers:huffing=true", "engine", ""),
        ("checkers", "alphabeta", ""),
        ("connect_four", "engine", "tables"),
        ("connect_four", "alphabeta", ""),
        ("tic_tac_toe_3d", "engine", "tables"),
        ("connect_four:players=3", "engine", "hash_mb threads tables"),
        ("tic_tac_toe_3d:players=4", "engine", "hash_mb threads tables"),
        ("tapatan", "engine", "depth hash_mb threads tables"),
        ("tapatan", "alphabeta", "eval quiescence"),
        pytest.param(LARGE_BOARD, "engine", "tables", id="a large blocking game"),
        ("null_und_nichtig", "engine", "hash_mb threads tables"),
        ("null_und_nichtig", "mcts", ""),
        ("tapatan", "mcts", ""),
    ],
)
def test_what_is_warned_of_changes_no_search(spec, bot, ignored, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path))
    playout.build_tables("checkers", 2)
    states = list(random_walk(spec, 1))[:4]
    warned = []
    for option, value in CHANGES[bot].items():
        if option == "depth" and states[0].game.hides_information:
            continue  # refused
        plain, changed = playout.Bot(bot, nodes=500), playout.Bot(bot, nodes=500, **{option: value})
        if not warnings_of(playout.search, states[0], changed):
            continue
        warned.append(option)
        changed.reset()
        for state in states:
            one, other = (playout.search(state, each, seed=1) for each in (plain, changed))
            assert (one.pv, one.value, one.depth, one.nodes) == (other.pv, other.value, other.depth, other.nodes)
    assert warned == ignored.split()


def test_a_default_is_not_warned_of():
    assert not warnings_of(playout.search, "tapatan", "engine:tables=false,hash_mb=16,threads=1")


def test_a_bot_warns_once_for_each_game_at_the_callers_line():
    bot = playout.Bot("engine:nodes=50,hash_mb=1,threads=2,tables=true")

    def play():
        for spec in ("qubic", "null_und_nichtig") * 2:
            playout.search(spec, bot)
            bot.reset()

    caught = warnings_of(play)
    assert [str(warning.message) for warning in caught] == [
        f"{bot} ignores the option tables in qubic",
        f"{bot} ignores the options hash_mb, threads and tables in null_und_nichtig",
    ]
    line = play.__code__.co_firstlineno + 2
    assert {(each.category, each.filename, each.lineno) for each in caught} == {(UserWarning, __file__, line)}


@pytest.mark.parametrize("run", [playout.simulate, playout.tournament])
def test_a_run_warns_once(run):
    caught = warnings_of(run, "tapatan", games=4, bots=["engine:tables=true", "random"])
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "command",
    [
        "search tapatan --bot engine:tables=true",
        "simulate tapatan --games 1 --bots engine:tables=true",
        "tournament tapatan engine:tables=true random --games 2",
        "play tapatan --players engine:tables=true engine:tables=true",
    ],
)
def test_a_command_warns_in_one_line(command, tmp_path):
    done = run_cli(*command.split(), cwd=tmp_path, input="")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 0
    assert line.startswith("playout: warning: engine:")
    assert line.endswith("ignores the option tables in tapatan")
