"""Writes records, in the format that a file's suffix names."""

import codecs
import os
import zlib
from collections.abc import Callable, Generator, Iterable
from io import FileIO
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from playout._base import files
from playout._base.errors import OptionError
from playout._base.files import FilePath
from playout._model.game import Game
from playout._records import jsonl
from playout._records.pdn import writer as pdn
from playout._records.record import Record
from playout._records.source import MAX_GAME_BYTES, too_large

_BLOCK = 1 << 16
_TAIL_BYTES = 4096


def check_suits(path: FilePath, game: Game) -> None:
    """Refuse a file name whose format is unknown, or can't hold `game`."""
    if _format_of(path) is pdn.text_of:
        pdn.check_suits(game)


def _format_of(path: FilePath) -> Callable[[Record], str]:
    name = Path(path).name.lower()
    if name.endswith(".pdn"):
        return pdn.text_of
    if name.endswith(".jsonl"):
        return jsonl.text_of
    raise OptionError(f"the name of a file of games must end in .jsonl or .pdn, unlike {os.fspath(path)!r}")


def _encoded(record: Record, text_of: Callable[[Record], str]) -> bytes:
    if not isinstance(record, Record):
        raise TypeError(f"expected a Record, not {type(record).__name__}; Record.from_state makes one")
    if not all(isinstance(text, str) for text in (*record.tags, *record.tags.values(), *record.comments.values())):
        raise TypeError("a record's tags and comments must be strings")
    data = text_of(record).encode(errors="backslashreplace")
    if len(data) > MAX_GAME_BYTES:
        raise too_large()
    return data


@files.unlocking
def write_games(path: FilePath, records: Iterable[Record], *, overwrite: bool = True, append: bool = False) -> int:
    """Write `records` to a .jsonl or .pdn file, and return how many there were.

    The file changes only once all of them are ready, so `records` may be read from that same file. Any number of
    threads and processes may append to one file.

    >>> state = playout.load("checkers").new_state()
    >>> state.play("c3-d4")
    >>> record = playout.Record.from_state(state, players=["Ann", "Bo"])
    >>> playout.write_games("club.pdn", [record])
    1
    >>> playout.write_games("club.pdn", [record, record], append=True)
    2
    """
    text_of = _format_of(path)
    records = [records] if isinstance(records, Record) else records
    count, is_ascii = 0, True

    def bytes_to_keep(file: BinaryIO) -> int:
        size = _without_cut_off_line(file) if text_of is jsonl.text_of else file.seek(0, os.SEEK_END)
        # ASCII suits any code page, so it is not worth a search of the whole file.
        if not _is_utf8(file, size, blocks=1 if is_ascii else None):
            raise OptionError(f"{os.fspath(path)} is not UTF-8, so games can't be added to it; convert it first")
        return size

    with files.appending(path, bytes_to_keep) if append else files.replacing(path, overwrite=overwrite) as draft:
        for record in records:
            draft.write(data := _encoded(record, text_of))
            count, is_ascii = count + 1, is_ascii and data.isascii()
    return count


def _without_cut_off_line(file: BinaryIO) -> int:
    """The size of a JSON Lines file, less the part of a game that a killed writer left."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - 1))
    if file.read() == b"\n":
        return size
    file.seek(max(0, size - MAX_GAME_BYTES))
    last_line = file.read().rpartition(b"\n")[2]
    return size - len(last_line) if jsonl.is_cut_off(last_line.decode(errors="replace")) else size


def _is_utf8(file: BinaryIO, size: int, blocks: int | None) -> bool:
    """The first block with more than ASCII decides, so that adding to a file does not slow down as it grows."""
    for start in range(0, size, _BLOCK)[:blocks]:
        block = os.pread(file.fileno(), min(2 * _BLOCK, size - start), start)  # with the rest of its last letter
        if not start and b"\0" in block.rstrip(b"\0"):  # UTF-16
            return False
        if not block[:_BLOCK].isascii():
            try:
                codecs.getincrementaldecoder("utf-8")().decode(block, final=start + len(block) == size)
            except UnicodeDecodeError:
                return False
            break
    return True


class Mark(NamedTuple):
    """A place in a file, and the checksum of the bytes just before it."""

    size: int = 0
    checksum: int = 0


def _mark(file: BinaryIO, size: int) -> Mark:
    length = min(size, _TAIL_BYTES)
    return Mark(size, zlib.crc32(os.pread(file.fileno(), length, size - length)))


def check_holds(path: FilePath, mark: Mark) -> None:
    """Refuse a file that has lost or changed the games before `mark`."""
    if not mark.size:
        return
    if Path(path).is_file():
        with Path(path).open("rb") as file:
            if _mark(file, mark.size) == mark:
                return
    raise OptionError(
        f"{os.fspath(path)} no longer holds the games that the checkpoint counts; "
        "put it back, or remove the checkpoint to start afresh"
    )


class GameLog:
    """A file of games that a run writes as it goes. Until it is closed, every other writer is refused."""

    def __init__(self, path: FilePath, game: Game, *, resume_at: Mark | None, overwrite: bool) -> None:
        """Games after `resume_at` are dropped, since the run will play them again. An empty mark is as good as none."""
        check_suits(path, game)
        self._text_of = _format_of(path)
        self._holding = self._hold(path, resume_at or Mark(), overwrite)
        self._file = next(self._holding)

    @staticmethod
    def _hold(path: FilePath, mark: Mark, overwrite: bool) -> Generator[FileIO, None, None]:
        """Unlike an ExitStack, a generator also lets go when Ctrl-C makes its owner drop it."""
        with files.locked(path, for_run=True):
            files.check_writable(path, overwrite or mark.size > 0)
            check_holds(path, mark)
            with files.open_to_extend(path) as file:
                file.truncate(mark.size)
                yield file

    def append(self, records: Iterable[Record]) -> Mark:
        """All of them, or after an error none. The system gets each game whole, so a kill leaves a readable file."""
        games = (_encoded(record, self._text_of) for record in records)
        files.extend(self._file, games, self._file.seek(0, os.SEEK_END))
        return _mark(self._file, self._file.seek(0, os.SEEK_END))

    def cut_back(self, mark: Mark) -> None:
        self._file.truncate(mark.size)

    def sync(self) -> None:
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._holding.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
