"""Games of a bot against itself, with what each of its searches found."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import playout
from playout import _core
from playout._players.entrants import as_players
from playout._runs.counts import Counts
from playout._runs.endgames import tables_on_disk
from playout._runs.parts import Part
from playout._runs.plan import Plan, Setup, Variety
from playout._runs.run import Run, RunOptions
from playout._runs.samples import make_samples
from playout._runs.sinks.recorder import Recorder
from training.targets import lambda_returns


class Style(NamedTuple):
    """What makes one game differ from another, and when it is called."""

    opening_plies: int
    epsilon: float
    adjudication: playout.Adjudication | None = None


class Games(NamedTuple):
    """Game `n` has the plies from `offsets[n]` to `offsets[n + 1]`."""

    offsets: NDArray[np.int64]
    actions: NDArray[np.int16]
    values: NDArray[np.float64]
    """For each ply, its search's. NaN for a random move."""
    returns: NDArray[np.float64]
    """For each game and seat. NaN if the game was adjudicated."""
    samples: Callable[[], playout.Samples]

    def alternating_targets(self, decay: float) -> NDArray[np.float64]:
        """For the mover, where two take turns."""
        last_movers = (np.diff(self.offsets) - 1) % 2
        return lambda_returns(
            self.values, self.offsets, self.returns[range(len(last_movers)), last_movers], decay=decay
        )


class _StatsRecorder(Recorder):
    def __init__(self, games: int, game: playout.Game) -> None:
        super().__init__(games, game)
        self.parts: list[Part] = []

    def add(self, part: Part, before: int, after: int) -> None:
        super().add(part, before, after)
        self.parts.append(part)


def self_play(game: playout.Game, bot: str, style: Style, games: int, seed: int, threads: int) -> Games:
    """This is `simulate`, with a tournament's adjudication and its record of values."""
    plan = Plan(
        "simulation",
        Setup(game),
        seed,
        as_players(bot, game) * game.num_players,
        (bot,) * game.num_players,
        seatings=[tuple(range(game.num_players))],
        variety=Variety(style.opening_plies, style.epsilon),
        repetition_draws=game._facts.repetition_draws,
        table_files=tables_on_disk(game),
        adjudication=style.adjudication,
        keeps_stats=True,
    )
    recorder = _StatsRecorder(games, game)
    options = RunOptions(threads, executor=None, progress=None, checkpoint=None, save=None, overwrite=False)
    Run(plan, range(games), Counts.for_plan(plan), options, [recorder]).finish(lambda *_: None)
    played = recorder.recording(games)
    samples = partial(make_samples, game, played.replay(plan.setup, seed, 0), 0, played.actions, threads, None)

    numbers, plies, *_, found = np.concatenate([part.stats for part in recorder.parts]).T
    values = np.full(len(played.actions), np.nan)
    values[played.offsets[numbers.astype(int)] + plies.astype(int)] = found
    endings = np.concatenate([part.results.endings for part in recorder.parts])
    returns = np.where(endings[:, None] == _core.OUTCOMES.index("adjudication"), np.nan, played.returns)
    return Games(played.offsets, played.actions, values, returns, samples)
