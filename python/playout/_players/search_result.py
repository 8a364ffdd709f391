"""What a player says of its move."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class SearchResult:
    """The move that a bot chose, and what it knows about it."""

    move: str
    action: int
    value: float
    """From -1 to 1, for the mover; 0 from a bot that has no opinion."""
    pv: tuple[str, ...]
    """The principal variation: the moves expected from here, `move` first."""
    depth: int
    nodes: int
    seconds: float = field(compare=False)
    bot: str
    seed: int = field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"pv": list(self.pv)}

    def __str__(self) -> str:
        return (
            f"{self.move} (value {self.value:+z.2f}, depth {self.depth}, "
            f"{self.nodes:,} node{'' if self.nodes == 1 else 's'} in {self.seconds:.2f} s): {' '.join(self.pv)}"
        )
