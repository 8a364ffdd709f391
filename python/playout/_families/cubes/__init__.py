"""The cube games, from Connect Four to 3D tic-tac-toe."""

from dataclasses import dataclass
from typing import Any, Self

from playout._families.view import BaseView


@dataclass(frozen=True)
class CubesView(BaseView):
    """A cube game. Cells are (x, y, z) from 0: file, rank and level."""

    width: int
    depth: int
    height: int
    board: tuple[tuple[tuple[int | None, ...], ...], ...]
    """`board[z][y][x]` is the owner of that cell, or None."""
    in_hand: tuple[int, ...]
    winning_row: tuple[tuple[int, int, int], ...]
    draw_counter: int

    @classmethod
    def _from_native(cls, fields: dict[str, Any]) -> Self:
        """The core numbers the cells."""
        width, depth = fields["width"], fields["depth"]
        owners = tuple(None if owner < 0 else owner for owner in fields.pop("owners"))
        row = tuple((i % width, i // width % depth, i // (width * depth)) for i in fields.pop("winning_row"))
        return cls(board=_grouped(_grouped(owners, width), depth), winning_row=row, **fields)


def _grouped(items: tuple[Any, ...], size: int) -> tuple[Any, ...]:
    return tuple(items[start : start + size] for start in range(0, len(items), size))
