"""The checkers endgame tables: their values, and their files."""

import errno
import gc
import hashlib
import os
import random
import signal
import subprocess
import sys
import threading
import warnings
from collections import Counter
from math import comb
from pathlib import Path

import pytest

import playout
from playout import _core
from playout._base.cache import cache_folder
from solving_reference import assert_line_proves
from support import VARIANTS, run_cli
from table_formats import contents, random_ending, write_with_right_checksums

KINGS_AGAINST_ONE = "W:WKa1,Kc1:BKh4"
BOTH_KINDS = pytest.mark.parametrize("suffix", ["table", "wdl"])


def fresh_solve(position, **options):
    """With a game of its own, so that no table is left in memory from earlier."""
    gc.collect()
    return playout.solve(playout.load("checkers:draw_after=31").parse(position), **options)


def test_the_index_covers_the_known_numbers_of_positions():
    positions = Counter()
    for _, _, pieces, count, wdl in _core.EndgameTables(playout.load("checkers")._native, b"").files():
        positions[pieces] += count * wdl
    one_sided = {n: 2 * sum(comb(28, men) * comb(32 - men, n - men) for men in range(n + 1)) for n in positions}
    known = [6972, 261_224, 7_092_774, 148_688_232, 2_503_611_964]
    assert [positions[n] + one_sided[n] for n in positions] == known


@pytest.mark.parametrize("variant", VARIANTS)
def test_three_pieces_agree_with_the_general_solver(variant):
    game, rng = playout.load("checkers", variant=variant), random.Random(variant)
    playout.build_tables(game, 3)
    assert len(playout.verify_tables(game)) == 16
    general, samples = _core.Solver(game._native, b"", general=True), 0
    for start in ("W:Wa1,e1:Bd8", "W:Wc1:Bh8,d8", "B:Wg1,c1:Bb8"):
        general.census(game.parse(start)._native, 2**28, None)
        for _ in range(40):
            state = game.parse(start)
            while not state.is_over and len(state.history) < 60:
                if rng.random() < 0.2:
                    value, plies, best, *_ = general.solve(state._native, False, False, 2**28, 1, None)
                    answer = playout.solve(state)
                    assert (answer.value, answer.plies or 0, answer.move) == (value, plies, best[0][0]), state
                    samples += 1
                state.apply(rng.choice(state.legal_actions()))
    assert samples > 300


def test_solve_writes_nothing(cache):
    state = playout.load("checkers").parse("W:WKa1,c3:Bf6,h8")
    assert_line_proves(state, playout.solve(state, line=True))
    assert playout.list_tables("checkers") == []
    assert playout.remove_tables("checkers") == []
    assert _core.probe_tables(state._native, cache_folder()) is None
    assert not cache.exists()


@pytest.mark.parametrize("spec", ["checkers", "checkers:variant=english", "checkers:variant=russian,first=black"])
def test_files_and_memory_give_the_same_answers(spec):
    def answers(game):
        rng = random.Random(spec)
        states = [random_ending(game, 3, rng) for _ in range(60)]
        found = [playout.solve(state, moves=True, line=True) for state in states]
        return states, [(answer.value, answer.plies, answer.line, answer.moves) for answer in found]

    _, in_memory = answers(playout.load(spec, draw_after=77))
    playout.build_tables(spec, 3)
    states, on_disk = answers(playout.load(spec, draw_after=78))
    assert on_disk == in_memory
    assert [_core.probe_tables(state._native, cache_folder()) for state in states] == [answer[0] for answer in on_disk]


def test_the_longest_english_wins_of_kings_alone():
    game = playout.load("checkers:variant=english")
    tables = {table.material: table for table in playout.build_tables(game, 3)}
    assert (tables["K-K"].longest_win, tables["KK-K"].longest_win) == (11, 33)
    state = game.parse(tables["KK-K"].longest_from)
    answer = playout.solve(state, line=True)
    assert answer.plies == 33
    assert_line_proves(state, answer)


def test_positions_with_one_side_need_no_table():
    assert (fresh_solve("W:Wa1,c1,e1,g1,b2,d2,f2:B").plies, fresh_solve("B:Wa1:B").value) == (1, -1)


