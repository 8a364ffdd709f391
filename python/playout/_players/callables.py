"""Python callables as players."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import SupportsIndex, TypeAlias

import numpy as np

from playout._base.errors import AmbiguousMoveError, IllegalMoveError, NotationError
from playout._model.game import State
from playout._players import fingerprints
from playout._players.player import Player, Turn

CallableBot: TypeAlias = Callable[[State, "np.random.Generator"], SupportsIndex | str]


class CallablePlayer(Player):
    def __init__(self, function: CallableBot) -> None:
        self.name = str(getattr(function, "__name__", type(function).__name__))
        self._function = function

    def choose(self, turns: Sequence[Turn]) -> list[int]:
        return [self._ask(turn.state, turn.seat.rng) for turn in turns]

    def fingerprint(self) -> dict[str, str]:
        return fingerprints.of(self._function)

    def _ask(self, state: State, rng: np.random.Generator) -> int:
        hidden = state.game.hides_information
        shown = state.resample(state._native.mover(), int(rng.integers(2**63))) if hidden else state.copy()
        try:
            answer = self._function(shown, rng)
        except Exception as error:
            error.add_note(f"raised by the bot {self.name} in {state._native.public_text()!r}")
            raise
        try:
            if isinstance(answer, str):
                return state.action_of(answer)
            if not isinstance(answer, bool):
                state.move_text(action := operator.index(answer))
                return action
        except (IllegalMoveError, AmbiguousMoveError, NotationError) as error:
            article = "a" if isinstance(error, NotationError) else "an"
            raise IllegalMoveError(f"the bot {self.name} chose {article} {error}") from None
        except TypeError:  # only calling `__index__` tells, since every array has one
            pass
        raise IllegalMoveError(
            f"the bot {self.name} returned a {type(answer).__name__}, not an action or a move's text, "
            f"in {state._native.public_text()!r}"
        )
