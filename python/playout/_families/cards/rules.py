"""The rules of Null & nichtig, for its options."""

from collections.abc import Iterator, Mapping
from typing import Any


def sentences(options: Mapping[str, Any]) -> Iterator[str]:
    players, deals = options["players"], options["deals"]
    yield "There are 65 cards in five colours. Each colour has the values 1 to 11 and two zeros."
    yield f"Each of the {players} players is dealt 13 cards." + " The rest stay out, unseen." * (players < 5)
    yield "Each in turn lays three cards face up. You keep a pile for each colour, and a new card covers the last."
    yield "Ten tricks follow, to which you play any card. The highest value wins, and of equal ones the first."
    yield "The winner puts the trick on their piles, their own card first and then clockwise, and leads the next."
    yield "After the last trick you score the top card of each of your piles."
    if deals > 1:
        yield f"The match has {deals} deals. Whoever scored least in one leads the next."
    yield "The highest total wins. Equal totals share the win."
