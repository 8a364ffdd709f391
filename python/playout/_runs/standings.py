"""The result of `tournament`."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias

from playout._display import charts
from playout._display.text import Report, Rows, interval_text, length_summary
from playout._model.game import Game
from playout._records.move_stats import STATS_COLUMNS, BotStats, stats_cells
from playout._runs import distinct
from playout._runs.plan import Plan
from playout._runs.scorecard import FAULTS, MatchResults, Scorecard, as_match, share
from playout._stats.intervals import Estimate, share_in_groups
from playout._stats.ratings import Match, normalized_elo, rate
from playout._stats.sprt import SprtResult

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_GroupsByLineup: TypeAlias = defaultdict[tuple[int, ...], Counter[tuple[float, int]]]

_ENDINGS_IN_WORDS = {
    "repetition": "drawn by repetition",
    "proven_draw": "drawn as the endgame tables prove",
    "adjudication": "by the bots' own values",
}


@dataclass(frozen=True)
class Standing:
    """How one bot did. `wins + shared + draws + losses == games`."""

    bot: str
    games: int
    wins: int
    """The games that it won alone."""
    shared: int
    draws: int
    losses: int
    score: Estimate
    """Its share of the points. A game's winners split one point, and in a draw all the seats do."""
    win_rate: Estimate
    """The share of its games that it won alone."""
    elo: Estimate
    """Above the last bot of the tournament or, in a pairing, above the opponent."""
    faults: dict[str, int] = field(default_factory=dict, hash=False, kw_only=True)
    """The games that it lost by each of "crash", "illegal" and "time" that occurred. Empty in a pairing."""

    def to_dict(self) -> dict[str, Any]:
        return {name: value._asdict() if isinstance(value, Estimate) else value for name, value in vars(self).items()}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, faults=fields.get("faults", {}))  # release 0.1.0 counted none


@dataclass(frozen=True)
class Pairing(Standing):
    """How one bot did against one other, in a two-player game."""

    opponent: str
    pairs: tuple[int, ...]
    """The pairs of games from one opening in which `bot` scored 0, ½, 1, 1½ and 2."""
    normalized_elo: Estimate | None = None
    """The lead over the spread of the pairs, so that draws don't shrink it. None while they are all alike."""

    def to_dict(self) -> dict[str, Any]:
        return {"normalized_elo": None, **super().to_dict(), "pairs": list(self.pairs)}


