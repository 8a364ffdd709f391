"""Positions as files have them."""

import re
from collections.abc import Callable

from playout._base.errors import NotationError, PlayoutError
from playout._families.squares import square_at
from playout._model.game import Game, State
from playout._records.pdn import captures

_LONGEST = 1000  # the core refuses a longer one that is wrong
_PIECES = re.compile(r"(k\s*)?(?:([a-h][1-8])|([0-9]{1,2})(?:\s*-\s*([0-9]{1,2}))?)")


def mended(fen: str, rename: Callable[[str], str], warn: Callable[[str], object]) -> str:
    """In our names, with each side once, and with any man on its crowning row crowned."""
    if len(fen) > _LONGEST:
        return fen
    mover, *fields = (field.strip() for field in fen.lower().rstrip(". ").split(":"))
    if len(fields) > 2 and fields[0] in ("w", "b") and {"w", "b"} <= {field[:1] for field in fields[1:]}:
        mover = fields.pop(0)
        warn(f"the FEN gives the side to move twice; the second, {mover.upper()}, is taken")
    sides: dict[str, list[str]] = {}
    for field in fields:
        if (colour := {"w": "white", "b": "black"}.get(field[:1])) is not None:
            if colour in sides:
                warn(f"the FEN lists the {colour} pieces in two parts, which are joined")
            sides.setdefault(colour, []).append(_pieces(field[1:], colour, rename, warn))
    listed = (colour[0].upper() + ",".join(filter(None, parts)) for colour, parts in sides.items())
    return ":".join([mover.upper(), *listed, *(field for field in fields if field[:1] not in ("w", "b"))])


def _pieces(listed: str, colour: str, rename: Callable[[str], str], warn: Callable[[str], object]) -> str:
    def mend(found: re.Match[str]) -> str:
        king, named, first, last = found.groups()
        names = [named] if named else map(str, range(int(first), int(last or first) + 1))
        pieces = []
        for name in map(rename, names):
            is_crowned = not king and square_at(name)[1] == (7 if colour == "white" else 0)
            if is_crowned:
                warn(f"the {colour} man on {name} is on its crowning row, so it is crowned")
            pieces.append("K" + name if king or is_crowned else name)
        return ",".join(pieces) or found[0]

    return _PIECES.sub(mend, listed)


def parse(game: Game, fen: str, moves: list[str]) -> State:
    """Where the side to move is unknown, the first move tells it."""
    if not fen.startswith("?"):
        return game.parse(fen)
    states = [game.parse(side + fen[1:]) for side in "WB"]
    if len(fitting := [state for state in states if moves and can_play(state, moves[0])]) != 1:
        raise NotationError("the FEN's side to move is unknown (?), and no first move shows it")
    return fitting[0]


def can_play(state: State, move: str) -> bool:
    try:
        return bool(captures.meanings(state, move))
    except PlayoutError:
        return False
