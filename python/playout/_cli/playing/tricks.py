"""What the card players are told: each trick, and after a deal its piles and the score sheet."""

from typing import cast

import playout
from playout._display.text import text_table


def cards_view(state: playout.State) -> playout.CardsView:
    return cast(playout.CardsView, state.view())


def news(state: playout.State) -> list[str]:
    """What the card that was just played to a trick has brought about."""
    if cards_view(state).trick or not (trick := state.last_trick):
        return []
    winning_card = trick.cards[(trick.winner - trick.leader) % len(trick.cards)]
    lines = [f"Trick: {' '.join(trick.cards)}. Player {trick.winner} takes it with {winning_card}."]
    if trick.ends_deal:
        rows = [[f"  Player {p}", " ".join(piles), f"= {trick.pile_scores[p]}"] for p, piles in enumerate(trick.piles)]
        lines += [
            f"Deal {cards_view(state).finished_deals} is over. The piles:",
            text_table(rows, left=3),
            _sheet(state),
        ]
    return lines


def _sheet(state: playout.State) -> str:
    view, deals = cards_view(state), state.score_sheet
    first = view.finished_deals - len(deals)
    rows = [["Score sheet", *state.game.seat_names]]
    if first > 0:
        rows.append(
            ["  earlier", *(str(total - sum(points)) for total, *points in zip(view.totals, *deals, strict=True))]
        )
    rows += [[f"  deal {number}", *map(str, points)] for number, points in enumerate(deals, first + 1)]
    return text_table([*rows, ["  total", *map(str, view.totals)]])
