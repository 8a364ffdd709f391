"""Players: the native bots, and Python callables."""

from __future__ import annotations

import operator
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from playout import _core
from playout._base import arguments, pickles
from playout._base.errors import IllegalMoveError
from playout._model.game import State

CallableBot: TypeAlias = Callable[[State, "np.random.Generator"], SupportsIndex]

_BUDGETS = ("time", "nodes", "depth")


class Bot:
    """A native player, named by a spec such as "engine:time=0.1". Keywords override the spec's options.

    It keeps its tables from move to move. A copy or a pickle has the same spec and empty tables.
    """

    def __init__(self, spec: str = "engine", /, **options: object) -> None:
        self._native = _core.Bot(arguments.text("a bot's spec", spec), arguments.settings(options))
        self._busy = threading.Lock()
        self._process = os.getpid()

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
        with self._borrowed(wait=True) as native:
            native.forget()

    @contextmanager
    def _borrowed(self, wait: bool = False) -> Iterator[_core.Bot]:
        """The native bot for one search, or a new one while another thread is using it."""
        if self._process != os.getpid():  # forked, perhaps in the middle of another thread's search
            Bot.__init__(self, self.spec)
        if not self._busy.acquire(blocking=wait):
            yield _core.Bot(self.spec, [])
            return
        try:
            yield self._native
        finally:
            self._busy.release()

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
    """The names of the native bots."""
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
