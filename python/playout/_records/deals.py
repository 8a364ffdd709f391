"""The deals of the card game, which a record holds card by card so that it needs no random numbers."""

from typing import TypeAlias

from playout._base.errors import NotationError
from playout._families.views import CardsView
from playout._model.state import State

Deal: TypeAlias = tuple[tuple[str, ...], ...]


def cards_in_hand(state: State) -> int:
    """The moves that are left in this deal; 0 in a game without cards."""
    view = state.view() if state.game.hides_information else None
    return sum(view.hand_sizes) if isinstance(view, CardsView) else 0


def hands_of(state: State) -> Deal:
    return tuple(tuple(hand.split()) for hand in state.position().split("/")[: state.game.num_players])


def with_hands(state: State, deal: Deal) -> State:
    """`state` itself if its players hold these hands, else a new state in which they do."""
    players = state.game.num_players
    if len(deal) != players or not all(card.isalnum() for hand in deal for card in hand):
        raise NotationError(f"a deal is a list of cards for each of {players} players")
    if hands_of(state) == deal:
        return state
    dealt = state.game.parse("/".join([*map(" ".join, deal), *state.position().split("/")[players:]]), seed=0)
    return state if dealt == state else dealt
