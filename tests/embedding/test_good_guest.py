"""playout inside someone else's program: other processes, other threads, signals and exit."""

import contextlib
import gc
import locale
import multiprocessing
import os
import pickle
import random
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import playout
from isolation import isolated, linux_only, process_status
from support import random_walk


def jobs():
    """A call into each part of the library that starts threads or draws random numbers. Each pickles."""
    cards = list(random_walk("null_und_nichtig", 1))[20]
    return [
        partial(playout.simulate, "checkers", 5000, seed=1, threads=2),
        partial(playout.simulate, cards, 3000, seed=1, threads=2, viewpoint=1),
        partial(playout.perft, "checkers", 7, threads=2, hash_mb=1),
        partial(playout.search, "checkers", "engine:nodes=5000", seed=1),
        partial(playout.search, cards, "mcts:nodes=300", seed=1),
        partial(playout.simulate, "tapatan", 40, bots=["greedy", "mcts:nodes=20"], seed=1, threads=2),
        partial(playout.tournament, "connect_four", ["greedy", "engine:depth=2"], 20, seed=1, threads=2),
        partial(playout.solve, "connect_four:width=4,height=4", threads=2),
        partial(playout.census, "tapatan"),
        partial(cards.resample, 0, 5),
        partial(getattr, cards, "key"),
    ]


def endless_jobs():
    return [
        partial(playout.simulate, "checkers", 10**14),
        partial(playout.simulate, "null_und_nichtig:deals=100", 10**14),
        partial(playout.simulate, "tic_tac_toe_3d:cubes=4,draw_after=10000", 10**14),
        partial(playout.simulate, "checkers:huffing=true", 10**6, record=True),
        partial(playout.perft, "checkers", 30, threads=2),
        partial(playout.perft, "qubic", 20, hash_mb=16),
        partial(playout.tournament, "checkers", ["engine:time=1000", "random"], 10**9),
        partial(playout.simulate, "tic_tac_toe", 10**12, bots=["greedy", "random"]),
        partial(playout.solve, "connect_four:width=8,height=7", threads=2),
        partial(playout.census, "qubic"),
        partial(playout.search, "checkers", "engine:time=1000,threads=2"),
        partial(playout.search, "tic_tac_toe_3d:players=4", "engine:time=1000"),
        partial(playout.search, "connect_four", "mcts:time=1000"),
        partial(playout.search, "null_und_nichtig", "engine:time=1000", seed=1),  # some deals have a clear move
    ]


def results():
    return [job() for job in jobs()]


@pytest.mark.parametrize("method", ["fork", "spawn"])
@isolated
def test_other_processes_get_the_same_results(method):
    expected = results()
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context(method)) as pool:
        assert [future.result(120) for future in [pool.submit(job) for job in jobs()]] == expected


@isolated
def test_a_fork_in_the_middle_of_another_threads_work():
    expected, running, finish = results(), threading.Event(), threading.Event()

    def progress(done, total):
        running.set()
        if finish.is_set():
            raise TimeoutError

    with ThreadPoolExecutor(1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr("warnings.showwarning", lambda *_: None)  # newer Pythons warn of any fork beside threads
        busy = pool.submit(playout.simulate, "checkers", 10**14, threads=2, progress=progress)
        running.wait()
        child = multiprocessing.get_context("fork").Process(target=lambda: os._exit(results() != expected), daemon=True)
        child.start()
        finish.set()
        child.join(120)
        assert isinstance(busy.exception(), TimeoutError)
    assert child.exitcode == 0


def test_many_threads_at_once_get_the_same_results():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: job(), jobs() * 6)) == results() * 6


