"""The games on points and edges."""

from dataclasses import dataclass

from playout._families.moves import MovePath
from playout._families.squares import squares_in
from playout._families.view import BaseView


@dataclass(frozen=True)
class PointsView(BaseView):
    """Tic-tac-toe, Tapatan or a blocking game."""

    points: tuple[str, ...]
    """In the order that actions and observations use."""
    edges: tuple[str, ...]
    cubes: tuple[tuple[str, ...], ...]
    in_hand: tuple[int, ...]
    winning_row: tuple[str, ...]
    draw_counter: int

    def _path(self, move: str) -> MovePath:
        return MovePath(move, tuple(squares_in(move)))
