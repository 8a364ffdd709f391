import json
import multiprocessing
import socket
import subprocess
import sys
import threading
import types
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest

import playout
from support import ROOT, run_cli

CARDS = playout.load("null_und_nichtig:deals=2").new_state(1)
RUNS = [
    lambda **options: playout.simulate("connect_four", 300_000, seed=1, first_game=2**32 - 5000, **options),
    lambda **options: playout.simulate(CARDS, 40, bots="greedy", viewpoint=1, seed=2, **options),
    lambda **options: playout.tournament("connect_four", ["mcts:nodes=30", "greedy", "random"], 60, seed=3, **options),
    lambda **options: playout.tournament("tapatan", ["greedy", "random"], 10**9, sprt=(0, 10), seed=4, **options),
]


class Backwards(Executor):
    """Runs the newest task first, a task each time that it is polled."""

    _max_workers = 3

    def __init__(self):
        self.waiting = []

    def submit(self, task):
        future = Future()
        self.waiting.append((future, task))
        future.done = lambda: self.step() or Future.done(future)
        return future

    def step(self):
        if self.waiting:
            future, task = self.waiting.pop()
            future.set_result(task())


@pytest.mark.parametrize("run", RUNS)
def test_the_result_is_that_of_the_local_run_in_whatever_order_tasks_end(run):
    with ThreadPoolExecutor(3) as threads:
        assert run(executor=threads) == run(executor=Backwards()) == run()


def test_processes_give_the_local_result():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert [run(executor=processes) for run in RUNS] == [run() for run in RUNS]


@pytest.mark.parametrize("bots", [None, "greedy"])
def test_recorded_and_saved_games_come_back_in_order(tmp_path, bots):
    def run(name, **options):
        return playout.simulate("tapatan", 700, bots=bots, seed=5, record=True, save=tmp_path / name, **options)

    far, near = run("far.jsonl", executor=Backwards()), run("near.jsonl")
    plain = playout.simulate("tapatan", 700, bots=bots, seed=5, record=True)
    for name in ("actions", "offsets", "returns"):
        np.testing.assert_array_equal(getattr(far, name), getattr(plain, name), strict=True)
    assert far == near == plain
    assert (tmp_path / "far.jsonl").read_bytes() == (tmp_path / "near.jsonl").read_bytes()


def test_a_trillion_games_go_out_a_few_ranges_at_a_time_and_ctrl_c_cancels_them():
    class Stalled(Executor):
        _max_workers = 3

        def submit(self, task):
            futures.append(Future())
            if len(futures) > 1:  # the first never ends, so all the others would have to be kept
                futures[-1].set_result(([], 1.0))
            return futures[-1]

    def stop_in_the_end(done, total):
        ticks.append(total)
        if len(ticks) == 10:
            raise KeyboardInterrupt

    futures, ticks = [], []
    with pytest.raises(playout.Interrupted):
        playout.simulate("tic_tac_toe", 10**12, executor=Stalled(), progress=stop_in_the_end)
    assert 6 <= len(futures) <= 48
    assert futures[0].cancelled()


def test_a_worker_of_another_version_is_refused(monkeypatch):
    class Newer(Backwards):
        def step(self):
            with monkeypatch.context() as worker:
                worker.setattr(playout._core, "VERSION", "99.0")
                super().step()

    with pytest.raises(playout.OptionError, match=f"worker has playout 99.0.*{playout.__version__}"):
        playout.simulate("tic_tac_toe", 10, executor=Newer())


def test_a_callables_error_comes_back_from_a_worker():
    def broken(state, rng):
        raise ZeroDivisionError

    with ThreadPoolExecutor(2) as threads, pytest.raises(ZeroDivisionError, match="broken"):
        playout.tournament("tic_tac_toe", [broken, "random"], 10, executor=threads)


