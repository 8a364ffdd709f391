"""What a study found for one setting."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias

from playout._display.text import Report, Rows, interval_text
from playout._model.game import Game, Outcome
from playout._runs import simulation, standings
from playout._runs.scorecard import Scorecard
from playout._runs.studies.design import Stage
from playout._runs.studies.sweep import Setting, spelled
from playout._runs.studies.totals import Replays, SelfPlay, StageTotals
from playout._stats.intervals import Estimate
from playout._stats.measures import Shares, largest_gap, mean_of_counts, share_between_groups

FAIR_GAP = 0.03

Fairness: TypeAlias = Literal["fair", "unfair", "uneven", "unsettled"]

_ALWAYS_DRAWS = (Outcome.BOARD_FULL, Outcome.DRAW_AFTER)
_LONGEST_LABEL = 44
_BUDGET = re.compile(r"[:,](nodes|time)=([^,]+)")


@dataclass(frozen=True)
class Doubling:
    """A match of a bot against itself on half the budget."""

    bot: str
    opponent: str
    games: int
    score: Estimate
    """The bot's share of the points. An equal would take 1 / players."""
    elo: Estimate

    def to_dict(self) -> dict[str, Any]:
        return _plain(self)

    def _label(self) -> str:
        before, after = (dict(_BUDGET.findall(name)) for name in (self.opponent, self.bot))
        name = "nodes" if "nodes" in after else "time"
        return f"{name} {float(before[name]):,.15g} to {float(after[name]):,.15g}"


@dataclass(frozen=True)
class StudyRow:
    """One setting of a study. docs/study.md defines the measures; one that was not taken is None."""

    game: Game
    options: dict[str, Any] = field(hash=False)
    """Those that the study varies."""
    opening_plies: int
    epsilon: float
    games: int
    distinct: int | None
    repeats: int
    """The games that only repeat another, since the bot is deterministic. The intervals leave them out."""
    wins: tuple[int, ...]
    shared: int
    draws: int
    win_rates: tuple[Estimate, ...]
    shared_rate: Estimate
    draw_rate: Estimate
    draw_causes: dict[Outcome, int] = field(hash=False)
    shares: tuple[float, ...]
    """Each seat's part of the points. A game's winners split one point, and in a draw all the seats do."""
    gap: Estimate
    """The largest share less the smallest. The intervals of all the rows hold together."""
    fairness: Fairness
    mean_length: float
    lengths: dict[int, int] = field(repr=False, hash=False)
    sample: int
    """The games that `branching` and `lead_changes` rest on."""
    branching: Estimate | None
    lead_changes: Estimate | None
    doublings: tuple[Doubling, ...]
    """From the smallest budget up."""
    deals: int
    """The deals that `deal_share` rests on."""
    deal_share: Estimate | None

    def to_dict(self) -> dict[str, Any]:
        return _plain(self)

    @property
    def _label(self) -> str:
        return spelled(self.options) or self.game.spec

    def _results(self) -> list[tuple[str, Estimate]]:
        seats = self.game.seat_names
        wins = [(f"{seat} wins", rate) for seat, rate in zip(seats, self.win_rates, strict=True)]
        return [*wins, *([("shared win", self.shared_rate)] if self.shared else []), ("draw", self.draw_rate)]

    def _table(self, name: str) -> Rows:
        rows = [[name, "", "95% interval"], *([label, *interval_text(rate, ".1%")] for label, rate in self._results())]
        rows += [[f"  by {cause}", f"{count / self.games:.1%}", ""] for cause, count in self.draw_causes.items()]
        rows += [["gap between seats", *interval_text(self.gap, ".1%")]]
        rows += [["plies a game", f"{self.mean_length:.1f}", ""]]
        measures = [
            ("branching", self.branching, ".2f"),
            ("lead changes a game", self.lead_changes, ".2f"),
            ("decided by the deal", self.deal_share, ".1%"),
            *((f"Elo, {step._label()}", step.elo, "+z.0f") for step in self.doublings),
        ]
        return rows + [[label, *interval_text(measure, form)] for label, measure, form in measures if measure]

    def _report(self) -> Report:
        return Report(f"{self.games:,} games: {self.fairness}", [self._table(names_of([self])[0])], [])

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


