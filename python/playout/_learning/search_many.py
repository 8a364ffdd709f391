"""PUCT over many states at once, guided by the caller's own network."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playout import _core
from playout._base import arguments
from playout._base.errors import IllegalMoveError, OptionError
from playout._model.game import Game, State, common_game

Evaluate: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]

MAX_NODES = 2**30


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

    >>> state = playout.load("tic_tac_toe").parse("a3 b3/a1 b1/0")
    >>> def uniform(observations, masks):
    ...     return masks, [(0.0, 0.0)] * len(masks)
    >>> visits = playout.search_many([state], uniform, nodes=100)
    >>> state.move_text(visits[0].argmax())
    'c3'
    """
    roots = list(states)
    game = common_game(roots)
    roots = [root.copy() for root in roots]
    simulations = arguments.size("nodes", nodes, 1, MAX_NODES)
    draws = min(arguments.size("samples", samples, 1, MAX_NODES), simulations) if game.hides_information else 1
    arguments.real_number("exploration", exploration, 0, 1000)
    arguments.real_number("noise", noise, 0, 1)
    arguments.real_number("noise_alpha", noise_alpha, 0.001, 1000)
    for index, root in enumerate(roots):
        if root.is_over:
            raise IllegalMoveError(f"state {index} has no move to find: the game is over")

    rng = np.random.default_rng(arguments.seed_or_fresh(seed))

    def add_noise(priors: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.float32]:
        mixed = (1 - noise) * _normalized(priors, masks) + noise * _normalized(
            rng.gamma(noise_alpha, size=masks.shape), masks
        )
        return mixed.astype(np.float32, order="C")

    visits = np.zeros((len(roots), game.num_actions), np.int32)
    for draw in range(draws):
        seeds = rng.integers(2**63, size=len(roots)).tolist()
        imagined = [root._native.resample(root._native.mover(), one) for root, one in zip(roots, seeds, strict=True)]
        forest = _core.Forest(game._native, imagined, (simulations + draw) // draws, exploration)
        _grow(forest, game, len(roots), evaluate, add_noise if noise else None)
        forest.add_visits(visits)
    return visits


def _grow(
    forest: _core.Forest,
    game: Game,
    size: int,
    evaluate: Evaluate,
    adjust_roots: Callable[[NDArray[np.float32], NDArray[np.bool_]], NDArray[np.float32]] | None,
) -> None:
    while True:
        # New arrays each time, since `evaluate` may keep them.
        observations = np.empty((size, *game.observation_shape), np.int8)
        masks = np.empty((size, game.num_actions), np.bool_)
        rows = forest.gather(observations, masks)
        if rows == 0:
            return
        if rows is None:
            continue
        legal = masks[:rows].copy() if adjust_roots else masks
        priors, values = _checked(evaluate(observations[:rows], masks[:rows]), rows, game)
        forest.absorb(adjust_roots(priors, legal) if adjust_roots else priors, values)
        adjust_roots = None  # only the first batch holds the roots


def _checked(answer: object, rows: int, game: Game) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise OptionError(f"evaluate must return (priors, values), not a {type(answer).__name__}")
    priors = _finite_array("priors", answer[0], (rows, game.num_actions))
    if priors.min() < 0:
        raise OptionError("evaluate returned negative priors; it must return probabilities, not logits")
    return priors, _finite_array("values", answer[1], (rows, game.num_players))


def _finite_array(name: str, values: ArrayLike, shape: tuple[int, int]) -> NDArray[np.float32]:
    try:
        array = np.asarray(values, dtype=np.float32, order="C")
    except (TypeError, ValueError) as error:
        raise OptionError(f"evaluate returned {name} that are not an array of numbers: {error}") from None
    if array.shape != shape:
        raise OptionError(f"evaluate returned {name} of shape {array.shape}, but {shape} is needed")
    if not np.isfinite(array).all():
        raise OptionError(
            f"evaluate returned {name} with a NaN or infinity, in row {np.argwhere(~np.isfinite(array))[0, 0]}"
        )
    return array


def _normalized(weights: ArrayLike, masks: NDArray[np.bool_]) -> NDArray[np.float64]:
    legal = (np.asarray(weights, np.float64) + 1e-300) * masks
    shares: NDArray[np.float64] = legal / legal.sum(axis=1, keepdims=True)
    return shares
