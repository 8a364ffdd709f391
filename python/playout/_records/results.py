"""Holds the result that a file states against the position that its moves reach."""

from playout._base.errors import NotationError
from playout._model.game import State
from playout._records.record import OUTCOMES
from playout._records.source import Warn


def settle(
    end: State, winners: tuple[int, ...] | None, reason: str | None, warn: Warn
) -> tuple[tuple[int, ...] | None, str | None]:
    """The winners and the reason for a record."""
    outcome = end.outcome
    if outcome and winners in (None, end.winners):
        return end.winners, outcome.value
    if reason in OUTCOMES:
        found = f"end it with the winners {list(end.winners)}" if outcome else "do not end it"
        raise NotationError(f"the result says that the rules ended the game ({reason}), but the moves {found}")
    if outcome:  # an arbiter may overrule the board
        warn("the stated result is not that of the last position; it is kept as stated")
    return winners, None if winners is None else reason
