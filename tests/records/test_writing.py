"""No way of writing loses a game."""

import itertools
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

import playout
from playout._records.writing import GameLog
from support import after

NAMES = ["games.jsonl", "games.pdn"]


def game(*moves, spec="checkers"):
    return playout.Record.from_state(after(playout.load(spec).new_state(), *moves))


def moves_in(path):
    return [record.moves for record in playout.read_games(path)]


def run_python(code, *arguments):
    start = """import os, sys, playout
from playout._records.writing import GameLog
record = playout.Record.from_state(playout.load('checkers').new_state())
def log(): return GameLog(sys.argv[1], record.game, resume_at=None, overwrite=False)
"""
    return subprocess.run([sys.executable, "-c", start + code, *arguments], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("name", NAMES)
def test_a_file_is_replaced_or_added_to_only_when_asked(name, tmp_path):
    path = tmp_path / name
    assert playout.write_games(path, [game("a3-b4")]) == 1
    with pytest.raises(FileExistsError, match=name):
        GameLog(path, game().game, resume_at=None, overwrite=False)
    with pytest.raises(FileExistsError, match=name):
        playout.write_games(path, [], overwrite=False)
    path.write_bytes(path.read_bytes().rstrip())
    playout.write_games(path, [game("c3-d4")], append=True)
    playout.write_games(path, [game("e3-f4")], append=True)
    assert moves_in(path) == [("a3-b4",), ("c3-d4",), ("e3-f4",)]
    playout.write_games(path, [game()])
    assert moves_in(path) == [()]


@pytest.mark.parametrize("name", NAMES)
def test_a_killed_writer_leaves_its_games(name, tmp_path):
    code = "w = log(); w.append([record, record]); os.kill(os.getpid(), 9)"
    assert run_python(code, tmp_path / name).returncode == -signal.SIGKILL
    assert moves_in(tmp_path / name) == [(), ()]


def test_a_full_disk_leaves_no_half_game(tmp_path):
    code = """import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
with log() as writer:
    while True: writer.append([record])"""
    assert "File too large" in run_python(code, tmp_path / "games.jsonl").stderr
    assert (tmp_path / "games.jsonl").read_text().endswith("}\n")
    assert moves_in(tmp_path / "games.jsonl") == [(), ()]


def test_appending_drops_a_line_that_was_cut_off(tmp_path):
    path = tmp_path / "games.jsonl"
    playout.write_games(path, [game("a3-b4"), game("c3-d4")])
    path.write_bytes(path.read_bytes()[:-20])
    playout.write_games(path, [game("e3-f4")], append=True)
    assert moves_in(path) == [("a3-b4",), ("e3-f4",)]


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "utf-16-le"])
def test_games_are_not_added_to_a_file_in_another_encoding(encoding, tmp_path):
    (tmp_path / "old.pdn").write_text('[White "Петров"] *', encoding=encoding)
    with pytest.raises(playout.OptionError, match=r"old\.pdn is not UTF-8"):
        playout.write_games(tmp_path / "old.pdn", [game()], append=True)


def test_accents_are_not_added_to_a_code_page_that_shows_late(tmp_path):
    (tmp_path / "old.pdn").write_text("\n" * 300_000 + '[White "Петров"] *', encoding="cp1251")
    with pytest.raises(playout.OptionError, match="not UTF-8"):
        playout.write_games(tmp_path / "old.pdn", [replace(game(), tags={"White": "Zoë"})], append=True)


@pytest.mark.parametrize("name", NAMES)
def test_a_file_can_be_added_to_from_itself_without_a_copy(name, tmp_path):
    path = tmp_path / name
    playout.write_games(path, [game("a3-b4")])
    inode = path.stat().st_ino
    playout.write_games(path, playout.read_games(path), append=True)
    for record in itertools.islice(playout.read_games(path), 50):
        playout.write_games(path, [record], append=True)
    assert (moves_in(path), path.stat().st_ino) == ([("a3-b4",)] * 4, inode)


def test_a_failed_append_leaves_the_file_as_it_was(tmp_path):
    path = tmp_path / "games.jsonl"
    with pytest.raises(TypeError):
        playout.write_games(path, [game(), None], append=True)
    assert not path.exists()
    playout.write_games(path, [game(), game()])
    path.write_bytes(before := path.read_bytes()[:-20])
    code = """import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
playout.write_games(sys.argv[1], [record] * 2, append=True)"""
    assert f"File too large: '{path}'" in run_python(code, path).stderr
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_file_can_be_rewritten_from_itself_and_survives_a_failure(tmp_path):
    path = tmp_path / "games.pdn"
    playout.write_games(path, [game("a3-b4"), game("c3-d4")])
    path.chmod(0o600)
    playout.write_games(path, playout.read_games(path))
    for bad, error in [(game(spec="tapatan"), playout.OptionError), ("c3-d4", TypeError)]:
        with pytest.raises(error):
            playout.write_games(path, [game(), bad])
    assert moves_in(path) == [("a3-b4",), ("c3-d4",)]
    assert list(tmp_path.iterdir()) == [path]
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "spec", "message"),
    [
        ("a.txt", "checkers", "must end in"),
        ("a.json", "checkers", "must end in"),
        ("a.pdn", "qubic", "only checkers"),
        ("a.pdn", "checkers:huffing=true", "huffing"),
    ],
)
def test_an_unsuitable_format_is_refused_and_leaves_no_file(name, spec, message, tmp_path):
    with pytest.raises(playout.OptionError, match=message):
        playout.write_games(tmp_path / name, [game(spec=spec)])
    assert not list(tmp_path.iterdir())


def test_any_text_survives_json_lines_on_one_line(tmp_path):
    text = 'a\n"\\\x00\x1b\x85\u2028\udc80😀'
    record = playout.Record.from_state(playout.load("tapatan").new_state(), {text: text})
    playout.write_games(tmp_path / "a.jsonl", [record])
    assert len((tmp_path / "a.jsonl").read_text(encoding="utf-8").splitlines()) == 1
    assert list(playout.read_games(tmp_path / "a.jsonl")) == [record]