def test_a_capture_leads_from_more_pieces_into_the_tables():
    answer = fresh_solve("W:WKa1,g1:Bb2,d4,f6,a7", line=True)
    later = fresh_solve("B:WKg7,g1:Ba7"), fresh_solve("B:WKh8,g1:Ba7")
    assert (answer.value, answer.plies) == (1, 1 + min(reply.plies for reply in later if reply.value < 0))


def test_too_many_pieces_name_the_remedy():
    with pytest.raises(playout.LimitError, match="playout tables build checkers:variant=czech --pieces 5"):
        fresh_solve("W:WKa1,Kc1,Ke1:BKb8,Kd8", memory_mb=2)


def test_the_format_stays_as_it_is(cache):
    playout.build_tables("checkers", 3, threads=3)
    files = contents(cache)
    assert files["KM-K.table"].startswith(b"playout table 1 czech KM-K\n")
    assert hashlib.sha256(b"".join(files.values())).hexdigest()[:16] == "f1e16cb4a84724a7"


def flip_an_entry_in_every_line(data):
    for at in range(64, len(data), 64):
        data[at + 5] ^= 2


def swap_halves(data):
    middle = len(data) // 128 * 64
    data[64:] = data[middle:] + data[64:middle]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (flip_an_entry_in_every_line, "a checksum is wrong"),
        (swap_halves, "a checksum is wrong"),
        (lambda data: data.__setitem__(slice(64, None), bytes(len(data) - 64)), "a checksum is wrong"),
        (lambda data: data.__delitem__(slice(128, None)), "it has 128 bytes"),
        (lambda data: data.extend(b"\n"), "bytes, not"),
        (lambda data: data.clear(), "its header is wrong"),
        (lambda data: data.__setitem__(slice(16, 21), b"other"), "its header is wrong"),
        (lambda data: data.__setitem__(data.index(b"1"), ord("2")), "format that this version"),
    ],
)
@BOTH_KINDS
def test_a_damaged_file_is_refused_and_then_replaced(cache, suffix, damage, message):
    playout.build_tables("checkers", 3, wdl=suffix == "wdl")
    sound, path = contents(cache), cache / "tables" / "czech" / f"KK-K.{suffix}"
    state = playout.load("checkers:draw_after=32").parse(KINGS_AGAINST_ONE)
    uses = [lambda state: _core.probe_tables(state._native, cache_folder()), *[playout.solve] * (suffix == "table")]
    for use in uses:
        use(state)
    data = bytearray(path.read_bytes())
    damage(data)
    path.write_bytes(data)

    for use in uses:
        with pytest.raises(playout.PlayoutError, match=f"KK-K.{suffix}.*{message}.*playout tables build"):
            use(state)
    for use in (playout.list_tables, playout.verify_tables):
        with pytest.raises(playout.PlayoutError, match=message):
            use("checkers")
    playout.build_tables("checkers", 3, wdl=suffix == "wdl")
    assert contents(cache) == sound


# tests/native/check.cpp does the same to the other kind.
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(b""), "shortened while in use"),
        (lambda path: path.write_bytes(bytes(path.stat().st_size)), "a checksum is wrong"),
        (lambda path: path.write_bytes(path.with_name("K-K.table").read_bytes() * 99), "a checksum is wrong"),
        (Path.unlink, "removed while in use"),
    ],
)
def test_a_running_bot_gives_the_right_value_or_an_error(damage, message):
    def value(state):
        bot.reset()
        return playout.search(state, bot).value

    tables = playout.build_tables("checkers", 3)
    game, bot = playout.load("checkers"), playout.Bot("engine:tables=true,depth=1,hash_mb=1")
    seen, unseen = game.parse("W:WKa1,Kb2:BKh6"), game.parse("W:WKa1,Kc1:Bh8")
    before = value(seen)
    for table in tables:
        if table.pieces == 3:
            damage(Path(table.path))
    assert value(seen) == before
    with pytest.raises(playout.PlayoutError, match=rf"\.table.*{message}.*playout tables build"):
        value(unseen)
    playout.build_tables("checkers", 3)
    assert value(unseen) == 1


def test_a_running_bot_keeps_its_tables_in_another_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLAYOUT_CACHE", "relative")
    playout.build_tables("checkers", 3)
    game, bot = playout.load("checkers"), playout.Bot("engine:tables=true,depth=1")
    playout.search(game.parse("W:WKa1:BKh6"), bot)
    monkeypatch.chdir("relative")
    assert playout.search(game.parse("W:WKa1,Kc1:Bh8"), bot).value == 1


