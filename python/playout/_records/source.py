"""What the readers of both formats share: the open file, and what they find in it."""

from __future__ import annotations

import codecs
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, BinaryIO, NamedTuple, TypeAlias, cast

from playout._base.errors import LimitError, NotationError, OptionError, PlayoutError
from playout._base.files import FilePath
from playout._records import encodings
from playout._records.record import Record

MAX_GAME_BYTES = 10_000_000

Readable: TypeAlias = FilePath | IO[bytes] | IO[str]
Warn: TypeAlias = Callable[[str], object]

_UNDECODED = re.compile("[\udc80-\udcff]")


class Entry(NamedTuple):
    """One game of a file, counted from 1, or why it can't be read."""

    number: int
    line: int
    """Where it begins."""
    found: Record | PlayoutError


def too_large() -> LimitError:
    return LimitError(f"one game is limited to {MAX_GAME_BYTES // 10**6} MB; split it, or shorten its comments")


def is_too_large(text: str) -> bool:
    return len(text) > MAX_GAME_BYTES // 4 and len(text.encode(errors="replace")) > MAX_GAME_BYTES


@dataclass
class Source:
    """A text file that can be read again from its start. Bytes that fit no character come as lone surrogates."""

    name: str
    size: int
    warn: Warn
    _file: BinaryIO
    _text: io.TextIOWrapper

    def read(self, size: int) -> str:
        return self._decoded(self._text.read, size)

    def read_line(self, size: int) -> str:
        return self._decoded(self._text.readline, size)

    def rewind(self) -> None:
        self._text.seek(0)

    def bytes_read(self) -> int:
        return self._file.tell()

    def place(self, line: int, game: int) -> str:
        return f"{self.name}, line {line}, game {game}"

    def locate(self, error: PlayoutError, line: int, game: int) -> PlayoutError:
        return type(error)(f"{self.place(line, game)}: {error}")

    def undecoded(self, text: str) -> tuple[int, NotationError] | None:
        """The first place in `text` where the file does not fit its encoding."""
        if text.isascii() or not (found := _UNDECODED.search(text)):
            return None
        byte = ord(found[0]) - 0xDC00
        return found.start(), NotationError(f"the byte 0x{byte:X} is not {self._text.encoding}; name another encoding")

    def _decoded(self, read: Callable[[int], str], size: int) -> str:
        try:
            return read(size)
        except UnicodeError as error:
            raise NotationError(f"{self.name} is not {self._text.encoding} text: {error}") from None


def check_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
    except (LookupError, ValueError):
        raise OptionError(f"unknown encoding {encoding!r}; try utf-8, utf-16, cp1250, cp1251 or cp1252") from None


@contextmanager
def open_source(path: Readable, encoding: str | None, warn: Warn) -> Iterator[Source]:
    """A stream is read from where it stands to its end, and left open."""
    check_encoding(encoding)
    with ExitStack() as stack:
        if isinstance(path, str | bytes | os.PathLike):
            name, file = os.fspath(path), cast(BinaryIO, stack.enter_context(Path(path).open("rb")))
            file = file if file.seekable() else stack.enter_context(_spooled(file))
        else:
            name = given if isinstance(given := getattr(path, "name", None), str) else "<stream>"
            encoding = "utf-8" if isinstance(path.read(0), str) else encoding
            file = stack.enter_context(_spooled(path))
        size = file.seek(0, os.SEEK_END)
        file = io.BufferedReader(_Beginning(file.fileno(), size))
        try:
            found = encodings.detect(
                file, encoding and codecs.lookup(encoding).name, lambda doubt: warn(f"{name}: {doubt}")
            )
        except NotationError as error:
            raise NotationError(f"{name}: {error}") from None
        file.seek(0)
        yield Source(name, size, warn, file, stack.enter_context(io.TextIOWrapper(file, found, "surrogateescape")))


class _Beginning(io.FileIO):
    """What a file held when it was opened. Otherwise a loop that appends the games that it reads would never end."""

    def __init__(self, descriptor: int, size: int) -> None:
        super().__init__(descriptor, closefd=False)
        self._size = size

    def readinto(self, buffer: Any) -> int:
        return super().readinto(memoryview(buffer)[: max(0, self._size - self.tell())])


@contextmanager
def _spooled(stream: IO[Any]) -> Iterator[BinaryIO]:
    """A copy that can be read twice, in UTF-8 if the stream gives text."""
    import tempfile

    with tempfile.TemporaryFile() as copy:
        try:
            while block := stream.read(1 << 16):
                copy.write(block.encode(errors="surrogateescape") if isinstance(block, str) else block)
        except UnicodeError as error:
            raise NotationError(f"the stream does not give valid text: {error}") from None
        yield copy
