"""Playing many games."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import OptionError
from playout._base.files import FilePath
from playout._model.game import Game, State, load
from playout._players.bot import BotLike
from playout._runs.arrays import ArrayFile, is_array_file
from playout._runs.checkpoint import seed_of_run
from playout._runs.endgames import any_uses_tables, tables_on_disk
from playout._runs.entrants import enter, games_at_once
from playout._runs.executors import Executor
from playout._runs.plan import Part, Plan, Player
from playout._runs.run import MAX_GAMES, Interrupted, Means, Run
from playout._runs.simulation import Recording, Setup, Simulation, summarize
from playout._runs.tally import Tally


def simulate(
    game_or_state: Game | State | str,
    games: SupportsIndex,
    *,
    bots: BotLike | Iterable[BotLike] | None = None,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    record: bool = False,
    viewpoint: SupportsIndex | None = None,
    first_game: SupportsIndex = 0,
    save: FilePath | None = None,
    overwrite: bool = False,
    checkpoint: FilePath | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play `games` games, from a game's start or from a state.

    `bots` is one bot for each seat, or one for all; by default every move is uniformly random. One seed gives one
    result, whatever the threads, instruction set or executor. `record` keeps every action. `viewpoint` is a player
    whose unseen cards are drawn afresh for each game. `first_game` skips that many games of the seed, to split a run.

    `save` writes the games to a .jsonl or .pdn file as they finish, or their arrays to a .npz file; one that exists is
    replaced only with `overwrite`. With the same `checkpoint` file, a killed run goes on where it was. `executor` is a
    `concurrent.futures.Executor` or a Dask `Client`. `progress(done, total)` is called about every 20 ms.

    With bots, a file or an executor, Ctrl-C raises `Interrupted`, which holds the result of the finished games.
    """
    setup = _setup_of(game_or_state, viewpoint)
    count = arguments.size("games", games, 1, MAX_GAMES)
    first = arguments.size("first_game", first_game, 0, 2**63)
    chosen_seed = seed_of_run(seed, checkpoint)
    players, names = _seat(bots, setup.game)
    position = None if setup.state is None else setup.state.position()
    tables = tables_on_disk(setup.game) if bots is not None and any_uses_tables(players) else None
    plan = Plan(
        "simulation", setup.game.spec, chosen_seed, players, names, position, setup.viewpoint, table_files=tables
    )

    if plan.is_random_simulation and save is None and checkpoint is None and executor is None:
        started = time.perf_counter()
        whole = _core.simulate(
            setup.native(), chosen_seed, first, count, arguments.thread_count(threads), bool(record), progress
        )
        recording = Recording.of(*whole.take_recording(), len(players)) if record else None
        return summarize(setup, Tally.of(whole), chosen_seed, first, names, time.perf_counter() - started, recording)

    arrays = ArrayFile(save, overwrite) if save is not None and is_array_file(save) else None
    if (record or arrays) and checkpoint is not None:
        raise OptionError(
            "games that are kept in memory, as with record=True or a .npz file, can't resume from a checkpoint; "
            "save them to a .jsonl file, which can"
        )
    at_once = games_at_once(threads, players, executor is not None)
    means = Means(at_once, executor, progress, checkpoint, None if arrays else save, overwrite, bool(record or arrays))
    run = Run(plan, range(first, first + count), _Counts(Tally()), means)
    run.finish(games=count, first_game=first)
    recording = run.recording if means.record else None
    result = summarize(setup, run.totals.tally, chosen_seed, first, names, run.seconds, recording)
    if arrays and result.games:
        arrays.write(result)
    if run.interrupted:
        raise Interrupted(result)
    return result


@dataclass(frozen=True)
class _Counts:
    """A simulation's `Totals`."""

    tally: Tally
    settled = False

    @property
    def games(self) -> int:
        return self.tally.games

    def plus(self, part: Part) -> _Counts:
        return _Counts(self.tally + part.tally)

    def to_json(self) -> dict[str, Any]:
        return {"tally": self.tally.to_json()}

    def restored(self, stored: dict[str, Any]) -> _Counts:
        return _Counts(Tally.restored(stored["tally"]))


def _seat(bots: BotLike | Iterable[BotLike] | None, game: Game) -> tuple[tuple[Player, ...], tuple[str, ...]]:
    seats = game.num_players
    players, names = (("random",), ("random",)) if bots is None else enter(bots, game)
    if len(players) == 1:
        return players * seats, names * seats
    if len(players) != seats:
        raise OptionError(f"{game} has {seats} players, so give one bot for all or {seats} bots, not {len(players)}")
    return players, names


def _setup_of(start: Game | State | str, viewpoint: SupportsIndex | None) -> Setup:
    game, state = (start.game, start.copy()) if isinstance(start, State) else (load(start), None)
    viewer = None if viewpoint is None else arguments.whole_number("viewpoint", viewpoint, 0, game.num_players - 1)
    return Setup(game, state, viewer)
