"""Plays the moves of a file, which checks them and gives each its standard text."""

from collections import defaultdict
from collections.abc import Iterable

from playout._base.errors import IllegalMoveError, PlayoutError
from playout._model.game import Game, State

_MAX_REMEMBERED = 20_000


class MoveError(Exception):
    """Carries the error of one move, with that move's index, to whoever knows its line."""

    def __init__(self, index: int, error: PlayoutError) -> None:
        self.index, self.error = index, error


class MovePlayer:
    """Parsing a move costs more than all the rest of reading it, so this remembers what each text last meant.

    A remembered action is used only if it is legal and its standard text here is that very text.
    """

    def __init__(self) -> None:
        self._game: Game | None = None
        self._actions: defaultdict[int | None, dict[str, int]] = defaultdict(dict)

    def play(self, state: State, moves: Iterable[str]) -> tuple[str, ...]:
        if state.game != self._game or sum(map(len, self._actions.values())) > _MAX_REMEMBERED:
            self._game = state.game
            self._actions.clear()
        actions, move_text, apply = self._actions, state.move_text, state.apply
        played: list[str] = []
        for move in moves:
            known = actions[state.player]
            action = known.get(move)
            try:
                text = None if action is None else move_text(action)
            except IllegalMoveError:
                text = None
            if action is None or text != move:
                try:
                    action = state.action_of(move)
                except PlayoutError as error:
                    raise MoveError(len(played), error) from None
                text = move_text(action)
                known[text] = action
            apply(action)
            played.append(text)
        return tuple(played)
