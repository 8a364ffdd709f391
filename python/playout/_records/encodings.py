"""Finds a file's encoding: Unicode where it fits, else the likeliest of three Windows code pages."""

import re
from collections.abc import Callable
from typing import BinaryIO

from playout._base.errors import NotationError

_MARKED = ("utf-8-sig", "utf-16", "utf-32")  # chardet's names for files with a byte order mark
_ENCODINGS = (*_MARKED, "utf-8", "utf-16-le", "utf-16-be", "cp1250", "cp1251", "cp1252")
_BLOCK = 1 << 12
_SAMPLE_BYTES = 1 << 16
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,30}[\x80-\xff][A-Za-z\x80-\xff]{0,30}")


def detect(file: BinaryIO, wanted: str | None, warn: Callable[[str], object]) -> str:
    """A byte order mark overrules `wanted`."""
    import chardet

    sample = _sample(file)
    guess = chardet.detect(sample, max_bytes=2 * _SAMPLE_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    found = guess["encoding"] or "utf-8"
    word = next(iter(_ACCENTED_WORD.findall(sample)), b"")
    if wanted and found not in _MARKED and not (wanted == "utf-16" and found.startswith(wanted)):
        if word and found == "utf-8" and not wanted.startswith("utf"):  # a code page would garble it without an error
            chosen, other = word.decode(wanted, "replace"), word.decode(errors="ignore")
            warn(f"read as {wanted}, giving {chosen!r}, but it seems to be UTF-8: {other!r}")
        return wanted
    if not wanted and guess["encoding"] is None and b"\0" in sample:
        raise NotationError("this is not a text file; unpack it if it is compressed, or name its encoding")
    if word and not found.startswith("utf"):
        warn(f"not UTF-8, so read as {found}, giving {word.decode(found, 'replace')!r}; if wrong, name the encoding")
    return found


def _sample(file: BinaryIO) -> bytes:
    """The lines with more than ASCII, wherever they are. Among the moves, chardet would overlook a few names."""
    file.seek(0)
    if b"\0" in (head := file.read(_BLOCK)).rstrip(b"\0"):  # UTF-16 can't be split into lines yet
        return head
    file.seek(0)
    sample = b""
    while len(sample) < _SAMPLE_BYTES and (block := file.read(_BLOCK) + file.readline(_BLOCK)):
        if not block.isascii():
            sample += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
    return sample
