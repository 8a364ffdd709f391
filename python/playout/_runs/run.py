"""Sees a run through: counts its games in order wherever they are played, saves them and keeps the checkpoint."""

from __future__ import annotations

import os
import time
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from playout import _core
from playout._base.arguments import Progress
from playout._base.errors import OptionError
from playout._base.files import FilePath
from playout._records.writing import Mark
from playout._runs.checkpoint import Checkpoint
from playout._runs.executors import Executor, check_executor, play_on
from playout._runs.plan import Part, Plan
from playout._runs.playing import Order, play
from playout._runs.saving import RecordFile
from playout._runs.simulation import Recording

MAX_GAMES = 10**15  # keeps the sum of a player's points within 64 bits

_CHECKPOINT_SECONDS = 0.25
_REPORT_SECONDS = 0.02
_SAVED_AT_ONCE = 256


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is the `Simulation` or `Tournament` of the games that had finished."""

    __module__ = "playout"

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"the finished games are in this exception's .result\n{self.result}"


class Totals(Protocol):
    """An immutable summary of the games so far."""

    @property
    def games(self) -> int: ...
    @property
    def settled(self) -> bool:
        """Whether the run needs no more games."""

    def plus(self, part: Part) -> Self:
        """With the part's games too, or as many of them as settle the run."""

    def to_json(self) -> dict[str, Any]: ...
    def restored(self, stored: dict[str, Any]) -> Self: ...


T = TypeVar("T", bound=Totals)


@dataclass(frozen=True)
class Means:
    """How a run is carried out. None of it changes the result."""

    threads: int
    executor: Executor | None
    progress: Progress | None
    checkpoint: FilePath | None
    save: FilePath | None
    overwrite: bool
    record: bool = False


class _Ledger(NamedTuple, Generic[T]):
    """Replaced whole, so that Ctrl-C can't come between the count and the saved games that it stands for."""

    totals: T
    saved: Mark


class _SettledError(Exception):
    pass


class Run(Generic[T]):
    def __init__(self, plan: Plan, numbers: range, nothing: T, means: Means) -> None:
        if means.executor is not None:
            check_executor(means.executor)
        if means.progress is not None and not callable(means.progress):
            raise TypeError(f"progress must be callable, not {type(means.progress).__name__}")
        self.interrupted = False
        self._plan, self._numbers, self._means = plan, numbers, means
        self._ledger = _Ledger(nothing, Mark())
        self._early: dict[int, Part] = {}  # parts that wait for earlier games, by their first game
        self._recordings: list[Recording] = []
        self._file: RecordFile | None = None
        self._checkpoint = None if means.checkpoint is None else Checkpoint(means.checkpoint)
        self._settings: dict[str, Any] = {}
        self._started = time.perf_counter()
        self._report_due = self._checkpoint_due = 0.0

    @property
    def totals(self) -> T:
        return self._ledger.totals

    @property
    def seconds(self) -> float:
        """With those of the runs that this one resumes."""
        return time.perf_counter() - self._started

    @property
    def recording(self) -> Recording:
        return Recording.joined(self._recordings, self.totals.games, self._plan.setup.game.num_players)

    def finish(self, **settings: Any) -> None:
        """Play to the end, or to Ctrl-C. `settings` are what decides the result, apart from the plan."""
        means = self._means
        if means.record:
            _core.require_room_to_record(len(self._numbers), 1)
        resumed = self._resume(settings)
        if resumed and self._is_over():
            self._report()
            return
        if means.save is not None:
            self._file = RecordFile(means.save, self._plan, self._ledger.saved if resumed else None, means.overwrite)
        with closing(self._file) if self._file else nullcontext():
            self._write_checkpoint()
            try:
                self._play()
            except KeyboardInterrupt:
                self.interrupted = True
            finally:
                if self._file:
                    self._file.cut_back(self._ledger.saved)
                self._write_checkpoint()
            if self.interrupted and self._plan.kind == "tournament":
                self._count_early_parts()
        if not self.interrupted:
            self._report()

    def _resume(self, settings: dict[str, Any]) -> bool:
        if self._checkpoint is None:
            return False
        save = None
        if self._means.save is not None:
            here, there = self._checkpoint.path.resolve(), Path(self._means.save).resolve()
            if here == there:
                raise OptionError("the checkpoint and the saved games need a file each")
            save = os.path.relpath(there, here.parent)
        self._settings = {**self._plan.settings(), **settings, "save": save}
        if (stored := self._checkpoint.resume(self._settings)) is None:
            return False
        self._ledger = _Ledger(self.totals.restored(stored["totals"]), Mark(*stored["saved"]))
        self._started -= stored["seconds"]
        return True

    def _is_over(self) -> bool:
        return self.totals.settled or self.totals.games == len(self._numbers)

    def _play(self) -> None:
        means = self._means
        largest = _SAVED_AT_ONCE if self._file else 1 << 18 if means.record else MAX_GAMES
        order = Order(self._numbers[self.totals.games :], means.threads, means.record or bool(self._file), largest)
        with suppress(_SettledError):
            if means.executor is None:
                play(self._plan, order, self._receive, self._tick)
            else:
                play_on(means.executor, self._plan, order, self._receive, self._tick)

    def _receive(self, part: Part) -> None:
        self._early[part.first] = part
        while (following := self._early.pop(self._numbers.start + self.totals.games, None)) is not None:
            self._count(following)
            if self.totals.settled:
                raise _SettledError
            if time.monotonic() >= self._checkpoint_due:
                self._write_checkpoint()

    def _count(self, part: Part) -> None:
        totals, saved = self.totals.plus(part), self._ledger.saved
        if self._file:
            saved = self._file.append_part(part, totals.games - self.totals.games)
        if self._means.record and part.recording:
            self._recordings.append(part.recording)
            if self.totals.games < 100 <= totals.games:
                _core.require_room_to_record(len(self._numbers), len(part.recording.actions) / part.games)
        self._ledger = _Ledger(totals, saved)

    def _count_early_parts(self) -> None:
        """Games that finished behind an unfinished one are reported, but a resumed run plays them again."""
        deadline = time.monotonic() + 0.05
        for _, part in sorted(self._early.items()):
            if time.monotonic() < deadline and not self.totals.settled:
                self._count(part)

    def _tick(self) -> None:
        if time.monotonic() >= self._report_due:
            self._report()
        if time.monotonic() >= self._checkpoint_due:
            self._write_checkpoint()

    def _report(self) -> None:
        self._report_due = time.monotonic() + _REPORT_SECONDS
        if self._means.progress is not None:
            self._means.progress(self.totals.games, len(self._numbers))

    def _write_checkpoint(self) -> None:
        if self._checkpoint is None:
            return
        began = time.monotonic()
        if self._file:
            self._file.sync()  # the checkpoint must not count games that a power cut can lose
        progress = {"totals": self.totals.to_json(), "saved": self._ledger.saved, "seconds": self.seconds}
        self._checkpoint.write(self._settings, progress)
        # On a slow disk, write less often.
        self._checkpoint_due = time.monotonic() + max(_CHECKPOINT_SECONDS, 20 * (time.monotonic() - began))
