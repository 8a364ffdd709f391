"""What every sink has in common."""

from typing import Any, Protocol, Self

from playout._runs.parts import Part

MAX_GAMES = 10**15  # keeps the sum of a player's points within 64 bits


class Status(Protocol):
    """How far a run has come, or a series of runs."""

    @property
    def games(self) -> int: ...
    @property
    def settled(self) -> bool:
        """Whether the run needs no more games."""

    def to_json(self) -> dict[str, Any]: ...


class Totals(Status, Protocol):
    """An immutable summary of the games so far."""

    @property
    def counts_each_game(self) -> bool:
        """Whether it needs each game's result. It then makes sense of games with gaps between them too."""

    def plus(self, part: Part) -> Self:
        """With the part's games too, or as many of them as settle the run."""

    def restored(self, stored: dict[str, Any]) -> Self: ...


class Sink:
    """Takes a run's games in order.

    The totals say which games count, and change in one step after every sink has had a part. So Ctrl-C may cut any
    method short: `flush` then brings the sink back in line, and the part may be added again.
    """

    needs_actions = False
    largest_part = MAX_GAMES
    slow_to_count = False
    """Whether the parts that wait at Ctrl-C must be dropped, since even one would hold it up."""

    def add(self, part: Part, before: int, after: int) -> None:
        """The part's first games take the run from `before` games to `after`."""

    def tick(self, totals: Totals) -> None:
        """Called often, between parts."""

    def flush(self, totals: Totals) -> None:
        """Play has stopped, for whatever reason. Keep exactly the games of `totals`."""
