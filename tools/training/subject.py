"""What training needs to know of a network."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import playout
from playout import _core
from training.network import Network, Shape

Rows = NDArray[np.void]


class Shard(NamedTuple):
    """Some games to play."""

    games: int
    nodes: int
    threads: int
    rng: np.random.Generator
    network: Network
    """The one that plays them."""

    def seed(self) -> int:
        return int(self.rng.integers(2**63))


class Subject(NamedTuple):
    shape: Shape
    play: Callable[[Shard], Rows]


def examples(shape: Shape, states: list[playout.State]) -> tuple[Rows, NDArray[np.int32], NDArray[np.int32]]:
    """Rows without targets, as the engine makes them, with the topic of each and the index of its state."""
    inputs, heads, topics, indices = _core.examples([state._native for state in states])
    rows = np.zeros(len(heads), shape.row)
    rows["inputs"], rows["head"] = inputs.view(np.uint8).reshape(rows["inputs"].shape), heads
    return rows, topics, indices
