"""Shows the caller a run's result so far."""

import time
from collections.abc import Callable
from typing import Any

from playout._runs.sinks.sink import Sink, Totals

_SECONDS = 0.25


class Watch(Sink):
    def __init__(self, show: Callable[[Any], object]) -> None:
        """`show` is given the totals whenever they have new games, as long as that takes little of the run's time."""
        self._show, self._shown, self._due = show, 0, 0.0

    def tick(self, totals: Totals) -> None:
        if totals.games > self._shown and (began := time.monotonic()) >= self._due:
            self._show(totals)
            self._shown, self._due = totals.games, time.monotonic() + max(_SECONDS, 20 * (time.monotonic() - began))
