"""Fits a network to rows, by gradient descent."""

import numpy as np
from numpy.typing import NDArray

from training import gradient
from training.network import Floats, Network

_BATCH = 8192
_WARM_UP_STEPS = 50
_WEIGHT_DECAY = 0.1
_SPARSITY = 2e-4
"""A penalty on the first layer's products. Most become 0, and the engine skips those."""
_OWN_SHARE = 0.2
"""Heads take their common step in full, and this much of their own. So a rare phase learns from the others."""


class Adam:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._mean, self._square, self._steps = np.zeros(shape, np.float32), np.zeros(shape, np.float32), 0

    def step(self, slopes: Floats) -> Floats:
        self._steps += 1
        self._mean += max(0.08, 1 / self._steps) * (slopes - self._mean)
        self._square += max(0.02, 1 / self._steps) * (self._turned(slopes) ** 2 - self._square)
        return self._turned_back(self._turned(self._mean) / (np.sqrt(self._square) + 1e-6))

    def _turned(self, matrix: Floats) -> Floats:
        return matrix

    _turned_back = _turned


class Soap(Adam):
    """Adam along the gradients' principal axes (Vyas et al., 2024). Inputs are far from independent, so it pays.

    Only the matrix's shorter side is turned, which is cheap.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        super().__init__(shape)
        self._is_wide = shape[0] < shape[1]
        self._covariance = self._axes = np.zeros((min(shape), min(shape)), np.float32)

    def step(self, slopes: Floats) -> Floats:
        wide = slopes if self._is_wide else slopes.T
        self._covariance = 0.98 * self._covariance + wide @ wide.T
        if self._steps % 100 == 0 or self._steps in (4, 12, 32):
            self._axes = np.linalg.eigh(self._covariance).eigenvectors
        return super().step(slopes)

    def _turned(self, matrix: Floats) -> Floats:
        return self._axes.T @ matrix if self._is_wide else matrix @ self._axes

    def _turned_back(self, matrix: Floats) -> Floats:
        return self._axes @ matrix if self._is_wide else matrix @ self._axes.T


def fit(network: Network, rows: NDArray[np.void], draws: int, rate: float, rng: np.random.Generator) -> None:
    """Learn from `draws` rows, drawn at random. The learning rate falls from `rate` to 0."""
    slopes = Network(network.shape)
    optimizers = [(Soap(layer.shape[1:]), Adam(layer.shape)) for layer in network.shape.layers]
    steps = -(-draws // _BATCH)
    for step in range(steps):
        slopes.parameters[:] = 0
        gradient.run(network, rows.take(rng.integers(len(rows), size=_BATCH)), slopes, _SPARSITY)
        pace = rate * min(1, (step + 1) / _WARM_UP_STEPS) * (1 - step / steps)
        for (layer, values), (_, of_heads), (common, own) in zip(
            network.layers, slopes.layers, optimizers, strict=True
        ):
            change = common.step(of_heads.sum(0)) + (_OWN_SHARE * own.step(of_heads) if layer.heads > 1 else 0)
            values -= pace * (change + _WEIGHT_DECAY * values)
            values.clip(-layer.largest_weight, layer.largest_weight, out=values)


def squared_error(network: Network, rows: NDArray[np.void]) -> float:
    return float(np.mean((gradient.run(network, rows) - rows["target"]) ** 2))
