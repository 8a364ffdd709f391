"""Games of a bot against itself, with what each of its searches found."""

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
from training.rows import lambda_returns


class Style(NamedTuple):
    """What makes one game differ from another, and when it is called."""

    opening_plies: int
    epsilon: float
    adjudication: playout.Adjudication


class Plies(NamedTuple):
    """An entry for each ply, game after game."""

    observations: NDArray[np.int8]
    targets: NDArray[np.float64]
    """NaN where there is none."""
    is_last: NDArray[np.bool_]


class _StatsRecorder(Recorder):
    def __init__(self, games: int, game: playout.Game) -> None:
        super().__init__(games, game)
        self.parts: list[Part] = []

    def add(self, part: Part, before: int, after: int) -> None:
        super().add(part, before, after)
        self.parts.append(part)


def self_play(game: playout.Game, bot: str, style: Style, games: int, seed: int, threads: int) -> Plies:
    """This is `simulate`, with a tournament's adjudication and its record of values."""
    plan = Plan(
        "simulation",
        Setup(game),
        seed,
        as_players(bot, game) * 2,
        (bot, bot),
        seatings=[(0, 1)],
        variety=Variety(style.opening_plies, style.epsilon),
        repetition_draws=True,
        table_files=tables_on_disk(game),
        adjudication=style.adjudication,
        keeps_stats=True,
    )
    recorder = _StatsRecorder(games, game)
    options = RunOptions(threads, executor=None, progress=None, checkpoint=None, save=None, overwrite=False)
    Run(plan, range(games), Counts.for_plan(plan), options, [recorder]).finish(lambda *_: None)
    played = recorder.recording(games)
    samples = make_samples(game, played.replay(plan.setup, seed, 0), 0, played.actions, threads, None)

    numbers, plies, *_, found = np.concatenate([part.stats for part in recorder.parts]).T
    values = np.full(len(samples), np.nan)
    values[played.offsets[numbers.astype(int)] + plies.astype(int)] = found
    last = played.offsets[1:] - 1
    endings = np.concatenate([part.results.endings for part in recorder.parts])
    results = np.where(endings == _core.OUTCOMES.index("adjudication"), np.nan, samples.returns[last, 0])
    is_last = np.zeros(len(samples), np.bool_)
    is_last[last] = True
    return Plies(samples.observations, lambda_returns(values, played.offsets, results), is_last)
