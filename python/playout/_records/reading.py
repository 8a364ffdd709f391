"""Reads a file of games in either format."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from playout._base.errors import OptionError, PlayoutError
from playout._model.game import Game, load
from playout._records import jsonl
from playout._records.record import Record
from playout._records.source import Entry, Readable, Source, check_encoding, open_source

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_JSON_START = re.compile(r'[\s\ufeff]*+(?:\[\s*+)?\{\s*+"\w++"\s*+:')


class RecordWarning(UserWarning):
    """Something that `read_games` guessed, mended or left out."""

    __module__ = "playout"


def read_games(
    path: Readable,
    game: Game | str | None = None,
    *,
    on_error: Literal["raise", "skip"] = "raise",
    encoding: str | None = None,
) -> Iterator[Record]:
    """The games of a JSON Lines or PDN file, one at a time, with every move checked.

    `path` may also be an open stream of bytes or text. `game` names the game where the file doesn't. With
    `on_error="skip"`, a game that can't be read is left out with a `RecordWarning`.

    >>> _ = playout.simulate("checkers", 3, seed=1, save="random.pdn", overwrite=True)
    >>> [(record.tags["GameNumber"], record.end().is_over) for record in playout.read_games("random.pdn")]
    [('0', True), ('1', True), ('2', True)]
    """
    if on_error not in ("raise", "skip"):
        raise OptionError(f'on_error must be "raise" or "skip", not {on_error!r}')
    check_encoding(encoding)
    if not hasattr(path, "read"):
        Path(path).stat()  # a wrong path fails here, not at the first game
    return _records(path, None if game is None else load(game), on_error == "skip", encoding)


def _records(path: Readable, game: Game | None, skip: bool, encoding: str | None) -> Iterator[Record]:
    with open_source(path, encoding, warn) as source:
        for _, _, found in entries(source, game):
            if not isinstance(found, PlayoutError):
                yield found
            elif skip:
                warn(f"left out: {found}")
            else:
                raise found


def warn(message: str) -> None:
    # warnings.warn would remember every message, and so grow with the file.
    warnings.warn_explicit(message, RecordWarning, "<playout.read_games>", 1, module="playout")


def entries(source: Source, game: Game | None) -> Iterator[Entry]:
    """Every game of the file, good or bad. The text tells the format, or where it can't the suffix does."""
    head = source.read(4096)
    source.rewind()
    is_pdn = re.match(r'[\s\ufeff]*+\[\s*+\w++\s*+"', head)
    if _JSON_START.match(head) or (not is_pdn and source.name.lower().endswith(_JSON_SUFFIXES)):
        return jsonl.entries(source, game)

    from playout._records.pdn import reader  # its patterns take a while to compile

    return reader.entries(source, game)
