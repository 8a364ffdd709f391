"""Playing many games."""

import time
from typing import SupportsIndex

from playout import _arguments, _core
from playout._arguments import Progress
from playout._game import Game, load
from playout._simulation import Recording, Simulation, Source, summarize
from playout._state import State
from playout._tally import Tally

MAX_GAMES = 10**15  # keeps the sum of a player's points within 64 bits


def simulate(
    game_or_state: Game | State | str,
    games: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    record: bool = False,
    viewpoint: SupportsIndex | None = None,
    first_game: SupportsIndex = 0,
    progress: Progress | None = None,
) -> Simulation:
    """Play `games` games of uniformly random moves, from a game's start or from a state.

    One seed gives one result, whatever the threads or instruction set. `record` keeps every action.
    `viewpoint` is a player whose unseen cards are drawn afresh for each game. `first_game` skips that many
    games of the seed, to split a run. `progress(done, total)` is called about every 20 ms.
    """
    source = _source_of(game_or_state, viewpoint)
    count = _arguments.size("games", games, 1, MAX_GAMES)
    first = _arguments.size("first_game", first_game, 0, 2**63)
    chosen_seed = _arguments.seed_or_fresh(seed)
    players = source.game.num_players

    started = time.perf_counter()
    run = _core.simulate(
        source.native(), chosen_seed, first, count, _arguments.thread_count(threads), bool(record), progress
    )
    return summarize(
        source,
        Tally.of(run),
        seed=chosen_seed,
        first_game=first,
        bots=("random",) * players,
        seconds=time.perf_counter() - started,
        recording=Recording.of(run, players) if record else None,
    )


def _source_of(start: Game | State | str, viewpoint: SupportsIndex | None) -> Source:
    game, state = (start.game, start.copy()) if isinstance(start, State) else (load(start), None)
    viewer = None if viewpoint is None else _arguments.whole_number("viewpoint", viewpoint, 0, game.num_players - 1)
    return Source(game, state, viewer)
