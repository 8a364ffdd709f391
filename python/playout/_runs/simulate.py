"""Playing many games."""

from __future__ import annotations

from typing import SupportsIndex

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.caller import warn_caller
from playout._base.errors import OptionError
from playout._base.files import FilePath
from playout._model.game import Game, State, load
from playout._players.entrants import BotsLike, as_players
from playout._players.player import Player
from playout._runs import distinct
from playout._runs.counts import Counts
from playout._runs.endgames import tables_on_disk
from playout._runs.executors import Executor
from playout._runs.plan import Plan, Setup, Variety
from playout._runs.run import Run, RunOptions
from playout._runs.simulation import Simulation, summarize
from playout._runs.sinks.arrays import ArrayFile, is_array_file
from playout._runs.sinks.checkpoint import seed_of_run
from playout._runs.sinks.recorder import Recorder
from playout._runs.sinks.sink import MAX_GAMES


def simulate(
    game_or_state: Game | State | str,
    games: SupportsIndex,
    *,
    bots: BotsLike | None = None,
    opening_plies: SupportsIndex = 0,
    epsilon: float = 0.0,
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

    `bots` is one bot for all, or a list or dict of one for each seat; by default every move is uniformly random. One
    seed gives one result, whatever the threads, instruction set or executor.

    The first `opening_plies` moves of each game are random, and each later one with the chance `epsilon`. Without them,
    deterministic bots play one game over and over.

    `record` keeps every action. `viewpoint` is a player whose unseen cards are drawn afresh for each game.
    `first_game` skips that many games of the seed, to split a run.

    `save` writes the games to a .jsonl or .pdn file as they finish, or their arrays to a .npz file; one that exists is
    replaced only with `overwrite`. With the same `checkpoint` file, a killed run goes on where it was. `executor` is a
    `concurrent.futures.Executor` or a Dask `Client`. `progress(done, total)` is called about every 20 ms.

    Ctrl-C raises `Interrupted`, which holds the result of the finished games.

    >>> run = playout.simulate("tic_tac_toe", 10_000, seed=1)
    >>> print(f"the first player wins {run.win_rates[0].value:.0%}")
    the first player wins 59%
    """
    setup = _setup_of(game_or_state, viewpoint)
    count = arguments.size("games", games, 1, MAX_GAMES)
    first = arguments.size("first_game", first_game, 0, 2**63)
    numbers, players = range(first, first + count), _seated("random" if bots is None else bots, setup.game)
    plan = Plan(
        "simulation",
        setup,
        seed_of_run(seed, checkpoint),
        players,
        tuple(player.name for player in players),
        seatings=[tuple(range(len(players)))],
        variety=Variety.checked(opening_plies, epsilon),
        table_files=tables_on_disk(setup.game) if any(player.uses_tables for player in players) else None,
    )

    arrays = save if save is not None and is_array_file(save) else None
    if (record or arrays) and checkpoint is not None:
        raise OptionError(
            "games that are kept in memory, as with record=True or a .npz file, can't resume from a checkpoint; "
            "save them to a .jsonl file, which can"
        )
    recorder = (
        ArrayFile(arrays, overwrite, plan, numbers) if arrays else Recorder(count, setup.game) if record else None
    )
    options = RunOptions(threads, executor, progress, checkpoint, None if arrays else save, overwrite)

    def result(counts: Counts, seconds: float) -> Simulation:
        return summarize(plan, first, counts, seconds, recorder.recording(counts.games) if recorder else None)

    run = Run(plan, numbers, Counts.for_plan(plan), options, [recorder] if recorder else [])
    played = run.finish(result, games=count, first_game=first)
    if played.repeats:
        warn_caller(distinct.warning(played.games, played.repeats))
    return played


def _seated(bots: BotsLike, game: Game) -> list[Player]:
    players, seats = as_players(bots, game), game.num_players
    if len(players) not in (1, seats):
        raise OptionError(f"{game} has {seats} players, so give one bot for all or {seats} bots, not {len(players)}")
    return players * (seats // len(players))


def _setup_of(start: Game | State | str, viewpoint: SupportsIndex | None) -> Setup:
    game, state = (start.game, start.copy()) if isinstance(start, State) else (load(start), None)
    viewer = None if viewpoint is None else arguments.whole_number("viewpoint", viewpoint, 0, game.num_players - 1)
    return Setup(game, state, viewer)
