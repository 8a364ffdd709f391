"""The built-in bots."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playout import _core
from playout._base import arguments, pickles
from playout._base.cache import cache_folder
from playout._base.caller import warn_caller
from playout._model.game import Game, State
from playout._model.table_files import table_files

_BUDGETS = ("time", "nodes", "depth")
_NO_CAP = _core.Budget()


class Bot:
    """A native player, named by a spec such as "engine:time=0.1". Keywords override the spec's options.

    It keeps its tables from move to move. A copy or a pickle has the same spec and empty tables.

    >>> bot = playout.Bot("engine:nodes=1000", hash_mb=1)
    >>> bot
    playout.Bot('engine:nodes=1000,hash_mb=1')
    >>> playout.search("connect_four", bot).move
    'd'
    """

    def __init__(self, spec: str = "engine", /, **options: object) -> None:
        self._native = _core.Bot(arguments.text("a bot's spec", spec), arguments.settings(options))
        self._spec = self._native.spec
        self._checked: set[str] = set()  # the full specs of games
        # The copy of `_native` that searched last, by its game. It is out of here while it works, so nothing is ever
        # locked: another thread, a callback or a forked child finds none and makes its own.
        self._idle: dict[str, _core.Bot] = {}

    @property
    def name(self) -> str:
        return self._native.name

    @property
    def spec(self) -> str:
        """The shortest spec that makes this bot."""
        return self._spec

    @property
    def options(self) -> dict[str, Any]:
        """Every option, with defaults filled in. A budget that is not set is None."""
        return {o.name: o.value or None if o.name in _BUDGETS else o.value for o in self._native.options}

    def reset(self) -> None:
        """Empty the tables, so that the next search goes as a new bot's would."""
        former, self._idle = self._idle, {}  # a search under way will put its bot back where nobody looks
        with suppress(KeyError):
            game, native = former.popitem()
            native.forget()
            self._idle[game] = native

    @property
    def _uses_tables(self) -> bool:
        return self._native.uses_tables

    def _check_suits(self, game: Game) -> None:
        """Raise OptionError if it can't play `game`, and warn of the options that change nothing there."""
        if ignored := self._native.ignored_options(game._native):
            *others, last = ignored
            options = f"options {', '.join(others)} and {last}" if others else f"option {last}"
            warn_caller(f"{self.spec} ignores the {options} in {game.spec}")
        if self._uses_tables and game._facts.has_tables and not table_files(game):
            warn_caller(
                f"{self.spec} finds no endgame tables for {game.spec}; "
                f"to make some, run: playout tables build {game.spec} --pieces 4"
            )
        self._checked.add(game._full_spec)

    def _blank(self) -> Bot:
        """A copy with empty tables, which repeats none of this one's warnings."""
        blank = Bot(self.spec)
        blank._checked = self._checked
        return blank

    def _native_for(self, game: Game) -> _core.Bot:
        """A new one, with empty tables."""
        if game._full_spec not in self._checked:
            self._check_suits(game)
        return _core.Bot(self.spec, [], cache_folder() if self._uses_tables and game._facts.has_tables else b"")

    def _search(
        self,
        state: State,
        seed: int,
        watcher: Callable[[list[_core.Found]], bool] | None,
        cap: _core.Budget = _NO_CAP,
        lines: int = 1,
    ) -> _core.Found:
        game, idle = state.game, self._idle
        native = idle.pop(game._full_spec, None)
        if native is None:
            idle.clear()
            native = self._native_for(game)
        try:
            return native.search(state._native, seed, watcher, cap, lines)
        finally:
            idle.clear()
            idle[game._full_spec] = native

    def __str__(self) -> str:
        return self.spec

    def __repr__(self) -> str:
        return f"playout.Bot({self.spec!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (pickles.VERSION, self.spec)


def _restore(version: int, spec: str) -> Bot:
    pickles.check_version(version)
    return Bot(spec)


def bots() -> list[str]:
    """The names of the native bots.

    >>> playout.bots()
    ['random', 'greedy', 'alphabeta', 'mcts', 'engine', 'careful']
    """
    return _core.Bot.names()
