"""Who plays whom in a tournament, and from which seat.

A lineup is a choice of bots. In a match, a lineup plays one opening once from each seat. In a round, every lineup
plays a match.
"""

import itertools
import math

from playout._base.errors import LimitError

MAX_BOTS = 64
MAX_SEATINGS = 100_000


class Schedule:
    def __init__(self, bots: int, players: int, gauntlet: bool = False) -> None:
        most = max(n for n in range(MAX_BOTS + 1) if math.perm(n, players) <= MAX_SEATINGS)
        if bots > most:
            raise LimitError(f"a tournament of a {players}-player game is limited to {most} bots, not {bots}")
        self.players = players
        # With fewer bots than seats, copies of the last one fill the lineup.
        filled = tuple(min(place, bots - 1) for place in range(players))
        choices = itertools.combinations(range(bots), players)
        self.lineups = [lineup for lineup in choices if lineup[0] == 0 or not gauntlet] or [filled]
        self.games_a_round = len(self.lineups) * players
        # The bot in each seat, for each game until the list repeats. It matters whom a bot follows, so the rounds go
        # through every order around the table.
        self.seatings = [
            tuple(lineup[order[seat - turn]] for seat in range(players))
            for order in ((0, *rest) for rest in itertools.permutations(range(1, players)))
            for lineup in self.lineups
            for turn in range(players)
        ]

    def seating(self, number: int) -> tuple[int, ...]:
        return self.seatings[number % len(self.seatings)]

    def lineup(self, match: int) -> tuple[int, ...]:
        return self.lineups[match % len(self.lineups)]
