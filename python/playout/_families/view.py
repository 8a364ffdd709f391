"""What a player sees of a position, as plain typed values. Tuples with one entry a player are in turn order."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from playout._families.moves import MovePath


@dataclass(frozen=True)
class BaseView:
    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def _from_native(cls, fields: dict[str, Any]) -> Self:
        return cls(**fields)

    def _notes(self) -> list[str]:
        """Sentences for a caption, on what the board can't show."""
        return []

    def _path(self, move: str) -> MovePath:
        """Of a move that could be made here, as its standard text."""
        return MovePath(move)

    def _merit(self, mover: int, move: str, after: Self, end: Self) -> str | None:
        """What a move gains, as words to follow it. `end` is where its line leads."""
        return None
