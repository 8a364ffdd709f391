"""The commands `games`, `rules`, `simulate` and `perft`, run as a user runs them."""

import json
import os
import pty
import select
import signal
import subprocess
import sys

import pytest

import playout
from playout._cli import main
from support import run_cli

COMMAND = [sys.executable, "-m", "playout"]


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command in this process, which is quicker, and returns its status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["playout", *arguments])
        return main(), *capsys.readouterr()

    return run


@pytest.fixture
def output(run):
    def output(*arguments):
        status, printed, errors = run(*arguments)
        assert (status, errors) == (0, "")
        return json.loads(printed) if "--json" in arguments else printed

    return output


def test_the_main_job():
    done = run_cli("simulate", "checkers", "--games", "1000000")
    assert (done.returncode, done.stderr) == (0, "")
    assert all(part in done.stdout for part in ("1,000,000 games", "player 0 wins", "draw", "95% interval"))


def test_importing_loads_no_command_line_and_no_optional_package():
    code = "import sys, playout; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "playout" in loaded
    assert not loaded & {"typer", "rich", "click", "dask", "distributed", "matplotlib", "gymnasium", "pettingzoo"}


def test_version_and_help(output):
    assert output("--version") == f"playout {playout.__version__}\n"
    assert all(command in output() for command in ("games", "rules", "simulate", "perft"))


def test_games(output):
    listed = output("games", "--json")
    assert [game["name"] for game in listed] == playout.games()
    text = output("games")
    for game in listed:
        assert {option["name"]: option["default"] for option in game["options"]} == playout.load(game["name"]).options
        assert f"{game['name']}: {game['summary']}" in text
    assert "variant=czech" in text


@pytest.mark.parametrize("name", playout.games())
def test_rules(output, name):
    page = output("rules", name, "--json")["rules"]
    assert all(f"\n## {heading}\n" in page for heading in ("Rules", "Options", "Notation"))
    assert all(f"`{option}`" in page for option in playout.load(name).options)
    assert "## Actions" not in page
    assert "Notation" in output("rules", name.upper().replace("_", " "))


def test_rules_on_a_terminal_without_unicode():
    done = run_cli("rules", "checkers", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")


def test_simulate_gives_the_librarys_result(output):
    position = "W:WKa1,c3:Bf6,h8"
    printed = output("simulate", "checkers", "--games", "1,000", "--seed", "5", "--position", position, "--json")
    expected = playout.simulate(playout.load("checkers").parse(position), 1000, seed=5).to_dict()
    assert printed | {"seconds": 0} == expected | {"seconds": 0}


@pytest.mark.parametrize("games", ["2000", "2_000", "2,000", "2e3", "2k"])
def test_counts_as_people_type_them(output, games):
    assert output("simulate", "Tic-Tac-Toe", "--games", games, "--json")["games"] == 2000


def test_perft(output):
    assert output("perft", "checkers:variant=english", "6").startswith("36768 ")
    result = output("perft", "tic_tac_toe", "--depth", "2", "--position", "a1 b1/a2 b2/0", "--divide", "--json")
    assert (result["nodes"], result["divide"]) == (16, {"a3": 4, "b3": 4, "c3": 4, "c2": 4, "c1": 0})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulat", "checkers"], "simulat"),
        (["simulate"], "GAME"),
        (["simulate", "chekers"], "did you mean 'checkers'?"),
        (["simulate", "checkers:draw_after=0"], "from 1 to 10000"),
        (["simulate", "checkers", "--games", "many"], "whole number"),
        (["simulate", "checkers", "--games", "-5"], "games"),
        (["simulate", "checkers", "--games", "1e30"], "limited"),
        (["simulate", "checkers", "--threads", "0"], "threads"),
        (["simulate", "checkers", "--position", "W:Wa2:Bh8"], "light square"),
        (["simulate", "checkers", "--position", "\x1b[2J\nW"], "position"),
        (["simulate", "checkers", "--frobnicate"], "--frobnicate"),
        (["rules", "../api"], "unknown game"),
        (["rules", "\udcff"], "unknown game"),
        (["perft", "checkers"], "depth"),
        (["perft", "checkers", "3", "--depth", "4"], "one depth"),
        (["perft", "checkers", "1000"], "limited"),
        (["perft", "checkers", "3", "--hash-mb", "10000000"], "hash_mb"),
    ],
)
def test_bad_input_is_one_line_and_status_2(run, arguments, cause):
    status, printed, errors = run(*arguments)
    assert (status, printed) == (2, "")
    assert errors.removesuffix("\n").isprintable()
    assert cause in errors


def test_the_status_reaches_the_shell():
    done = run_cli("simulate", "chekers")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_closed_pipe_gives_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "games"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def read_terminal(terminal, until=None):
    shown = b""
    while (until is None or until not in shown) and select.select([terminal], [], [], 60)[0]:
        try:
            piece = os.read(terminal, 4096)
        except OSError:  # how Linux reports that the other end has closed
            break
        if not piece:
            break
        shown += piece
    return shown


@pytest.mark.parametrize("arguments", [["simulate", "checkers", "--games", "1e14"], ["perft", "checkers", "30"]])
def test_long_work_shows_a_bar_and_stops_at_ctrl_c(arguments):
    terminal, other_end = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=other_end,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job would ignore it
    )
    os.close(other_end)
    try:
        assert b"%" in read_terminal(terminal, until=b"%")
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in read_terminal(terminal)
        assert process.wait(60) == 130
    finally:
        process.kill()
        process.wait()
        os.close(terminal)


EVERY_COMMAND = """if True:
    import sys
    from playout._cli import main
    statuses = []
    for command in sys.argv[1:]:
        sys.argv = ["playout", *command.split()]
        statuses.append(main())
    open("statuses", "w").write(repr(statuses))
"""


@pytest.mark.parametrize("redirect", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-", "2</dev/null"])
def test_every_command_works_without_a_stream(redirect, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path))
    (tmp_path / "guessed.pdn").write_text("1. c3-d4 *")
    commands = [
        *("--help", "--version", "games", "rules tapatan", "perft tapatan 2", "search tapatan", "solve tapatan"),
        *("simulate tapatan -n 3 --save a.jsonl", "tournament tapatan random greedy -n 2", "replay guessed.pdn"),
        *("replay a.jsonl --show 1", "play tapatan", "tables build checkers --pieces 2"),
        *("bench batch/tic_tac_toe --rounds 1", "simulate chess"),
    ]
    shell = ["sh", "-c", f'exec "$@" {redirect}', "sh", sys.executable, "-c", EVERY_COMMAND, *commands]
    done = subprocess.run(shell, cwd=tmp_path, input="", capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "statuses").read_text() == repr([0] * (len(commands) - 1) + [2])
    assert "playout: error" not in done.stdout
    assert len(list(playout.read_games(tmp_path / "a.jsonl"))) == 3


def test_a_result_that_cannot_be_written_is_one_error():
    shell = ["sh", "-c", 'exec "$@" 1</dev/null', "sh", sys.executable, "-m", "playout", "games"]
    done = subprocess.run(shell, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (2, "playout: error: [Errno 9] Bad file descriptor\n")
