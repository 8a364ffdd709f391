"""What a run plays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, replace
from typing import Any, SupportsIndex

from playout import _core
from playout._base import arguments
from playout._base.cache import cache_folder
from playout._model.game import Game, State
from playout._players.player import Player
from playout._runs.adjudication import Adjudication
from playout._runs.clocks import TimeControl

MAX_OPENING_PLIES = 1000


@dataclass(frozen=True)
class Setup:
    """Where the games of a run begin."""

    game: Game
    state: State | None = None
    viewpoint: int | None = None

    @property
    def native(self) -> _core.Setup:
        return _core.Setup(self.game._native, None if self.state is None else self.state._native, self.viewpoint)

    def start(self, seed: int, number: int) -> State:
        return State(self.native.first_state(seed, number), self.game)


@dataclass(frozen=True)
class Variety:
    """The moves that are left to chance, whoever has the seat."""

    opening_plies: int = 0
    epsilon: float = 0.0
    """The chance of a random move after the opening."""

    @classmethod
    def checked(cls, opening_plies: SupportsIndex, epsilon: float) -> Variety:
        plies = arguments.size("opening_plies", opening_plies, 0, MAX_OPENING_PLIES)
        return cls(plies, arguments.real_number("epsilon", epsilon, 0, 1))

    @property
    def native(self) -> _core.Variety:
        return _core.Variety(self.opening_plies, round(self.epsilon * 2**32))


@dataclass(frozen=True)
class Plan:
    """Game `n` of a plan is the same wherever and whenever it is played."""

    event: str
    """What its saved games and its checkpoint call the run."""
    setup: Setup
    seed: int
    players: Sequence[Player]
    names: tuple[str, ...]
    seatings: Sequence[tuple[int, ...]]
    """Game `n` seats the players `seatings[n % len(seatings)]`."""
    games_an_opening: int = 1
    """This many games in a row share their deals and their opening."""
    openings: Sequence[State] = ()
    """Where there are any, games go on from these in turn, history and all."""
    opening_plies: int = 0
    """The random moves that follow. They stop short of ending the game, and repeat only when they must."""
    variety: Variety = Variety()
    clock: TimeControl | None = None
    forfeiting: frozenset[int] = frozenset()
    """The players whose faults cost them a game. Those of the others stop the run."""
    repetition_draws: bool = False
    proven_draws: bool = False
    table_files: str | None = None
    """The endgame tables that the run began with, if it uses any."""
    adjudication: Adjudication | None = None
    keeps_stats: bool = False
    """Whether its parts say what each move took."""
    saves_times: bool = False
    """Whether its saved games have the seconds too, which makes no two files alike."""

    @property
    def game(self) -> Game:
        return self.setup.game

    def games_at_once(self, threads: int) -> int:
        """A callable sees its games one after another, unless a bot could think meanwhile or needs a batch."""
        players = self.players
        in_parallel = all(player.spec for player in players) or any(player.cores for player in players)
        batch = min(max(player.batch_size for player in players), *(player.most_games for player in players))
        return max(threads if in_parallel else 1, int(batch))

    def seating(self, number: int) -> tuple[int, ...]:
        return self.seatings[number % len(self.seatings)]

    def start(self, number: int) -> State:
        """The state that a game's actions begin from."""
        shared = number // self.games_an_opening
        if self.openings:
            return self.openings[shared % len(self.openings)]._origin()
        return self.setup.start(self.seed, shared)

    def only_for(self, numbers: range) -> Plan:
        """With no more openings than these games need, since a worker is sent them all."""
        needed = range(numbers.start // self.games_an_opening, numbers[-1] // self.games_an_opening + 1)
        if len(needed) >= len(self.openings):
            return self
        in_turn = sorted(needed, key=lambda index: index % len(needed))
        return replace(self, openings=[self.openings[index % len(self.openings)] for index in in_turn])

    def native(self) -> _core.Plan:
        return _core.Plan(
            self.setup.native,
            self.seed,
            self.seatings,
            self.games_an_opening,
            [opening._native for opening in self.openings],
            self.opening_plies,
            self.variety.native,
            self.clock and _core.GameClock(*self.clock),
            self.repetition_draws,
            self.proven_draws,
            b"" if self.table_files is None else cache_folder(),
            _core.Adjudication(*astuple(self.adjudication)) if self.adjudication else None,
            self.keeps_stats,
        )

    def settings(self) -> dict[str, Any]:
        """All that decides the games, as a checkpoint holds it."""
        return {
            "kind": self.event,
            "game": self.game.spec,
            "seed": self.seed,
            "bots": [player.spec or name for player, name in zip(self.players, self.names, strict=True)],
            "position": None if self.setup.state is None else self.setup.state.position(),
            "viewpoint": self.setup.viewpoint,
            "opening_plies": self.opening_plies + self.variety.opening_plies,
            "epsilon": self.variety.epsilon or None,
            "clock": self.clock and str(self.clock),
            "adjudication": self.adjudication and asdict(self.adjudication),
            "tables": self.proven_draws,
            "table_files": self.table_files,
        }
