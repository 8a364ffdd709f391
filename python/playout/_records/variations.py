"""Side lines and marks, as annotated games have them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from playout._base.errors import NotationError
from playout._model.game import State

MAX_DEPTH = 100

_MARK = re.compile(r"[!?]{1,20}|\$[0-9]{1,9}")


@dataclass(frozen=True)
class Variation:
    """Moves that could have been played instead. The other fields are as in a `Record`, counted from its own start."""

    moves: tuple[str, ...] = ()
    comments: Mapping[int, str] = field(default_factory=dict, hash=False)
    marks: Mapping[int, tuple[str, ...]] = field(default_factory=dict, hash=False)
    variations: Mapping[int, tuple[Variation, ...]] = field(default_factory=dict, hash=False)
    position: str | None = None
    """Where it begins, if that is not where it branches off."""

    def to_dict(self) -> dict[str, Any]:
        return {**({"start": self.position} if self.position else {}), "moves": list(self.moves), **notes_of(self)}


class Line(Protocol):
    """A record or a variation."""

    @property
    def moves(self) -> tuple[str, ...]: ...
    @property
    def comments(self) -> Mapping[int, str]: ...
    @property
    def marks(self) -> Mapping[int, tuple[str, ...]]: ...
    @property
    def variations(self) -> Mapping[int, tuple[Variation, ...]]: ...


def notes_of(line: Line) -> dict[str, Any]:
    """The fields of JSON Lines, where they have content."""
    fields = {
        "comments": {str(ply): text for ply, text in line.comments.items()},
        "marks": {str(ply): list(checked_marks(marks)) for ply, marks in line.marks.items()},
        "variations": {str(ply): [one.to_dict() for one in some] for ply, some in line.variations.items()},
    }
    return {name: content for name, content in fields.items() if content}


def checked_marks(marks: Sequence[str]) -> tuple[str, ...]:
    if isinstance(marks, str) or not all(map(_MARK.fullmatch, marks)):
        raise NotationError(f"a move's marks are a list such as ['!?', '$7'], unlike {str(marks)[:40]}")
    return tuple(marks)


def states_along(start: State, moves: Sequence[str]) -> Iterator[State]:
    """The start, and the state after each move."""
    state = start.copy()
    yield start
    for move in moves:
        state.play(move)
        yield state.copy()
