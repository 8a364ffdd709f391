"""Who plays whom in a tournament, and from which seat.

A lineup is a choice of bots. In a match, a lineup plays one opening once from each seat. In a round, every lineup
plays a match.
"""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

from playout._base.errors import LimitError

MAX_BOTS = 64
MAX_SEATINGS = 100_000


@dataclass(frozen=True)
class Schedule:
    bots: int
    players: int

    def __post_init__(self) -> None:
        most = max(n for n in range(MAX_BOTS + 1) if math.perm(n, self.players) <= MAX_SEATINGS)
        if self.bots > most:
            raise LimitError(f"a tournament of a {self.players}-player game is limited to {most} bots, not {self.bots}")

    @cached_property
    def lineups(self) -> list[tuple[int, ...]]:
        """With fewer bots than seats, copies of the last one fill the lineup."""
        if self.bots < self.players:
            return [tuple(min(place, self.bots - 1) for place in range(self.players))]
        return list(itertools.combinations(range(self.bots), self.players))

    @property
    def games_a_round(self) -> int:
        return len(self.lineups) * self.players

    @cached_property
    def seatings(self) -> list[tuple[int, ...]]:
        """The bot in each seat, for each game until the list repeats.

        It matters whom a bot follows, so the rounds go through every order around the lineup.
        """
        return [
            tuple(lineup[order[seat - turn]] for seat in range(self.players))
            for order in ((0, *rest) for rest in itertools.permutations(range(1, self.players)))
            for lineup in self.lineups
            for turn in range(self.players)
        ]

    def seating(self, number: int) -> tuple[int, ...]:
        return self.seatings[number % len(self.seatings)]

    def lineup(self, match: int) -> tuple[int, ...]:
        return self.lineups[match % len(self.lineups)]
