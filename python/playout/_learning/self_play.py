"""A network's games against itself, as training data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import SupportsIndex, Unpack, overload

import numpy as np

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import IllegalMoveError
from playout._model.game import Game, State, load
from playout._players.guidance import MAX_BATCH_SIZE, MAX_NODES, Evaluate, Evaluator, Options, Settings
from playout._runs.plan import Setup, Variety
from playout._runs.samples import Samples, make_samples, require_room
from playout._runs.sinks.recorder import Recording
from playout._runs.sinks.sink import MAX_GAMES


class _Keywords(Options, total=False):
    """For the overloads, which differ only in `chunk`."""

    batch_size: SupportsIndex
    opening_plies: SupportsIndex
    epsilon: float
    temperature: float | None
    temperature_plies: SupportsIndex
    progress: Progress | None


@overload
def self_play(
    game: Game | State | str,
    evaluate: Evaluate,
    games: SupportsIndex,
    nodes: SupportsIndex = ...,
    seed: SupportsIndex | None = ...,
    *,
    chunk: None = ...,
    **options: Unpack[_Keywords],
) -> Samples: ...
@overload
def self_play(
    game: Game | State | str,
    evaluate: Evaluate,
    games: SupportsIndex,
    nodes: SupportsIndex = ...,
    seed: SupportsIndex | None = ...,
    *,
    chunk: SupportsIndex,
    **options: Unpack[_Keywords],
) -> Iterator[Samples]: ...
def self_play(
    game: Game | State | str,
    evaluate: Evaluate,
    games: SupportsIndex,
    nodes: SupportsIndex = 16,
    seed: SupportsIndex | None = None,
    *,
    chunk: SupportsIndex | None = None,
    batch_size: SupportsIndex = 1024,
    opening_plies: SupportsIndex = 0,
    epsilon: float = 0.0,
    temperature: float | None = None,
    temperature_plies: SupportsIndex = 30,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Samples | Iterator[Samples]:
    """Play `games` games by a `Forest`'s search, and return a row for each ply, with `policies` and `values`.

    Each root is searched until it has `nodes` visits. `batch_size` games go on at once. `options` are those of
    `Forest`, but PUCT's `noise` is 0.25 by default.

    With `chunk`, it returns an iterator that plays on as it is asked, and gives the samples of that many games at a
    time. The network may learn between two chunks.

    The first `opening_plies` moves are random, and each later one with the chance `epsilon`. The first
    `temperature_plies` are otherwise drawn from the policy at `temperature`. By default that is 1 for PUCT, and 0, the
    search's own choice, for Gumbel search, whose noise already explores.

    >>> def uniform(observations, masks):
    ...     return masks, [(0.0, 0.0)] * len(masks)
    >>> samples = playout.self_play("connect_four", uniform, 100, nodes=16, seed=1)
    >>> samples.policies.shape == (len(samples), 7), samples.values.shape == (len(samples), 2)
    (True, True)
    """
    setup = Setup(game.game, game.copy()) if isinstance(game, State) else Setup(load(game))
    if setup.state is not None and setup.state.is_over:
        raise IllegalMoveError("there is nothing to play from this state: the game is over")
    count, chosen_seed = arguments.size("games", games, 1, MAX_GAMES), arguments.seed_or_fresh(seed)
    size = count if chunk is None else min(arguments.size("chunk", chunk, 1, MAX_GAMES), count)
    require_room(setup.game, size, "ask for fewer games at a time, with chunk")
    evaluator, settings = Evaluator(evaluate, setup.game), Settings.of(options)
    heat = float(settings.method == "puct") if temperature is None else temperature
    trees = _core.SelfPlay(
        setup.native,
        settings.native(gumbel_noise=1, puct_noise=0.25),
        seed=chosen_seed,
        games=count,
        games_at_once=arguments.size("batch_size", batch_size, 1, MAX_BATCH_SIZE),
        visits=arguments.size("nodes", nodes, 0, MAX_NODES),
        variety=Variety.checked(opening_plies, epsilon).native,
        temperature=arguments.real_number("temperature", heat, 0, 1000),
        temperature_plies=arguments.size("temperature_plies", temperature_plies, 0, 2**31),
    )
    chunks = _Chunks(trees, evaluator, setup, chosen_seed, count, size, progress)
    return next(chunks) if chunk is None else chunks


class _Chunks(Iterator[Samples]):
    """No generator, so that it can go on after the evaluator has failed."""

    def __init__(
        self,
        trees: _core.SelfPlay,
        evaluator: Evaluator,
        setup: Setup,
        seed: int,
        games: int,
        size: int,
        progress: Progress | None,
    ) -> None:
        self._trees, self._evaluator, self._setup, self._seed = trees, evaluator, setup, seed
        self._games, self._size, self._progress = games, size, progress
        self._given = 0

    def __next__(self) -> Samples:
        trees, first = self._trees, self._given
        games = min(self._size, self._games - first)
        if games == 0:
            raise StopIteration
        trees.clear_cache()  # the network may have learnt from the last chunk
        while trees.games_ready() < first + games:
            self._evaluator.answer(trees)
            if self._progress is not None:
                self._progress(trees.games_finished(), self._games)
        samples = self._samples(first, games)
        self._given += games
        return samples

    def _samples(self, first: int, games: int) -> Samples:
        game = self._setup.game
        actions, offsets, returns, policies, values = self._trees.take(first, games)
        replay = Recording(actions, offsets, returns).replay(self._setup, self._seed, first)
        return replace(
            make_samples(game, replay, 0, actions, threads=1, progress=None),
            policies=policies.reshape(-1, game.num_actions),
            values=values.reshape(-1, game.num_players),
            game_numbers=np.arange(first, first + games).repeat(np.diff(offsets)),
            seed=self._seed,
        )
