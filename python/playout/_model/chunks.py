"""Work on a long list of states, a chunk at a time, so that the core holds few of them and Ctrl-C is soon heard."""

import threading
from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar

from playout._base.arguments import Progress
from playout._model.game import State, common_game

_CHUNK = 1 << 14

Result = TypeVar("Result")

CountWatcher: TypeAlias = Callable[[int], bool]
"""Is told now and then how many of a chunk's states are finished, and answers whether to stop."""


def listed(states: Iterable[State]) -> list[State]:
    """They must be of one game."""
    if isinstance(states, str) or not isinstance(states, Iterable):
        raise TypeError(f"states must be a list of states, not {type(states).__name__}")
    if every := list(states):
        common_game(every)
    return every


def map_in_chunks(
    work: Callable[[list[State], CountWatcher], list[Result]],
    states: list[State],
    stop: threading.Event | None,
    progress: Progress | None,
) -> list[Result]:
    """`work` gives a result for each state of its chunk or, if it was told to stop, for the first few."""
    results: list[Result] = []

    def watcher(finished: int) -> bool:
        if progress is not None:
            progress(len(results) + finished, len(states))
        return stop is not None and bool(stop.is_set())

    for first in range(0, len(states), _CHUNK):
        if len(results) < first or watcher(0):
            break
        # Copies, since another thread may move the caller's.
        results += work([state.copy() for state in states[first : first + _CHUNK]], watcher)
    if len(results) == len(states):
        watcher(0)
    return results
