"""What training knows of the card game: the policy learns what search finds, and the value how deals end."""

import numpy as np
from numpy.typing import NDArray

import playout
from training import gradient
from training.network import Shape
from training.subject import Rows, Shard, examples

SHAPE = Shape(640, 128)

# As in cpp/games/cards/engine/judge.hpp.
_POINTS_OF_ADVANTAGE, _MEAN_SCORE, _POINTS_OF_SCORE = 16, 27.5, 32
_KINDS = 60
_EPSILON = 0.02
_TRACE_DECAY = 0.6
_SHARES = {3: 1, 4: 2, 5: 1}


def _play_deal(states: list[playout.State], shard: Shard) -> Rows:
    """Plays each state through its deal."""
    game, before = states[0].game, np.array([state.scores for state in states])
    deals_left = game.options["deals"] - states[0].view(0).finished_deals
    # What a point is worth in an even match, by cpp/games/cards/engine/rollouts.cpp.
    point = 1.7 / game.num_players / np.sqrt(131 + 170 * (deals_left - 1))
    of_cards, of_tricks = [], []
    for _ in range(13 * game.num_players):
        rows, topics, indices = examples(SHAPE, states)
        advantages = _advance(states, shard) / point / _POINTS_OF_ADVANTAGE
        is_card = topics < _KINDS
        rows["target"][is_card] = advantages[indices[is_card], topics[is_card]]
        of_cards.append(rows[is_card])
        if not is_card.all():
            of_tricks.append(rows[~is_card])

    later = (np.array([state.scores for state in states]) - before - _MEAN_SCORE).ravel() / _POINTS_OF_SCORE
    for rows in reversed(of_tricks):
        rows["target"] = later
        later = _TRACE_DECAY * later + (1 - _TRACE_DECAY) * gradient.run(shard.network, rows)
    rows = np.concatenate([*of_cards[: -game.num_players], *of_tricks])
    rows["target"] = rows["target"].clip(-0.99, 0.99)
    return rows[~np.isnan(rows["target"])]


def _advance(states: list[playout.State], shard: Shard) -> NDArray[np.float64]:
    """Plays a card in each state. Returns what the search found each card worth, over their mean, or NaN."""
    # Without their pasts the searches skip working out the others' styles, which here are all the network's.
    bare = [state.game.parse(state.position()) for state in states]
    found = playout.search_all(bare, f"engine:nodes={shard.nodes}", lines=13, seed=shard.seed(), threads=shard.threads)
    values = np.full((len(states), _KINDS), np.nan)
    for state, of_state, result in zip(states, values, found, strict=True):
        for line in result.lines:
            of_state[line.action] = line.value
        state.apply(shard.rng.choice(state.legal_actions()) if shard.rng.random() < _EPSILON else result.action)
    return values - np.nanmean(values, 1, keepdims=True)


def play(shard: Shard) -> Rows:
    parts = []
    for players, share in _SHARES.items():
        game = playout.load("null_und_nichtig", players=players)
        states = [game.new_state(shard.seed()) for _ in range(-(-shard.games * share // sum(_SHARES.values())))]
        parts += [_play_deal(states, shard) for _ in range(game.options["deals"])]
    return np.concatenate(parts)
