"""Captures given by their two ends, as PDN prefers them, and moves in short notation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from playout._base.errors import AmbiguousMoveError, IllegalMoveError, PlayoutError
from playout._families.squares import FILES, Square, square_at, square_name, squares_in
from playout._model.game import State
from playout._records.moves import MoveError

_MAX_READINGS = 64
_SHORT = re.compile(r"([a-h]?)[-x]?([a-h][1-8])")


@dataclass
class _Reading:
    state: State
    moves: list[str]
    stretches: int = 0
    """How often it takes a text for a longer capture although the text is a whole move as it stands."""


def settle(start: State, moves: Sequence[str]) -> tuple[list[str], int | None]:
    """The moves in full, where those that follow an ambiguous capture show which was meant.

    Also the index of a capture that could be read in two ways which come to the same position in the end.
    """
    readings, merged = [_Reading(start.copy(), [])], None
    for index, move in enumerate(moves):
        following: dict[str, _Reading] = {}
        errors = []
        for reading in readings:
            try:
                branches = _branches(reading, move)
            except PlayoutError as error:
                errors.append(error)
                continue
            for branch in branches:
                rival = following.setdefault(branch.state.position(), branch)
                if branch.stretches < rival.stretches:
                    following[branch.state.position()] = branch
                elif rival is not branch and rival.stretches == branch.stretches:
                    merged = _first_difference(rival, branch)
        if not following:
            raise MoveError(index, errors[0])
        readings = sorted(following.values(), key=lambda reading: reading.stretches)
        if len(readings) > _MAX_READINGS:
            raise _unsettled(moves, readings)
    if len(readings) > 1 and readings[0].stretches == readings[1].stretches:
        raise _unsettled(moves, readings)
    return readings[0].moves, merged


def meanings(state: State, move: str) -> list[tuple[str, bool]]:
    """The legal moves that a text could stand for, the plainest first, and whether each stretches it."""
    if short := _SHORT.fullmatch(move):
        paths = (path for path in state.legal_paths() if path.places[-1:] == (square_at(short[2]),))
        if not (fitting := [(path.move, False) for path in paths if short[1] in ("", FILES[path.places[0][0]])]):
            raise IllegalMoveError(f"illegal move {move!r} in {state.position()!r}: no legal move fits it")
        return fitting
    try:
        plainly = state.move_text(state.action_of(move))
    except AmbiguousMoveError:
        return [(other, False) for other in _with_the_ends_of(move, state)]
    longer = _with_the_ends_of(move, state) if "x" in plainly and len(squares_in(move)) == 2 else []
    return [(plainly, False), *((other, True) for other in longer if other != plainly)]


def _branches(reading: _Reading, move: str) -> list[_Reading]:
    found = meanings(reading.state, move)
    branches = [_Reading(reading.state.copy(), reading.moves.copy(), reading.stretches + more) for _, more in found[1:]]
    for branch, (meaning, _) in zip([reading, *branches], found, strict=True):
        branch.state.play(meaning)
        branch.moves.append(meaning)
    return [reading, *branches]


def _with_the_ends_of(move: str, state: State) -> list[str]:
    def ends(text: str) -> list[Square]:
        squares = squares_in(text)
        return squares[:1] + squares[-1:]

    return [other for other in state.legal_moves() if ends(other) == ends(move)]


def _first_difference(one: _Reading, other: _Reading) -> int:
    return next(index for index, move in enumerate(one.moves) if move != other.moves[index])


def _unsettled(moves: Sequence[str], readings: list[_Reading]) -> MoveError:
    one, other = readings[:2]
    index = _first_difference(one, other)
    either = f"{one.moves[index]} or {other.moves[index]}"
    message = f"ambiguous move {moves[index]!r}: it could be {either}, and the later moves do not settle it"
    return MoveError(index, AmbiguousMoveError(message))


def shortest_text(state: State, action: int) -> str:
    """A move by its ends, or where that is ambiguous by its whole path as PDN 3.0 prescribes it."""
    text = state.move_text(action)
    path = text.split("x")
    if len(path) <= 2:
        return text
    if len(state.legal_actions()) == 1 or len(_with_the_ends_of(text, state)) == 1:
        return f"{path[0]}x{path[-1]}"
    # Where a flying king goes straight on, it is said to land just behind the piece that it took.
    for i in range(1, len(path) - 1):
        (file, rank), (to_file, to_rank) = square_at(path[i - 1]), square_at(path[i])
        distance = abs(to_file - file)
        across, up = (to_file - file) // distance, (to_rank - rank) // distance
        for steps in range(2, distance):
            nearer = square_name(file + steps * across, rank + steps * up)
            if _means(state, "x".join([*path[:i], nearer, *path[i + 1 :]]), action):
                path[i] = nearer
                break
    return "x".join(path)


def _means(state: State, move: str, action: int) -> bool:
    try:
        return state.action_of(move) == action
    except PlayoutError:
        return False