@pytest.mark.parametrize("spec", ["checkers:huffing=true", "null_und_nichtig"])
@isolated
def test_threads_that_share_a_state_and_a_bot_cannot_break_them(spec):
    state, bot = playout.load(spec).new_state(1), playout.Bot("engine:nodes=100")
    calls = [
        *[lambda: state.apply(random.choice(state.legal_actions() or [0]))] * 6,
        *[state.undo] * 2,
        state.legal_moves,
        lambda: (state.view(0), state.observation(1), state.resample(0), state.repetitions, str(state)),
        lambda: pickle.loads(pickle.dumps(state)),
        lambda: playout.simulate(state, 20),
        lambda: playout.perft(state, 2),
        lambda: playout.search(state, bot),
    ]

    def meddle(_):
        for call in random.choices(calls, k=400):
            with contextlib.suppress(playout.PlayoutError):
                call()

    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(meddle, range(6)))
    assert pickle.loads(pickle.dumps(state)) == state  # which replays the whole history


@linux_only
@isolated
def test_nothing_is_printed_left_running_or_changed():
    def host():
        handler, numbers = signal.getsignal(signal.SIGINT), (random.getstate(), np.random.get_state()[1].tolist())  # noqa: NPY002
        return handler, numbers, dict(os.environ), locale.setlocale(locale.LC_ALL), sorted(os.listdir("/proc/self/fd"))  # noqa: PTH208

    before, threads = host(), process_status("Threads")
    assert results() == results()
    assert host() == before
    assert_threads_end(threads)


def assert_threads_end(expected):
    """The kernel goes on counting a joined thread for a moment."""
    deadline = time.monotonic() + 10
    while process_status("Threads") != expected:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@linux_only
@isolated
def test_ctrl_c_ends_endless_work_and_its_threads():
    """The signal comes from a Python thread, which can send it only if the work has released the GIL."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threads = process_status("Threads")
    for job in endless_jobs():
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            job()
        assert_threads_end(threads)


@isolated
def test_the_interpreter_can_exit_while_daemon_threads_work():
    for job in endless_jobs():
        threading.Thread(target=job, daemon=True).start()
    time.sleep(0.3)


@pytest.mark.parametrize("place", ["callback", "answer", "argument", "error", "collector", "batch"])
@isolated
def test_the_interpreter_can_exit_while_a_daemon_thread_is_in_python_code_under_native_code(place):
    inside, state = threading.Semaphore(0), playout.load("checkers").new_state()

    def linger(*_):
        inside.release()
        while True:
            time.sleep(0.001)  # lets go of the GIL, as any print would

    class Slow:
        __index__ = linger

    class SlowToFree:
        __del__ = linger

    def slow_error():
        playout.IllegalMoveError.__init__ = linger
        try:
            raise KeyError
        except KeyError:  # an error that is raised in a handler is built at once
            state.undo()

    def slow_collector():
        gc.collect()
        gc.callbacks.append(linger)
        return list(map(playout.State.legal_actions, [state] * 10_000))  # only native code allocates from here on

    def step_for_ever(batch):
        inside.release()
        while True:
            with contextlib.suppress(playout.IllegalMoveError):  # another thread has stepped since the choice
                batch.step(batch.random_actions())

    watched = [
        partial(playout.simulate, "checkers", 10**14, threads=1),
        partial(playout.perft, "checkers", 30),
        partial(playout.search, "checkers", "engine:time=1000"),
        partial(playout.solve, "connect_four:width=8,height=7", threads=1),
        partial(playout.tournament, "tic_tac_toe", ["greedy", "random"], 10**9, threads=1),
    ]
    calls = {
        "callback": [partial(job, progress=linger) for job in watched],
        "answer": [partial(job, progress=lambda *_: SlowToFree()) for job in watched],
        "argument": [partial(state.apply, Slow()), partial(state.move_text, Slow())],
        "error": [slow_error],
        "collector": [slow_collector],
        "batch": [partial(step_for_ever, playout.Batch("checkers", 500))] * 3,
    }[place]
    for call in calls:
        threading.Thread(target=call, daemon=True).start()
        assert inside.acquire(timeout=60)

    class Late:
        def __del__(self, sleep=time.sleep):
            sleep(0.1)  # gives the threads the GIL while the interpreter is exiting

    sys.late = Late()
