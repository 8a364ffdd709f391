"""The deals of a card game, which a record holds card by card so that it needs no random numbers."""

from collections.abc import Sequence
from typing import TypeAlias

from playout._model.game import State

Deal: TypeAlias = tuple[tuple[str, ...], ...]


def cards_in_hand(state: State) -> int:
    """The moves that are left in this deal; 0 in a game without deals."""
    return state._native.plies_left_in_deal()


def hands_of(state: State) -> Deal:
    return tuple(map(tuple, state._native.hands()))


def with_hands(state: State, deal: Sequence[Sequence[str]]) -> State:
    """A state in which the players hold these hands. Unless they did already, its history starts afresh."""
    return State(state._native.with_hands(deal), state.game)
