"""What a study counts as its games finish."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from playout._runs.counts import Counts
from playout._runs.distinct import DistinctGames
from playout._runs.parts import Part
from playout._runs.plan import Plan
from playout._runs.scorecard import Scorecard
from playout._runs.studies.course import Course, course_of


@dataclass(frozen=True)
class SelfPlay:
    """The `Totals` of a setting's own games. The first `sample` must come one to a part, with their actions."""

    plan: Plan
    sample: int
    counts: Counts
    courses: tuple[Course, ...] = ()
    settled = False
    counts_each_game = False

    @property
    def games(self) -> int:
        return self.counts.games

    def plus(self, part: Part) -> SelfPlay:
        followed = (course_of(self.plan, part),) if part.first < self.sample else ()
        return replace(self, counts=self.counts.plus(part), courses=self.courses + followed)

    def to_json(self) -> dict[str, Any]:
        return {**self.counts.to_json(), "courses": self.courses}

    def restored(self, stored: dict[str, Any]) -> SelfPlay:
        courses = tuple(Course(*course) for course in stored["courses"])
        return replace(self, counts=self.counts.restored(stored), courses=courses)


@dataclass(frozen=True)
class Replays:
    """The `Totals` of playing each deal `times` times. A game's result is its winners, one bit a seat."""

    times: int
    deals: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """By their sorted results."""
    unfinished: dict[int, tuple[int, ...]] = field(default_factory=dict)
    settled = False
    counts_each_game = True

    @property
    def games(self) -> int:
        return self.times * self.deals.total() + sum(map(len, self.unfinished.values()))

    def plus(self, part: Part) -> Replays:
        assert part.results is not None
        deals, unfinished = self.deals.copy(), dict(self.unfinished)
        for number, winners in enumerate(part.results.winners.tolist(), part.first):
            results = (*unfinished.pop(number // self.times, ()), winners)
            if len(results) < self.times:
                unfinished[number // self.times] = results
            else:
                deals[tuple(sorted(results))] += 1
        return Replays(self.times, deals, unfinished)

    def to_json(self) -> dict[str, Any]:
        return {"deals": sorted(self.deals.items()), "unfinished": sorted(self.unfinished.items())}

    def restored(self, stored: dict[str, Any]) -> Replays:
        deals = Counter({tuple(results): count for results, count in stored["deals"]})
        return Replays(self.times, deals, {deal: tuple(results) for deal, results in stored["unfinished"]})


StageTotals: TypeAlias = SelfPlay | Scorecard | Replays


@dataclass(frozen=True)
class Ledger:
    """The totals of all the stages, as the checkpoint and the progress callback see them."""

    stages: tuple[StageTotals, ...]
    settled = False

    @property
    def games(self) -> int:
        return sum(stage.games for stage in self.stages)

    def with_stage(self, index: int, totals: StageTotals) -> Ledger:
        return Ledger((*self.stages[:index], totals, *self.stages[index + 1 :]))

    def to_json(self) -> dict[str, Any]:
        return {"stages": [stage.to_json() for stage in self.stages]}

    def restored(self, stored: dict[str, Any]) -> Ledger:
        return Ledger(tuple(stage.restored(each) for stage, each in zip(self.stages, stored["stages"], strict=True)))


def without_hashes(totals: StageTotals) -> StageTotals:
    """A finished stage has no more games to compare, so a sweep keeps the hashes of only one at a time."""

    def counted(distinct: DistinctGames) -> DistinctGames:
        return DistinctGames(distinct.new, distinct.repeats, distinct.is_whole)

    if isinstance(totals, Scorecard):
        return replace(totals, distinct=counted(totals.distinct))
    if isinstance(totals, SelfPlay) and totals.counts.distinct is not None:
        return replace(totals, counts=replace(totals.counts, distinct=counted(totals.counts.distinct)))
    return totals
