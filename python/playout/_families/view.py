"""What a player sees of a position, as plain typed values. Tuples with one entry a player are in turn order."""

from dataclasses import asdict, dataclass
from typing import Any, Self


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
