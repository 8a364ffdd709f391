"""The caller's network as a bot."""

from __future__ import annotations

import copy
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import partial
from typing import Any, NamedTuple, SupportsIndex, Unpack

from playout import _core
from playout._base import arguments
from playout._model.chunks import CountWatcher
from playout._model.game import Game, State
from playout._players import fingerprints
from playout._players.guidance import MAX_BATCH_SIZE, MAX_NODES, Evaluate, Evaluator, Options, Settings, check_callable
from playout._players.player import Choice, Player, Turn
from playout._players.search_result import SearchResult


class NetworkBot:
    """A network that takes a seat, and is called on many games at once: up to `batch_size`.

    `evaluate` is as for `Forest`, and so are the `options`, but there is no `noise` by default. Each move gets a new
    tree and `nodes` simulations. With none, it plays its policy's favourite or, with `noise=1`, draws from the policy.

    >>> def likes_the_middle(observations, masks):
    ...     return masks * [1, 2, 3, 4, 3, 2, 1], [(0.0, 0.0)] * len(masks)
    >>> playout.search("connect_four", playout.NetworkBot(likes_the_middle)).move
    'd'
    >>> bots = {"search": playout.NetworkBot(likes_the_middle, nodes=200), "chance": "random"}
    >>> playout.tournament("connect_four", bots, 50, seed=1).standings[0].wins
    50
    """

    def __init__(
        self,
        evaluate: Evaluate,
        nodes: SupportsIndex = 0,
        *,
        batch_size: SupportsIndex = 512,
        **options: Unpack[Options],
    ) -> None:
        check_callable(evaluate)
        self.evaluate = evaluate
        self.nodes = arguments.size("nodes", nodes, 0, MAX_NODES)
        self.batch_size = arguments.size("batch_size", batch_size, 1, MAX_BATCH_SIZE)
        self._settings = Settings.of(options)
        self._settings.native(gumbel_noise=0, puct_noise=0)  # checks them

    def _native_settings(self) -> _core.ForestSettings:
        alone = replace(self._settings, method="gumbel", proofs=False, skip_forced=False)
        return (self._settings if self.nodes else alone).native(gumbel_noise=0, puct_noise=0)

    def __str__(self) -> str:
        name = str(getattr(self.evaluate, "__name__", type(self.evaluate).__name__))
        return f"{name}:nodes={self.nodes}" if self.nodes else name

    def __repr__(self) -> str:
        return f"<playout.NetworkBot {self}>"


class Choices(NamedTuple):
    """An entry for each root."""

    actions: list[int]
    nodes: list[int]
    values: list[float]


class NetworkPlayer(Player):
    """A move depends on its state and its seed alone, and not on the other games of its batch."""

    def __init__(self, bot: NetworkBot) -> None:
        self.name, self.batch_size, self._nodes, self._bot = str(bot), bot.batch_size, bot.nodes, bot
        self._is_session = False
        self._forest: tuple[_core.Forest, Evaluator] | None = None

    def uses_chance(self, game: Game) -> bool | None:
        return True if self._bot._settings.noise or (self._nodes and game.hides_information) else None

    def fingerprint(self) -> dict[str, str]:
        decisive = replace(self._bot._settings, cache_mb=0, merge=False, threads=1)
        return fingerprints.of(self._bot.evaluate, settings=repr((self._nodes, *astuple(decisive))))

    def halved(self) -> Player | None:
        weaker = copy.copy(self._bot)
        weaker.nodes //= 2
        return NetworkPlayer(weaker) if weaker.nodes else None

    def session(self, game: Game) -> NetworkPlayer:
        """Only a session keeps its cache from move to move. Elsewhere the network may learn in between."""
        session = copy.copy(self)
        session._is_session = True
        return session

    def choose_all(self, game: Game, roots: _core.Roots, should_stop: Callable[[], bool] = lambda: False) -> Choices:
        """In one batch. A fault of the network is raised."""
        if self._forest is None:
            bot = self._bot  # whose `evaluate` may be replaced, as by a newer snapshot
            evaluator = Evaluator(lambda observations, masks: bot.evaluate(observations, masks), game)
            self._forest = _core.Forest(game._native, bot._native_settings()), evaluator
        trees, evaluator = self._forest
        if not self._is_session:
            trees.clear_cache()
        trees.plant(roots)
        trees.begin(self._nodes)
        while not trees.finished():
            if should_stop():
                trees.cut_short()
            evaluator.answer(trees)
        return Choices(trees.actions(), trees.visits(), trees.values())

    def choose(self, turns: Sequence[Turn]) -> Iterator[Choice]:
        for first in range(0, len(turns), self.batch_size):
            batch = turns[first : first + self.batch_size]
            roots = _core.Roots([turn.state._native for turn in batch], [turn.seed for turn in batch])
            for action, nodes, value in zip(*self.choose_all(batch[0].state.game, roots), strict=True):
                choice = Choice(action)
                choice.nodes, choice.value = nodes, value
                yield choice

    def search(
        self,
        turn: Turn,
        stop: threading.Event | None,
        progress: Callable[[SearchResult], object] | None,
        lines: int = 1,
    ) -> SearchResult:
        return self._results([turn.state], turn.seed, lambda: stop is not None and bool(stop.is_set()))[0]

    def search_all(
        self, states: list[State], seed: int, lines: int, threads: int, watcher: CountWatcher
    ) -> list[SearchResult]:
        results: list[SearchResult] = []
        for first in range(0, len(states), self.batch_size):
            batch = self._results(states[first : first + self.batch_size], seed, partial(watcher, first))
            if watcher(first):  # it may have been cut short
                break
            results += batch
        return results

    def _results(self, states: list[State], seed: int, should_stop: Callable[[], bool]) -> list[SearchResult]:
        started, roots = time.perf_counter(), _core.Roots([state._native for state in states], [seed] * len(states))
        choices = self.choose_all(states[0].game, roots, should_stop)
        seconds, results = (time.perf_counter() - started) / len(states), []
        for state, action, nodes, value in zip(states, *choices, strict=True):
            move = state.move_text(action)
            results.append(SearchResult(move, action, value, (move,), 0, nodes, seconds, self.name, seed))
        return results

    def __getstate__(self) -> dict[str, Any]:
        """A copy has a forest of its own."""
        return vars(self) | {"_forest": None}
