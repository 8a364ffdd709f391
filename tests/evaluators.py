"""Stand-ins for a network."""

import math

import numpy as np


def network(game):
    """Gives arbitrary priors and values, which depend on the observation alone and are exact in 32 bits."""
    rng = np.random.default_rng(0)
    weights = rng.integers(1000, size=(math.prod(game.observation_shape), game.num_actions + game.num_players))
    weights = weights.astype(float)  # as exact, and far faster to multiply

    def evaluate(observations, _masks):
        sums = (observations.reshape(len(observations), -1) @ weights + weights[0]) % 1009
        untied = sums[:, : game.num_actions] * 4096 + np.arange(game.num_actions) + 1
        return untied, sums[:, game.num_actions :] / 512 - 1

    return evaluate


def uniform(game):
    return lambda _observations, masks: (masks, np.zeros((len(masks), game.num_players)))


class Counted:
    """Notes the size of each batch."""

    def __init__(self, evaluate):
        self.evaluate, self.sizes = evaluate, []

    def __call__(self, observations, masks):
        self.sizes.append(len(masks))
        return self.evaluate(observations, masks)
