"""Finding a move."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, SupportsIndex

import numpy as np

from playout import _core
from playout._base import arguments
from playout._base.errors import IllegalMoveError
from playout._model.game import Game, State, as_state
from playout._players.bot import Bot, BotLike, CallableBot, as_bot, ask_callable, bot_name


@dataclass(frozen=True)
class SearchResult:
    """The move that a bot chose, and what it knows about it."""

    move: str
    action: int
    value: float
    """From -1 to 1, for the mover; 0 from a bot that has no opinion."""
    pv: tuple[str, ...]
    """The principal variation: the moves expected from here, `move` first."""
    depth: int
    nodes: int
    seconds: float = field(compare=False)
    bot: str
    seed: int = field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"pv": list(self.pv)}

    def __str__(self) -> str:
        return (
            f"{self.move} (value {self.value:+z.2f}, depth {self.depth}, "
            f"{self.nodes:,} node{'' if self.nodes == 1 else 's'} in {self.seconds:.2f} s): {' '.join(self.pv)}"
        )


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
    """
    player, chosen_seed = as_bot(bot), arguments.seed_or_fresh(seed)
    root = as_state(state, chosen_seed).copy()
    if root.is_over:
        raise IllegalMoveError(f"there is no move to find in {root._native.public_text()!r}: the game is over")
    if not isinstance(player, Bot):
        return _ask(player, root, chosen_seed)

    def result_of(found: _core.Found) -> SearchResult:
        line = _as_text(root, found.line)
        return SearchResult(
            line[0], found.line[0], found.value, line, found.depth, found.nodes, found.seconds, player.spec, chosen_seed
        )

    def watch(news: list[_core.Found]) -> bool:
        if progress is not None:
            for found in news:
                progress(result_of(found))
        return stop is not None and bool(stop.is_set())

    return result_of(player._search(root, chosen_seed, None if stop is None and progress is None else watch))


def _ask(bot: CallableBot, state: State, seed: int) -> SearchResult:
    started = time.perf_counter()
    action = ask_callable(bot, state, np.random.default_rng(seed))
    move = state.move_text(action)
    return SearchResult(move, action, 0.0, (move,), 0, 0, time.perf_counter() - started, bot_name(bot), seed)


def _as_text(state: State, actions: list[int]) -> tuple[str, ...]:
    walker, moves = state.copy(), []
    for action in actions:
        moves.append(walker.move_text(action))
        walker.apply(action)
    return tuple(moves)
