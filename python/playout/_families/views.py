"""What a player sees of a position, as plain typed values. Tuples with one entry a player are in turn order."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias


@dataclass(frozen=True)
class _Fields:
    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class CubesView(_Fields):
    """A cube game. Cells are (x, y, z) from 0: file, rank and level."""

    width: int
    depth: int
    height: int
    board: tuple[tuple[tuple[int | None, ...], ...], ...]
    """`board[z][y][x]` is the owner of that cell, or None."""
    in_hand: tuple[int, ...]
    winning_row: tuple[tuple[int, int, int], ...]
    draw_counter: int


@dataclass(frozen=True)
class CheckersView(_Fields):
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


@dataclass(frozen=True)
class PointsView(_Fields):
    """Tic-tac-toe, Tapatan or a blocking game."""

    points: tuple[str, ...]
    """In the order that actions and observations use."""
    edges: tuple[str, ...]
    cubes: tuple[tuple[str, ...], ...]
    in_hand: tuple[int, ...]
    winning_row: tuple[str, ...]
    draw_counter: int


@dataclass(frozen=True)
class CardsView(_Fields):
    """Null & nichtig."""

    hand: tuple[str, ...]
    """The viewer's cards; empty in the public view."""
    hand_sizes: tuple[int, ...]
    piles: tuple[tuple[str, ...], ...]
    """The top card of each pile."""
    pile_scores: tuple[int, ...]
    trick: tuple[str, ...]
    """In order of play, from the leader."""
    seen: tuple[str, ...]
    """Every card laid or played in this deal."""
    laying: bool
    leader: int
    opener: int
    """This deal's first leader."""
    finished_deals: int
    totals: tuple[int, ...]


View: TypeAlias = CubesView | CheckersView | PointsView | CardsView

_CLASSES: dict[str, type[View]] = {
    "cubes": CubesView,
    "checkers": CheckersView,
    "points": PointsView,
    "cards": CardsView,
}


def make_view(kind: str, native: Mapping[str, Any]) -> View:
    fields = {name: _frozen(value) for name, value in native.items()}
    if kind == "cubes":
        width, depth = fields["width"], fields["depth"]
        owners = tuple(None if owner < 0 else owner for owner in fields.pop("owners"))
        fields["board"] = _grouped(_grouped(owners, width), depth)
        fields["winning_row"] = tuple(
            (i % width, i // width % depth, i // (width * depth)) for i in fields["winning_row"]
        )
    return _CLASSES[kind](**fields)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _grouped(items: tuple[Any, ...], size: int) -> tuple[Any, ...]:
    return tuple(items[start : start + size] for start in range(0, len(items), size))
