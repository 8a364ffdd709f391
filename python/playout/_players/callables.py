"""Python callables as players."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import SupportsIndex, TypeAlias

import numpy as np

from playout._base.errors import AmbiguousMoveError, IllegalMoveError, NotationError
from playout._model.game import State
from playout._players import fingerprints
from playout._players.player import Answer, Forfeit, Player, Turn

CallableBot: TypeAlias = Callable[[State, "np.random.Generator"], SupportsIndex | str]


class CallablePlayer(Player):
    def __init__(self, function: CallableBot) -> None:
        self.name = str(getattr(function, "__name__", type(function).__name__))
        self._function = function

    def choose(self, turns: Sequence[Turn]) -> Iterator[Answer]:
        return (self._ask(turn.state, turn.seat.rng) for turn in turns)

    def fingerprint(self) -> dict[str, str]:
        return fingerprints.of(self._function)

    def _ask(self, state: State, rng: np.random.Generator) -> Answer:
        hidden = state.game.hides_information
        shown = state.resample(state._native.mover(), int(rng.integers(2**63))) if hidden else state.copy()
        try:
            answer = self._function(shown, rng)
        except Exception as error:
            error.add_note(f"raised by the bot {self.name} in {state._native.public_text()!r}")
            return Forfeit("crash", error)
        try:
            if isinstance(answer, str):
                return state.action_of(answer)
            if not isinstance(answer, bool):
                state.move_text(action := operator.index(answer))
                return action
        except (IllegalMoveError, AmbiguousMoveError, NotationError) as error:
            article = "a" if isinstance(error, NotationError) else "an"
            return Forfeit("illegal", IllegalMoveError(f"the bot {self.name} chose {article} {error}"))
        except TypeError:  # only calling `__index__` tells, since every array has one
            pass
        returned = f"a {type(answer).__name__}, not an action or a move's text, in {state._native.public_text()!r}"
        return Forfeit("illegal", IllegalMoveError(f"the bot {self.name} returned {returned}"))
