"""Moves, for whoever shows them."""

from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

Place: TypeAlias = tuple[int, ...]
"""From 0: a file and a rank, and in the cube games a level."""


@dataclass(frozen=True)
class PlayedMove:
    """A move of a game, and who made it."""

    player: int
    move: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class MovePath:
    """Where a move goes on the board."""

    move: str
    places: tuple[Place, ...] = ()
    """Where the piece starts, unless it comes from the hand, and then wherever it lands. Empty for a card or a word."""
    captured: tuple[Place, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
