"""The moves among which `greedy` and `careful` pick, found by trying every one on the public API."""

from fractions import Fraction

import playout
from reference.cards import action, value


def best(ranks):
    highest = max(ranks.values())
    return {move for move, rank in ranks.items() if rank == highest}


def each_child(state):
    """Each legal action, with a state in which it has been made. That state lasts until the next is asked for."""
    child = state.copy()
    for move in state.legal_actions():
        child.apply(move)
        yield move, child
        child.undo()


def careful_in_rows_and_blocking(state):
    def rank(child):
        if child.is_over:
            return 2 if state.player in child.winners else 1
        replier = child.player
        return 0 if any(reply.is_over and replier in reply.winners for _, reply in each_child(child)) else 1

    return best({move: rank(child) for move, child in each_child(state)})


def careful_in_checkers(state):
    view = state.view()
    if view.huffable:
        return {state.action_of(f"huff {square}") for square in view.huffable}
    sides = [
        colour[0].upper() + ",".join([*men, *(f"K{king}" for king in kings)])
        for colour, men, kings in zip(view.colours, view.men, view.kings, strict=True)
    ]
    strict = playout.load("checkers", **state.game.options | {"huffing": False, "draw_after": 10_000})
    position = strict.parse(":".join([sides[state.player][0], *sides]))
    return best(
        {
            state.action_of(position.move_text(move)): not any("x" in reply for reply in child.legal_moves())
            for move, child in each_child(position)
        }
    )


def careful_in_cards(state):
    view = state.view(state.player)
    piled = {top[0] for top in view.piles[state.player]}
    return best(
        {action(card): (card[0] not in piled, value(card)) if view.laying else -value(card) for card in view.hand}
    )


def lead_if_the_trick_ended(state, card):
    view, players = state.view(), state.game.num_players
    piles = [{top[0]: value(top) for top in tops} for tops in view.piles]
    trick = [*view.trick, card]
    place = trick.index(max(trick, key=value))
    winner = (state.player - len(view.trick) + place) % players
    piles[winner] |= {taken[0]: value(taken) for taken in trick[place:] + trick[:place]}
    scores = [sum(tops.values()) for tops in piles]
    return scores[state.player] - Fraction(sum(scores) - scores[state.player], players - 1)


def greedy_worths(state):
    """From -1 to 1, by action. The largest lead in cards is five elevens."""
    if state.game.hides_information:
        return {action(card): lead_if_the_trick_ended(state, card) / 55 for card in state.legal_moves()}
    return {move: child.returns[state.player] for move, child in each_child(state)}


def group(bot, state):
    if bot == "random":
        return set(state.legal_actions())
    if bot == "greedy":
        return best(greedy_worths(state))
    rules = {"checkers": careful_in_checkers, "null_und_nichtig": careful_in_cards}
    return rules.get(state.game.name, careful_in_rows_and_blocking)(state)
