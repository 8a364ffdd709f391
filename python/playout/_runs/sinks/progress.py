"""Tells the caller how far a run has come."""

import math
import time

from playout._base.arguments import Progress
from playout._runs.sinks.sink import Sink, Status

_SECONDS = 0.02


class ProgressReport(Sink):
    def __init__(self, progress: Progress, games: int) -> None:
        if not callable(progress):
            raise TypeError(f"progress must be callable, not {type(progress).__name__}")
        self._progress, self._games, self._due = progress, games, 0.0

    def tick(self, totals: Status) -> None:
        is_last = totals.settled or totals.games == self._games
        if self._due < math.inf if is_last else time.monotonic() >= self._due:
            self._due = math.inf if is_last else time.monotonic() + _SECONDS
            self._progress(totals.games, self._games)
