"""Writers that overlap, are interrupted or are killed lose no game and leave nothing behind."""

import contextlib
import dis
import errno
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import playout
from playout._base import files
from playout._records.writing import GameLog, Mark, check_holds

GAME = playout.load("tapatan")


def record(name):
    return playout.Record.from_state(GAME.new_state(), {"Name": name})


def names_in(path):
    return [game.tags["Name"] for game in playout.read_games(path)]


def refuse(code):
    def call(*_):
        raise OSError(code, os.strerror(code))

    return call


def start_log(path, resume_at=None):
    return GameLog(path, GAME, resume_at=resume_at, overwrite=False)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture(params=["usual", "no locks", "no hard links"])
def any_file_system(request, monkeypatch):
    if request.param == "no locks":
        monkeypatch.setattr("fcntl.flock", refuse(errno.ENOLCK))
    if request.param == "no hard links":
        monkeypatch.setattr("os.link", refuse(errno.EPERM))


@pytest.mark.usefixtures("any_file_system")
@pytest.mark.parametrize("worker", [threading.Thread, multiprocessing.get_context("fork").Process])
def test_appends_that_overlap_keep_every_game(worker, path):
    def append(who):
        for number in range(25):
            playout.write_games(path, [record(f"{who} {number}")] * 2, append=True)

    workers = [worker(target=append, args=[who]) for who in range(4)]
    for one in workers:
        one.start()
    for one in workers:
        one.join()
    names = names_in(path)
    assert names[::2] == names[1::2]
    assert sorted(names[::2]) == sorted(f"{who} {number}" for who in range(4) for number in range(25))
    assert list(path.parent.iterdir()) == [path]


def test_the_lock_has_one_holder_at_a_time(path):
    def count(_):
        with files.locked(path):
            path.write_text(str(int(path.read_text()) + 1))

    path.write_text("0")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(count, range(300)))
    assert (path.read_text(), list(path.parent.iterdir())) == ("300", [path])


@pytest.mark.usefixtures("any_file_system")
def test_of_writers_that_may_not_overwrite_only_one_succeeds(path):
    all_begun = threading.Barrier(3, timeout=30)

    def records(name):
        all_begun.wait()
        yield record(name)

    with ThreadPoolExecutor(3) as pool:
        calls = {name: pool.submit(playout.write_games, path, records(name), overwrite=False) for name in "abc"}
    assert names_in(path) == [name for name, call in calls.items() if not isinstance(call.exception(), FileExistsError)]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.usefixtures("any_file_system")
def test_a_file_that_another_program_makes_meanwhile_is_kept(path):
    def records():
        path.write_text("mine")
        yield record("a")

    with pytest.raises(FileExistsError, match="overwrite"):
        playout.write_games(path, records(), overwrite=False)
    assert path.read_text() == "mine"


def test_runs_that_end_together_under_one_name_keep_a_file_each(tmp_path):
    path = tmp_path / "games.npz"
    path.touch()
    with pytest.warns(UserWarning, match="appeared during the run"), contextlib.ExitStack() as stack:  # noqa: PT031
        for content in (b"c", b"b", b"a"):
            stack.enter_context(files.last_draft(path, overwrite=False)).write(content)
    found = {file.name: file.read_text() for file in tmp_path.iterdir()}
    assert found == {"games.npz": "a", "games-2.npz": "b", "games-3.npz": "c"}


def test_no_writer_touches_the_file_of_a_run_under_any_name(path):
    link = path.with_name("link.jsonl")
    link.symlink_to(path)
    with start_log(path) as log, ThreadPoolExecutor(1) as pool:
        log.append([record("a")])
        assert names_in(path) == ["a"]
        for name, append in itertools.product([path, link], [False, True]):
            with pytest.raises(playout.OptionError, match=f"another run is writing .*{name.name}"):
                playout.write_games(name, [record("b")], append=append)
            with pytest.raises(playout.OptionError, match="another run"):
                pool.submit(playout.simulate, GAME, 1, save=name, overwrite=True).result()
    playout.write_games(link, [record("c")], append=True)
    playout.write_games(link, playout.read_games(link))
    assert (names_in(path), link.is_symlink(), set(path.parent.iterdir())) == (["a", "c"], True, {path, link})


@pytest.mark.parametrize("append", [False, True])
def test_a_run_that_begins_during_a_write_keeps_its_file(append, path):
    with contextlib.ExitStack() as stack:

        def records():
            stack.enter_context(start_log(path)).append([record("run")])
            yield record("other")

        with pytest.raises(playout.OptionError, match="another run"):
            playout.write_games(path, records(), append=append)
    assert names_in(path) == ["run"]


