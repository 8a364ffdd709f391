"""Counting move sequences, the usual check of a move generator."""

from typing import SupportsIndex

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._model.game import Game, State, as_state

MAX_HASH_MB = 2**24


def perft(
    state: State | Game | str,
    depth: SupportsIndex,
    *,
    threads: SupportsIndex | None = 1,
    hash_mb: SupportsIndex = 0,
    progress: Progress | None = None,
) -> int:
    """The number of move sequences of exactly `depth` plies. A game stands for its start, dealt with seed 0.

    >>> playout.perft("checkers:variant=english", 6)
    36768
    """
    plies = arguments.size("depth", depth, 0, _core.MAX_PERFT_DEPTH)
    return _count([as_state(state, seed=0)], plies, threads, hash_mb, progress)[0]


def perft_divide(
    state: State | Game | str,
    depth: SupportsIndex,
    *,
    threads: SupportsIndex | None = 1,
    hash_mb: SupportsIndex = 0,
    progress: Progress | None = None,
) -> dict[str, int]:
    """`perft`, split by the first move.

    >>> playout.perft_divide("connect_four:width=3,height=1,line=3", 2)
    {'a': 2, 'b': 2, 'c': 2}
    """
    plies = arguments.size("depth", depth, 1, _core.MAX_PERFT_DEPTH)
    root = as_state(state, seed=0).copy()
    children = [root.copy() for _ in root.legal_actions()]
    for child, action in zip(children, root.legal_actions(), strict=True):
        child.apply(action)
    return dict(zip(root.legal_moves(), _count(children, plies - 1, threads, hash_mb, progress), strict=True))


def _count(
    roots: list[State], depth: int, threads: SupportsIndex | None, hash_mb: SupportsIndex, progress: Progress | None
) -> list[int]:
    megabytes = arguments.size("hash_mb", hash_mb, 0, MAX_HASH_MB)
    return _core.perft([root._native for root in roots], depth, arguments.thread_count(threads), megabytes, progress)
