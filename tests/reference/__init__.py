"""Slow, plain rules, written from the game pages and sharing nothing with the engine.

Each position is an immutable value with:
- `player`, and `ending()`: None, or the outcome's name and the winners;
- `moves()`: for each legal action, its accepted spellings and the position that it leaves;
- `text()`, and `planes(player)`: the documented observation.
"""

import numpy as np

from support import after


def number_planes(number, shape):
    return [np.full(shape, number // 100), np.full(shape, number % 100)]


def slashed(parts, player, counter):
    return "/".join([*(" ".join(sorted(part)) for part in parts), str(player), *([str(counter)] if counter else [])])


def play_along(game, position, rng, plies):
    """Play the engine and a plain position side by side, comparing all that they show. Returns the last of both."""
    state = game.parse(position.text())
    for _ in range(plies):
        where = f"{game} at {position.text()}"
        assert state == game.parse(position.text()), where
        observer = rng.randrange(game.num_players)
        assert np.array_equal(state.observation(observer), position.planes(observer)), where
        if ending := position.ending():
            assert (state.outcome, state.winners, state.legal_actions()) == (*ending, []), where
            break
        moves = position.moves()
        assert (state.player, state.legal_actions()) == (position.player, sorted(moves)), where
        for action in rng.sample(sorted(moves), min(len(moves), 6)):
            spellings, child = moves[action]
            assert state.move_text(action) in spellings, where
            assert {state.action_of(spelling) for spelling in spellings} == {action}, where
            assert after(state, spellings[0]) == game.parse(child.text()), where
        state.apply(action)
        position = child
    return state, position


def perft(position, depth):
    if depth == 0 or position.ending():
        return int(depth == 0)
    return sum(perft(child, depth - 1) for _, child in position.moves().values())
