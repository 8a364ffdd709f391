"""The result of `simulate`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import OptionError
from playout._display import charts
from playout._display.text import Report, Rows, interval_text, length_summary
from playout._model.game import Game, Outcome, State
from playout._runs import distinct
from playout._runs.counts import Counts
from playout._runs.plan import Plan, Setup
from playout._runs.samples import Samples, make_samples, require_room
from playout._runs.sinks.recorder import Recording
from playout._runs.tally import payoffs
from playout._stats.intervals import Estimate, wilson

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Simulation:
    """What happened in a run of games. `sum(wins) + shared + draws == games`."""

    game: Game
    seed: int
    first_game: int
    bots: tuple[str, ...]
    """Who played each seat."""
    games: int
    wins: tuple[int, ...]
    """The games that each player won alone."""
    shared: int
    """The games that several players won together."""
    draws: int
    plies: int
    lengths: dict[int, int] = field(repr=False, hash=False)
    """The number of games of each length in plies, ascending."""
    outcomes: dict[Outcome, int] = field(repr=False, hash=False)
    mean_returns: tuple[float, ...]
    mean_scores: tuple[float, ...]
    seconds: float = field(compare=False)
    _setup: Setup = field(repr=False, hash=False)
    _recording: Recording | None = field(repr=False, compare=False)
    opening_plies: int = 0
    epsilon: float = 0.0
    distinct: int | None = None
    """How many games differ, up to 100,000. None where no bot searches or is the caller's own."""
    repeats: int = 0
    """The games that only repeat another, since the bots are deterministic. The intervals leave them out."""

    @property
    def win_rates(self) -> tuple[Estimate, ...]:
        """Each player's share of the games won alone, with its 95% interval."""
        return tuple(self._rate(wins) for wins in self.wins)

    @property
    def shared_rate(self) -> Estimate:
        return self._rate(self.shared)

    @property
    def draw_rate(self) -> Estimate:
        return self._rate(self.draws)

    @property
    def mean_length(self) -> float:
        return self.plies / max(self.games, 1)

    @property
    def actions(self) -> NDArray[np.int16]:
        """With `record=True`, all actions: game i is `actions[offsets[i] : offsets[i + 1]]`."""
        return self._recorded().actions

    @property
    def offsets(self) -> NDArray[np.int64]:
        return self._recorded().offsets

    @property
    def returns(self) -> NDArray[np.float32]:
        """With `record=True`, each game's returns, as (games, players)."""
        return self._recorded().returns

    def start(self, index: SupportsIndex) -> State:
        """The state that game `index` of this run began from."""
        number = arguments.whole_number("the game's index", index, 0, self.games - 1)
        if self._recording is not None and self._recording.starts is not None:
            return self.game.parse(self._recording.starts[number], seed=0)
        return self._setup.start(self.seed, self.first_game + number)

    def samples(self, *, threads: SupportsIndex | None = None, progress: Progress | None = None) -> Samples:
        """With `record=True`, training data: a row for each ply, in the order of `actions`.

        >>> run = playout.simulate("connect_four", 1000, seed=1, record=True)
        >>> samples = run.samples()
        >>> samples.observations.shape == (run.plies, 3, 6, 7)
        True
        """
        games = self._recorded()
        require_room(self.game, len(games.actions), "make them in pieces, with sample_chunks(rows)")
        replay = games.replay(self._setup, self.seed, self.first_game)
        return make_samples(self.game, replay, 0, games.actions, arguments.thread_count(threads), progress)

    def sample_chunks(
        self, rows: SupportsIndex, *, threads: SupportsIndex | None = None, progress: Progress | None = None
    ) -> Iterator[Samples]:
        """The rows of `samples()`, made `rows` at a time as they are asked for. `progress` counts through them all.

        >>> run = playout.simulate("null_und_nichtig:deals=1", 100, record=True)
        >>> [len(chunk) for chunk in run.sample_chunks(2000)]
        [2000, 2000, 1200]
        """
        games, workers = self._recorded(), arguments.thread_count(threads)
        size, total = arguments.size("rows", rows, 1, 2**63), len(games.actions)
        require_room(self.game, min(size, total), "ask for fewer rows at a time")
        replay = games.replay(self._setup, self.seed, self.first_game)

        def chunk(first: int) -> Samples:
            report = None if progress is None else lambda done, _: progress(first + done, total)
            return make_samples(self.game, replay, first, games.actions[first : first + size], workers, report)

        return map(chunk, range(0, total, size))

    def _rate(self, games: int) -> Estimate:
        samples, share = self.games - self.repeats, games / max(self.games, 1)
        return wilson(share * samples if self.repeats else games, samples)._replace(value=share)

    def _recorded(self) -> Recording:
        if self._recording is None:
            raise OptionError("this run kept no games; pass record=True to simulate")
        return self._recording

    def to_dict(self) -> dict[str, Any]:
        """Everything but the recorded games, ready for JSON."""
        return {
            "game": self.game.spec,
            "seed": self.seed,
            "first_game": self.first_game,
            "bots": list(self.bots),
            "opening_plies": self.opening_plies,
            "epsilon": self.epsilon,
            "games": self.games,
            "distinct": self.distinct,
            "repeats": self.repeats,
            "wins": list(self.wins),
            "shared": self.shared,
            "draws": self.draws,
            "win_rates": [rate._asdict() for rate in self.win_rates],
            "shared_rate": self.shared_rate._asdict(),
            "draw_rate": self.draw_rate._asdict(),
            "mean_returns": list(self.mean_returns),
            "mean_scores": list(self.mean_scores),
            "outcomes": {outcome.value: count for outcome, count in self.outcomes.items()},
            "plies": self.plies,
            "mean_length": self.mean_length,
            "lengths": {str(length): count for length, count in self.lengths.items()},
            "seconds": self.seconds,
        }

    def plot(self) -> Figure:
        """A Matplotlib figure of the win rates and the game lengths. It needs the `plot` extra."""
        labels, counts = zip(*self._results(), strict=True)
        rates = [self._rate(count) for count in counts]
        return charts.results_figure(self._headline(), labels, ("Share of games", rates), self.lengths)

    def _results(self) -> list[tuple[str, int]]:
        """Each kind of result in words, and its games."""
        named = any(bot != "random" for bot in self.bots)
        counts = [(f"player {p}{f' ({self.bots[p]})' if named else ''} wins", n) for p, n in enumerate(self.wins)]
        counts += [("shared win", self.shared)] if self.shared else []
        return [*counts, ("draw", self.draws)]

    def _table(self) -> Rows:
        rows = [["result", "games", "share", "95% interval"]]
        rows += [[label, f"{n:,}", *interval_text(self._rate(n), ".2%")] for label, n in self._results()]
        if self.game._facts.scores_points:
            column = ["mean score", *(f"{score:.2f}" for score in self.mean_scores), "", ""]
            rows = [[*row, cell] for row, cell in zip(rows, column, strict=False)]
        return rows

    def _headline(self) -> str:
        return f"{self.game.spec}: {self.games:,} games in {self.seconds:.2f} s, seed {self.seed}"

    def _report(self) -> Report:
        notes = [length_summary(self.lengths), *distinct.notes(self.games, self.distinct, self.repeats)]
        return Report(self._headline(), [self._table()], notes)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, _setup=fields.get("_setup") or fields["_source"])  # its name in release 0.1.0

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


