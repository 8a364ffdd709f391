"""Boards as text. Every cell is three characters wide, so that it can carry marks."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from playout._core import CUBE_MARKS

_PAGE_WIDTH = 80
_GAP = "  "

CUBE_INKS = {
    rf"(?<=[ (\[]){mark}(?![^ )\]\n])": f"bold {colour}"
    for mark, colour in zip(CUBE_MARKS, ("red", "cyan", "magenta", "yellow"), strict=True)
}


def cell(letter: str, *, moved: bool = False, winning: bool = False) -> str:
    return f"[{letter}]" if winning else f"({letter})" if moved else f" {letter} "


def cube(owner: int | None, *, moved: bool, winning: bool) -> str:
    return cell("." if owner is None else CUBE_MARKS[owner], moved=moved, winning=winning)


def grid(files: Sequence[int], ranks: Sequence[int], cell_at: Callable[[int, int], str]) -> list[str]:
    """Rows from the top, each with its number, then the files' letters."""
    rows = [f"{rank + 1}" + "".join(cell_at(file, rank) for file in files) for rank in ranks]
    return [*rows, " " + "".join(cell(chr(ord("a") + file)) for file in files)]


def side_by_side(blocks: Sequence[list[str]]) -> list[str]:
    """As many blocks abreast as fit a terminal."""
    width = max(len(line) for block in blocks for line in block)
    abreast = max(1, (_PAGE_WIDTH + len(_GAP)) // (width + len(_GAP)))
    lines: list[str] = []
    for first in range(0, len(blocks), abreast):
        rows = zip_longest(*blocks[first : first + abreast], fillvalue="")
        lines += [*(_GAP.join(part.ljust(width) for part in row) for row in rows), ""]
    return lines[:-1]


def in_hand(counts: Sequence[int]) -> list[str]:
    listed = ", ".join(f"{CUBE_MARKS[player]} {count}" for player, count in enumerate(counts))
    return [f"Cubes in hand: {listed}."] if any(counts) else []
