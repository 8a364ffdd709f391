"""What an executor's workers run.

Every version must keep `play_range`, its name and its first argument, so that any two can tell that they differ.
"""

import time
from typing import Any

from playout import _core
from playout._arena.plan import Part, Plan
from playout._arena.playing import Order, play
from playout._errors import OptionError


def play_range(version: str, *task: Any) -> tuple[list[Part], float]:
    """The games of one range, and the seconds that they took."""
    if version != _core.VERSION:
        raise OptionError(
            f"a worker has playout {_core.VERSION}, but this run was started by {version}; "
            "install the same version everywhere, since a seed gives the same games only within one"
        )
    plan, order = task
    parts: list[Part] = []
    started = time.perf_counter()
    play(Plan(**plan), Order(**order), parts.append, lambda: None)
    return parts, time.perf_counter() - started
