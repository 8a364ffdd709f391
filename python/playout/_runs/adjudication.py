"""Ending games early by the players' own values."""

from dataclasses import dataclass

from playout._base import arguments
from playout._base.errors import OptionError


@dataclass(frozen=True)
class Adjudication:
    """Ends a two-player game once both players have agreed on its result for `moves` moves each.

    They agree on a win when one's value is at least `win` and the other's at most `-win`, and on a draw when both are
    within `draw` of zero, from ply `draw_from` on. None leaves that result to the rules.

    >>> rule = playout.Adjudication(win=0.9, moves=2)
    >>> result = playout.tournament("connect_four", ["engine:nodes=2000"] * 2, 10, seed=1, adjudication=rule)
    >>> result.endings["adjudication"] > 0
    True
    """

    win: float | None = None
    draw: float | None = None
    moves: int = 4
    draw_from: int = 40

    def __post_init__(self) -> None:
        if self.win is None and self.draw is None:
            raise OptionError("adjudication needs a value for win, for draw, or for both")
        for name in ("win", "draw"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, arguments.real_number(f"the value that makes a {name}", value, 0, 1))
        if self.win is not None and self.win <= (self.draw or 0):
            raise OptionError(f"the value that makes a win must be above {self.draw or 0}, not {self.win}")
        for name, least in (("moves", 1), ("draw_from", 0)):
            object.__setattr__(self, name, arguments.whole_number(name, getattr(self, name), least, 10**6))
