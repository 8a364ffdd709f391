"""What a state's history tells."""

from dataclasses import dataclass
from typing import Any, cast

from playout import _core
from playout._base.errors import NotationError
from playout._families import make_view
from playout._families.cards import CardsView, Trick
from playout._families.moves import PlayedMove

FORMAT, VERSION = "playout-state", 1


@dataclass
class _Header:
    format: str
    version: int


@dataclass
class Stored(_Header):
    """The fields of `State.to_dict`."""

    game: str
    start: str
    moves: list[str]


def stored(fields: dict[str, Any]) -> Stored:
    from playout._base.shapes import checked  # msgspec takes a while to import

    if checked(fields, _Header) != _Header(FORMAT, VERSION):  # first, since another version may have other fields
        raise NotationError(f'a saved state has the "format" "{FORMAT}", and this playout reads "version" {VERSION}')
    return checked(fields, Stored)


def played_moves(end: _core.State) -> tuple[PlayedMove, ...]:
    earlier, history = end.copy(), end.history()
    movers = []
    for _ in history:
        earlier.undo()
        movers.append(earlier.mover())
    return tuple(map(PlayedMove, reversed(movers), earlier.line_text(history)))


def last_trick(end: _core.State) -> Trick | None:
    earlier = end.copy()
    while (action := earlier.last_action()) is not None:
        earlier.undo()
        before = cast(CardsView, make_view(*earlier.view(None)))
        if len(before.trick) == len(before.totals) - 1:
            after = cast(CardsView, make_view(*earlier.table_after(action)))
            cards = (*before.trick, *earlier.line_text([action]))
            return Trick(cards, before.leader, after.leader, after.piles, after.pile_scores, not any(after.hand_sizes))
    return None


def score_sheet(end: _core.State) -> tuple[tuple[int, ...], ...]:
    earlier, rows = end.copy(), []
    for _ in range(end.plies()):
        later = earlier.scores()
        earlier.undo()
        if earlier.plies_left_in_deal() == 1:
            rows.append(tuple(int(now - then) for now, then in zip(later, earlier.scores(), strict=True)))
    return tuple(reversed(rows))
