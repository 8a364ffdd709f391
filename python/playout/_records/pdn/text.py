"""A game as it is written, before any move is played. Offsets count from the start of the game."""

import bisect
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from playout._base.errors import PlayoutError
from playout._records.pdn import tokens

Notes: TypeAlias = list[tuple[int, str]]
"""Warnings, with their offsets."""

_Item = TypeVar("_Item")


class GameError(Exception):
    def __init__(self, offset: int, error: PlayoutError, moves_played: int = -1) -> None:
        self.offset, self.error, self.moves_played = offset, error, moves_played


@dataclass
class LineText:
    """The main line or a variation. Its comments, marks and variations are under the number of moves before them."""

    start: int = 0
    end: int = 0
    setup: tuple[int, str] | None = None
    second_side_starts: bool = False
    moves: list[str] = field(default_factory=list)
    runs: list[tuple[int, int]] = field(default_factory=list)
    """For each run of moves, the index of its first move and its offset."""
    comments: dict[int, list[str]] = field(default_factory=dict)
    marks: dict[int, list[str]] = field(default_factory=dict)
    variations: "dict[int, list[LineText]]" = field(default_factory=dict)
    is_lost: bool = False
    """Whether a move is unknown, so that no later one can be played."""
    fault: tuple[int, PlayoutError] | None = None
    """Of a variation, which spoils only that."""
    written: list[int] | None = None
    """Once hops are joined, the index that each move had."""

    def with_variations(self) -> "Iterator[LineText]":
        yield self
        for variation in itertools.chain(*self.variations.values()):
            yield from variation.with_variations()

    def join_hops(self) -> int | None:
        """Returns the first capture that was split. No reply can start where a move ends, so nothing is guessed."""
        moves: list[list[str]] = []
        written, counts = [], [0]
        for index, move in enumerate(self.moves):
            squares = move.split("x")
            if moves and min(len(moves[-1]), len(squares)) > 1 and moves[-1][-1] == squares[0]:
                moves[-1] += squares[1:]
            else:
                moves.append(squares)
                written.append(index)
            counts.append(len(moves))
        if len(moves) == len(self.moves):
            return None
        self.moves, self.written = list(map("x".join, moves)), written
        self.comments, self.marks = _recounted(self.comments, counts), _recounted(self.marks, counts)
        self.variations = _recounted(self.variations, counts)
        return next(now for before, now in itertools.pairwise(counts) if before == now) - 1


def _recounted(items: dict[int, list[_Item]], counts: list[int]) -> dict[int, list[_Item]]:
    moved: dict[int, list[_Item]] = {}
    for ply, some in items.items():
        moved.setdefault(counts[ply], []).extend(some)
    return moved


@dataclass
class GameText:
    line: int = 1
    """The one that `text` begins on."""
    text: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    tag_offsets: dict[str, int] = field(default_factory=dict)
    main: LineText = field(default_factory=LineText)
    result: str = "*"
    captures_with_colon: bool = False
    fault: tuple[int, PlayoutError] | None = None
    notes: Notes = field(default_factory=list)
    _line_ends: list[int] | None = None

    def line_at(self, offset: int) -> int:
        if self._line_ends is None:
            self._line_ends = [found.start() for found in re.finditer("\n", self.text)]
        return self.line + bisect.bisect_left(self._line_ends, offset)

    def offset_of_move(self, line: LineText, index: int) -> int:
        index = index if line.written is None else line.written[index]
        first, offset = line.runs[bisect.bisect(line.runs, index, key=lambda run: run[0]) - 1]
        later = itertools.islice(tokens.MOVE.finditer(self.text, offset), index - first, None)
        return next((found.start() for found in later), offset)
