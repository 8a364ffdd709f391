"""The built-in bots as players."""

import threading
from collections.abc import Callable, Sequence

from playout import _core
from playout._model.game import Game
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
        self, turn: Turn, stop: threading.Event | None, progress: Callable[[SearchResult], object] | None
    ) -> SearchResult:
        def result_of(found: _core.Found) -> SearchResult:
            line = turn.state._line_text(found.line)
            effort = found.depth, found.nodes, found.seconds
            return SearchResult(line[0], found.line[0], found.value, line, *effort, self.spec, turn.seed)

        def watch(news: list[_core.Found]) -> bool:
            if progress is not None:
                for found in news:
                    progress(result_of(found))
            return stop is not None and bool(stop.is_set())

        return result_of(self._bot._search(turn.state, turn.seed, None if stop is None and progress is None else watch))
