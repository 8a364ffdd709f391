"""Finding a move."""

import threading
from collections.abc import Callable, Iterable
from typing import SupportsIndex

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import IllegalMoveError
from playout._model.chunks import CountWatcher, listed, map_in_chunks
from playout._model.game import Game, State, as_state
from playout._players.entrants import BotLike, as_player
from playout._players.player import Seat, Turn
from playout._players.search_result import SearchResult

MOST_LINES = 2**31 - 1


def search(
    state: State | Game | str,
    bot: BotLike = "engine",
    *,
    lines: SupportsIndex = 1,
    seed: SupportsIndex | None = None,
    stop: threading.Event | None = None,
    progress: Callable[[SearchResult], object] | None = None,
) -> SearchResult:
    """The move that `bot` plays here, from what the mover knows. A game stands for its start.

    `lines` asks a built-in bot for so many of its best moves, as `found.lines`. Setting `stop` ends the search with the
    best move so far. `progress` is called with each improved result.

    >>> state = playout.load("tic_tac_toe").parse("a1 a2/b1 b2/0")
    >>> found = playout.search(state, "engine:nodes=1000")
    >>> found.move, found.value
    ('a3', 1.0)
    >>> [(line.move, line.value) for line in playout.search(state, lines=2).lines]
    [('a3', 1.0), ('b3', 0.0)]
    """
    player, chosen_seed = as_player(bot), arguments.seed_or_fresh(seed)
    count = arguments.whole_number("lines", lines, 1, MOST_LINES)
    root = as_state(state, chosen_seed).copy()
    if root.is_over:
        raise IllegalMoveError(f"there is no move to find in {root._native.public_text()!r}: the game is over")
    return player.search(Turn(root, chosen_seed, Seat(chosen_seed)), stop, progress, count)


def search_all(
    states: Iterable[State],
    bot: BotLike = "engine",
    *,
    lines: SupportsIndex = 1,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
) -> list[SearchResult]:
    """What `search` gives for each of many states of one game, with this `seed` and a bot whose tables are empty.

    A built-in bot works on all cores, and a network on batches.
    Setting `stop` ends the list before the first state that is not finished.

    >>> game = playout.load("tic_tac_toe")
    >>> states = [game.parse("a1 a2/b1 b2/0"), game.parse("a1 a2 c3/b1 b2/1")]
    >>> [found.move for found in playout.search_all(states, "alphabeta:depth=2")]
    ['a3', 'b3']
    """
    player, chosen_seed, roots = as_player(bot), arguments.seed_or_fresh(seed), listed(states)
    count, workers = arguments.whole_number("lines", lines, 1, MOST_LINES), arguments.thread_count(threads)
    for index, root in enumerate(roots):
        if root.is_over:
            raise IllegalMoveError(f"there is no move to find in state {index}: the game is over")

    def work(chunk: list[State], watcher: CountWatcher) -> list[SearchResult]:
        return player.search_all(chunk, chosen_seed, count, workers, watcher)

    return map_in_chunks(work, roots, stop, progress)
