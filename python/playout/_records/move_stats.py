"""What players spent on their moves: for one move, and summed over many."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class MoveStats:
    """One move's. None is what its player didn't say, or what was not saved."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    value: float | None = None
    """From -1 to 1, for the mover."""

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def is_sound(self) -> bool:
        amounts = self.seconds or 0, self.depth or 0, self.nodes or 0
        return all(0 <= amount < 2**64 for amount in amounts) and abs(self.value or 0) <= 1

    def __str__(self) -> str:
        known = [("value {:+z.2f}", self.value), ("depth {}", self.depth), ("{:,} nodes", self.nodes)]
        parts = [*(form.format(n) for form, n in known if n is not None), _time_text(self.seconds)]
        return ", ".join(filter(None, parts))


@dataclass(frozen=True)
class BotStats:
    """Those of all a player's moves. Each figure is of the moves that gave it, and None if none did."""

    moves: int
    mean_seconds: float | None
    mean_depth: float | None
    nodes_per_second: float | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class StatsSums(NamedTuple):
    moves: float = 0
    moves_with_seconds: float = 0
    seconds: float = 0
    moves_with_depth: float = 0
    depth: float = 0
    seconds_with_nodes: float = 0
    nodes: float = 0

    @classmethod
    def of(cls, move: MoveStats) -> StatsSums:
        seconds, depth, nodes = move.seconds, move.depth, move.nodes
        speed = (0, 0) if seconds is None or nodes is None else (seconds, nodes)
        return cls(1, seconds is not None, seconds or 0, depth is not None, depth or 0, *speed)

    def plus(self, *others: StatsSums) -> StatsSums:
        return StatsSums(*map(math.fsum, zip(self, *others, strict=True)))

    def means(self) -> BotStats | None:
        ratios = (
            (self.seconds, self.moves_with_seconds),
            (self.depth, self.moves_with_depth),
            (self.nodes, self.seconds_with_nodes),
        )
        return BotStats(int(self.moves), *(a / b if b else None for a, b in ratios)) if self.moves else None


STATS_COLUMNS = ["time a move", "depth", "nodes/s"]


def stats_cells(stats: BotStats | None) -> list[str]:
    if stats is None:
        return ["", "", ""]
    depth, speed = stats.mean_depth, stats.nodes_per_second
    return [_time_text(stats.mean_seconds), f"{depth:.1f}" if depth else "", f"{speed:,.0f}" if speed else ""]


def _time_text(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{round(1000 * seconds, 4):.3g} ms" if seconds < 0.9995 else f"{seconds:,.2f} s"
