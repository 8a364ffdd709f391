"""What training knows of the card game: the policy learns what search finds, and the value how deals end."""

import numpy as np

import playout
from training.network import Shape
from training.subject import Rows, Shard, examples

SHAPE = Shape(640, 128)

# As in cpp/games/cards/engine/judge.hpp.
_POINTS_OF_ADVANTAGE, _MEAN_SCORE, _POINTS_OF_SCORE = 16, 27.5, 32
_KINDS = 60
_EPSILON = 0.03
_SHARES = {3: 1, 4: 2, 5: 1}


def _play_deal(states: list[playout.State], shard: Shard) -> Rows:
    """Plays each state through its deal."""
    game, before, parts = states[0].game, np.array([state.scores for state in states]), []
    deals_left = game.options["deals"] - states[0].view(0).finished_deals
    # What a point is worth in an even match, by cpp/games/cards/engine/rollouts.cpp.
    point = 1.7 / game.num_players / np.sqrt(130 + 170 * (deals_left - 1))
    for _ in range(13 * game.num_players):
        rows, topics, indices = examples(SHAPE, states)
        found = playout.search_all(
            states, f"engine:nodes={shard.nodes}", lines=13, seed=shard.seed(), threads=shard.threads
        )
        values = np.full((len(states), _KINDS + game.num_players), np.nan)
        for state, of_state, result in zip(states, values, found, strict=True):
            for line in result.lines:
                of_state[line.action] = line.value
            state.apply(shard.rng.choice(state.legal_actions()) if shard.rng.random() < _EPSILON else result.action)
        advantages = (values - np.nanmean(values, 1, keepdims=True)) / point
        rows["target"] = advantages[indices, topics] / _POINTS_OF_ADVANTAGE
        parts.append((rows, topics, indices))

    rows, topics, indices = map(np.concatenate, zip(*parts, strict=True))
    scores, is_value = np.array([state.scores for state in states]) - before, topics >= _KINDS
    rows["target"][is_value] = (scores[indices[is_value], topics[is_value] - _KINDS] - _MEAN_SCORE) / _POINTS_OF_SCORE
    rows["target"] = rows["target"].clip(-0.99, 0.99)
    return rows[~np.isnan(rows["target"])]


def play(shard: Shard) -> Rows:
    parts = []
    for players, share in _SHARES.items():
        game = playout.load("null_und_nichtig", players=players)
        states = [game.new_state(shard.seed()) for _ in range(-(-shard.games * share // sum(_SHARES.values())))]
        parts += [_play_deal(states, shard) for _ in range(game.options["deals"])]
    return np.concatenate(parts)
