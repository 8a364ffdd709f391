"""What the card players are told: each trick, and after a deal its piles and the score sheet."""

from typing import cast

import playout
from playout._display.text import text_table
from playout._families import make_view
from playout._records.record import Record


def cards_view(state: playout.State) -> playout.CardsView:
    return cast(playout.CardsView, state.view())


def news(before: playout.State, card: str) -> list[str]:
    """What playing `card` brings about."""
    view, players = cards_view(before), before.game.num_players
    if view.laying or len(view.trick) < players - 1:
        return []
    after = cast(playout.CardsView, make_view(*before._native.table_after(before.action_of(card))))
    cards = (*view.trick, card)
    winning_card = cards[(after.leader - view.leader) % players]
    lines = [f"Trick: {' '.join(cards)}. Player {after.leader} takes it with {winning_card}."]
    if not any(after.hand_sizes):
        rows = [[f"  Player {p}", " ".join(after.piles[p]), f"= {after.pile_scores[p]}"] for p in range(players)]
        lines += [f"Deal {view.finished_deals + 1} is over. The piles:", text_table(rows, left=3)]
    return lines


class ScoreSheet:
    """Remembers the totals after each deal, since a state holds only the latest."""

    def __init__(self, begun: Record) -> None:
        self._totals = {view.finished_deals: view.totals for view in map(cards_view, begun._walk())}

    def enter(self, state: playout.State) -> str:
        """Enter the deal that has just ended, perhaps again after an undo, and return the sheet."""
        view, totals = cards_view(state), self._totals
        totals[view.finished_deals] = view.totals
        first = min(totals)
        rows = [["Score sheet", *(f"Player {player}" for player in range(state.game.num_players))]]
        if first > 0:
            rows.append(["  earlier", *map(str, totals[first])])
        for deal in range(first + 1, view.finished_deals + 1):
            points = (now - then for now, then in zip(totals[deal], totals[deal - 1], strict=True))
            rows.append([f"  deal {deal}", *map(str, points)])
        return text_table([*rows, ["  total", *map(str, view.totals)]])
