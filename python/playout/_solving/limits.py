"""What a solver may spend."""

import numbers
import threading
from time import perf_counter
from typing import SupportsIndex

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import LimitError, OptionError

DEFAULT_MEMORY_MB = 1024
MAX_MEMORY_MB = 2**24


def memory_bytes(memory_mb: SupportsIndex) -> int:
    return arguments.size("memory_mb", memory_mb, 1, MAX_MEMORY_MB) << 20


def ticker(
    started: float, time: float | None, stop: threading.Event | None, progress: Progress | None
) -> Progress | None:
    """What the core calls while it works: it passes progress on, and raises when the work must end."""
    if time is None and stop is None:
        return progress
    if time is not None and not isinstance(time, numbers.Real):
        raise TypeError(f"time must be a number of seconds, not {type(time).__name__}")
    if time is not None and not time > 0:
        raise OptionError("time must be more than 0 seconds")

    def tick(done: int, total: int) -> None:
        if stop is not None and stop.is_set():
            raise LimitError("the proof was stopped before it was finished")
        if time is not None and perf_counter() - started > time:
            raise LimitError(f"the proof was not finished within the time limit of {float(time):g} s; raise time")
        if progress is not None:
            progress(done, total)

    return tick
