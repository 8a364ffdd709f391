"""Null & nichtig."""

from dataclasses import asdict, dataclass
from typing import Any, Self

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

    def _merit(self, mover: int, move: str, after: Self, end: Self) -> str | None:
        def gain(player: int) -> str:
            points = after.pile_scores[player] - self.pile_scores[player]
            return f"{points:+} point{'s' * (abs(points) != 1)}"

        if self.laying:
            return f"is laid for {gain(mover)}"
        if not after.trick:
            taker = "takes the trick" if after.leader == mover else f"leaves the trick to Player {after.leader}"
            return f"{taker}, for {gain(after.leader)}"
        value, *earlier = (int(card[1:]) for card in (move, *self.trick))
        if earlier:
            return "beats the trick so far" if value > max(earlier) else "stays out of the trick"
        return "leads high, to take the trick" if value > 8 else "leaves the trick to the others"


@dataclass(frozen=True)
class Trick:
    """A trick that has been taken."""

    cards: tuple[str, ...]
    """In order of play, from the leader."""
    leader: int
    winner: int
    piles: tuple[tuple[str, ...], ...]
    """Each player's top cards after it."""
    pile_scores: tuple[int, ...]
    ends_deal: bool

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
