"""Checkers, in all its variants."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from playout import _core
from playout._families.moves import MovePath
from playout._families.squares import between, squares_in
from playout._families.view import BaseView

VARIANTS = {variant.name: variant for variant in _core.checkers_variants()}
"""The core's descriptors, by the value of the option `variant`."""


@dataclass(frozen=True)
class CheckersView(BaseView):
    """Checkers. Squares are named as in the variant's moves."""

    board: tuple[tuple[str, ...], ...]
    """`board[rank][file]` from a1: "w" or "b" for a man, "W" or "B" for a king, else ""."""
    colours: tuple[str, ...]
    men: tuple[tuple[str, ...], ...]
    kings: tuple[tuple[str, ...], ...]
    huffable: tuple[str, ...]
    """Not empty while a missed capture awaits its answer."""
    corrected: bool
    """Whether the mover was corrected, and must now capture."""
    draw_counter: int

    def _notes(self) -> list[str]:
        if self.huffable:
            return [f"A capture was missed: correct, accept, or huff {' or '.join(self.huffable)}."]
        return ["The move was taken back, and a capture must be made."] if self.corrected else []

    def _path(self, move: str) -> MovePath:
        squares = tuple(squares_in(move))
        if move.startswith("huff"):
            return MovePath(move, (), squares)
        passed = (square for hop in pairwise(squares) for square in between(*hop) if square != squares[0])
        return MovePath(move, squares, tuple((file, rank) for file, rank in passed if self.board[rank][file]))

    def _merit(self, mover: int, move: str, after: Self, end: Self) -> str | None:
        if self.huffable:
            return None if move == "accept" else "punishes the missed capture"
        if taken := len(self._path(move).captured):
            return f"captures {_pieces(taken)}"
        if len(after.kings[mover]) > len(self.kings[mover]):
            return "crowns a man"
        gain = end._lead(mover) - self._lead(mover)
        return f"goes on to win {_pieces(gain)}" if gain > 0 else None

    def _lead(self, player: int) -> int:
        return len(self.men[player] + self.kings[player]) - len(self.men[1 - player] + self.kings[1 - player])


def _pieces(count: int) -> str:
    return "a piece" if count == 1 else f"{count} pieces"
