"""One self-contained web page that steps through recorded games."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from playout._base.arguments import Progress
from playout._base.errors import LimitError, OptionError
from playout._records.record import Record

MAX_POSITIONS = 20_000


def heading(record: Record) -> str:
    return " v ".join(name or seat for name, seat in zip(record.players, record.game.seat_names, strict=True))


class Commentary(NamedTuple):
    """What a review adds to a game. The rest is by the index of a move."""

    graph: str
    """As SVG."""
    marks: dict[int, str]
    remarks: dict[int, str]
    commands: dict[int, str]
    """Those that play on from before the move."""


class Page:
    """Each different piece of SVG is stored once, and a position is a list of their numbers."""

    def __init__(self, viewer: int | None) -> None:
        self._viewer = viewer
        self._pieces: dict[str, int] = {}
        self._games: list[tuple[int, Record, Commentary | None]] = []
        self._positions = 0

    def add(self, number: int, record: Record, commentary: Commentary | None = None) -> None:
        self._positions += len(record.moves) + 1
        if self._positions > MAX_POSITIONS:
            raise LimitError(f"a page is limited to {MAX_POSITIONS:,} positions; pick one game with --show")
        self._games.append((number, record, commentary))

    def html(self, progress: Progress | None = None) -> str:
        if not self._games:
            raise OptionError("there is no game to put on the page")
        games = []
        for number, record, commentary in self._games:
            games.append(self._described(number, record) | {"review": commentary and commentary._asdict()})
            if progress is not None:
                progress(len(games), len(self._games))
        # Without a "<", nothing in the data can end its script element.
        data = json.dumps({"pieces": list(self._pieces), "games": games}, separators=(",", ":")).replace("<", "\\u003c")
        return Path(__file__).with_suffix(".html").read_text(encoding="utf-8").replace("DATA", data)

    def _described(self, number: int, record: Record) -> dict[str, Any]:
        pictures = (state._scene(self._viewer).draw().pieces() for state in record.states())
        return {
            "number": number,
            "heading": heading(record),
            "result": f"{record.game.spec}. {record.verdict}",
            "tags": list(record.tags.items()),
            "moves": record.moves,
            "comments": dict(record.comments),
            "frames": [[self._pieces.setdefault(piece, len(self._pieces)) for piece in one] for one in pictures],
        }
