"""Finds a file's encoding: Unicode where it fits, else the likeliest of three Windows code pages."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from playout._base.errors import NotationError

_CHUNK = 1 << 18
_SAMPLE_WORDS = 2000
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,60}")

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

# The letters beyond ASCII of the languages that each code page serves. One word keeps to one language.
_ALPHABETS = {
    "cp1252": ["àâæçéèêëîïôœùûü", "äöüßé", "áéíñóúü", "àáâãçéêíóôõú", "àèéìòù", "åæøé", "åäöé", "áæðéíóöúýþ", "äõöüšž"],
    "cp1250": ["áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ", "äöüßé"],
    "cp1251": ["".join(map(chr, range(0x430, 0x460))) + "\u0491"],
}
_PUNCTUATION = frozenset("½«»°§©№…„“”–—‘’×\xa0")  # noqa: RUF001


class Encoding(NamedTuple):
    name: str
    second: str | None = None
    """For the words that are not in the first, where files were joined."""
    doubt: str | None = None


def detect(file: BinaryIO, wanted: str | None = None) -> Encoding:
    """A byte order mark overrules `wanted`."""
    file.seek(0)
    head = file.read(4096)
    for mark, name in _MARKS.items():
        if head.startswith(mark):
            return Encoding(name)
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if wanted in (None, "utf-16") and max(even, odd) > len(head) // 8 + 4 * min(even, odd):
        return Encoding("utf-16-be" if even > odd else "utf-16-le")
    if wanted:
        return Encoding("utf-8") if head.startswith(codecs.BOM_UTF8) else _as_wanted(file, wanted)
    if b"\0" in head.rstrip(b"\0"):
        raise NotationError("this is not a text file; unpack it if it is compressed, or name its encoding")
    return Encoding("utf-8") if _is_utf8(file) else _guess(file)


def _as_wanted(file: BinaryIO, wanted: str) -> Encoding:
    """A code page reads nearly any bytes, so it would garble UTF-8 without an error."""
    if not wanted.startswith("utf") and _is_utf8(file):
        words = (word for chunk in _chunks(file) if not chunk.isascii() for word in _WORD.findall(chunk))
        if word := next((word for word in words if not word.isascii()), None):
            chosen, other = word.decode(wanted, "replace"), word.decode(errors="ignore")
            return Encoding(wanted, None, f"read as {wanted}, giving {chosen!r}, but it seems to be UTF-8: {other!r}")
    return Encoding(wanted)


def _is_utf8(file: BinaryIO) -> bool:
    try:
        for _ in codecs.iterdecode(_chunks(file), "utf-8"):
            pass
    except UnicodeDecodeError:
        return False
    return True


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    while chunk := file.read(_CHUNK):
        yield chunk + file.readline(_CHUNK)


def _guess(file: BinaryIO) -> Encoding:
    unicode, others = _sample(file)
    readings = {name: [word.decode(name, "replace") for word in others] for name in _ALPHABETS}
    best, *rivals = sorted(readings, key=lambda name: sum(_oddness(word, name) for word in readings[name]))
    doubt = None
    for rival in rivals:
        if differing := [pair for pair in zip(readings[best], readings[rival], strict=True) if pair[0] != pair[1]]:
            chosen, other = differing[0]
            doubt = f"not UTF-8, so read as {best}, giving {chosen!r} ({rival}: {other!r}); if wrong, name the encoding"
            break
    # A word of a code page is seldom valid UTF-8 by chance.
    if 4 * unicode >= len(others):
        return Encoding("utf-8", best, doubt and f"partly {doubt}")
    return Encoding(best, None, doubt)


def _sample(file: BinaryIO) -> tuple[int, list[bytes]]:
    """Of the different words beyond ASCII: how many are UTF-8, and those that are not."""
    unicode: set[bytes] = set()
    others: dict[bytes, None] = {}
    for chunk in _chunks(file):
        for word in () if chunk.isascii() else _WORD.findall(chunk):
            if word.decode(errors="ignore").encode() != word:
                others[word] = None
            elif not word.isascii() and len(unicode) < _SAMPLE_WORDS:
                unicode.add(word)
        if len(others) >= _SAMPLE_WORDS:
            break
    return len(unicode), list(others)[:_SAMPLE_WORDS]


def _oddness(word: str, encoding: str) -> int:
    """How unlike a real word this reading is."""
    letters = [letter for letter in word.lower() if letter not in _PUNCTUATION]
    special = [letter for letter in letters if not letter.isascii()]
    odd = 4 * min(sum(letter not in alphabet for letter in special) for alphabet in _ALPHABETS[encoding])
    odd += 100 * word.count("\ufffd")
    if encoding == "cp1251":
        return odd + (16 if 0 < len(special) < len(letters) else 0)
    if len(special) == len(letters):
        return odd + 3 * len(special)
    # An accented letter between two of its own kind, vowels or consonants, is likelier to be the other kind.
    vowel = [unicodedata.normalize("NFD", letter)[0] in "aeiouyæøœ" for letter in letters]
    inner = range(1, len(letters) - 1)
    return odd + sum(vowel[i - 1] == vowel[i] == vowel[i + 1] for i in inner if not letters[i].isascii())
