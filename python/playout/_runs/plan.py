"""What a run plays, and the parts in which its games come back."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from playout import _core
from playout._base.cache import cache_folder
from playout._model.game import Game, State
from playout._players.bot import CallableBot
from playout._runs.schedule import Schedule
from playout._runs.simulation import Recording, Setup
from playout._runs.tally import Tally

Player: TypeAlias = str | CallableBot
"""A native bot's spec, or a callable."""


@dataclass(frozen=True)
class Plan:
    """Game `n` of a plan is the same wherever and whenever it is played.

    The fields are plain values, so that a worker can read them before it knows that it has our version.
    """

    kind: Literal["simulation", "tournament"]
    game: str
    seed: int
    bots: tuple[Player, ...]
    names: tuple[str, ...]
    position: str | None = None
    viewpoint: int | None = None
    opening_plies: int = 0
    tables: bool = False
    """Whether proven draws are called."""
    table_files: str | None = None
    """The endgame tables that the run began with, if it uses any."""

    @cached_property
    def setup(self) -> Setup:
        game = Game(self.game)
        return Setup(game, None if self.position is None else game.parse(self.position), self.viewpoint)

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(len(self.bots), self.setup.game.num_players)

    @property
    def seatings(self) -> list[tuple[int, ...]]:
        """Game `n` seats the bots `seatings[n % len(seatings)]`."""
        return self.schedule.seatings if self.kind == "tournament" else [tuple(range(len(self.bots)))]

    def seating(self, number: int) -> tuple[int, ...]:
        return self.seatings[number % len(self.seatings)]

    @property
    def games_an_opening(self) -> int:
        return self.setup.game.num_players if self.kind == "tournament" else 1

    @property
    def is_random_simulation(self) -> bool:
        return self.kind == "simulation" and all(bot == "random" for bot in self.bots)

    def referee(self) -> _core.Referee:
        repetitions = self.kind == "tournament" and self.setup.game.name == "checkers"
        return _core.Referee(
            self.setup.native(),
            self.seed,
            self.games_an_opening,
            self.opening_plies,
            repetitions,
            self.tables,
            b"" if self.table_files is None else cache_folder(),
        )

    def start(self, number: int) -> State:
        """The state that a game begins from, before its random opening."""
        return State(self.setup.native().first_state(self.seed, number // self.games_an_opening), self.setup.game)

    def settings(self) -> dict[str, Any]:
        """All that decides the games, ready for JSON. Of a callable, only the name is known."""
        return {
            "kind": self.kind,
            "game": self.game,
            "seed": self.seed,
            "bots": [bot if isinstance(bot, str) else name for bot, name in zip(self.bots, self.names, strict=True)],
            "position": self.position,
            "viewpoint": self.viewpoint,
            "opening_plies": self.opening_plies,
            "tables": self.tables,
            "table_files": self.table_files,
        }


@dataclass(frozen=True)
class Part:
    """Finished games with consecutive numbers."""

    first: int
    tally: Tally
    results: list[tuple[int, str, int]] | None
    """In a tournament, each game's winners, ending and plies."""
    recording: Recording | None

    @property
    def games(self) -> int:
        return self.tally.games
