"""The fields of a line of JSON Lines. To all that are optional, null is the same as absent."""

from typing import Any

from msgspec import Struct

from playout._base.errors import NotationError
from playout._base.shapes import checked
from playout._records.move_stats import MoveStats
from playout._records.record import FORMAT, VERSION


class _Header(Struct):
    format: str = FORMAT
    version: int | None = None


class Result(Struct):
    winners: list[int]
    reason: str | None = None


class LineFields(Struct):
    """Of a variation, and of a game too."""

    moves: list[str]
    start: str | None = None
    comments: dict[str, str] | None = None
    marks: dict[str, list[str]] | None = None
    variations: "dict[str, list[LineFields]] | None" = None


class Fields(LineFields):
    game: str | None = None
    deals: list[list[list[str]]] | None = None
    result: Result | None = None
    scores: list[int] | None = None
    tags: dict[str, str | int | float | bool | None] | None = None
    move_stats: dict[str, MoveStats] | None = None


def fields_of(line: dict[str, Any]) -> Fields:
    header = checked(line, _Header)  # first, since another version may have other fields
    if header.format != FORMAT:
        raise NotationError(f'"format" must be "{FORMAT}"')
    if header.version not in (None, VERSION):
        raise NotationError(f"this record has version {header.version}, and this playout reads version {VERSION}")
    return checked(line, Fields)