def names_of(rows: Sequence[StudyRow]) -> list[str]:
    """Short enough for a table or a sentence."""
    labels = [row._label for row in rows]
    fit = all(len(label) <= _LONGEST_LABEL for label in labels)
    return labels if fit else [f"setting {number}" for number in range(1, len(rows) + 1)]


def row_of(setting: Setting, stages: Sequence[tuple[Stage, StageTotals]], settings: int) -> StudyRow:
    """From the setting's stages that have any games. The study has `settings` in all."""
    (own,) = (totals for _, totals in stages if isinstance(totals, SelfPlay))
    played = simulation.summarize(own.plan, 0, own.counts, 0.0, None)
    game, seats, courses = setting.game, setting.game.num_players, own.courses
    results = {_shares(winners, seats): count for winners, count in sorted(own.counts.tally.by_winners.items())}
    gap = largest_gap(results, played.games - played.repeats, settings)
    samples = len({course.digest for course in courses}) if played.repeats else len(courses)
    deals: Counter[tuple[Shares, ...]] = Counter()
    doublings: list[Doubling] = []
    for stage, totals in stages:
        if isinstance(totals, Replays):
            deals.update({tuple(_shares(winners, seats) for winners in deal): n for deal, n in totals.deals.items()})
        elif isinstance(totals, Scorecard):
            bot, opponent = standings.summarize(stage.plan, totals, 0.0).standings
            doublings.insert(0, Doubling(bot.bot, opponent.bot, totals.games, bot.score, bot.elo))

    def mean(values: list[float], most: int) -> Estimate | None:
        return mean_of_counts(values, samples, most) if values else None

    return StudyRow(
        game=game,
        options=setting.options,
        opening_plies=played.opening_plies,
        epsilon=played.epsilon,
        games=played.games,
        distinct=played.distinct,
        repeats=played.repeats,
        wins=played.wins,
        shared=played.shared,
        draws=played.draws,
        win_rates=played.win_rates,
        shared_rate=played.shared_rate,
        draw_rate=played.draw_rate,
        draw_causes=_draw_causes(played),
        shares=tuple(sum(shares[seat] * n for shares, n in results.items()) / played.games for seat in range(seats)),
        gap=gap,
        fairness=_fairness(gap),
        mean_length=played.mean_length,
        lengths=played.lengths,
        sample=len(courses),
        branching=mean([course.branching for course in courses], game.num_actions),
        lead_changes=mean([course.lead_changes for course in courses], max(played.lengths)),
        doublings=tuple(doublings),
        deals=deals.total(),
        deal_share=share_between_groups(deals) if deals else None,
    )


def _fairness(gap: Estimate) -> Fairness:
    if gap.high <= FAIR_GAP:
        return "fair"
    return "unfair" if gap.low > FAIR_GAP else "uneven" if gap.low > 0 else "unsettled"


def _shares(winners: int, seats: int) -> Shares:
    sharing = winners or 2**seats - 1
    return tuple((sharing >> seat & 1) / sharing.bit_count() for seat in range(seats))


def _draw_causes(played: simulation.Simulation) -> dict[Outcome, int]:
    """A game has at most one ending that may or may not have a winner: the points, or a player without a move."""
    causes = {cause: count for cause, count in played.outcomes.items() if cause in _ALWAYS_DRAWS}
    if others := played.draws - sum(causes.values()):
        causes[Outcome.POINTS if played.game._facts.scores_points else Outcome.NO_MOVE] = others
    return causes


def _plain(result: StudyRow | Doubling) -> dict[str, Any]:
    def plain(value: object) -> object:
        match value:
            case Estimate():
                return value._asdict()
            case Doubling():
                return value.to_dict()
            case Game():
                return value.spec
            case tuple():
                return list(map(plain, value))
            case dict():
                return {str(key): each for key, each in value.items()}
        return value

    return {each.name: plain(getattr(result, each.name)) for each in fields(result)}
