"""What the tags GameType and Variant say of the rules and of the squares' names."""

import itertools
import re
from functools import lru_cache
from typing import NamedTuple

from playout._base.errors import NotationError, PlayoutError
from playout._core import Variant
from playout._families.checkers import VARIANTS
from playout._families.squares import FILES, square_name, square_number
from playout._model.game import load

_GAME_TYPE = re.compile(r"([^,]*)(?:,([^,]*)(?:,([^,]*),([^,]*)(?:,([^,]*)(?:,([^,]*))?)?)?)?")
_OTHER_KINDS = {
    "0": "chess",
    "20": "international",
    "22": "italian",
    "24": "spanish",
    "27": "canadian",
    "28": "portuguese",
    "30": "turkish",
    "31": "thai",
    "40": "frisian",
    "41": "spantsiretti",
}
_OTHER_NAMES = {*_OTHER_KINDS.values(), "frysk", "antidraughts", "breakthrough"}
_OURS = ", ".join(f"{variant.game_type} ({variant.name})" for variant in VARIANTS.values())
# These are played on the other squares. In a mirror, they open as English checkers does under such a numbering.
_MIRRORED = {"Italian draughts": "n3", "Spanish or Portuguese draughts": "n0"}
_TELLING_PLIES = 4
_SQUARE = re.compile(r"[a-h][1-8]?|[0-9]+")


class GameType(NamedTuple):
    variant: Variant
    starts: str | None = None
    """The colour, where the tag gives it."""
    notation: str = ""

    def rename(self, text: str) -> str:
        """A move or a square, in our names."""
        names = _names(self.starts, self.notation)
        return _SQUARE.sub(lambda found: names.get(found[0].lstrip("0"), found[0]), text) if names else text

    @property
    def renames(self) -> bool:
        return bool(_names(self.starts, self.notation))


def game_type(tag: str) -> GameType:
    def refusal(reason: str) -> NotationError:
        return NotationError(f"GameType {tag[:40]!r} {reason}")

    if not (found := _GAME_TYPE.fullmatch("".join(tag.lower().split()))):
        raise refusal("must be a number, and may go on as in 21,B,8,8,N1,0")
    number, colour, width, height, notation, inverted = found.groups("")
    variant = next((one for one in VARIANTS.values() if number in (str(one.game_type), one.name)), None)
    if variant is None:
        kind = _OTHER_KINDS.get(number)
        named = f"is {kind.title()}{' draughts' * (number != '0')}, which is" if kind else "is"
        raise refusal(f"{named} not a game that playout has; it reads {_OURS}")
    if colour not in ("", "w", "b"):
        raise refusal(f"has the start colour {colour[:9].upper()!r}, which must be W or B")
    if (width or "8", height or "8") != ("8", "8") or inverted not in ("", "0"):
        field = "its invert flag" if (width, height) == ("8", "8") else "its board"
        raise refusal(f"is not played on 8x8 squares with a1 dark, by {field}")
    if notation and not re.fullmatch("[ans][0-3]", notation):
        raise refusal(f"has the notation {notation[:9].upper()!r}, which must be A, N or S and a corner from 0 to 3")
    return GameType(variant, {"w": "white", "b": "black"}.get(colour), notation)


def variant_tag(tag: str) -> Variant | None:
    """None for words that name no kind of draughts, such as an opening's."""
    words = set(re.findall("[a-z]{2,}", tag.lower())) - {"draughts", "checkers", "shashki", "standard"}
    if words and words <= _OTHER_NAMES:
        raise NotationError(f"the Variant {tag[:40]!r} is not a game that playout has; it reads {', '.join(VARIANTS)}")
    named = words - {"american"} or {"english" for _ in words}
    return VARIANTS.get(named.pop()) if len(named) == 1 else None


@lru_cache
def _names(starts: str | None, notation: str) -> dict[str, str]:
    """Our name for each of the file's; none if they are alike. Its corner is as the player who starts sees it."""
    if not notation:
        return {}
    from_right, from_top = int(notation[1]) % 2 == 1, int(notation[1]) >= 2
    is_turned, count = starts == "black", 0
    names: dict[str, str] = {}
    for row, column in itertools.product(range(8), repeat=2):
        file, rank = 7 - column if from_right != is_turned else column, 7 - row if from_top != is_turned else row
        if notation[0] != "n":
            names |= {square_name(column, row): square_name(file, rank), FILES[column]: FILES[file]}
        elif (file + rank) % 2 == 0:
            names[str(count := count + 1)] = str(square_number(file, rank))
    return names if any(theirs != ours for theirs, ours in names.items()) else {}


def other_kind(moves: list[str], position: str) -> str | None:
    """The kind of draughts that a game belongs to by its numbers, given that it is legal in none of ours."""
    highest = max(map(int, re.findall(r"(?<![a-hHF0-9])[0-9]{1,2}(?![0-9])", " ".join([*moves, position]))), default=0)
    if highest > 50:
        return "12x12 (Canadian) draughts" if highest <= 72 else None
    if highest > 32 or (not position and moves and re.fullmatch("31-2[67]|32-2[78]", moves[0])):
        return "10x10 (international) draughts"
    if position or len(moves) < _TELLING_PLIES:
        return None
    return next((kind for kind, notation in _MIRRORED.items() if _opens_so(moves, notation)), None)


def _opens_so(moves: list[str], notation: str) -> bool:
    kind = GameType(VARIANTS["english"], "white", notation)
    state = load(kind.variant.spec, first=kind.starts).new_state()
    try:
        for move in moves[:_TELLING_PLIES]:
            state.play(kind.rename(move))
    except PlayoutError:
        return False
    return moves[0][0].isdigit()
