"""Writes a run's games as records while it goes."""

from __future__ import annotations

import fcntl
import os
import zlib
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from playout._base.errors import OptionError, PlayoutError
from playout._records.reading import read_games
from playout._records.record import Record
from playout._records.source import FilePath
from playout._records.writing import check_suits, open_writer
from playout._runs.files import check_writable
from playout._runs.plan import Part, Plan

_TAIL_BYTES = 4096


class Mark(NamedTuple):
    """A place in the file, and the checksum of the bytes just before it."""

    size: int = 0
    checksum: int = 0


class RecordFile:
    def __init__(self, path: FilePath, plan: Plan, resume_at: Mark | None, overwrite: bool) -> None:
        """Games after `resume_at` are dropped, since the run will play them again."""
        self._path, self._plan = Path(path), plan
        check_suits(path, plan.setup.game)
        mark = resume_at or Mark()
        # A checkpoint that counts no games yet has no mark to know its file by.
        check_writable(self._path, overwrite or mark.size > 0 or (resume_at is not None and self._is_of_this_run()))
        if mark.size and not self._path.exists():
            raise self._lost_games()
        with ExitStack() as stack:
            self._file = stack.enter_context(self._path.open("a+b", 0))
            self._lock()
            if self._mark(mark.size) != mark:
                raise self._lost_games()
            self.cut_back(mark)
            self._writer = stack.enter_context(open_writer(path, append=True))
            self._lock()  # a process loses its lock whenever it closes the file, as opening the writer does
            self._opened = stack.pop_all()

    def append(self, part: Part, games: int) -> Mark:
        """Write the first `games` games of `part`."""
        try:
            for index in range(games):
                self._writer.write(self._record(part, index))
        except OSError as error:
            error.filename = os.fspath(self._path)  # a failed write doesn't say which file
            raise
        return self._mark(os.fstat(self._file.fileno()).st_size)

    def cut_back(self, mark: Mark) -> None:
        self._file.truncate(mark.size)

    def sync(self) -> None:
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._opened.close()

    def _is_of_this_run(self) -> bool:
        with suppress(PlayoutError, OSError):
            for first in read_games(self._path) if self._path.is_file() else ():
                return self._tags().items() <= first.tags.items()
        return False

    def _tags(self) -> dict[str, str]:
        return {"Event": f"playout {self._plan.kind}", "Seed": str(self._plan.seed)}

    def _record(self, part: Part, index: int) -> Record:
        assert part.recording is not None
        plan, number = self._plan, part.first + index
        state = plan.start(number)
        for action in part.recording.actions[slice(*part.recording.offsets[index : index + 2])].tolist():
            state.apply(action)
        tags = {**self._tags(), "GameNumber": number}
        players = [plan.names[bot] for bot in plan.seating(number)]
        if part.results is None or state.is_over:
            return Record.from_state(state, tags, players=players)
        return Record.from_state(state, tags, players=players, winners=(), reason=part.results[index][1])

    def _mark(self, size: int) -> Mark:
        length = min(size, _TAIL_BYTES)
        return Mark(size, zlib.crc32(os.pread(self._file.fileno(), length, size - length)))

    def _lock(self) -> None:
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise OptionError(f"another run is writing {self._path}") from None
        except OSError:
            pass  # some network file systems have no locks

    def _lost_games(self) -> OptionError:
        return OptionError(
            f"{self._path} no longer holds the games that the checkpoint counts; "
            "put it back, or remove the checkpoint to start afresh"
        )
