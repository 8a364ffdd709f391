"""The one interface of whatever takes a seat."""

from __future__ import annotations

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from playout import _core
from playout._base.errors import PlayoutError
from playout._model.chunks import CountWatcher
from playout._model.game import Game, State
from playout._players.search_result import SearchResult


@dataclass(eq=False)
class Seat:
    """A player's place in one game. It stays the same object from turn to turn."""

    seed: int | Sequence[int] | np.random.Generator
    game_number: int | None = None
    """In a run."""
    slot: int = 0
    """Its game's place among those under way. When that game ends, another takes the slot."""
    thinking_since: float = 0.0
    """By `time.perf_counter`. A player moves it past work that its clock should not count."""

    def shares_game(self, other: Seat | None) -> bool:
        return other is not None and self.game_number is not None and self.game_number == other.game_number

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
    clocks: Sequence[_core.GameClock] = ()
    """One for each seat, or none."""


class Forfeit(NamedTuple):
    """An answer that gives up the game."""

    reason: str
    """As the game is saved with it."""
    error: Exception | None = None
    """The player's fault, for whoever would rather raise it."""

    def explanation(self) -> str:
        error = self.error
        return str(error) if isinstance(error, PlayoutError) else repr(error) if error else ""


class Choice(int):
    """An action, with what its player says of its search. NaN is what it doesn't."""

    depth = nodes = value = math.nan


Answer: TypeAlias = int | Forfeit


class Player(ABC):
    """Chooses moves for a batch of games at a time."""

    name: str
    was_named = False
    """Whether the caller chose its name."""
    spec: str | None = None
    """Of a built-in bot, which the core can play by itself."""
    waits = False
    """Whether `choose` only waits for something else, so that several threads may call it, each for its own games."""
    forfeits = False
    """Whether its faults by default cost it a game, and do not stop a tournament."""
    batch_size = 1
    """How many games should be under way, for its sake."""

    @property
    def cores(self) -> int:
        """How many one of its moves keeps busy beside the caller's thread. 0 where no thread is needed."""
        return 0

    @property
    def most_games(self) -> float:
        """How many games it can have under way for another player's sake."""
        return math.inf

    def uses_chance(self, game: Game) -> bool | None:
        """None where only its games can tell."""
        return None

    @property
    def is_timed(self) -> bool:
        """Whether time may decide its moves, so that nobody expects a seed to repeat them."""
        return False

    @property
    def uses_tables(self) -> bool:
        return False

    @abstractmethod
    def choose(self, turns: Sequence[Turn]) -> Iterable[Answer]:
        """A legal action or a forfeit for each turn. It leaves the states as they are."""

    def action(self, turn: Turn) -> int:
        """Its move in one game. A fault is raised."""
        (answer,) = self.choose([turn])
        if isinstance(answer, Forfeit):
            raise answer.error or PlayoutError(f"{self.name} gave up")
        return answer

    def search(
        self,
        turn: Turn,
        stop: threading.Event | None,
        progress: Callable[[SearchResult], object] | None,
        lines: int = 1,
    ) -> SearchResult:
        """Its move in one game, with whatever it can say of it."""
        started = time.perf_counter()
        action = self.action(turn)
        move = turn.state.move_text(action)
        return SearchResult(move, action, 0.0, (move,), 0, 0, time.perf_counter() - started, self.name, turn.seed)

    def search_all(
        self, states: list[State], seed: int, lines: int, threads: int, watcher: CountWatcher
    ) -> list[SearchResult]:
        """Of states of one game, each as a new player would. If `watcher` stops it, of the first few."""
        results: list[SearchResult] = []
        for state in states:
            results.append(self.search(Turn(state, seed, Seat(seed)), None, None))
            if watcher(len(results)):
                break
        return results

    def halved(self) -> Player | None:
        """Itself on half the budget; None if it has none that can be halved."""
        return None

    def check_suits(self, game: Game) -> None:  # noqa: B027  (most players suit any game)
        """Raise OptionError unless it can play `game`."""

    def session(self, game: Game) -> Player:
        """What plays one range of games, and is then closed: itself, unless it needs something of its own."""
        return self

    def abort(self) -> None:  # noqa: B027
        """Make every `choose` that is waiting return soon. Any thread may call it."""

    def close(self) -> None:  # noqa: B027
        """Release what a session holds. It is safe to repeat."""

    def forget(self) -> None:  # noqa: B027  (most players learn nothing)
        """Play from now on as a new one would."""

    def fingerprint(self) -> dict[str, str] | None:
        """What tells it from another player of the same name, in a checkpoint."""
        return None
