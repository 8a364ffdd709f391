"""Fit the checkers evaluation to self-play, and write the weights that the engine is built with.

usage: ./dev python tools/fit_checkers.py [VARIANT ...]       by default, each that has weights of its own

It starts from bare material. Each round plays games with the latest weights, and fits new ones so that
tanh(evaluation / SCALE) predicts a blend of the search's value and the game's result. Seeds and node budgets are
fixed, and the arithmetic is IEEE's but for `tanh`, so a rerun gives the same files or ones a rounding away.
"""

import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import playout
from playout import _core
from playout._families.checkers import VARIANTS

WEIGHTS = Path(__file__).resolve().parent.parent / "cpp/games/checkers/engine/weights"

# As in evaluation.hpp and guide.hpp.
TERMS, WINDOWS, ARRANGEMENTS, SCALE = 14, 16, 729, 256
SIZE = TERMS + WINDOWS // 2 * ARRANGEMENTS

ROUNDS = [(2000, 200), (3000, 300), (5000, 400), (10_000, 600)]  # games, and nodes a move
GAMES_A_TASK = 500
RESULT_SHARE = 0.3
EPOCHS, BATCH, LEARNING_RATE, SHRINKAGE = 8, 4096, 2.0, 5e-7


class Positions(NamedTuple):
    terms: NDArray[np.float64]
    columns: NDArray[np.int16]
    """For each window, the index of its weight."""
    targets: NDArray[np.float64]


SIGNS = np.repeat([1.0, -1.0], WINDOWS // 2)


def self_play(game: playout.Game, weights: NDArray[np.int16], seed: int, games: int, nodes: int) -> Positions:
    def play(first: int) -> Positions:
        terms, numbers, values, results = _core.checkers_self_play(
            game._native, weights.tolist(), seed, first, GAMES_A_TASK, nodes
        )
        numbers = numbers.reshape(-1, WINDOWS)
        # Black's windows use White's weights, with the colours swapped and the sign turned.
        columns = (
            TERMS
            + np.arange(WINDOWS) % (WINDOWS // 2) * ARRANGEMENTS
            + np.where(SIGNS > 0, numbers, ARRANGEMENTS - 1 - numbers)
        )
        targets = RESULT_SHARE * results.astype(np.float64) + (1 - RESULT_SHARE) * values
        return Positions(terms.reshape(-1, TERMS) / 8, columns.astype(np.int16), targets)

    with ThreadPoolExecutor(2) as pool:
        return joined(list(pool.map(play, range(0, games, GAMES_A_TASK))))


def joined(parts: list[Positions]) -> Positions:
    return Positions(*(np.concatenate(field) for field in zip(*parts, strict=True)))


def predict(weights: NDArray[np.float64], data: Positions) -> NDArray[np.float64]:
    return np.tanh(((data.terms * weights[:TERMS]).sum(1) + (weights[data.columns] * SIGNS).sum(1)) / SCALE)


def fit(start: NDArray[np.int16], data: Positions, rng: np.random.Generator) -> NDArray[np.int16]:
    """Adam on the squared error. The windows' weights are pulled towards 0, which settles the rare ones."""
    weights, momentum, spread = start.astype(np.float64), np.zeros(SIZE), np.zeros(SIZE)
    steps = EPOCHS * len(data.targets) // BATCH
    for step in range(1, steps + 1):
        rows = rng.integers(len(data.targets), size=BATCH)
        batch = Positions(*(field[rows] for field in data))
        predicted = predict(weights, batch)
        slope = (predicted - batch.targets) * (1 - predicted**2) / BATCH
        gradient = np.bincount(batch.columns.ravel(), np.outer(slope, SIGNS).ravel(), SIZE) + SHRINKAGE * weights
        gradient[:TERMS] = (batch.terms * slope[:, None]).sum(0)
        momentum += 0.1 * (gradient - momentum)
        spread += max(0.01, 1 / step) * (gradient**2 - spread)
        weights -= LEARNING_RATE * (1 - step / steps) * momentum / (np.sqrt(spread) + 1e-7)
    return weights.round().astype(np.int16)


def train(variant: str) -> NDArray[np.int16]:
    game, rng = playout.load("checkers", variant=variant), np.random.default_rng(0)
    weights = np.zeros(SIZE, np.int16)
    weights[[0, 6]] = 100, 80  # a piece, and a king on top of that
    played: list[Positions] = []
    for seed, (games, nodes) in enumerate(ROUNDS):
        played = [*played[-1:], self_play(game, weights, seed, games, nodes)]
        data = joined(played)
        weights = fit(weights, data, rng)
        error = np.mean((predict(weights.astype(np.float64), data) - data.targets) ** 2)
        print(f"{variant} round {seed + 1}: {len(data.targets):,} positions, squared error {error:.4f}", flush=True)
    return weights


def write(variant: str, weights: NDArray[np.int16]) -> None:
    groups = [weights[:TERMS], *weights[TERMS:].reshape(-1, ARRANGEMENTS)]
    blocks = [textwrap.fill(", ".join(map(str, group)) + ",", 200).replace(" ", "") for group in groups]
    header = "// Written by tools/fit_checkers.py: the terms' weights, then each window's."
    (WEIGHTS / f"{variant}.txt").write_text("\n\n".join([header, *blocks]) + "\n")


if __name__ == "__main__":
    for name in sys.argv[1:] or [name for name, variant in VARIANTS.items() if variant.weights == name]:
        write(playout.load("checkers", variant=name).options["variant"], train(name))
