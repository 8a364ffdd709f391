"""Checkers, in all its variants."""

from dataclasses import dataclass

from playout import _core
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
