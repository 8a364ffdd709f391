"""The openings that a caller gives a tournament."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from playout._base.errors import LimitError, OptionError, PlayoutError
from playout._base.files import FilePath
from playout._model.game import Game, State
from playout._records import reading
from playout._records.deals import hands_of, with_hands
from playout._records.record import Record
from playout._records.source import open_source

MAX_OPENINGS = 100_000

OpeningsLike: TypeAlias = FilePath | Iterable[State | Record | str]
"""A file of games, or states, records and position texts."""


def as_openings(given: OpeningsLike, game: Game, seed: int) -> list[State]:
    """Every one is checked. `seed` fixes the deals that an opening leaves open."""
    states: list[State] = []
    for place, opening in _placed(given, game):
        if len(states) == MAX_OPENINGS:
            raise LimitError(f"a tournament is limited to {MAX_OPENINGS:,} openings")
        try:
            state = _state_of(opening, game, (seed + len(states)) % 2**64)
            if state.is_over:
                raise OptionError("the game is over, so this is no opening")
        except PlayoutError as error:
            raise type(error)(f"{place}: {error}") from None
        states.append(state)
    if not states:
        where = os.fspath(given) if isinstance(given, str | os.PathLike) else "the list"
        raise OptionError(f"there are no openings in {where}")
    return states


def digest(openings: Sequence[State]) -> str:
    """Tells one list from another, in a checkpoint."""
    lines = (f"{opening._origin().position()} {opening.history}" for opening in openings)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def _placed(given: OpeningsLike, game: Game) -> Iterator[tuple[str, object]]:
    if isinstance(given, str | os.PathLike):
        with open_source(given, None, reading.warn) as source:
            for entry in reading.entries(source, game):
                if isinstance(entry.found, PlayoutError):
                    raise entry.found
                yield source.place(entry.line, entry.number), entry.found
    elif isinstance(given, Iterable) and not isinstance(given, set | frozenset | bytes):
        yield from ((f"openings[{index}]", opening) for index, opening in enumerate(given))
    else:
        raise TypeError(f"openings must be a file's name or a list of states, not {type(given).__name__}")


def _state_of(opening: object, game: Game, seed: int) -> State:
    if isinstance(opening, str):
        return game.parse(opening, seed=seed)
    if not isinstance(opening, State | Record):
        raise TypeError(f"an opening is a State, a Record or a position's text, not {type(opening).__name__}")
    if _rules_of(opening.game) != _rules_of(game):
        raise OptionError(f"this opening is of {opening.game}, not {game}")
    if isinstance(opening, State) and opening.game == game:
        return opening.copy()
    end = opening if isinstance(opening, State) else opening.end()
    start, actions = _current_deal(end, seed) if game._facts.has_deals else (end._origin(), end.history)
    state = game.parse(start.position())
    for action in actions:
        state.apply(action)
    return state


def _current_deal(end: State, seed: int) -> tuple[State, Sequence[int]]:
    """Its start, with later deals by `seed`, and its moves so far."""
    fresh, start = end.resample(0, seed), end.copy()
    for _ in fresh.history:
        start.undo()
    return with_hands(fresh._origin(), hands_of(start)), fresh.history


def _rules_of(game: Game) -> object:
    """Less the options that only say how long it lasts, so that one file serves them all."""
    return game.name, {name: value for name, value in game.options.items() if name not in ("draw_after", "deals")}
