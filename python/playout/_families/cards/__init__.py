"""Null & nichtig."""

from dataclasses import dataclass

from playout._families.view import BaseView

CARD_NAMES = tuple(f"{colour}{value}" for colour in "BGPRY" for value in range(12))
"""By action."""
DECK = {card: 2 if name[1:] == "0" else 1 for card, name in enumerate(CARD_NAMES)}
"""How often the deck holds each card."""


@dataclass(frozen=True)
class CardsView(BaseView):
    """Null & nichtig."""

    hand: tuple[str, ...]
    """The viewer's cards; empty in the public view."""
    hand_sizes: tuple[int, ...]
    piles: tuple[tuple[str, ...], ...]
    """The top card of each pile."""
    pile_scores: tuple[int, ...]
    trick: tuple[str, ...]
    """In order of play, from the leader."""
    seen: tuple[str, ...]
    """Every card laid or played in this deal."""
    laying: bool
    leader: int
    opener: int
    """This deal's first leader."""
    finished_deals: int
    totals: tuple[int, ...]