@pytest.mark.parametrize("wdl", [False, True])
def test_a_bot_warns_if_it_finds_no_tables(wdl):
    spec, bot = "checkers:variant=english", "engine:depth=1,tables=true"
    playout.build_tables("checkers", 2)
    with pytest.warns(UserWarning, match=f"no endgame tables.*playout tables build {spec} --pieces 4") as caught:
        playout.simulate(spec, 2, bots=[bot, "random"])
    assert [warning.filename for warning in caught] == [__file__]
    playout.build_tables(spec, 2, wdl=wdl)
    with warnings.catch_warnings(action="error"):
        playout.search(spec, bot)


def test_play_does_not_warn_of_tables_that_nobody_asked_for(tmp_path):
    done = run_cli("play", "checkers", "--players", "human", "engine", cwd=tmp_path, input="")
    assert (done.returncode, done.stderr) == (0, "")


def test_verify_finds_a_wrong_entry_under_a_right_checksum(cache):
    playout.build_tables("checkers", 2)
    path = cache / "tables" / "czech" / "M-M.table"
    data = bytearray(path.read_bytes())
    data[64] += 2
    write_with_right_checksums(path, data)

    assert len(playout.list_tables("checkers")) == 4
    with pytest.raises(playout.PlayoutError, match=r"M-M\.table disagrees with the moves of W:"):
        playout.verify_tables("checkers")


def test_a_missing_table_fails_verify_but_not_solve(cache):
    playout.build_tables("checkers", 3)
    before = fresh_solve(KINGS_AGAINST_ONE, moves=True).moves
    for name in ("K-KK", "K-K"):
        (cache / "tables" / "czech" / f"{name}.table").unlink()
    assert fresh_solve(KINGS_AGAINST_ONE, moves=True).moves == before
    with pytest.raises(playout.PlayoutError, match=r"K-K\.table is missing"):
        playout.verify_tables("checkers")


@BOTH_KINDS
def test_a_killed_build_resumes(cache, suffix):
    script = f"""if True:
        import os, signal, playout
        replace, calls = os.replace, []
        def die_before_the_ninth(*paths):
            calls.append(paths)
            os.kill(os.getpid(), signal.SIGKILL) if len(calls) == 9 else replace(*paths)
        os.replace = die_before_the_ninth
        playout.build_tables("checkers", 3, wdl={suffix == "wdl"})
    """
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == -signal.SIGKILL
    folder = cache / "tables" / "czech"
    kept = {path: path.stat().st_ino for path in folder.glob(f"*.{suffix}")}
    assert (len(kept), len(list(folder.iterdir()))) == (8, 9)

    playout.build_tables("checkers", 3, wdl=suffix == "wdl")
    assert len(playout.verify_tables("checkers")) == len(list(folder.iterdir())) == 16
    assert {path: path.stat().st_ino for path in kept} == kept


@pytest.mark.parametrize("locks", [True, False])
def test_two_builds_at_once_do_no_harm(cache, monkeypatch, locks):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    if not locks:
        monkeypatch.setattr("fcntl.flock", refuse)
    built = []
    builders = [threading.Thread(target=lambda: built.append(playout.build_tables("checkers", 3))) for _ in range(2)]
    for builder in builders:
        builder.start()
    for builder in builders:
        builder.join()
    assert built == [playout.verify_tables("checkers")] * 2
    assert len(contents(cache)) == 16


