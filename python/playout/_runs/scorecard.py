"""The counts that sum up a tournament, in a size that doesn't grow with its games."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from playout import _core
from playout._runs.parts import Part
from playout._runs.schedule import Schedule
from playout._runs.tally import Tally
from playout._stats.ratings import Match
from playout._stats.sprt import Sprt, SprtResult, weigh

Winners: TypeAlias = tuple[int, ...]
"""The bots that won a game, one entry for each winning seat; empty for a draw."""
MatchResults: TypeAlias = tuple[tuple[int, ...], tuple[Winners, ...]]
"""A lineup, and the winners of each game of one of its matches, sorted."""


@dataclass(frozen=True)
class Scorecard:
    schedule: Schedule
    sprt: Sprt | None
    tally: Tally = field(default_factory=Tally)
    """By seat, not by bot."""
    matches: Counter[MatchResults] = field(default_factory=Counter)
    unfinished: dict[int, tuple[Winners, ...]] = field(default_factory=dict)
    """The games so far of the matches that lack some, by the match's number."""
    settled: bool = False
    counts_each_game = True

    @property
    def games(self) -> int:
        return self.tally.games

    def plus(self, part: Part) -> Scorecard:
        """An SPRT looks after every match, so where it stops doesn't depend on how the games were split."""
        assert part.results is not None
        schedule, matches, unfinished = self.schedule, self.matches.copy(), dict(self.unfinished)
        scores = _scores_of_first_bot(matches) if self.sprt else Counter()
        counted: Counter[tuple[int, int, int]] = Counter()
        settled = False
        for number, result in enumerate(part.results.rows(), part.first):
            counted[result] += 1
            winners = sorted(bot for seat, bot in enumerate(schedule.seating(number)) if result[0] >> seat & 1)
            match = number // schedule.players
            games = (*unfinished.pop(match, ()), tuple(winners))
            if len(games) < schedule.players:
                unfinished[match] = games
                continue
            finished = (schedule.lineup(match), tuple(sorted(games)))
            matches[finished] += 1
            if self.sprt:
                scores[_score_of_first_bot(finished)] += 1
                if settled := weigh(self.sprt, scores, schedule.players).accepted is not None:
                    break
        return replace(
            self, tally=self.tally + _tally(counted), matches=matches, unfinished=unfinished, settled=settled
        )

    def all_matches(self) -> Counter[MatchResults]:
        """With the unfinished ones, as matches of fewer games."""
        return self.matches + Counter((self.schedule.lineup(n), games) for n, games in self.unfinished.items())

    def sprt_result(self) -> SprtResult | None:
        return weigh(self.sprt, _scores_of_first_bot(self.matches), self.schedule.players) if self.sprt else None

    def to_json(self) -> dict[str, Any]:
        return {
            "tally": self.tally.to_json(),
            "matches": [[lineup, games, count] for (lineup, games), count in sorted(self.matches.items())],
            "unfinished": sorted(self.unfinished.items()),
            "settled": self.settled,
        }

    def restored(self, stored: dict[str, Any]) -> Scorecard:
        return replace(
            self,
            tally=self.tally.restored(stored["tally"]),
            matches=Counter({(tuple(lineup), tuple(map(tuple, games))): n for lineup, games, n in stored["matches"]}),
            unfinished={match: tuple(map(tuple, games)) for match, games in stored["unfinished"]},
            settled=stored["settled"],
        )


def share(bot: int, results: MatchResults) -> float:
    """What a bot took from a match. A game's winners split one point, and in a draw all the seats do."""
    lineup, games = results
    sixtieths = sum(60 * (winners or lineup).count(bot) // len(winners or lineup) for winners in games)
    return sixtieths / 60  # whole numbers until now, so that equal shares compare equal


def as_match(results: MatchResults) -> Match:
    lineup, games = results
    return Match(lineup, len(games), tuple(share(bot, results) / lineup.count(bot) for bot in lineup))


def _score_of_first_bot(results: MatchResults) -> float:
    return share(0, results) / len(results[1])


def _scores_of_first_bot(matches: Counter[MatchResults]) -> Counter[float]:
    scores: Counter[float] = Counter()
    for results, count in matches.items():
        scores[_score_of_first_bot(results)] += count
    return scores


def _tally(results: Counter[tuple[int, int, int]]) -> Tally:
    tally = Tally()
    for (winners, ending, plies), count in results.items():
        tally.by_winners[winners] += count
        tally.by_outcome[_core.OUTCOMES[ending]] += count
        tally.by_length[plies] += count
    return tally
