"""The counts that sum up a tournament, in a size that is bounded whatever its games."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeAlias

from playout import _core
from playout._records.move_stats import StatsSums
from playout._runs.distinct import DistinctGames, Novelty, uses_chance
from playout._runs.parts import Part
from playout._runs.plan import Plan
from playout._runs.schedule import Schedule
from playout._runs.tally import Tally
from playout._stats.ratings import Match
from playout._stats.sprt import Sprt, SprtResult, weigh

Winners: TypeAlias = tuple[int, ...]
"""The bots that won a game, one entry for each winning seat; empty for a draw."""
MatchResults: TypeAlias = tuple[tuple[int, ...], tuple[Winners, ...]]
"""A lineup, and the winners of each game of one of its matches, sorted."""

FAULTS = ("crash", "illegal", "time")
_FEWEST_REPEATS = 20  # before an SPRT concludes that no new match will come


@dataclass(frozen=True)
class Scorecard:
    schedule: Schedule
    sprt: Sprt | None
    by_chance: frozenset[tuple[int, ...]]
    """The lineups in which some bot is known to use chance. All their matches are true samples."""
    unknown: frozenset[tuple[int, ...]]
    """The lineups that join those as soon as one opening gives them two different games."""
    tally: Tally = field(default_factory=Tally)
    """By seat, not by bot."""
    matches: Counter[MatchResults] = field(default_factory=Counter)
    repeated: Counter[MatchResults] = field(default_factory=Counter)
    """Those of the matches that had been played before, move for move."""
    uncompared: Counter[MatchResults] = field(default_factory=Counter)
    """Those that were played by a release that kept no hashes."""
    unfinished: dict[int, tuple[Winners, ...]] = field(default_factory=dict)
    """The games so far of the matches that lack some, by the match's number."""
    faults: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By bot and kind."""
    stats: tuple[StatsSums, ...] = ()
    """By bot."""
    distinct: DistinctGames = field(default_factory=DistinctGames)
    settled: bool = False
    counts_each_game = True

    @classmethod
    def for_plan(cls, plan: Plan, schedule: Schedule, sprt: Sprt | None = None) -> Scorecard:
        chance = {
            lineup: plan.variety.epsilon > 0 or uses_chance((plan.players[bot] for bot in lineup), plan.game)
            for lineup in schedule.lineups
        }
        by_chance, unknown = (frozenset(each for each in chance if chance[each] is answer) for answer in (True, None))
        return cls(schedule, sprt, by_chance, unknown, stats=(StatsSums(),) * len(plan.players))

    @property
    def games(self) -> int:
        return self.tally.games

    def plus(self, part: Part) -> Scorecard:
        """An SPRT looks after every match, so where it stops doesn't depend on how the games were split."""
        assert part.results is not None
        schedule = self.schedule
        card = replace(
            self,
            matches=self.matches.copy(),
            repeated=self.repeated.copy(),
            faults=self.faults.copy(),
            unfinished={**self.unfinished},
        )
        counted: Counter[tuple[int, int, int]] = Counter()
        noted: Counter[Novelty] = Counter()
        for number, (result, keys) in enumerate(zip(part.results.rows(), part.keys.tolist(), strict=True), part.first):
            match, novelty = number // schedule.players, self.distinct.note(number, *keys)
            lineup = schedule.lineup(match)
            counted[result] += 1
            noted[novelty] += 1
            if novelty is Novelty.VARIATION and lineup in self.unknown and lineup not in card.by_chance:
                card = replace(card, by_chance=card.by_chance | {lineup})
            winners = sorted(bot for seat, bot in enumerate(schedule.seating(number)) if result[0] >> seat & 1)
            if (ending := _core.OUTCOMES[result[1]]) in FAULTS:
                card.faults[sum(lineup) - sum(winners), ending] += 1  # only its seat did not win
            games = (*card.unfinished.pop(match, ()), tuple(winners))
            if len(games) < schedule.players:
                card.unfinished[match] = games
                continue
            card.matches[finished := (lineup, tuple(sorted(games)))] += 1
            # Bots that repeat one game of a match repeat them all, unless they play by the clock.
            if novelty is Novelty.REPEAT and lineup not in card.by_chance:
                card.repeated[finished] += 1
            if card._ends_test():
                card = replace(card, settled=True)
                break
        if len(part.stats):
            sums = part.stats_sums(counted.total(), len(self.stats))
            card = replace(card, stats=tuple(map(StatsSums.plus, self.stats, sums)))
        return replace(card, tally=self.tally + _tally(counted), distinct=self.distinct.plus(noted))

    def all_matches(self) -> Counter[MatchResults]:
        """With the unfinished ones, as matches of fewer games."""
        return self.matches + self._unfinished_matches()

    def repeats(self) -> Counter[MatchResults]:
        """The matches that tell nothing new. In a lineup that has some, so may all that were never compared."""
        lineups = {lineup for lineup, _ in self.repeated} - self.by_chance
        doubtful = self.repeated + self.uncompared + self._unfinished_matches() if lineups else {}
        return Counter({results: count for results, count in doubtful.items() if results[0] in lineups})

    def sprt_result(self) -> SprtResult | None:
        if self.sprt is None:
            return None
        scores: Counter[float] = Counter()
        for results, count in (self.matches - self.repeats()).items():
            scores[_score_of_first_bot(results)] += count
        return weigh(self.sprt, scores, self.schedule.players)

    def _ends_test(self) -> bool:
        """Also once the bots have gone through their matches a second time, since no more will be learned."""
        if (result := self.sprt_result()) is None:
            return False
        repeated = 0 if self.by_chance else self.repeated.total()
        return result.accepted is not None or repeated >= max(self.matches.total() - repeated, _FEWEST_REPEATS)

    def _unfinished_matches(self) -> Counter[MatchResults]:
        return Counter((self.schedule.lineup(match), games) for match, games in self.unfinished.items())

    def to_json(self) -> dict[str, Any]:
        return {
            "tally": self.tally.to_json(),
            "matches": _as_rows(self.matches),
            "repeated": _as_rows(self.repeated),
            "uncompared": _as_rows(self.uncompared),
            "unfinished": sorted(self.unfinished.items()),
            "faults": [[*key, count] for key, count in sorted(self.faults.items())],
            "stats": self.stats,
            "by_chance": sorted(self.by_chance),
            "distinct": self.distinct.to_json(),
            "settled": self.settled,
        }

    def restored(self, stored: dict[str, Any]) -> Scorecard:
        return replace(
            self,
            by_chance=self.by_chance.union(map(tuple, stored.get("by_chance", []))),
            tally=self.tally.restored(stored["tally"]),
            matches=_from_rows(stored["matches"]),
            repeated=_from_rows(stored.get("repeated", [])),
            uncompared=_from_rows(stored.get("uncompared", stored["matches"])),
            unfinished={match: tuple(map(tuple, games)) for match, games in stored["unfinished"]},
            faults=Counter({(bot, kind): count for bot, kind, count in stored.get("faults", [])}),
            stats=tuple(StatsSums(*sums) for sums in stored.get("stats", self.stats)),
            distinct=DistinctGames.restored(stored.get("distinct")),
            settled=stored["settled"],
        )


