"""
The native core of playout. It is private: use the playout package.
"""

from __future__ import annotations

import collections.abc
import typing

import numpy
import numpy.typing

__all__: list[str] = [
    "CUBE_MARKS",
    "MAX_PERFT_DEPTH",
    "MAX_TABLE_PIECES",
    "VERSION",
    "Batch",
    "Bot",
    "Facts",
    "FinishedGames",
    "Forest",
    "Found",
    "Game",
    "Option",
    "Referee",
    "Setup",
    "Simulation",
    "Solver",
    "State",
    "StateBase",
    "build_table",
    "checkers_self_play",
    "instruction_set",
    "perft",
    "play_games",
    "probe_tables",
    "require_room_to_record",
    "simulate",
    "summarize_table",
    "table_files",
    "verify_table",
]

class Option:
    @property
    def default(self) -> bool | int | float | str: ...
    @property
    def help(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def range(self) -> str: ...
    @property
    def value(self) -> bool | int | float | str: ...

class Facts:
    @property
    def fewest_players(self) -> int: ...
    @property
    def has_deals(self) -> bool: ...
    @property
    def has_pdn(self) -> bool: ...
    @property
    def has_tables(self) -> bool: ...
    @property
    def hides_information(self) -> bool: ...
    @property
    def longest_game(self) -> int: ...
    @property
    def most_players(self) -> int: ...
    @property
    def opening_plies(self) -> int: ...
    @property
    def repetition_draws(self) -> bool: ...
    @property
    def scores_points(self) -> bool: ...
    @property
    def seat_names(self) -> list[str]: ...
    @property
    def seat_tags(self) -> list[str]: ...

class Game:
    @staticmethod
    def names() -> list[str]: ...
    def __init__(self, spec: str, overrides: collections.abc.Sequence[tuple[str, str]]) -> None: ...
    def spec(self, full: bool) -> str: ...
    @property
    def facts(self) -> Facts: ...
    @property
    def name(self) -> str: ...
    @property
    def num_actions(self) -> int: ...
    @property
    def num_players(self) -> int: ...
    @property
    def observation_shape(self) -> list[int]: ...
    @property
    def options(self) -> list[Option]: ...

class State:
    @staticmethod
    def parse(game: Game, text: str, seed: typing.SupportsInt | typing.SupportsIndex) -> State: ...
    @staticmethod
    def start(game: Game, seed: typing.SupportsInt | typing.SupportsIndex) -> State: ...
    def action_of(self, move: str) -> int: ...
    def copy(self) -> State: ...
    def draw_counter(self) -> int: ...
    def equals(self, other: State) -> bool: ...
    def hands(self) -> list[list[str]]: ...
    def history(self) -> list[int]: ...
    def key(self) -> int: ...
    def legal_mask(self) -> numpy.typing.NDArray[numpy.bool]: ...
    def legal_moves(self) -> list[str]: ...
    def mover(self) -> int: ...
    def observation(self, player: typing.SupportsInt | typing.SupportsIndex) -> numpy.typing.NDArray[numpy.int8]: ...
    def origin(self) -> State: ...
    def outcome(self) -> str: ...
    def plies_left_in_deal(self) -> int: ...
    def position_text(self) -> str: ...
    def public_text(self) -> str: ...
    def repetitions(self) -> int: ...
    def resample(
        self, player: typing.SupportsInt | typing.SupportsIndex, seed: typing.SupportsInt | typing.SupportsIndex
    ) -> State: ...
    def returns(self) -> list[float]: ...
    def scores(self) -> list[float]: ...
    def table_after(
        self, action: typing.SupportsInt | typing.SupportsIndex
    ) -> tuple[str, dict[str, bool | int | str | list[int] | list[str] | list[list[str]] | None]]: ...
    def undo(self) -> None: ...
    def view(
        self, viewer: typing.SupportsInt | typing.SupportsIndex | None
    ) -> tuple[str, dict[str, bool | int | str | list[int] | list[str] | list[list[str]] | None]]: ...
    def winners(self) -> int: ...
    def with_hands(self, hands: collections.abc.Sequence[collections.abc.Sequence[str]]) -> State: ...

class StateBase:
    def __new__(cls, native: State, /, *others: object) -> typing.Self: ...
    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
    @property
    def player(self) -> int | None:
        """The player to move; None when the game is over."""
    @property
    def _native(self) -> State: ...
    def apply(self, action: typing.SupportsIndex) -> None:
        """
        Play an action, or raise IllegalMoveError.
        """
    def legal_actions(self) -> list[int]:
        """
        The legal actions, ascending; none when the game is over.
        """
    def move_text(self, action: typing.SupportsIndex) -> str:
        """
        The text of a legal action.
        """

class Setup:
    def __init__(
        self, game: Game, state: State | None, viewpoint: typing.SupportsInt | typing.SupportsIndex | None
    ) -> None: ...
    def first_state(
        self, seed: typing.SupportsInt | typing.SupportsIndex, number: typing.SupportsInt | typing.SupportsIndex
    ) -> State: ...

class Simulation:
    def by_length(self) -> list[int]: ...
    def by_outcome(self) -> dict[str, int]: ...
    def by_winners(self) -> typing.Annotated[list[int], "FixedSize(32)"]: ...
    def points(self) -> typing.Annotated[list[int], "FixedSize(5)"]: ...
    def take_recording(
        self,
    ) -> tuple[
        numpy.typing.NDArray[numpy.int16], numpy.typing.NDArray[numpy.int64], numpy.typing.NDArray[numpy.uint8]
    ]: ...

class Batch:
    def __init__(
        self,
        game: Game,
        size: typing.SupportsInt | typing.SupportsIndex,
        seed: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...
    def random_actions(self, round: typing.SupportsInt | typing.SupportsIndex) -> numpy.typing.NDArray[numpy.int64]: ...
    def restart(self, indices: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]) -> None: ...
    def restarts(self) -> list[int]: ...
    def scores(self) -> numpy.typing.NDArray[numpy.float32]: ...
    def set_restarts(self, counts: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]) -> None: ...
    def set_state(self, index: typing.SupportsInt | typing.SupportsIndex, final: bool, state: State) -> None: ...
    def show(
        self,
        observations: numpy.typing.NDArray[numpy.int8],
        masks: numpy.typing.NDArray[numpy.bool],
        players: numpy.typing.NDArray[numpy.int8],
    ) -> None: ...
    def state(self, index: typing.SupportsInt | typing.SupportsIndex, final: bool) -> State: ...
    def step(
        self,
        actions: typing.Annotated[numpy.typing.ArrayLike, numpy.int64],
        chosen: typing.Annotated[numpy.typing.ArrayLike, numpy.bool] | None,
        observations: numpy.typing.NDArray[numpy.int8],
        masks: numpy.typing.NDArray[numpy.bool],
        players: numpy.typing.NDArray[numpy.int8],
        returns: numpy.typing.NDArray[numpy.float32],
        done: numpy.typing.NDArray[numpy.bool],
        truncated: numpy.typing.NDArray[numpy.bool],
    ) -> None: ...