def summarize(plan: Plan, first_game: int, counts: Counts, seconds: float, recording: Recording | None) -> Simulation:
    setup, players = plan.setup, plan.game.num_players
    tally, games = counts.tally, counts.games
    wins = tuple(tally.by_winners[1 << player] for player in range(players))
    returns = tuple(
        sum(count * payoffs(winners, players)[player] for winners, count in sorted(tally.by_winners.items()))
        / max(games, 1)
        for player in range(players)
    )
    points = tuple(total / max(games, 1) for total in (tally.points or (0,) * players)[:players])
    return Simulation(
        game=setup.game,
        seed=plan.seed,
        first_game=first_game,
        bots=plan.names,
        games=games,
        wins=wins,
        shared=games - sum(wins) - tally.by_winners[0],
        draws=tally.by_winners[0],
        plies=tally.plies,
        lengths=dict(sorted(tally.by_length.items())),
        outcomes={Outcome(name): count for name, count in sorted(tally.by_outcome.items())},
        mean_returns=returns,
        mean_scores=points if setup.game._facts.scores_points else returns,
        seconds=seconds,
        _setup=setup,
        _recording=recording,
        opening_plies=plan.variety.opening_plies,
        epsilon=plan.variety.epsilon,
        distinct=counts.distinct.count if counts.distinct else None,
        repeats=counts.repeats,
    )
