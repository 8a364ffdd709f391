"""Sees a run through: has its games played, here or on an executor, and counts them in order into its sinks."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, SupportsIndex, TypeVar

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.files import FilePath, locked, unlocking
from playout._runs import executors, referee
from playout._runs.executors import Executor
from playout._runs.parts import Assignment, Part
from playout._runs.plan import Plan
from playout._runs.sinks.checkpoint import Checkpoint
from playout._runs.sinks.progress import ProgressReport
from playout._runs.sinks.records import RecordFile
from playout._runs.sinks.sink import MAX_GAMES, Sink, Totals

_COUNTED_AT_ONCE = 1024  # where Python looks at each game, so that Ctrl-C finds few waiting
_SECONDS_TO_WIND_UP = 0.05

T = TypeVar("T", bound=Totals)
R = TypeVar("R")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is the `Simulation`, `Tournament` or `Study` of the games that had finished."""

    __module__ = "playout"

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self._summarize: Callable[[], object] = lambda: result

    @classmethod
    def _deferred(cls, summarize: Callable[[], object]) -> Interrupted:
        """Rating many bots takes a moment, which must not hold up Ctrl-C."""
        stop = cls(None)
        stop.args, stop._summarize = (), cache(summarize)
        return stop

    @property
    def result(self) -> Any:
        return self._summarize()

    def __reduce__(self) -> tuple[Any, ...]:
        return Interrupted, (self.result,)

    def __str__(self) -> str:
        return f"the finished games are in this exception's .result\n{self.result}"


@dataclass(frozen=True)
class RunOptions:
    """How a run is carried out. None of it changes the result."""

    threads: SupportsIndex | None
    executor: Executor | None
    progress: Progress | None
    checkpoint: FilePath | None
    save: FilePath | None
    overwrite: bool


class _SettledError(Exception):
    pass


class Run(Generic[T]):
    def __init__(self, plan: Plan, numbers: range, nothing: T, options: RunOptions, sinks: Sequence[Sink] = ()) -> None:
        if options.executor is not None:
            executors.check_executor(options.executor)
        self._plan, self._numbers, self._totals, self._options = plan, numbers, nothing, options
        self._threads = _threads(plan, options)
        self._sinks = [*sinks, *([] if options.progress is None else [ProgressReport(options.progress, len(numbers))])]
        self._waiting: dict[int, Part] = {}  # by their first games
        self._started = time.perf_counter()

    @unlocking
    def finish(self, summarize: Callable[[T, float], R], **settings: Any) -> R:
        """Play to the end, and sum up the totals and the seconds. `settings` decide the result, besides the plan."""
        with ExitStack() as files:
            if self._options.executor is None:  # before any file is replaced
                self._plan = files.enter_context(referee.seated(self._plan))
            elif any(player.waits for player in self._plan.players):
                executors.check_players(self._options.executor, self._plan)
            self._open(files, settings)
            try:
                try:
                    self._play()
                except BaseException as error:  # SystemExit too, as from a handler of SIGTERM
                    if not isinstance(error, KeyboardInterrupt):
                        with suppress(Exception):  # a sink may be what failed
                            while self._count_next():
                                pass
                        self._flush()
                    raise
                self._flush()
                return summarize(self._totals, self.seconds())
            except KeyboardInterrupt:
                pass  # its traceback may hold a file's lock, so it must be gone before the files are finished
            with suppress(KeyboardInterrupt):  # a second one gives up the files, and not the result
                self._wind_up()
        raise Interrupted._deferred(partial(summarize, self._totals, self.seconds()))

    def seconds(self) -> float:
        """With those of the runs that this one resumes."""
        return time.perf_counter() - self._started

    def _is_over(self) -> bool:
        return self._totals.settled or self._totals.games == len(self._numbers)

    def _open(self, files: ExitStack, settings: dict[str, Any]) -> None:
        plan, options = self._plan, self._options
        checkpoint = saved = stored = None
        if options.checkpoint is not None:
            checkpoint = Checkpoint(options.checkpoint, plan, settings, options.save, self.seconds)
            files.enter_context(locked(options.checkpoint, for_run=True))
            if (stored := checkpoint.resume(extensible=True)) is not None:
                self._totals = self._totals.restored(stored.totals)
                self._started -= stored.seconds
                if self._is_over():
                    checkpoint.warn_of_lost_games(stored)
                    return
        if options.save is not None:
            saved = RecordFile(options.save, plan, options.overwrite, self._totals.games, stored and stored.saved)
            self._sinks.insert(0, files.enter_context(closing(saved)))
        if checkpoint is not None:
            checkpoint.begin(self._totals, saved)
            self._sinks.append(checkpoint)

    def _play(self) -> None:
        counts_each = self._totals.counts_each_game
        assignment = Assignment(
            self._numbers[self._totals.games :],
            self._threads,
            min([_COUNTED_AT_ONCE if counts_each else MAX_GAMES, *(sink.largest_part for sink in self._sinks)]),
            with_results=counts_each,
            with_actions=any(sink.needs_actions for sink in self._sinks),
        )
        executor = self._options.executor
        play = referee.play if executor is None else partial(executors.play, executor)
        with suppress(_SettledError):
            if not self._is_over():
                play(self._plan, assignment, self._receive, self._tick)
            self._tick()

    def _receive(self, part: Part) -> None:
        self._waiting[part.first] = part

    def _tick(self) -> None:
        while True:
            counted = self._count_next()
            for sink in self._sinks:
                sink.tick(self._totals)
            if self._totals.settled:
                raise _SettledError
            if not counted:
                return

    def _count_next(self) -> bool:
        part = self._waiting.get(self._numbers.start + self._totals.games)
        if part is None or self._totals.settled:
            return False
        self._count(part)
        del self._waiting[part.first]
        return True

    def _count(self, part: Part) -> None:
        totals = self._totals.plus(part)
        for sink in self._sinks:
            sink.add(part, self._totals.games, totals.games)
        self._totals = totals

    def _flush(self) -> None:
        for sink in self._sinks:
            sink.flush(self._totals)

    def _wind_up(self) -> None:
        deadline = time.monotonic() + _SECONDS_TO_WIND_UP
        if any(sink.slow_to_count for sink in self._sinks):
            self._waiting.clear()
        while time.monotonic() < deadline and self._count_next():
            pass
        self._flush()
        # Games that finished behind an unfinished one are reported, but a resumed run plays them again.
        gap, deadline = self._numbers.start + self._totals.games, time.monotonic() + _SECONDS_TO_WIND_UP
        for first, part in sorted(self._waiting.items()) if self._totals.counts_each_game else ():
            if first >= gap and time.monotonic() < deadline and not self._totals.settled:
                self._count(part)


def _threads(plan: Plan, options: RunOptions) -> int:
    """By default, as many as leave every searching thread a core. An executor's own workers fill its cores."""
    if options.threads is not None:
        return arguments.thread_count(options.threads)
    if options.executor is not None:
        return 1
    return max(arguments.thread_count(None) // max(1, *(player.cores for player in plan.players)), 1)
