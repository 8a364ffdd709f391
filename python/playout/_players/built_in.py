"""The built-in bots as players."""

import math
import threading
from collections.abc import Callable, Sequence

from playout import _core
from playout._model.chunks import CountWatcher
from playout._model.game import Game, State
from playout._players.bot import Bot
from playout._players.player import Player, Turn
from playout._players.search_result import SearchResult

_LEAST_SECONDS = 1e-4  # that a bot takes as its time
_MB_FOR_ALL_GAMES = 1024
_ROLLOUTS_A_MB, _MOST_ROLLOUTS_A_SECOND = 2000, 4_000_000  # roughly


class BuiltInPlayer(Player):
    """A run plays it in the core, by its spec, and leaves `bot` and its tables untouched."""

    spec: str

    def __init__(self, bot: Bot) -> None:
        self._bot, self.spec = bot, bot.spec
        self.name = self.spec

    @property
    def cores(self) -> int:
        return 0 if self._bot._native.instant else int(self._bot.options.get("threads", 1))

    @property
    def most_games(self) -> float:
        """It has a table, or a tree, in each."""
        options = self._bot.options
        if "memory_mb" in options:
            rollouts = options["nodes"] or _MOST_ROLLOUTS_A_SECOND * (options["time"] or 0)
            return _MB_FOR_ALL_GAMES // float(min(options["memory_mb"], 4 + rollouts / _ROLLOUTS_A_MB))
        return _MB_FOR_ALL_GAMES // int(options["hash_mb"]) if self.cores else math.inf

    def uses_chance(self, game: Game) -> bool:
        """Any bot draws the cards that it can't see. A clock's jitter does not count."""
        return self._bot._native.uses_chance or game.hides_information

    @property
    def is_timed(self) -> bool:
        return bool(self._bot.options.get("time"))

    @property
    def uses_tables(self) -> bool:
        return self._bot._uses_tables

    def check_suits(self, game: Game) -> None:
        self._bot._check_suits(game)

    def halved(self) -> Player | None:
        options = self._bot.options
        budget = {"nodes": options["nodes"] // 2} if options.get("nodes") else {}
        budget |= {"time": options["time"] / 2} if options.get("time") else {}
        return BuiltInPlayer(Bot(self.spec, **budget)) if min(budget.values(), default=0) >= _LEAST_SECONDS else None

    def forget(self) -> None:
        self._bot = self._bot._blank()  # the caller's own keeps its tables

    def choose(self, turns: Sequence[Turn]) -> list[int]:
        return [self.search(turn, None, None).action for turn in turns]

    def search(
        self,
        turn: Turn,
        stop: threading.Event | None,
        progress: Callable[[SearchResult], object] | None,
        lines: int = 1,
    ) -> SearchResult:
        state, seed = turn.state, turn.seed

        def watch(news: list[_core.Found]) -> bool:
            if progress is not None:
                for found in news:
                    progress(self._result_of(found, state, seed))
            return stop is not None and bool(stop.is_set())

        found = self._bot._search(state, seed, None if stop is None and progress is None else watch, lines=lines)
        return self._result_of(found, state, seed)

    def search_all(
        self, states: list[State], seed: int, lines: int, threads: int, watcher: CountWatcher
    ) -> list[SearchResult]:
        roots = _core.Roots([state._native for state in states], [seed] * len(states))
        finished = self._bot._native_for(states[0].game).search_all(roots, lines, threads, watcher)
        return [self._result_of(found, state, seed) for found, state in zip(finished, states, strict=False)]

    def actions(self, game: Game, roots: _core.Roots, threads: int) -> list[int]:
        """Each as a new bot would play it."""
        return [found.line[0] for found in self._bot._native_for(game).search_all(roots, 1, threads, lambda _: False)]

    def _result_of(self, found: _core.Found, state: State, seed: int) -> SearchResult:
        shared = found.nodes, found.seconds, self.spec, seed
        (action, value, pv, depth, proven), *others = found.lines(state._native)
        alternatives = [
            SearchResult(line[0], first, worth, tuple(line), deep, *shared, proven=certain)
            for first, worth, line, deep, certain in others
        ]
        return SearchResult(pv[0], action, value, tuple(pv), depth, *shared, tuple(alternatives), proven)