def _as_rows(matches: Counter[MatchResults]) -> list[list[Any]]:
    return [[lineup, games, count] for (lineup, games), count in sorted(matches.items())]


def _from_rows(rows: list[list[Any]]) -> Counter[MatchResults]:
    return Counter({(tuple(lineup), tuple(map(tuple, games))): count for lineup, games, count in rows})


def share(bot: int, results: MatchResults) -> float:
    """What a bot took from a match. A game's winners split one point, and in a draw all the seats do."""
    lineup, games = results
    sixtieths = sum(60 * (winners or lineup).count(bot) // len(winners or lineup) for winners in games)
    return sixtieths / 60  # whole numbers until now, so that equal shares compare equal


def as_match(results: MatchResults) -> Match:
    lineup, games = results
    return Match(lineup, len(games), tuple(share(bot, results) / lineup.count(bot) for bot in lineup))


@lru_cache(4096)
def _score_of_first_bot(results: MatchResults) -> float:
    return share(0, results) / len(results[1])


def _tally(results: Counter[tuple[int, int, int]]) -> Tally:
    tally = Tally()
    for (winners, ending, plies), count in results.items():
        tally.by_winners[winners] += count
        tally.by_outcome[_core.OUTCOMES[ending]] += count
        tally.by_length[plies] += count
    return tally