@dataclass(frozen=True)
class Tournament:
    """What happened in a tournament. Every interval is of 95%."""

    game: Game
    seed: int
    bots: tuple[str, ...]
    games: int
    opening_plies: int
    standings: tuple[Standing, ...]
    """In the order of `bots`."""
    pairings: tuple[Pairing, ...]
    """Each bot against each later one. Empty for a game of more than two players."""
    sprt: SprtResult | None
    seat_wins: tuple[int, ...]
    """The games won alone from each seat, by whichever bot."""
    endings: dict[str, int] = field(hash=False)
    """The games by their `Outcome`, or by the fault or the call that ended them."""
    plies: int
    lengths: dict[int, int] = field(repr=False, hash=False)
    """The number of games of each length in plies, ascending."""
    seconds: float = field(compare=False)
    distinct: int | None = None
    """How many games differ, up to 100,000. None after resuming a checkpoint of the first release."""
    repeats: int = 0
    """The games that only repeat another, since their bots are deterministic. Intervals and the SPRT leave them out."""
    clock: str | None = None
    openings: int = 0
    """How many it was given."""
    bot_stats: tuple[BotStats | None, ...] = field(default=(), compare=False)
    """What each bot spent on its moves. None for `random`, `greedy` and `careful`, which answer at once."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game.spec,
            "seed": self.seed,
            "bots": list(self.bots),
            "games": self.games,
            "distinct": self.distinct,
            "repeats": self.repeats,
            "opening_plies": self.opening_plies,
            "openings": self.openings,
            "clock": self.clock,
            "standings": [standing.to_dict() for standing in self.standings],
            "pairings": [pairing.to_dict() for pairing in self.pairings],
            "sprt": self.sprt.to_dict() if self.sprt else None,
            "bot_stats": [stats and stats.to_dict() for stats in self.bot_stats],
            "seat_wins": list(self.seat_wins),
            "endings": dict(self.endings),
            "plies": self.plies,
            "lengths": {str(length): count for length, count in self.lengths.items()},
            "seconds": self.seconds,
        }

    def plot(self) -> Figure:
        """A Matplotlib figure of the Elo ratings, the win rates and the game lengths. It needs the `plot` extra."""
        ranked = self._ranked()
        return charts.results_figure(
            self._headline(),
            [standing.bot for standing in ranked],
            ("Games won", [standing.win_rate for standing in ranked]),
            self.lengths,
            (self.bots[-1], [standing.elo for standing in ranked]),
        )

    def _ranked(self) -> list[Standing]:
        return sorted(self.standings, key=lambda standing: -standing.elo.value)

    def _headline(self) -> str:
        return f"{self.game.spec}: {self.games:,} games in {self.seconds:.2f} s, seed {self.seed}"

    def _report(self) -> Report:
        tables = [self._table("bot", [(standing.bot, standing) for standing in self._ranked()])]
        if len(self.pairings) > 1:
            tables.append(self._table("pairing", [(f"{each.bot} v {each.opponent}", each) for each in self.pairings]))
        if any(self.bot_stats):
            stats = dict(zip(self.bots, self.bot_stats, strict=True))
            rows = [[each.bot, *stats_cells(stats[each.bot])] for each in self._ranked() if stats[each.bot]]
            tables.append([["bot", *STATS_COLUMNS], *rows])
        notes = [f"Elo is counted from {self.bots[-1]}; the intervals are of 95%"]
        if len(self.pairings) == 1 and (normalized := self.pairings[0].normalized_elo):
            notes.append("normalized Elo: {} ({})".format(*interval_text(normalized, "+z.0f")))
        by_seat = zip(self.game.seat_names, self.seat_wins, strict=True)
        notes.append(f"wins by seat: {', '.join(f'{seat} {wins:,}' for seat, wins in by_seat)}")
        if self.game.num_players > len(self.bots):
            notes.append(f"{self.bots[-1]} held {self.game.num_players - len(self.bots) + 1} seats in each game")
        if called := [
            f"{self.endings[key]:,} {words}" for key, words in _ENDINGS_IN_WORDS.items() if key in self.endings
        ]:
            notes.append(f"games called: {', '.join(called)}")
        for each in (each for each in self.standings if each.faults):
            notes.append(f"faults of {each.bot}: {', '.join(f'{n:,} {kind}' for kind, n in each.faults.items())}")
        notes += [length_summary(self.lengths), *distinct.notes(self.games, self.distinct, self.repeats)]
        return Report(self._headline(), tables, [*notes, str(self.sprt)] if self.sprt else notes)

    def _table(self, title: str, named: list[tuple[str, Standing]]) -> Rows:
        two = self.game.num_players == 2
        counts = ["games", "wins", *(["shared"] if any(each.shared for _, each in named) else []), "draws", "losses"]
        rows = [[title, "Elo", "interval", "score" if two else "win rate", "interval", *counts]]
        for name, each in named:
            elo = ["0", ""] if each is self.standings[-1] else interval_text(each.elo, "+z.0f")
            rates = interval_text(each.score if two else each.win_rate, ".1%")
            rows.append([name, *elo, *rates, *(f"{getattr(each, count):,}" for count in counts)])
        return rows

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


def summarize(plan: Plan, card: Scorecard, seconds: float) -> Tournament:
    game, names, matches = plan.game, plan.names, card.all_matches()
    by_lineup: defaultdict[tuple[int, ...], Counter[MatchResults]] = defaultdict(Counter)
    by_bot: list[Counter[MatchResults]] = [Counter() for _ in names]
    for results, count in matches.items():
        by_lineup[results[0]][results] = count
        for bot in results[0]:
            by_bot[bot][results] = count
    repeats = card.repeats()
    elos = rate(card.schedule.lineups, _as_matches(matches - repeats))
    return Tournament(
        game=game,
        seed=plan.seed,
        bots=names,
        games=card.games,
        opening_plies=plan.opening_plies,
        standings=tuple(
            replace(_standing(bot, name, by_bot[bot], repeats, elos[bot]), faults=_faults(card, bot))
            for bot, name in enumerate(names)
        ),
        pairings=tuple(
            _pairing(lineup, names, by_lineup[lineup], repeats) for lineup in card.schedule.lineups if len(lineup) == 2
        ),
        sprt=card.sprt_result(),
        seat_wins=tuple(card.tally.by_winners[1 << seat] for seat in range(game.num_players)),
        endings=dict(sorted(card.tally.by_outcome.items())),
        plies=card.tally.plies,
        lengths=dict(sorted(card.tally.by_length.items())),
        seconds=seconds,
        clock=None if plan.clock is None else str(plan.clock),
        openings=len(plan.openings),
        bot_stats=tuple(sums.means() for sums in card.stats),
        distinct=card.distinct.count,
        repeats=sum(len(games) * count for (_, games), count in repeats.items()),
    )


def _faults(card: Scorecard, bot: int) -> dict[str, int]:
    return {kind: card.faults[bot, kind] for kind in FAULTS if card.faults[bot, kind]}


def _as_matches(matches: Counter[MatchResults], lineup: tuple[int, ...] | None = None) -> Counter[Match]:
    """`lineup` renumbers the bots."""
    converted: Counter[Match] = Counter()
    for results, count in matches.items():
        converted[as_match(results)._replace(lineup=lineup or results[0])] += count
    return converted


def _standing(
    bot: int, name: str, matches: Counter[MatchResults], repeats: Counter[MatchResults], elo: Estimate
) -> Standing:
    counts = dict.fromkeys(("wins", "shared", "draws", "losses"), 0)
    total = 0.0
    points: _GroupsByLineup = defaultdict(Counter)
    wins: _GroupsByLineup = defaultdict(Counter)
    for (lineup, games), count in sorted(matches.items()):
        kinds = [
            "draws" if not winners else "losses" if bot not in winners else "wins" if {*winners} == {bot} else "shared"
            for winners in games
        ]
        for kind in kinds:
            counts[kind] += count
        taken = share(bot, (lineup, games))
        total += taken * count
        if samples := count - repeats[lineup, games]:
            points[lineup][taken, len(games)] += samples
            wins[lineup][kinds.count("wins"), len(games)] += samples
    played = sum(counts.values())
    score, win_rate = share_in_groups(*points.values()), share_in_groups(*wins.values())
    if repeats and played:
        score, win_rate = _around(total / played, score), _around(counts["wins"] / played, win_rate)
    return Standing(name, played, **counts, score=score, win_rate=win_rate, elo=elo, faults={})


def _around(value: float, of_samples: Estimate) -> Estimate:
    """The value of all the games, with the interval that the distinct ones give."""
    return Estimate(value, min(of_samples.low, value), max(of_samples.high, value))


def _pairing(
    lineup: tuple[int, ...], names: tuple[str, ...], matches: Counter[MatchResults], repeats: Counter[MatchResults]
) -> Pairing:
    bot, opponent = lineup
    pairs = [0] * 5
    for results, count in matches.items():
        if len(results[1]) == 2:
            pairs[round(2 * share(bot, results))] += count
    samples = Counter({results: count - repeats[results] for results, count in matches.items()})
    standing = _standing(bot, names[bot], matches, repeats, rate([(0, 1)], _as_matches(+samples, (0, 1)))[0])
    scores: Counter[float] = Counter()
    for results, count in samples.items():
        if len(results[1]) == 2:
            scores[share(bot, results) / 2] += count
    return Pairing(
        **vars(standing), opponent=names[opponent], pairs=tuple(pairs), normalized_elo=normalized_elo(+scores)
    )
