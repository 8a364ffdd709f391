"""Who plays. A record's tags keep that, so that a saved game goes on as it was."""

from contextlib import suppress
from typing import Annotated

import msgspec

import playout
from playout._web import engines

PERSON = "human"
PRACTICE = "Practice"
"""The tag of a second try, in which a proven draw is not called, since to hold it may be the point."""

_USUAL_BOT = "engine:level=3"


class Seat(msgspec.Struct, frozen=True):
    bot: str | None = None
    """None for a person."""
    name: Annotated[str, msgspec.Meta(max_length=60)] = ""


def seated(state: playout.State, seats: list[Seat], is_practice: bool) -> playout.Record:
    if len(seats) != state.game.num_players:
        raise playout.OptionError(f"{state.game} needs {state.game.num_players} players, not {len(seats)}")
    holders = [PERSON if seat.bot is None else engines.checked(seat.bot, state.game) for seat in seats]
    names = [seat.name.strip() or holder for seat, holder in zip(seats, holders, strict=True)]
    tags = {"Event": "playout serve", **tags_of(holders), **({PRACTICE: "yes"} if is_practice else {})}
    return playout.Record.from_state(state, tags, players=names)


def tags_of(holders: list[str]) -> dict[str, str]:
    return {f"Seat{seat}": holder for seat, holder in enumerate(holders)}


def holders_of(record: playout.Record) -> list[str]:
    """For each seat a bot's spec, or PERSON. In a game from elsewhere, a person has the side that is to move."""
    mover = record.end().player or 0
    usual = [PERSON if seat == mover else _USUAL_BOT for seat in range(record.game.num_players)]
    if record.tags.get("Event") == "playout play":  # its names are specs, though perhaps beyond our limits
        for seat, name in enumerate(record.players):
            with suppress(playout.PlayoutError):
                usual[seat] = _checked(name or usual[seat], record.game)
    return [_checked(record.tags.get(f"Seat{seat}") or holder, record.game) for seat, holder in enumerate(usual)]


def _checked(holder: str, game: playout.Game) -> str:
    return holder if holder == PERSON else engines.checked(holder, game)
