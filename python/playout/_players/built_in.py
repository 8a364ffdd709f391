"""The built-in bots as players."""

import threading
from collections.abc import Callable, Sequence

from playout import _core
from playout._model.chunks import CountWatcher
from playout._model.game import Game, State
from playout._players.bot import Bot
from playout._players.player import Player, Turn
from playout._players.search_result import SearchResult


class BuiltInPlayer(Player):
    """A run plays it in the core, by its spec, and leaves `bot` and its tables untouched."""

    spec: str

    def __init__(self, bot: Bot) -> None:
        self._bot, self.spec = bot, bot.spec
        self.name = self.spec

    @property
    def cores(self) -> int:
        return 0 if self._bot._native.instant else int(self._bot.options.get("threads", 1))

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
        """Of states of one game, each as a new bot would."""
        native = self._bot._native_for(states[0].game)
        finished = native.search_all([state._native for state in states], seed, lines, threads, watcher)
        return [self._result_of(found, state, seed) for found, state in zip(finished, states, strict=False)]

    def _result_of(self, found: _core.Found, state: State, seed: int) -> SearchResult:
        shared = found.nodes, found.seconds, self.spec, seed

        def result(of: _core.Found | _core.Alternative, alternatives: tuple[SearchResult, ...] = ()) -> SearchResult:
            pv = state._line_text(actions := of.line)
            return SearchResult(pv[0], actions[0], of.value, pv, of.depth, *shared, alternatives)

        return result(found, tuple(map(result, found.alternatives)))
