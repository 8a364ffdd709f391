"""The cube games, from Connect Four to 3D tic-tac-toe."""

from dataclasses import dataclass
from typing import Any, Self

from playout._families.moves import MovePath, Place
from playout._families.squares import FILES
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

    def _path(self, move: str) -> MovePath:
        if move == "pass":
            return MovePath(move)
        *source, target = move.split("-")
        return MovePath(move, (*(self._cell(name, -1) for name in source), self._cell(target, 0)))

    def _cell(self, name: str, above: int) -> Place:
        """A column stands for the cell that is so far `above` its lowest free one."""
        column, _, level = name.partition(".")
        x, y = FILES.index(column[0]), int(column[1:] or 1) - 1
        return x, y, int(level) - 1 if level else sum(cells[y][x] is not None for cells in self.board) + above


def _grouped(items: tuple[Any, ...], size: int) -> tuple[Any, ...]:
    return tuple(items[start : start + size] for start in range(0, len(items), size))