@contextmanager
def dask_process(*arguments):
    command = [sys.executable, "-m", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler and two one-thread workers. The tests that kill them come last."""
    distributed, folder = pytest.importorskip("distributed"), tmp_path_factory.mktemp("dask")
    found_at = ["--scheduler-file", str(folder / "scheduler.json")]
    worker = ["distributed.cli.dask_worker", *found_at, "--nthreads", "1", "--no-nanny", "--local-directory", folder]
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask_process("distributed.cli.dask_scheduler", *found_at, "--port", "0"))
        workers = [stack.enter_context(dask_process(*worker)) for _ in range(2)]
        client = stack.enter_context(distributed.Client(scheduler_file=found_at[1], timeout=60, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        yield client, scheduler, workers


def test_dask_gives_the_local_result(cluster):
    runs = [
        *RUNS,
        lambda **options: playout.simulate(
            "tapatan", 9, bots=lambda s, r: r.choice(s.legal_actions()), seed=1, **options
        ),
    ]
    assert [run(executor=cluster[0]) for run in runs] == [run() for run in runs]


def test_dask_gives_the_local_study(cluster):
    def study(**options):
        return playout.study("null_und_nichtig:deals=1", 12, "mcts:nodes=4", sample=2, doublings=1, seed=1, **options)

    assert study(executor=cluster[0]) == study()


def test_dask_workers_run_outside_engines(cluster):
    bots = [playout.ExternalEngine([sys.executable, ROOT / "examples" / "connect_four_engine.py"], nodes=1), "careful"]
    far, near = (playout.tournament("connect_four", bots, 20, seed=1, executor=e) for e in (cluster[0], None))
    assert far == near


def test_the_command_line_reaches_a_scheduler(cluster):
    address = cluster[0].scheduler.address
    done = run_cli("tournament", "tapatan", "greedy", "random", "--seed", 1, "--json", "--scheduler", address)
    assert (done.returncode, done.stderr) == (0, "")
    local = playout.tournament("tapatan", ["greedy", "random"], 100, seed=1).to_dict()
    assert {**json.loads(done.stdout), "seconds": 0} == {**local, "seconds": 0}


def test_a_bot_that_cannot_reach_the_workers_is_an_error_that_they_survive(cluster, monkeypatch):
    client, module, lock = cluster[0], types.ModuleType("only_here"), threading.Lock()
    exec("def bot(state, rng): return state.legal_actions()[0]", vars(module))
    monkeypatch.setitem(sys.modules, "only_here", module)
    with pytest.raises(playout.OptionError, match=r"every Dask worker needs .* 'only_here'"):
        playout.simulate("tapatan", 9, bots=module.bot, executor=client)
    with pytest.raises(playout.OptionError, match=r"can't be sent .*lock"):
        playout.simulate("tapatan", 9, bots=lambda state, rng: lock.locked(), executor=client)
    with pytest.raises(ModuleNotFoundError, match="raised by the bot"):
        playout.simulate("tapatan", 9, bots=lambda state, rng: __import__("only_here"), executor=client)
    assert len(client.nthreads()) == 2
    assert not client.run_on_scheduler(lambda: "playout" in sys.modules)


def test_a_dask_worker_killed_in_mid_run_changes_nothing(cluster):
    client, _, workers = cluster

    def kill_one(done, total):
        if done and not killed_at:
            killed_at.append(done)
            workers[0].kill()

    killed_at = []
    run = playout.simulate("checkers", 1_000_000, seed=6, executor=client, progress=kill_one)
    assert killed_at[0] < run.games
    assert len(client.nthreads()) == 1
    assert run == playout.simulate("checkers", 1_000_000, seed=6)


def test_a_scheduler_lost_in_mid_run_is_an_error_that_keeps_the_checkpoint(cluster, tmp_path):
    client, scheduler, _ = cluster

    def kill(done, total):
        if done:
            scheduler.kill()

    with pytest.raises(playout.PlayoutError, match="scheduler"):
        playout.simulate("checkers", 10**12, executor=client, progress=kill, checkpoint=tmp_path / "run.json")
    assert json.loads((tmp_path / "run.json").read_text())["progress"]["totals"]["tally"]["by_winners"]


@pytest.mark.parametrize("listens", [pytest.param(False, marks=pytest.mark.slow), True])
def test_a_closed_or_silent_port_is_a_clear_error(listens):
    pytest.importorskip("distributed")
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        done = run_cli("simulate", "tic_tac_toe", "--scheduler", address)
    assert done.returncode == 2
    assert done.stderr == f"playout: error: can't reach a Dask scheduler at {address}: no answer in 5 s\n"
