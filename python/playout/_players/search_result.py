"""What a player says of its move."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, field, fields, replace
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
    _alternatives: tuple[SearchResult, ...] = field(default=(), repr=False)
    proven: bool = False
    """Whether the value is certain, against every defence and within `draw_after`."""

    @property
    def lines(self) -> tuple[SearchResult, ...]:
        """A result for each of the best few moves that `lines=` asked for, this one's first."""
        return (replace(self, _alternatives=()), *self._alternatives) if self._alternatives else (self,)

    def to_dict(self) -> dict[str, Any]:
        names = [each.name for each in fields(self) if each.repr]
        rows = [{name: getattr(line, name) for name in names} | {"pv": list(line.pv)} for line in self.lines]
        return rows[0] | {"lines": rows}

    def __str__(self) -> str:
        if self._alternatives:
            return self._table()
        value = f"{self.value:+z.2f}{', proven' if self.proven else ''}"
        return f"{self.move} (value {value}, depth {self.depth}, {self._effort()}): {' '.join(self.pv)}"

    def _effort(self) -> str:
        return f"{self.nodes:,} node{'' if self.nodes == 1 else 's'} in {self.seconds:.2f} s"

    def _table(self) -> str:
        rows = [f"{self.move} ({self._effort()})", "value  depth  line"]
        for line in self.lines:
            moves = textwrap.shorten(" ".join(line.pv), 66, placeholder=" ...", break_on_hyphens=False)
            rows.append(f"{line.value:+z.2f}  {line.depth:5}  {moves}")
        return "\n".join(rows)
