"""The one interface of whatever takes a seat."""

from __future__ import annotations

import enum
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playout._model.game import Game, State
from playout._players.search_result import SearchResult


@dataclass
class Seat:
    """A player's place in one game. It stays the same object from turn to turn."""

    game_number: int
    seed: int | Sequence[int] | np.random.Generator

    @property
    def rng(self) -> np.random.Generator:
        """Made on first use, which is slow beside a move."""
        self.seed = np.random.default_rng(self.seed)  # a generator passes through
        return self.seed


class Turn(NamedTuple):
    """A game that waits for a move."""

    state: State
    """It knows the hidden cards, so a player shows others only a resampled one."""
    seed: int
    """For this move alone."""
    seat: Seat


class Forfeit(enum.StrEnum):
    """An answer that gives up the game. Its value is the reason that the game is saved with."""

    RESIGNATION = "resignation"


class Player(ABC):
    """Chooses moves for a batch of games at a time."""

    name: str
    was_named = False
    """Whether the caller chose its name."""
    spec: str | None = None
    """Of a built-in bot, which the core can play by itself."""

    @property
    def cores(self) -> int:
        """How many one of its moves keeps busy beside the caller's thread. 0 where no thread is needed."""
        return 0

    def uses_chance(self, game: Game) -> bool | None:
        """None where only its games can tell."""
        return None

    @property
    def uses_tables(self) -> bool:
        return False

    @abstractmethod
    def choose(self, turns: Sequence[Turn]) -> Sequence[int | Forfeit]:
        """A legal action for each turn. It leaves the states as they are."""

    def search(
        self, turn: Turn, stop: threading.Event | None, progress: Callable[[SearchResult], object] | None
    ) -> SearchResult:
        """Its move in one game, with whatever it can say of it."""
        started = time.perf_counter()
        action = int(self.choose([turn])[0])
        move = turn.state.move_text(action)
        return SearchResult(move, action, 0.0, (move,), 0, 0, time.perf_counter() - started, self.name, turn.seed)

    def check_suits(self, game: Game) -> None:  # noqa: B027  (most players suit any game)
        """Raise OptionError unless it can play `game`."""

    def forget(self) -> None:  # noqa: B027  (most players learn nothing)
        """Play from now on as a new one would."""

    def fingerprint(self) -> dict[str, str] | None:
        """What tells it from another player of the same name, in a checkpoint."""
        return None
