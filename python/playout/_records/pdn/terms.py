"""The tags, marks and results of PDN, and what they mean here."""

import re
from typing import Any

from playout._core import Variant
from playout._families.checkers import VARIANTS
from playout._model.game import Game
from playout._records.move_stats import MoveStats
from playout._records.pdn.tokens import DASHES

OPTIONS_TAG = "PlayoutGame"
"""Our own tag, for a game whose options GameType can't express."""

COUNTER_TAG = "PlayoutDrawCounter"
"""And one for the draw counter of the first position, which a standard FEN lacks."""

FIELD_TAGS = ("GameType", OPTIONS_TAG, COUNTER_TAG, "SetUp", "FEN")
"""These become a record's game and position, and are not among its tags."""

_REAL = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"
_STATS = re.compile(
    rf"\[%stats(?= )(?: seconds=({_REAL}))?(?: depth=(\d{{1,20}}))?(?: nodes=(\d{{1,20}}))?(?: value=({_REAL}))?]"
)

_KNOWN_TAGS = {
    name.lower(): name
    for name in [
        *FIELD_TAGS,
        *("Event", "Site", "Date", "Round", "White", "Black", "Result", "ResultFormat", "Termination", "PlyCount"),
        *("EventDate", "EventSponsor", "Section", "Stage", "Board", "Time", "UTCTime", "UTCDate", "Opening"),
        *("Annotator", "Variant", "Author", "Publication", "PublicationDate"),
        *("TimeControl", "TimeControlWhite", "TimeControlBlack"),
        *(
            side + fact
            for side in ("White", "Black")
            for fact in ("Title", "Rating", "Elo", "NA", "Type", "Time", "Clock")
        ),
    ]
}

GLYPHS = {
    "!": "$1",
    "?": "$2",
    "!!": "$3",
    "??": "$4",
    "!?": "$5",
    "?!": "$6",
    "=": "$10",
    "+=": "$14",
    "+/=": "$14",
    "=+": "$15",
    "=/+": "$15",
    "±": "$16",
    "+/-": "$16",
    "∓": "$17",
    "-/+": "$17",
    "+-": "$18",
    "-+": "$19",
}
"""The numeric annotation glyphs of the signs that books use."""

DRAW = "1/2-1/2"
_RESULTS = {
    **dict.fromkeys(["1-0", "2-0"], "1-0"),
    **dict.fromkeys(["0-1", "0-2"], "0-1"),
    **dict.fromkeys([DRAW, "1-1", "½-½", "0.5-0.5", "0,5-0,5", "1/2", "½"], DRAW),
    **dict.fromkeys(["", "?", "*"], "*"),
}
_PLAIN_DASHES = str.maketrans(dict.fromkeys(":" + DASHES, "-"))


def is_known_tag(name: str) -> bool:
    return name.lower() in _KNOWN_TAGS


def tag_name(name: str) -> str:
    """A standard tag in its standard case, and any other with a capital."""
    return _KNOWN_TAGS.get(name.lower()) or name[:1].upper() + name[1:]


def standard_result(text: str) -> str:
    """1-0, 0-1, 1/2-1/2 or * for any spelling of these; other text as it is."""
    return _RESULTS.get(text) or _RESULTS.get("".join(text.translate(_PLAIN_DASHES).split()), text)


def variant_of(game: Game) -> Variant:
    return VARIANTS[game.options["variant"]]


def first_named(game: Game) -> int:
    """The player whose score comes first in a result: the colour that starts in this variant, so Black in english."""
    return int(game.options["first"] != variant_of(game).starts)


def winners_of(result: str, first: int) -> tuple[int, ...] | None:
    return {"1-0": (first,), "0-1": (1 - first,), DRAW: ()}.get(result)


def result_of(winners: tuple[int, ...] | None, first: int) -> str:
    if winners is None:
        return "*"
    return DRAW if len(winners) != 1 else "1-0" if first in winners else "0-1"


def stats_command(stats: MoveStats) -> str:
    """An embedded command, as PDN allows in a comment."""
    return f"[%stats {' '.join(f'{name}={value}' for name, value in stats.to_dict().items())}]"


def stats_in(comment: str) -> MoveStats | None:
    """None for any other comment."""
    if not (found := _STATS.fullmatch(comment)):
        return None
    numbers: list[Any] = [
        text and kind(text) for kind, text in zip((float, int, int, float), found.groups(), strict=True)
    ]
    stats = MoveStats(*numbers)
    return stats if stats.is_sound() else None
