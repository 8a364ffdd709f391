"""Where the random numbers of Gymnasium's episodes come from. Environments are given by index; `Env` is number 0."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from playout import _core
from playout._players.player import Seat

Indices: TypeAlias = NDArray[np.int64]


class SharedChance:
    """Version 0: one generator serves all environments."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def seeds(self, envs: Indices) -> NDArray[np.uint64]:
        return self.rng.integers(2**63, size=len(envs), dtype=np.uint64)

    def below(self, count: int, envs: Indices) -> NDArray[np.int64]:
        return self.rng.integers(count, size=len(envs))

    def seat(self, seed: int) -> Seat:
        return Seat(self.rng)


class OwnChance:
    """Version 1: each environment has a stream of its own, so its games depend on no other's."""

    def __init__(self, rng: np.random.Generator, size: int) -> None:
        self._words = rng.integers(2**64, size=size, dtype=np.uint64)

    def reseed(self, seeds: Mapping[int, int]) -> None:
        self._words[list(seeds)] = np.array(list(seeds.values()), np.uint64)

    def seeds(self, envs: Indices) -> NDArray[np.uint64]:
        words = self._words[envs] = _core.mix(self._words[envs])
        return words >> np.uint64(1)

    def below(self, count: int, envs: Indices) -> NDArray[np.int64]:
        return self.seeds(envs).view(np.int64) % count

    def seat(self, seed: int) -> Seat:
        return Seat([seed, 1])  # the bare seed is the move's
