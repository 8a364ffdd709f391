"""Plays a range of a plan's games on an executor. Placing tasks, and running again a lost one, is its business."""

from __future__ import annotations

import pickle
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any, Protocol

from playout import _core
from playout._base.errors import OptionError, PlayoutError
from playout._base.machine import usable_cores
from playout._runs.parts import Assignment, Part
from playout._runs.plan import Plan
from playout._runs.worker import play_range

_TASK_SECONDS = 0.5  # long beside a task's overhead, and short enough to lose
_POLL_SECONDS = 0.01
_PARTS_A_TASK = 8
_FASTEST_GROWTH = 16


class Executor(Protocol):
    """A `concurrent.futures.Executor` or a Dask `Client`."""

    @property
    def submit(self) -> Callable[..., Any]: ...


def check_executor(executor: Executor) -> None:
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor or a Dask Client, not {type(executor).__name__}"
        )
    if _is_dask(executor) and getattr(executor, "asynchronous", False):
        raise OptionError("an asynchronous Dask Client can't be waited for here; pass an ordinary one")


def check_players(executor: Executor, plan: Plan) -> None:
    """Has a worker seat them, and play nothing."""
    pool, task = _pool_of(executor), (plan.only_for(range(1)), Assignment(range(0), 1, 1))
    future = pool.submit(partial(play_range, _core.VERSION, task))
    try:
        while not future.done():
            time.sleep(_POLL_SECONDS)
        pool.result(future)
    finally:
        pool.cancel([future])


def play(
    executor: Executor, plan: Plan, assignment: Assignment, deliver: Callable[[Part], None], tick: Callable[[], None]
) -> None:
    """As `referee.play`. However long the run, only a few ranges for each worker are out at once."""
    pool = _pool_of(executor)
    workers, counted_at = pool.workers(), time.monotonic()
    rest, least = assignment.numbers, assignment.threads
    most = _PARTS_A_TASK * assignment.largest_part
    usual = least  # the games that take as long as a task should, judging by the last
    running: dict[int, Any] = {}  # by their turn, so the oldest comes first
    turn = 0
    try:
        while rest or running:
            # Ranges that finish early wait for the older ones, so don't get far ahead of the oldest.
            while rest and len(running) < 2 * workers and turn - next(iter(running), turn) < 16 * workers:
                # Ranges shrink towards the end, so that the workers finish together.
                size = min(usual, most, max(len(rest) // (2 * workers), usual // 8, least))
                size = max(size, plan.games_at_once(1))  # a network's batch
                task = plan.only_for(rest[:size]), replace(assignment, numbers=rest[:size])
                running[turn] = pool.submit(partial(play_range, _core.VERSION, task))
                rest, turn = rest[size:], turn + 1

            done = [key for key, future in running.items() if future.done()]
            for key in done:
                parts, seconds = pool.result(running.pop(key))
                growth = min(max(_TASK_SECONDS, workers / 100) / max(seconds, 1e-9), _FASTEST_GROWTH)
                usual = max(int(growth * sum(part.games for part in parts)), 1)
                for part in parts:
                    deliver(part)
            tick()
            if not done:
                time.sleep(_POLL_SECONDS)
            if running and time.monotonic() - counted_at > 5:  # a cluster can grow
                workers, counted_at = pool.workers(), time.monotonic()
    finally:
        pool.cancel(list(running.values()))


class _Pool:
    """A `concurrent.futures.Executor`."""

    def __init__(self, executor: Any) -> None:
        self._executor = executor

    def workers(self) -> int:
        """How many tasks it runs at once. An Executor has no public way to say."""
        known = getattr(self._executor, "_max_workers", None) or getattr(self._executor, "num_workers", None)
        return known if isinstance(known, int) else max(usable_cores(), 32)

    def submit(self, task: Callable[[], object]) -> Any:
        return self._executor.submit(task)

    def result(self, future: Any) -> Any:
        if future.cancelled():
            raise PlayoutError("the executor was shut down in the middle of the run")
        return future.result()

    def cancel(self, futures: list[Any]) -> None:
        for future in futures:
            future.cancel()


class _Cluster(_Pool):
    """A Dask `Client`."""

    def workers(self) -> int:
        with _cluster_faults():
            return max(sum(self._executor.nthreads().values()), 1)

    def submit(self, task: Callable[[], object]) -> Any:
        """Dask gets only bytes. A worker that can't import what a task names would die, and so would the next."""
        version_check = partial(play_range, _core.VERSION)  # loads first, since another version can't load the plan
        try:
            sealed = import_module("cloudpickle").dumps([_CalledOnLoading(version_check), _CalledOnLoading(task)])
        except (TypeError, pickle.PicklingError) as error:
            raise OptionError(f"the bots can't be sent to Dask's workers: {error}") from error
        with _cluster_faults():
            return self._executor.submit(pickle.loads, sealed, key=f"playout-{uuid.uuid4().hex}")

    def result(self, future: Any) -> Any:
        with _cluster_faults():
            if (error := future.exception()) is None:
                return future.result()[-1]
        if isinstance(error, sys.modules["distributed"].KilledWorker):
            raise PlayoutError(f"the same games killed several Dask workers: {error}") from error
        if isinstance(error, ImportError) and not hasattr(error, "__notes__"):  # a bot's own errors have a note
            raise OptionError(f"every Dask worker needs playout and the bots' modules, but on one: {error}") from error
        raise error

    def cancel(self, futures: list[Any]) -> None:
        """Releasing a future cancels its task without waiting for a scheduler that may be gone."""
        for future in futures:
            future.release()


@dataclass(frozen=True)
class _CalledOnLoading:
    """Its pickle loads as the task's result."""

    task: Callable[[], object]

    def __reduce__(self) -> tuple[Callable[[], object], tuple[()]]:
        return self.task, ()


@contextmanager
def _cluster_faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Dask has no base class for a lost connection, a closed client or a cancelled task
        raise PlayoutError(f"the Dask scheduler was lost, or refused the work: {error}") from error


def _pool_of(executor: Executor) -> _Pool:
    return _Cluster(executor) if _is_dask(executor) else _Pool(executor)


def _is_dask(executor: object) -> bool:
    distributed = sys.modules.get("distributed")
    return distributed is not None and isinstance(executor, distributed.Client)
