"""What training needs to know of a network."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.network import AnyShape, Network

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
    shape: AnyShape
    play: Callable[[Shard], Rows]
    draws_a_new_row: int = 5
    generations_a_fit: int = 5
    """Where rows are cheap, it is better to make new ones than to learn from them again."""


def rows_of(shape: AnyShape, inputs: NDArray[Any], heads: NDArray[np.int32], targets: NDArray[Any]) -> Rows:
    """From the core's examples, whose inputs come in one flat array."""
    rows = np.empty(len(heads), shape.row)
    rows["inputs"], rows["head"], rows["target"] = inputs.reshape(rows["inputs"].shape), heads, targets
    return rows
