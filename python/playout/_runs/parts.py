"""The pieces in which a run's games come back from wherever they were played."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout import _core
from playout._records.move_stats import MoveStats, StatsSums
from playout._runs.tally import Tally


@dataclass(frozen=True)
class Assignment:
    """Which games of a plan to play, and how to hand them back."""

    numbers: range
    threads: int
    """How many games may be thought about at a time."""
    largest_part: int
    with_results: bool = False
    with_actions: bool = False


class Results(NamedTuple):
    """An entry for each game."""

    winners: NDArray[np.uint8]
    """One bit a seat."""
    endings: NDArray[np.uint8]
    """Indices of `_core.OUTCOMES`."""
    plies: NDArray[np.int64]

    def rows(self) -> list[tuple[int, int, int]]:
        return list(zip(*(column.tolist() for column in self), strict=True))


@dataclass(frozen=True)
class Part:
    """Finished games with consecutive numbers."""

    first: int
    tally: Tally
    keys: NDArray[np.uint64]
    """For each game, the hashes of its opening and of all of it. Empty for a kernel's games."""
    results: Results | None
    actions: NDArray[np.int16] | None
    """Those of each game in turn."""
    stats: NDArray[np.float64]
    """A row for each move that a player took time for: its game's number, ply and player, and its `MoveStats`."""
    faults: dict[int, str] = field(default_factory=dict)
    """What went wrong in the games that were forfeited, by their numbers."""

    @classmethod
    def of(cls, native: _core.Part, assignment: Assignment) -> Part:
        tally, keys = Tally.of(*native.tally()), native.keys().reshape(-1, 2)
        if not (assignment.with_results or assignment.with_actions):
            return cls(native.first, tally, keys, None, None, native.stats())
        actions, offsets, winners, endings = native.recording()
        results = Results(winners, endings, np.diff(offsets))
        return cls(native.first, tally, keys, results, actions if assignment.with_actions else None, native.stats())

    @property
    def games(self) -> int:
        return self.tally.games

    def move_stats(self, timed: bool) -> Iterator[tuple[int, int, MoveStats]]:
        """Each after its game's number and its ply."""
        for number, ply, _, seconds, depth, nodes, value in self.stats.tolist():
            depth, nodes = (None if math.isnan(count) else int(count) for count in (depth, nodes))
            stats = MoveStats(
                round(seconds, 6) if timed else None, depth, nodes, None if math.isnan(value) else round(value, 4)
            )
            if stats != MoveStats():
                yield int(number), int(ply), stats

    def stats_sums(self, games: int, players: int) -> list[StatsSums]:
        """For each player, over the first `games` games."""
        _, _, player, seconds, depth, nodes, _ = self.stats[self.stats[:, 0] < self.first + games].T
        terms = (
            None,
            None,
            seconds,
            ~np.isnan(depth),
            np.nan_to_num(depth),
            seconds * ~np.isnan(nodes),
            np.nan_to_num(nodes),
        )
        sums = np.transpose([np.bincount(player.astype(int), term, players) for term in terms])
        return [StatsSums(*row) for row in sums.tolist()]
