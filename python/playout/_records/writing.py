"""Writes records, in the format that a file's suffix names."""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Self

from playout._base.errors import OptionError
from playout._model.game import Game
from playout._records import encodings, jsonl
from playout._records.pdn import writer as pdn
from playout._records.record import Record
from playout._records.source import MAX_GAME_BYTES, FilePath, too_large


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


def _already_exists(path: FilePath) -> FileExistsError:
    return FileExistsError(
        f"{os.fspath(path)} already exists; choose another name, or pass --overwrite (overwrite=True)"
    )


class Writer:
    """Hands each game to the system whole, so that the file is readable whenever the process dies."""

    def __init__(self, file: BinaryIO, text_of: Callable[[Record], str]) -> None:
        self._file, self._text_of = file, text_of

    def write(self, record: Record) -> None:
        data = memoryview(_encoded(record, self._text_of))
        written = 0
        try:
            while written < len(data):
                written += self._file.write(data[written:])
        except OSError:
            if written:  # a full disk must not leave half a game
                self._file.seek(self._file.truncate(self._file.tell() - written))
            raise

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_writer(path: FilePath, *, append: bool = False) -> Writer:
    """For writing games as they finish."""
    text_of, path = _format_of(path), Path(path)
    if append and path.is_file():
        _prepare_to_append(path, path)
    try:
        file = path.open("ab", 0) if append else path.open("xb", 0)
    except FileExistsError:
        raise _already_exists(path) from None
    return Writer(file, text_of)


def _prepare_to_append(path: Path, name: FilePath) -> None:
    """Leave `path`, which is `name` or its draft, ending in a whole line."""
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - MAX_GAME_BYTES))
        last_line = file.read().rpartition(b"\n")[2]
        if last_line and _format_of(name) is jsonl.text_of and jsonl.is_cut_off(last_line.decode(errors="replace")):
            file.truncate(size - len(last_line))
            last_line = b""
        if encodings.detect(file) != encodings.Encoding("utf-8"):
            raise OptionError(f"{os.fspath(name)} is not UTF-8, so games can't be added to it; convert it first")
        if last_line:
            file.seek(0, os.SEEK_END)
            file.write(b"\n")


def write_games(path: FilePath, records: Iterable[Record], *, overwrite: bool = True, append: bool = False) -> int:
    """Write `records` to a .jsonl or .pdn file, and return how many there were.

    A file is replaced only once the new one is complete, so `records` may be read from that same file.
    """
    text_of = _format_of(path)
    records = [records] if isinstance(records, Record) else records
    count = 0
    with replacing(path, overwrite=overwrite or append) as draft:
        if append and Path(path).exists():
            shutil.copyfile(path, draft)
            _prepare_to_append(draft, path)
        with draft.open("ab") as file:
            for record in records:
                file.write(_encoded(record, text_of))
                count += 1
    return count


def check_writable(path: FilePath, *, overwrite: bool) -> None:
    target = Path(os.path.realpath(path))
    if target.exists() and not overwrite:
        raise _already_exists(path)
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder for", os.fspath(path))
    if not os.access(target.parent, os.W_OK) or (
        target.exists() and not (target.is_file() and os.access(target, os.W_OK))
    ):
        raise PermissionError(errno.EACCES, "Not a file that can be written", os.fspath(path))


@contextmanager
def replacing(path: FilePath, *, overwrite: bool) -> Iterator[Path]:
    """An empty draft, which takes the place of `path` if all goes well and is removed if not."""
    check_writable(path, overwrite=overwrite)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".playout-{os.urandom(6).hex()}.part")
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
