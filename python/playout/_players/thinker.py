"""What our engine does alike under every protocol: it thinks on a thread of its own, and manages its time."""

import math
import threading
import time
from collections.abc import Callable

from playout import _core
from playout._model.game import State

FOR_EVER = 1e7
"""The most seconds that a budget holds."""
MOST_NODES = 10**15
MOST_DEPTH = 10_000


def allotment(left: float, increment: float, moves_to_go: int = 0) -> float:
    """The seconds to spend on a move. `moves_to_go` counts the moves until the clock is refilled, if it ever is."""
    usual = _core.GameClock(left, increment).allotment()
    return max(usual, left / (moves_to_go + 2)) if moves_to_go else usual


class Thinker:
    """Runs one search at a time, so that the thread that reads commands stays free to stop it."""

    def __init__(self) -> None:
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._is_endless = False
        self._began = 0.0
        self._deadline = math.inf

    def start(self, think: Callable[[], object], *, endless: bool) -> None:
        """Call `think` after the search before it. An endless one has no time limit until it is given one."""
        self.wait()
        self._stop.clear()
        self._is_endless, self._began, self._deadline = endless, time.monotonic(), math.inf
        self._thread = threading.Thread(target=think)
        self._thread.start()

    def watcher(
        self, state: State, report: Callable[[State, _core.Found], object]
    ) -> Callable[[list[_core.Found]], bool]:
        """What `think` hands to its search."""

        def watch(news: list[_core.Found]) -> bool:
            for found in news:
                report(state, found)
            return self._stop.is_set() or time.monotonic() >= self._deadline

        return watch

    def hold(self) -> None:
        """For `think` to call, where an endless search may not answer before it is stopped or given a limit."""
        while self._is_endless and not self._stop.wait(0.005):
            pass

    def limit(self, seconds: float) -> None:
        """End the search once it has run for this long in all."""
        self._is_endless, self._deadline = False, self._began + seconds

    def wait(self) -> None:
        """Commands that come in a script wait their turn."""
        if self._is_endless:
            self._stop.set()
        if self._thread is not None:
            self._thread.join()

    def stop(self) -> None:
        self._stop.set()
        self.wait()
