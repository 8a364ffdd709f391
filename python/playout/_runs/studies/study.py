"""Finding out whether a game is fair, and under which options."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import SupportsIndex, cast

from playout._base import files
from playout._base.arguments import Progress
from playout._base.caller import warn_caller
from playout._base.errors import OptionError
from playout._base.files import FilePath
from playout._model.game import Game
from playout._players.entrants import BotLike
from playout._runs import distinct
from playout._runs.executors import Executor
from playout._runs.run import Interrupted, Run, RunOptions
from playout._runs.sinks.checkpoint import Checkpoint, seed_of_run
from playout._runs.sinks.progress import ProgressReport
from playout._runs.sinks.sink import Sink, Totals
from playout._runs.studies.design import Design
from playout._runs.studies.findings import Study, format_of
from playout._runs.studies.row import row_of
from playout._runs.studies.sweep import Vary
from playout._runs.studies.totals import Ledger, SelfPlay, StageTotals, without_hashes

DEFAULT_BOT = "engine:nodes=1000"
DEFAULT_SAMPLE = 100
DEFAULT_DOUBLINGS = 3
DEFAULT_REPLAYS = 10_000


def study(
    game: Game | str,
    games: SupportsIndex,
    bot: BotLike = DEFAULT_BOT,
    vary: Vary | None = None,
    *,
    opening_plies: SupportsIndex | None = None,
    epsilon: float | None = None,
    sample: SupportsIndex = DEFAULT_SAMPLE,
    doublings: SupportsIndex = DEFAULT_DOUBLINGS,
    replays: SupportsIndex = DEFAULT_REPLAYS,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    save: FilePath | Iterable[FilePath] | None = None,
    overwrite: bool = False,
    checkpoint: FilePath | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Study:
    """Let `bot` play `games` games against itself for each setting, and measure how fair and how deep the game is.

    `vary` gives values for options of the game, and each combination is a setting. `opening_plies` and `epsilon` vary
    the play as in `simulate`; their defaults suit the game. Branching and lead changes are measured in the first
    `sample` games. The bot's budget is halved `doublings` times, for a match at each step. With cards, up to
    `replays` more games are played four to a deal.

    `save` names .html, .csv or .json files to write at the end. They are checked, with every setting, before any game
    is played. `progress(done, total)` is then called with 0. `checkpoint`, `executor` and Ctrl-C work as in `simulate`.

    >>> found = playout.study("connect_four", 20_000, "random", vary={"width": [6, 7]}, sample=0, seed=1)
    >>> [(row.options, row.fairness) for row in found.rows]
    [({'width': 6}, 'unfair'), ({'width': 7}, 'unfair')]
    """
    design = Design.checked(
        game,
        games,
        bot,
        vary,
        seed=seed_of_run(seed, checkpoint),
        opening_plies=opening_plies,
        epsilon=epsilon,
        sample=sample,
        doublings=doublings,
        replays=replays,
    )
    paths = checked_files(save, overwrite, checkpoint)
    found = Sweep(design, RunOptions(threads, executor, progress, checkpoint, None, overwrite)).finish()
    try:
        write_files(found, paths, overwrite)
    except KeyboardInterrupt:
        raise Interrupted(found) from None
    return found


def checked_files(
    save: FilePath | Iterable[FilePath] | None, overwrite: bool, checkpoint: FilePath | None
) -> list[Path]:
    paths = [Path(path) for path in ([save] if isinstance(save, str | PathLike) else save or ())]
    taken = [] if checkpoint is None else [Path(checkpoint).resolve()]
    for path in paths:
        format_of(path)
        if path.resolve() in taken:
            raise OptionError(f"{path} is named twice; each report and the checkpoint need a file of their own")
        taken.append(path.resolve())
        files.check_writable(path, overwrite)
    return paths


@files.unlocking
def write_files(found: Study, paths: Sequence[Path], overwrite: bool) -> None:
    """Unlike `Study.save`, it finds another name for a file that has appeared during the study."""
    for path in paths:
        with files.last_draft(path, overwrite) as draft:
            draft.write(found._encoded(path))


class Sweep(Sink):
    """Sees a study through, one run after another. As their sink, it shows the checkpoint and progress the whole."""

    def __init__(self, design: Design, options: RunOptions) -> None:
        self._design, self._options = design, options
        # Copies, since totals share their hashes with those that follow, and the design would keep them all.
        self._ledger, self._stage = Ledger(tuple(without_hashes(stage.nothing) for stage in design.stages)), 0
        self._progress = None if options.progress is None else ProgressReport(options.progress, design.games)
        self._checkpoint: Checkpoint | None = None
        self._started = time.perf_counter()
        self._run(1)  # checks the options

    @files.unlocking
    def finish(self, on_start: Callable[[], object] = lambda: None) -> Study:
        """`on_start` is called once nothing is left to refuse, before any game."""
        with ExitStack() as held:
            try:
                if self._options.checkpoint is not None:
                    self._resume(self._options.checkpoint, held)
                on_start()
                try:
                    self._report()
                    for index in range(len(self._design.stages)):
                        self._play_stage(index)
                finally:
                    if self._checkpoint is not None:
                        self._checkpoint.flush(self._ledger)
                return _warned(self._summary(self._ledger, self._seconds()))
            except KeyboardInterrupt:
                pass  # its traceback may hold a file's lock
        raise Interrupted._deferred(partial(self._summary, self._ledger, self._seconds()))

    def tick(self, totals: Totals) -> None:
        self.flush(totals)
        self._report()

    def flush(self, totals: Totals) -> None:
        self._ledger = self._ledger.with_stage(self._stage, cast(StageTotals, totals))

    def _report(self) -> None:
        if self._checkpoint is not None:
            self._checkpoint.tick(self._ledger)
        if self._progress is not None:
            self._progress.tick(self._ledger)

    def _seconds(self) -> float:
        return time.perf_counter() - self._started

    def _resume(self, path: FilePath, held: ExitStack) -> None:
        design = self._design
        checkpoint = Checkpoint(path, design.stages[0].plan, design.checkpoint_settings(), None, self._seconds)
        held.enter_context(files.locked(path, for_run=True))
        if (stored := checkpoint.resume()) is not None:
            self._ledger = self._ledger.restored(stored.totals)
            self._started -= stored.seconds
        if self._ledger.games < design.games:  # a finished one may be read-only
            self._checkpoint = checkpoint

    def _play_stage(self, index: int) -> None:
        self._stage, stage = index, self._design.stages[index]
        sample = stage.nothing.sample if isinstance(stage.nothing, SelfPlay) else 0
        for end, is_sample in ((sample, True), (stage.games, False)):
            if self._ledger.stages[index].games < end:
                self.needs_actions = self.slow_to_count = is_sample
                self.largest_part = 1 if is_sample else Sink.largest_part
                self._run(end).finish(lambda *_: None)
        self._ledger = self._ledger.with_stage(index, without_hashes(self._ledger.stages[index]))

    def _run(self, games: int) -> Run[StageTotals]:
        """Goes on with the current stage, until it has `games`."""
        plan, totals = self._design.stages[self._stage].plan, self._ledger.stages[self._stage]
        return Run(plan, range(games), totals, replace(self._options, progress=None, checkpoint=None), [self])

    def _summary(self, ledger: Ledger, seconds: float) -> Study:
        design, first = self._design, self._design.stages[0].plan
        begun = [(stage, totals) for stage, totals in zip(design.stages, ledger.stages, strict=True) if totals.games]
        rows = tuple(
            row_of(setting, own, len(design.settings))
            for index, setting in enumerate(design.settings)
            if (own := [pair for pair in begun if pair[0].setting == index])
        )
        return Study(
            first.game.name, first.names[0], first.seed, rows, ledger.games, design.games, seconds, design.has_budget
        )


def _warned(found: Study) -> Study:
    if repeats := sum(row.repeats for row in found.rows):
        warn_caller(distinct.warning(sum(row.games for row in found.rows), repeats))
    return found
