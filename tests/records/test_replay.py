"""`playout replay`."""

import json

import pytest

import playout
from support import DATA, run_cli

SAMPLE = DATA / "released" / "0.1.0" / "games.jsonl"
HOSTILE = "[bold]<b>\x1b]0;x\x07"
GOOD = f'[White "{HOSTILE}"]\n1. c3-d4 {{{HOSTILE}}} f6-e5 2-0\n'
BAD = '[White "Bo"]\n1. c3-d4 f6-e5\n2. a3-b4 *\n'


@pytest.fixture
def replay(tmp_path):
    (tmp_path / "good.pdn").write_text(GOOD * 2)
    (tmp_path / "bad.pdn").write_text(GOOD + BAD + GOOD)
    return lambda *arguments, **options: run_cli("replay", *arguments, cwd=tmp_path, **{"input": "", **options})


def test_the_summary(replay):
    done = replay("good.pdn")
    assert done.stdout.splitlines() == [
        "good.pdn: 2 games and 4 plies, all legal",
        "checkers:variant=czech",
        "  White wins  2",
        "  Black wins  0",
        "  draws       0",
        "  no result   0",
        "",
        "player                 games  wins   score",
        r"[bold]<b>\x1b]0;x\x07      2     2  100.0%",
    ]
    assert done.stderr.startswith("playout: warning: good.pdn: no GameType, so read as checkers:variant=czech")


def test_an_illegal_move_is_one_line_and_nothing_is_written(replay, tmp_path):
    done = replay("bad.pdn", "--to", "out.jsonl", "--html", "out.html")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "bad.pdn, line 5, game 2: illegal move 'a3-b4'" in done.stderr
    assert "the man on d4 must capture" in done.stderr
    assert len(list(tmp_path.iterdir())) == 2


def test_skipping_and_converting(replay, tmp_path):
    done = replay("bad.pdn", "--skip-bad", "--game", "checkers:variant=russian", "--to", "out.jsonl", "--json")
    summary = json.loads(done.stdout)
    assert (summary["games"], summary["skipped"], summary["written"]) == (2, 1, ["out.jsonl"])
    assert summary["by_game"]["checkers:variant=russian"]["wins"] == [2, 0]
    assert "left out: bad.pdn, line 5, game 2" in done.stderr
    assert [record.tags["White"] for record in playout.read_games(tmp_path / "out.jsonl")] == [HOSTILE] * 2
    assert "already exists" in replay("good.pdn", "--to", "out.jsonl").stderr
    assert replay("good.pdn", "--show", 2, "--to", "out.jsonl", "--overwrite").returncode == 0
    assert len(list(playout.read_games(tmp_path / "out.jsonl"))) == 1


def test_showing_a_game_prints_every_position_and_only_text(replay, tmp_path):
    shown = replay("bad.pdn", "--show", 3).stdout
    record = next(playout.read_games(tmp_path / "good.pdn", "checkers"))
    assert all(str(state) in shown for state in record.states())
    assert shown.count("[bold]<b>\\x1b]0;x\\x07") == 3
    assert "\x1b" not in shown
    assert shown.endswith("Result: White wins.\n")


def test_a_pipe_can_be_read(replay):
    done = replay("/dev/stdin", "--json", input=SAMPLE.read_text(encoding="utf-8"))
    assert json.loads(done.stdout)["games"] == len(list(playout.read_games(SAMPLE)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["none.pdn"], "none.pdn"),
        (["good.pdn", "--show", 3], "has 2 games"),
        (["good.pdn", "--show", 1, "--player", 2], "from 0 to 1"),
        (["good.pdn", "--html", "good.pdn", "--overwrite"], "of its own"),
        ([SAMPLE, "--to", "all.pdn"], "only checkers"),
    ],
)
def test_bad_input(arguments, message, replay):
    done = replay(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
