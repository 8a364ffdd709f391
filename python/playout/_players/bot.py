"""Players: the native bots, and Python callables."""

from __future__ import annotations

import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from playout import _core
from playout._base import arguments, pickles
from playout._base.cache import cache_folder
from playout._base.caller import warn_caller
from playout._base.errors import IllegalMoveError
from playout._model.game import Game, State

CallableBot: TypeAlias = Callable[[State, "np.random.Generator"], SupportsIndex]

_BUDGETS = ("time", "nodes", "depth")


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
        return self._native.spec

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
        self._checked.add(game._full_spec)

    def _search(self, state: State, seed: int, watcher: Callable[[list[_core.Found]], bool] | None) -> _core.Found:
        game, idle = state.game, self._idle
        if game._full_spec not in self._checked:
            self._check_suits(game)
        native = idle.pop(game._full_spec, None)
        if native is None:
            idle.clear()
            native = _core.Bot(self.spec, [], cache_folder() if self._uses_tables and game._facts.has_tables else b"")
        try:
            return native.search(state._native, seed, watcher)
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


BotLike: TypeAlias = Bot | str | CallableBot


def bots() -> list[str]:
    """The names of the native bots.

    >>> playout.bots()
    ['random', 'greedy', 'alphabeta', 'mcts', 'engine']
    """
    return _core.Bot.names()


def as_bot(bot: BotLike) -> Bot | CallableBot:
    if isinstance(bot, str):
        return Bot(bot)
    if not isinstance(bot, Bot) and not callable(bot):
        raise TypeError(f"a bot is a Bot, a spec or a callable (state, rng) -> int, not {type(bot).__name__}")
    return bot


def bot_name(bot: BotLike) -> str:
    made = as_bot(bot)
    return made.spec if isinstance(made, Bot) else str(getattr(made, "__name__", type(made).__name__))


def ask_callable(bot: CallableBot, state: State, rng: np.random.Generator) -> int:
    """The legal action that a callable chooses. It is handed a copy, with the hidden cards drawn afresh."""
    hidden = state.game.hides_information
    shown = state.resample(state._native.mover(), int(rng.integers(2**63))) if hidden else state.copy()
    try:
        answer = bot(shown, rng)
    except Exception as error:
        error.add_note(f"raised by the bot {bot_name(bot)} in {state._native.public_text()!r}")
        raise
    if not isinstance(answer, SupportsIndex) or isinstance(answer, bool):
        raise IllegalMoveError(
            f"the bot {bot_name(bot)} returned a {type(answer).__name__}, not an action, "
            f"in {state._native.public_text()!r}"
        )
    try:
        state.move_text(answer)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"the bot {bot_name(bot)} chose an {error}") from None
    return operator.index(answer)
