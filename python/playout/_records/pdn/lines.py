"""Plays the lines of a game that need a closer look, and its variations."""

from playout._base.errors import PlayoutError
from playout._model.game import Game, State
from playout._records.moves import MoveError
from playout._records.pdn import captures, fen
from playout._records.pdn.text import GameError, GameText, LineText, Notes
from playout._records.variations import Variation, states_along


def join_hops(text: GameText, line: LineText) -> None:
    if (split := line.join_hops()) is not None:
        note = (
            f"the hops of a capture are written as moves of their own, and are joined, as in {line.moves[split][:40]}"
        )
        text.notes.append((text.offset_of_move(line, split), note))


def settled(text: GameText, line: LineText, start: State, notes: Notes) -> list[str]:
    """The line's moves in their standard text."""
    try:
        moves, unsure = captures.settle(start, line.moves)
    except MoveError as failed:
        raise GameError(text.offset_of_move(line, failed.index), failed.error, failed.index) from None
    if unsure is not None:
        note = f"{line.moves[unsure]} is taken for {moves[unsure]}; its other reading leads to the same position"
        notes.append((text.offset_of_move(line, unsure), note))
    return moves


def marks_of(line: LineText) -> dict[int, tuple[str, ...]]:
    return {ply: tuple(marks) for ply, marks in line.marks.items()}


def variations_of(
    text: GameText, line: LineText, start: State, moves: tuple[str, ...]
) -> dict[int, tuple[Variation, ...]]:
    """One stands for the move before it or, if it is the other side's, for the move after."""
    states = list(states_along(start, moves)) if line.variations else []
    found: dict[int, list[Variation]] = {}
    for before, variations in line.variations.items():
        for variation in variations:
            join_hops(text, variation)
            ply = max(before - 1, 0)
            if variation.moves and not variation.setup and not fen.can_play(states[ply], variation.moves[0]):
                ply = before if fen.can_play(states[before], variation.moves[0]) else ply
            found.setdefault(ply, []).append(_variation(text, variation, states[ply]))
    return {ply: tuple(some) for ply, some in found.items()}


def _variation(text: GameText, line: LineText, start: State) -> Variation:
    """A mistake in one does not spoil the game."""
    try:
        if line.fault:
            raise GameError(*line.fault)
        start = start if line.setup is None else set_up(start.game, *line.setup, line.moves)
        moves = tuple(settled(text, line, start, text.notes))
    except GameError as failed:
        text.notes.append((failed.offset, f"a variation is kept only as a comment: {failed.error}"))
        return Variation(comments={0: " ".join(text.text[line.start + 1 : line.end].split())})
    comments = {ply: " ".join(parts) for ply, parts in line.comments.items()}
    position = None if line.setup is None else start.position()
    return Variation(moves, comments, marks_of(line), variations_of(text, line, start, moves), position)


def set_up(game: Game, offset: int, position: str, moves: list[str]) -> State:
    try:
        return fen.parse(game, position, moves)
    except PlayoutError as error:
        raise GameError(offset, error) from None
