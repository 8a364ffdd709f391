"""Time controls."""

import re
from typing import NamedTuple

from playout._base import arguments
from playout._base.errors import OptionError

_CONTROL = re.compile(r"(?:(\d+):)?(\d*\.?\d+)s?(?:\+(\d*\.?\d+)s?)?")


class TimeControl(NamedTuple):
    seconds: float
    """Each player's, for the game."""
    increment: float
    """Added after each move."""

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        found = _CONTROL.fullmatch("".join(arguments.text("clock", text).split()))
        if found is None:
            raise OptionError(f"a clock is seconds for the game and for each move, as in 10+0.1, not {text[:40]!r}")
        minutes, seconds, increment = (float(number or 0) for number in found.groups())
        return cls(
            arguments.real_number("a clock's time", 60 * minutes + seconds, 0.001, 1e7),
            arguments.real_number("a clock's increment", increment, 0, 1e7),
        )

    def __str__(self) -> str:
        return f"{self.seconds:.10g}+{self.increment:.10g}"
