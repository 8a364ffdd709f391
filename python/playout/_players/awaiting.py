"""A search for programs that run an event loop."""

import threading
from collections.abc import Callable
from typing import SupportsIndex

from playout._model.game import Game, State
from playout._players.entrants import BotLike
from playout._players.search import search
from playout._players.search_result import SearchResult


async def search_async(
    state: State | Game | str,
    bot: BotLike = "engine",
    *,
    lines: SupportsIndex = 1,
    seed: SupportsIndex | None = None,
    stop: threading.Event | None = None,
    progress: Callable[[SearchResult], object] | None = None,
) -> SearchResult:
    """`search` on a thread of its own, while asyncio's loop goes on. `progress` is called on the loop.

    Cancelling it ends the search. To end it and still get the best move so far, set `stop`.

    >>> import asyncio
    >>> asyncio.run(playout.search_async("connect_four", "engine:nodes=1000")).move
    'd'
    """
    import asyncio  # slow to import, and whoever awaits this has it already
    from concurrent.futures import ThreadPoolExecutor

    loop, root = asyncio.get_running_loop(), state.copy() if isinstance(state, State) else state
    left = _EitherEvent(stop)
    errors: list[Exception] = []

    def tell(found: SearchResult) -> None:
        try:
            if progress is not None and not left.is_set():
                progress(found)
        except Exception as error:
            errors.append(error)
            left.set()

    def report(found: SearchResult) -> None:
        loop.call_soon_threadsafe(tell, found)

    def work() -> SearchResult:
        return search(root, bot, lines=lines, seed=seed, stop=left, progress=None if progress is None else report)

    # The loop's own executor has few threads, which long searches would take from everything else.
    executor = ThreadPoolExecutor(1)
    try:
        found = await loop.run_in_executor(executor, work)
    finally:
        left.set()
        executor.shutdown(wait=False)
    if errors:
        raise errors[0]
    return found


class _EitherEvent(threading.Event):
    """It also counts as set when the other is, which stays its owner's to set."""

    def __init__(self, other: threading.Event | None) -> None:
        super().__init__()
        self._other = other

    def is_set(self) -> bool:
        return super().is_set() or (self._other is not None and self._other.is_set())
