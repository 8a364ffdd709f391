"""PUCT over many states at once, guided by the caller's own network."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from playout._base import arguments
from playout._learning.forest import Forest
from playout._model.game import State
from playout._players.guidance import MAX_NODES, Evaluate


def search_many(
    states: Iterable[State],
    evaluate: Evaluate,
    *,
    nodes: SupportsIndex,
    seed: SupportsIndex | None = None,
    exploration: float = 1.5,
    noise: float = 0.0,
    noise_alpha: float = 0.3,
    samples: SupportsIndex = 4,
) -> NDArray[np.int32]:
    """How often PUCT visited each action of each state, as (len(states), num_actions). Each row sums to `nodes`.

    `evaluate(observations, masks)` gets up to one leaf of each state, and returns priors as (n, num_actions) and
    values as (n, players), mover first. `noise` is the share of the root's priors that Dirichlet noise replaces.
    With hidden cards, the nodes are spread over `samples` draws of the cards that the mover can't see.
    It is one search of a `Forest`, with none of its savings.

    >>> state = playout.load("tic_tac_toe").parse("a3 b3/a1 b1/0")
    >>> def uniform(observations, masks):
    ...     return masks, [(0.0, 0.0)] * len(masks)
    >>> visits = playout.search_many([state], uniform, nodes=100)
    >>> state.move_text(visits[0].argmax())
    'c3'
    """
    forest = Forest(
        states,
        evaluate,
        method="puct",
        cache_mb=0,
        seed=seed,
        noise=noise,
        noise_alpha=noise_alpha,
        exploration=exploration,
        samples=samples,
        proofs=False,
        skip_forced=False,
        merge=False,
    )
    return forest.search(arguments.size("nodes", nodes, 1, MAX_NODES)).visits