def test_a_log_resumes_at_its_mark_and_only_in_its_own_file(path):
    with start_log(path) as log:
        mark = log.append([record("a")])
        log.append([record("b")])
    with start_log(path, mark) as log:
        with pytest.raises(TypeError):
            log.append([record("x"), None])
        log.append([record("c")])
    assert names_in(path) == ["a", "c"]
    with pytest.raises(FileExistsError):
        start_log(path, Mark())
    for spoil in (lambda: playout.write_games(path, [record("z")]), lambda: path.write_text(""), path.unlink):
        spoil()
        with pytest.raises(playout.OptionError, match="no longer holds"):
            check_holds(path, mark)
    with pytest.raises(playout.OptionError, match="no longer holds"):
        start_log(path, mark)
    assert not list(path.parent.iterdir())


def test_a_child_process_does_not_free_its_parents_lock_or_write_its_draft(path):
    def fork_and_unwind(stack):
        if not (child := os.fork()):
            with contextlib.suppress(BaseException):
                stack.close()
            os._exit(0)
        os.waitpid(child, 0)

    with contextlib.ExitStack() as stack:
        stack.enter_context(files.locked(path, for_run=True))
        stack.enter_context(files.replacing(path, overwrite=True, lock=False)).write(b"once")
        fork_and_unwind(stack)
        assert not path.exists()
        with pytest.raises(playout.OptionError, match="another run"):
            playout.write_games(path, [])
    assert path.read_text() == "once"


def test_the_next_writer_clears_what_a_killed_one_left_even_if_its_child_lives(path):
    code = """if True:
        import os, sys
        from playout._base import files
        with files.locked(sys.argv[1], for_run=True), files.replacing(sys.argv[1], overwrite=True, lock=False):
            if os.fork():
                os.kill(os.getpid(), 9)
            print(flush=True)
            sys.stdin.read()
            os._exit(0)
    """
    with subprocess.Popen([sys.executable, "-c", code, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as killed:
        killed.stdout.readline()
        assert killed.wait() == -signal.SIGKILL
        assert len(list(path.parent.iterdir())) == 2
        playout.write_games(path, [record("a")])
    assert list(path.parent.iterdir()) == [path]


def test_without_locks_a_dead_writer_is_not_awaited_for_ever(path, monkeypatch):
    monkeypatch.setattr("fcntl.flock", refuse(errno.ENOSYS))
    monkeypatch.setattr(files, "_PATIENCE_SECONDS", 0.02)
    path.with_name(".games.jsonl.playout-lock").write_bytes(b"\0")
    playout.write_games(path, [record("a")])
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("name", ["x" * 249, "ř" * 124, "\udcff*[?"], ids=["long", "accents", "odd"])
def test_any_name_can_be_written(name, tmp_path):
    path = tmp_path / f"{name}.jsonl"
    for append in (False, True):
        playout.write_games(path, [record("a")], append=append)
    assert names_in(path) == ["a", "a"]


def interrupted(call, instant):
    """Raise KeyboardInterrupt at one of the instants at which Python looks for signals. False if there are fewer."""
    instants = itertools.count()

    def profile(frame, event, _):
        is_throw = frame.f_code.co_code[frame.f_lasti] == dis.opmap["YIELD_VALUE"]  # it goes straight to a handler
        if event in ("call", "c_return") and not is_throw and next(instants) == instant:
            raise KeyboardInterrupt

    sys.setprofile(profile)
    try:
        call()
    except KeyboardInterrupt as stop:
        return stop
    finally:
        sys.setprofile(None)
    return next(instants) > instant  # it was swallowed, as in a finalizer


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning", "ignore::ResourceWarning")
@pytest.mark.parametrize("way", ["replace", "append", "run"])
def test_ctrl_c_at_any_instant_leaves_whole_games_and_no_lock(way, path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    new = [record("b"), record("c")]

    @files.unlocking
    def run():
        with start_log(path, mark) as log:
            log.append(new)

    write = run if way == "run" else partial(playout.write_games, path, new, append=way == "append")

    with start_log(path) as log:
        mark = log.append([record("a")])
    before = path.read_bytes()
    write()
    after = path.read_bytes()
    for instant in itertools.count():
        path.write_bytes(before)
        if not (kept := interrupted(write, instant)):  # as a notebook keeps it
            break
        assert path.read_bytes() in (before, after)
        assert list(path.parent.iterdir()) == [path], (instant, kept)
    assert instant > 100