@pytest.mark.parametrize(("call", "code"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.open", errno.EROFS)])
def test_a_refused_write_is_explained_and_leaves_nothing(cache, monkeypatch, call, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    playout.build_tables("checkers", 2)
    before = contents(cache)
    with monkeypatch.context() as patch:
        patch.setattr(call, refuse)
        assert len(playout.build_tables("checkers", 2)) == 4
        with pytest.raises(playout.PlayoutError, match=f"can't write .*{os.strerror(code)}.*PLAYOUT_CACHE"):
            playout.build_tables("checkers", 3)
    assert contents(cache) == before


def test_a_file_in_the_folders_place_is_explained(cache):
    cache.write_text("mine")
    with pytest.raises(playout.PlayoutError, match="can't create"):
        playout.build_tables("checkers", 2)
    assert fresh_solve(KINGS_AGAINST_ONE).value == 0
    assert cache.read_text() == "mine"


def test_remove_deletes_only_what_was_asked(cache):
    playout.build_tables("checkers", 3)
    playout.build_tables("checkers:variant=english", 2)
    (cache / "tables" / "czech" / "notes.txt").write_text("mine")
    assert len(playout.remove_tables("checkers", 3)) == 12
    assert len(playout.remove_tables("checkers")) == 4
    assert list(contents(cache)) == ["notes.txt"]
    assert len(playout.list_tables("checkers:variant=english")) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="the folders are those of Linux")
def test_where_tables_are_kept(tmp_path, monkeypatch):
    def folder():
        return Path(playout.build_tables("checkers", 2)[0].path).parents[2].relative_to(tmp_path).as_posix()

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("PLAYOUT_CACHE", "~/mé\udcff tables/")
    assert folder() == "mé\udcff tables"
    monkeypatch.setenv("PLAYOUT_CACHE", "")
    assert folder() == "xdg/playout"
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    assert folder() == ".cache/playout"
    monkeypatch.delenv("XDG_CACHE_HOME")
    assert folder() == ".cache/playout"


def test_macos_keeps_its_own_folder(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    for name, value in {"PLAYOUT_CACHE": "", "HOME": "/Users/me", "XDG_CACHE_HOME": "/xdg"}.items():
        monkeypatch.setenv(name, value)
    assert cache_folder() == b"/Users/me/Library/Caches/playout"


def test_only_what_uses_tables_needs_a_folder(monkeypatch):
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    for chosen in ("", "~/tables"):
        monkeypatch.setenv("PLAYOUT_CACHE", chosen)
        with pytest.raises(playout.PlayoutError, match=r"no home directory.*PLAYOUT_CACHE"):
            playout.search("checkers", "engine:depth=1,tables=true")
    assert playout.search("checkers", "engine:depth=1").depth == 1
    assert playout.solve("tapatan").value == 1
    assert playout.simulate("checkers", 2, bots="greedy").games == 2


def test_a_program_may_change_the_folder(cache, monkeypatch):
    state, bot = playout.load("checkers").parse("W:WKa1:Bd4"), playout.Bot("engine:depth=1,tables=true")
    playout.build_tables("checkers", 2)
    assert playout.solve(state).value == 1
    other = cache / "other"
    monkeypatch.setenv("PLAYOUT_CACHE", str(other))
    playout.build_tables("checkers", 2)
    (other / "tables" / "czech" / "K-M.table").write_bytes(b"damaged")
    for use in (playout.solve, lambda state: playout.search(state, bot)):
        with pytest.raises(playout.PlayoutError, match=r"other.*K-M\.table"):
            use(state)


@pytest.mark.parametrize("change", [playout.build_tables, playout.remove_tables])
def test_progress_may_change_any_tables_but_those_being_built(change):
    with pytest.raises(playout.OptionError, match="progress callback"):
        playout.build_tables("checkers", 2, progress=lambda *_: change("checkers:huffing=true", 2))

    def meddle(*_):
        change("checkers:variant=english", 2)
        playout.list_tables("checkers")

    assert playout.build_tables("checkers", 2, progress=meddle) == playout.verify_tables("checkers")


@pytest.mark.parametrize("wdl", [False, True])
def test_progress_rises_to_the_number_of_positions(wdl):
    calls = []
    tables = playout.build_tables("checkers", 3, wdl=wdl, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (sum(table.positions for table in tables),) * 2


def test_bad_requests_are_refused(cache):
    with pytest.raises(playout.OptionError, match="only checkers has endgame tables"):
        playout.build_tables("tapatan", 3)
    with pytest.raises(playout.OptionError, match="pieces must be from 2 to 6"):
        playout.build_tables("checkers", 1)
    with pytest.raises(playout.LimitError, match="pieces is limited to 6"):
        playout.build_tables("checkers", 7)
    assert not cache.exists()


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_four_pieces_verify(variant):
    playout.build_tables(f"checkers:variant={variant}", 4)
    playout.build_tables(f"checkers:variant={variant}", 4, wdl=True)
    assert len(playout.verify_tables(f"checkers:variant={variant}")) == 2 * 41
