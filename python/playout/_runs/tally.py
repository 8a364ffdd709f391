"""The counts that sum up a run of games."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from playout import _core


@dataclass(frozen=True)
class Tally:
    """Only integers, so that the parts of a run add up to one result in any order."""

    by_winners: Counter[int] = field(default_factory=Counter)
    """Games by their winners, one bit a player."""
    by_outcome: Counter[str] = field(default_factory=Counter)
    by_length: Counter[int] = field(default_factory=Counter)
    points: tuple[int, ...] = ()

    @classmethod
    def of(cls, by_winners: list[int], by_outcome: list[int], by_length: list[int], points: list[int]) -> Tally:
        """From the core's lists of counts."""
        endings = Counter({_core.OUTCOMES[index]: count for index, count in _nonzero(by_outcome).items()})
        return cls(_nonzero(by_winners), endings, _nonzero(by_length), tuple(points))

    @property
    def games(self) -> int:
        return self.by_winners.total()

    @property
    def plies(self) -> int:
        return sum(length * count for length, count in self.by_length.items())

    def to_json(self) -> dict[str, Any]:
        return {
            "by_winners": sorted(self.by_winners.items()),
            "by_outcome": sorted(self.by_outcome.items()),
            "by_length": sorted(self.by_length.items()),
            "points": self.points,
        }

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Tally:
        winners, outcomes, lengths = (Counter(dict(stored[key])) for key in ("by_winners", "by_outcome", "by_length"))
        return cls(winners, outcomes, lengths, tuple(stored["points"]))

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.by_winners + other.by_winners,
            self.by_outcome + other.by_outcome,
            self.by_length + other.by_length,
            tuple(a + b for a, b in zip_longest(self.points, other.points, fillvalue=0)),
        )


def payoffs(winners: int, players: int) -> list[float]:
    """The returns of a game with these winners, given as one bit a player."""
    count = winners.bit_count()
    if count == 0:
        return [0.0] * players
    return [1 / count if winners >> player & 1 else -1 / (players - count) for player in range(players)]


def _nonzero(counts: list[int]) -> Counter[int]:
    return Counter({index: count for index, count in enumerate(counts) if count})
