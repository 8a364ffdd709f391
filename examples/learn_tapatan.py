"""Learn Tapatan from nothing, as AlphaZero would, with NumPy alone: `python learn_tapatan.py [ROUNDS]`."""

import sys

import numpy as np
from numpy.typing import NDArray

import playout

GAME = playout.load("tapatan", draw_after=20)
ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 100
GAMES, NODES, HIDDEN, LEARNING_RATE = 256, 64, 128, 0.1
rng = np.random.default_rng(1)

# One hidden layer. The outputs are a logit for each action, and the mover's value.
inputs = int(np.prod(GAME.observation_shape)) + 1
first = rng.normal(0, 0.3, (inputs, HIDDEN)).astype(np.float32)
second = np.zeros((HIDDEN, GAME.num_actions + 1), np.float32)


def forward(observations: NDArray, masks: NDArray) -> tuple[NDArray, NDArray, NDArray, NDArray]:
    features = np.ones((len(masks), inputs), np.float32)
    features[:, 1:] = observations.reshape(len(masks), -1).clip(0, 1)
    hidden = np.maximum(features @ first, 0)
    outputs = hidden @ second
    weights = np.exp(outputs[:, :-1].clip(-30, 30)) * masks
    return features, hidden, weights / weights.sum(1, keepdims=True), np.tanh(outputs[:, -1])


def evaluate(observations: NDArray, masks: NDArray) -> tuple[NDArray, NDArray]:
    *_, priors, values = forward(observations, masks)
    return priors, np.stack([values, -values], axis=1)


def self_play() -> list[NDArray]:
    """Observations, masks, the search's policies and the final returns, for every move of many games."""
    states, moves = [GAME.new_state() for _ in range(GAMES)], []
    while playing := [state for state in states if not state.is_over]:
        visits = playout.search_many(playing, evaluate, nodes=NODES, noise=0.25, seed=rng.integers(2**32))
        for state, policy in zip(playing, visits / NODES, strict=True):
            moves.append((state.observation(state.player), state.legal_mask(), policy, state, state.player))
            state.apply(rng.choice(state.legal_actions()) if rng.random() < 0.1 else rng.choice(len(policy), p=policy))
    rows = [(*seen, state.returns[player]) for *seen, state, player in moves]
    return [np.array(column) for column in zip(*rows, strict=True)]


def train(observations: NDArray, masks: NDArray, policies: NDArray, returns: NDArray) -> None:
    for batch in rng.integers(len(masks), size=(300, 128)):
        features, hidden, priors, values = forward(observations[batch], masks[batch])
        errors = np.column_stack([priors - policies[batch], (values - returns[batch]) * (1 - values**2)]) / len(batch)
        first[:] -= LEARNING_RATE * features.T @ (errors @ second.T * (hidden > 0))
        second[:] -= LEARNING_RATE * hidden.T @ errors


def network(state: playout.State, _rng: np.random.Generator) -> int:
    """A bot that plays the network's first choice, with no search."""
    return int(evaluate(state.observation(state.player)[None], state.legal_mask()[None])[0].argmax())


for number in range(1, ROUNDS + 1):
    train(*self_play())
    if number % 10 == 0:
        score = playout.tournament(GAME, [network, "random"], 200, seed=1, opening_plies=0).standings[0].score
        print(f"round {number}: the network scores {score.value:.0%} against random play", flush=True)

verdict = "beats" if playout.simulate(GAME, 1, bots=[network, "engine"]).wins[0] else "fails to beat"
print(f"it opens on {playout.search(GAME, network).move}, and {verdict} perfect defence")
