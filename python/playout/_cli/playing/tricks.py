"""What the card players are told: each trick, and after a deal its piles and the score sheet."""

import playout
from playout._records.record import Record
from playout._text import text_table


def cards_view(state: playout.State) -> playout.CardsView:
    view = state.view()
    assert isinstance(view, playout.CardsView)
    return view


def news(before: playout.State, card: str) -> list[str]:
    """What playing `card` brings about."""
    view, players = cards_view(before), before.game.num_players
    if view.laying or len(view.trick) < players - 1:
        return []
    # Only a game's last deal stays on the table, so the card is played as if this were the last.
    table = playout.load(before.game, deals=view.finished_deals + 1).parse(before.position())
    table.play(card)
    after = cards_view(table)
    cards = (*view.trick, card)
    winning_card = cards[(after.leader - view.leader) % players]
    lines = [f"Trick: {' '.join(cards)}. Player {after.leader} takes it with {winning_card}."]
    if table.is_over:
        rows = [[f"  Player {p}", " ".join(after.piles[p]), f"= {after.pile_scores[p]}"] for p in range(players)]
        lines += [f"Deal {after.finished_deals} is over. The piles:", text_table(rows, left=3)]
    return lines


def score_sheet(record: Record) -> str:
    totals = {view.finished_deals: view.totals for view in map(cards_view, record._walk())}
    first, last = min(totals), max(totals)
    rows = [["Score sheet", *(f"Player {player}" for player in range(record.game.num_players))]]
    if first > 0:
        rows.append(["  earlier", *map(str, totals[first])])
    for deal in range(first + 1, last + 1):
        rows.append(
            [f"  deal {deal}", *(str(now - then) for now, then in zip(totals[deal], totals[deal - 1], strict=True))]
        )
    return text_table([*rows, ["  total", *map(str, totals[last])]])