class Found:
    @property
    def depth(self) -> int: ...
    @property
    def line(self) -> list[int]: ...
    @property
    def nodes(self) -> int: ...
    @property
    def seconds(self) -> float: ...
    @property
    def value(self) -> float: ...

class Bot:
    @staticmethod
    def names() -> list[str]: ...
    def __init__(self, spec: str, overrides: collections.abc.Sequence[tuple[str, str]]) -> None: ...
    def check_suits(self, game: Game) -> None: ...
    def forget(self) -> None: ...
    def search(
        self,
        state: State,
        seed: typing.SupportsInt | typing.SupportsIndex,
        watcher: collections.abc.Callable[[list[Found]], bool] | None,
    ) -> Found: ...
    def uses_tables(self) -> bool: ...
    @property
    def name(self) -> str: ...
    @property
    def options(self) -> list[Option]: ...
    @property
    def spec(self) -> str: ...

class Forest:
    def __init__(
        self,
        game: Game,
        roots: collections.abc.Sequence[State],
        simulations: typing.SupportsInt | typing.SupportsIndex,
        exploration: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...
    def absorb(
        self,
        priors: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
        values: typing.Annotated[numpy.typing.ArrayLike, numpy.float32],
    ) -> None: ...
    def add_visits(self, visits: numpy.typing.NDArray[numpy.int32]) -> None: ...
    def gather(
        self, observations: numpy.typing.NDArray[numpy.int8], masks: numpy.typing.NDArray[numpy.bool]
    ) -> int | None: ...

class Referee:
    def __init__(
        self,
        setup: Setup,
        seed: typing.SupportsInt | typing.SupportsIndex,
        games_an_opening: typing.SupportsInt | typing.SupportsIndex,
        opening_plies: typing.SupportsInt | typing.SupportsIndex,
        calls_repetitions: bool,
        calls_proven_draws: bool,
    ) -> None: ...
    def call(self, state: State) -> int: ...
    def opening(self, number: typing.SupportsInt | typing.SupportsIndex) -> State: ...
    def seed_of_bots(self, number: typing.SupportsInt | typing.SupportsIndex) -> int: ...
    def seed_of_move(
        self, number: typing.SupportsInt | typing.SupportsIndex, ply: typing.SupportsInt | typing.SupportsIndex
    ) -> int: ...

class FinishedGames:
    def __init__(self) -> None: ...
    def add(
        self,
        number: typing.SupportsInt | typing.SupportsIndex,
        last: State,
        call: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...
    def take(self, most: typing.SupportsInt | typing.SupportsIndex) -> tuple[int, Simulation, list[str]] | None: ...

class Solver:
    def __init__(self, game: Game, general: bool = False) -> None: ...
    def census(
        self,
        state: State,
        memory: typing.SupportsInt | typing.SupportsIndex,
        tick: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> tuple[int, int, int, int]: ...
    def solve(
        self,
        state: State,
        moves: bool,
        line: bool,
        memory: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
        tick: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> tuple[int, int, list[tuple[str, int, int, int]], list[tuple[str, int, int, int]]]: ...

def build_table(
    game: Game,
    place: typing.SupportsInt | typing.SupportsIndex,
    threads: typing.SupportsInt | typing.SupportsIndex,
    tick: collections.abc.Callable[[int, int], typing.Any] | None,
) -> list[tuple[bytes, bytes]]: ...
def checkers_self_play(
    game: Game,
    weights: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
    seed: typing.SupportsInt | typing.SupportsIndex,
    first: typing.SupportsInt | typing.SupportsIndex,
    count: typing.SupportsInt | typing.SupportsIndex,
    nodes: typing.SupportsInt | typing.SupportsIndex,
) -> tuple[
    numpy.typing.NDArray[numpy.int16],
    numpy.typing.NDArray[numpy.uint16],
    numpy.typing.NDArray[numpy.float32],
    numpy.typing.NDArray[numpy.float32],
]: ...
def instruction_set() -> str: ...
def perft(
    roots: collections.abc.Sequence[State],
    depth: typing.SupportsInt | typing.SupportsIndex,
    threads: typing.SupportsInt | typing.SupportsIndex,
    hash_mb: typing.SupportsInt | typing.SupportsIndex,
    progress: collections.abc.Callable[[int, int], typing.Any] | None,
) -> list[int]: ...
def play_games(
    referee: Referee,
    specs: collections.abc.Sequence[str],
    seatings: collections.abc.Sequence[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]],
    first: typing.SupportsInt | typing.SupportsIndex,
    count: typing.SupportsInt | typing.SupportsIndex,
    threads: typing.SupportsInt | typing.SupportsIndex,
    finished: FinishedGames,
    tick: collections.abc.Callable[[], typing.Any],
) -> None: ...
def probe_tables(state: State) -> int | None: ...
def require_room_to_record(
    games: typing.SupportsInt | typing.SupportsIndex, plies_a_game: typing.SupportsFloat | typing.SupportsIndex
) -> None: ...
def simulate(
    setup: Setup,
    seed: typing.SupportsInt | typing.SupportsIndex,
    first: typing.SupportsInt | typing.SupportsIndex,
    count: typing.SupportsInt | typing.SupportsIndex,
    threads: typing.SupportsInt | typing.SupportsIndex,
    record: bool,
    progress: collections.abc.Callable[[int, int], typing.Any] | None,
) -> Simulation: ...
def summarize_table(
    game: Game,
    place: typing.SupportsInt | typing.SupportsIndex,
    tick: collections.abc.Callable[[int, int], typing.Any] | None,
) -> tuple[int, int, int, int, int, str]: ...
def table_files(game: Game) -> list[tuple[str, bytes, int, int, int]]: ...
def verify_table(
    game: Game,
    place: typing.SupportsInt | typing.SupportsIndex,
    threads: typing.SupportsInt | typing.SupportsIndex,
    tick: collections.abc.Callable[[int, int], typing.Any] | None,
) -> None: ...

CUBE_MARKS: str = "XOV#"
MAX_PERFT_DEPTH: int = 128
MAX_TABLE_PIECES: int = 5
VERSION: str
