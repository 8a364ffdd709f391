"""Finding a move."""

import threading
from collections.abc import Callable
from typing import SupportsIndex

from playout._base import arguments
from playout._base.errors import IllegalMoveError
from playout._model.game import Game, State, as_state
from playout._players.entrants import BotLike, as_player
from playout._players.player import Seat, Turn
from playout._players.search_result import SearchResult


def search(
    state: State | Game | str,
    bot: BotLike = "engine",
    *,
    seed: SupportsIndex | None = None,
    stop: threading.Event | None = None,
    progress: Callable[[SearchResult], object] | None = None,
) -> SearchResult:
    """The move that `bot` plays here, from what the mover knows. A game stands for its start.

    Setting `stop` ends the search with the best move so far. `progress` is called with each improved result.

    >>> state = playout.load("tic_tac_toe").parse("a1 a2/b1 b2/0")
    >>> found = playout.search(state, "engine:nodes=1000")
    >>> found.move, found.value
    ('a3', 1.0)
    """
    player, chosen_seed = as_player(bot), arguments.seed_or_fresh(seed)
    root = as_state(state, chosen_seed).copy()
    if root.is_over:
        raise IllegalMoveError(f"there is no move to find in {root._native.public_text()!r}: the game is over")
    return player.search(Turn(root, chosen_seed, Seat(chosen_seed)), stop, progress)
