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
    "OUTCOMES",
    "VERSION",
    "Adjudication",
    "Batch",
    "Bot",
    "Budget",
    "EndgameTables",
    "Facts",
    "Forest",
    "ForestSettings",
    "Found",
    "Game",
    "GameClock",
    "LiveGame",
    "Openings",
    "Option",
    "Part",
    "Plan",
    "Proof",
    "Replay",
    "Roots",
    "Run",
    "SelfPlay",
    "Setup",
    "Solver",
    "State",
    "StateBase",
    "Variant",
    "Variety",
    "checkers_variants",
    "examples",
    "instruction_set",
    "mix",
    "perft",
    "practise",
    "probe_tables",
    "require_memory",
    "require_room_to_record",
    "set_usable_memory",
    "set_weights_folder",
    "start_positions",
    "take_last_kernel",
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

class Variant:
    @property
    def capture_separator(self) -> str: ...
    @property
    def crowned_in_passing(self) -> bool: ...
    @property
    def game_type(self) -> int: ...
    @property
    def guessed(self) -> bool: ...
    @property
    def king_first(self) -> bool: ...
    @property
    def kings_fly(self) -> bool: ...
    @property
    def men_capture_backwards(self) -> bool: ...
    @property
    def most_pieces(self) -> bool: ...
    @property
    def name(self) -> str: ...
    @property
    def numbered_squares(self) -> bool: ...
    @property
    def spec(self) -> str: ...
    @property
    def starts(self) -> str: ...
    @property
    def weights(self) -> str: ...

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
    def last_action(self) -> int | None: ...
    def legal_mask(self) -> numpy.typing.NDArray[numpy.bool]: ...
    def legal_moves(self) -> list[str]: ...
    def line_text(self, actions: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]) -> list[str]: ...
    def mover(self) -> int: ...
    def observation(self, player: typing.SupportsInt | typing.SupportsIndex) -> numpy.typing.NDArray[numpy.int8]: ...
    def origin(self) -> State: ...
    def outcome(self) -> str: ...
    def plies(self) -> int: ...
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
    def threats(self, player: typing.SupportsInt | typing.SupportsIndex) -> list[str]: ...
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

class Batch:
    def __init__(
        self,
        game: Game,
        size: typing.SupportsInt | typing.SupportsIndex,
        seed: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
        reuse: bool,
    ) -> None: ...
    def arrays(
        self,
    ) -> tuple[
        numpy.typing.NDArray[numpy.int8], numpy.typing.NDArray[numpy.bool], numpy.typing.NDArray[numpy.int8]
    ]: ...
    def copy(self) -> Batch: ...
    def counters(self) -> tuple[int, list[int]]: ...
    def deal(self, games: numpy.typing.NDArray[numpy.int64], seeds: numpy.typing.NDArray[numpy.uint64]) -> None: ...
    def final_state(self, index: typing.SupportsInt | typing.SupportsIndex) -> State | None: ...
    def legal_actions(
        self, width: typing.SupportsInt | typing.SupportsIndex | None
    ) -> numpy.typing.NDArray[numpy.int16]: ...
    def movers(self) -> numpy.typing.NDArray[numpy.int8]: ...
    def observe(
        self, games: numpy.typing.NDArray[numpy.int64], viewers: numpy.typing.NDArray[numpy.int64]
    ) -> numpy.typing.NDArray[numpy.int8]: ...
    def observe_ended(
        self, viewers: numpy.typing.NDArray[numpy.int64]
    ) -> tuple[numpy.typing.NDArray[numpy.int64], numpy.typing.NDArray[numpy.int8]]: ...
    def policy_actions(
        self, bot: str, games: numpy.typing.NDArray[numpy.int64], seeds: numpy.typing.NDArray[numpy.uint64]
    ) -> numpy.typing.NDArray[numpy.int64]: ...
    def random_actions(self) -> numpy.typing.NDArray[numpy.int64]: ...
    def reset(self, chosen: numpy.typing.NDArray[numpy.bool]) -> None: ...
    def scores(self, final: bool) -> numpy.typing.NDArray[numpy.float32]: ...
    def set_counters(
        self,
        random_rounds: typing.SupportsInt | typing.SupportsIndex,
        restarts: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
    ) -> None: ...
    def set_final_state(self, index: typing.SupportsInt | typing.SupportsIndex, state: State) -> None: ...
    def set_state(self, index: typing.SupportsInt | typing.SupportsIndex, state: State) -> None: ...
    def set_states(self, states: collections.abc.Sequence[State]) -> None: ...
    def state(self, index: typing.SupportsInt | typing.SupportsIndex) -> State: ...
    def step(
        self,
        actions: numpy.typing.NDArray[numpy.int64],
        chosen: numpy.typing.NDArray[numpy.bool] | None,
        returns: numpy.typing.NDArray[numpy.float32],
        done: numpy.typing.NDArray[numpy.bool],
        truncated: numpy.typing.NDArray[numpy.bool],
    ) -> None: ...
    def step_unseen(
        self,
        actions: numpy.typing.NDArray[numpy.int64],
        chosen: numpy.typing.NDArray[numpy.bool],
        returns: numpy.typing.NDArray[numpy.float32],
        done: numpy.typing.NDArray[numpy.bool],
        truncated: numpy.typing.NDArray[numpy.bool],
    ) -> None: ...

class Roots:
    def __init__(
        self,
        states: collections.abc.Sequence[State],
        seeds: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
    ) -> None: ...

class Budget:
    def __init__(
        self,
        seconds: typing.SupportsFloat | typing.SupportsIndex = 0,
        nodes: typing.SupportsInt | typing.SupportsIndex = 0,
        depth: typing.SupportsInt | typing.SupportsIndex = 0,
    ) -> None: ...

class Found:
    def lines(self, state: State) -> list[tuple[int, float, list[str], int, bool]]: ...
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
    def __init__(self, spec: str, overrides: collections.abc.Sequence[tuple[str, str]], cache: bytes = b"") -> None: ...
    def forget(self) -> None: ...
    def ignored_options(self, game: Game) -> list[str]: ...
    def search(
        self,
        state: State,
        seed: typing.SupportsInt | typing.SupportsIndex,
        watcher: collections.abc.Callable[[list[Found]], bool] | None,
        cap: Budget,
        lines: typing.SupportsInt | typing.SupportsIndex,
    ) -> Found: ...
    def search_all(
        self,
        roots: Roots,
        lines: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
        watcher: collections.abc.Callable[[int], bool] | None,
    ) -> list[Found]: ...
    @property
    def instant(self) -> bool: ...
    @property
    def name(self) -> str: ...
    @property
    def options(self) -> list[Option]: ...
    @property
    def spec(self) -> str: ...
    @property
    def uses_chance(self) -> bool: ...
    @property
    def uses_tables(self) -> bool: ...

class Part:
    def keys(self) -> numpy.typing.NDArray[numpy.uint64]: ...
    def recording(
        self,
    ) -> tuple[
        numpy.typing.NDArray[numpy.int16],
        numpy.typing.NDArray[numpy.int64],
        numpy.typing.NDArray[numpy.uint8],
        numpy.typing.NDArray[numpy.uint8],
    ]: ...
    def stats(self) -> numpy.typing.NDArray[numpy.float64]: ...
    def tally(
        self,
    ) -> tuple[
        typing.Annotated[list[int], "FixedSize(32)"],
        typing.Annotated[list[int], "FixedSize(13)"],
        list[int],
        typing.Annotated[list[int], "FixedSize(5)"],
    ]: ...
    @property
    def first(self) -> int: ...

class Setup:
    def __init__(
        self, game: Game, state: State | None, viewpoint: typing.SupportsInt | typing.SupportsIndex | None
    ) -> None: ...
    def first_state(
        self, seed: typing.SupportsInt | typing.SupportsIndex, number: typing.SupportsInt | typing.SupportsIndex
    ) -> State: ...

class Variety:
    def __init__(
        self,
        opening_plies: typing.SupportsInt | typing.SupportsIndex,
        epsilon: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...

class GameClock:
    def __init__(
        self,
        seconds: typing.SupportsFloat | typing.SupportsIndex,
        increment: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...
    def allotment(self) -> float: ...
    @property
    def increment(self) -> float: ...
    @property
    def seconds(self) -> float: ...

class Adjudication:
    def __init__(
        self,
        win: typing.SupportsFloat | typing.SupportsIndex | None,
        draw: typing.SupportsFloat | typing.SupportsIndex | None,
        moves: typing.SupportsInt | typing.SupportsIndex,
        draw_from: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...

class Plan:
    def __init__(
        self,
        setup: Setup,
        seed: typing.SupportsInt | typing.SupportsIndex,
        seatings: collections.abc.Sequence[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]],
        games_an_opening: typing.SupportsInt | typing.SupportsIndex,
        openings: collections.abc.Sequence[State],
        opening_plies: typing.SupportsInt | typing.SupportsIndex,
        variety: Variety,
        clock: GameClock | None,
        repetition_draws: bool,
        proven_draws: bool,
        cache: bytes,
        adjudication: Adjudication | None,
        keeps_stats: bool,
    ) -> None: ...

class Openings:
    def __init__(self, plan: Plan) -> None: ...
    def of_game(self, number: typing.SupportsInt | typing.SupportsIndex) -> State: ...

class LiveGame:
    def forfeit(self, outcome: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def number(self) -> int: ...
    def play(
        self,
        action: typing.SupportsInt | typing.SupportsIndex,
        seconds: typing.SupportsFloat | typing.SupportsIndex,
        depth: typing.SupportsFloat | typing.SupportsIndex,
        nodes: typing.SupportsFloat | typing.SupportsIndex,
        value: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...
    def player(self) -> int: ...
    def seed(self) -> int: ...
    def turn(self) -> tuple[int, int, int, int, State, int, list[GameClock]]: ...

class Run:
    @staticmethod
    def roots(games: collections.abc.Sequence[LiveGame]) -> Roots: ...
    def __init__(
        self,
        plan: Plan,
        specs: collections.abc.Sequence[str | None],
        first: typing.SupportsInt | typing.SupportsIndex,
        count: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
        games_at_once: typing.SupportsInt | typing.SupportsIndex,
        largest_part: typing.SupportsInt | typing.SupportsIndex,
        record: bool,
        aside: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
    ) -> None: ...
    def collect(self, parts: list[Part], all: bool) -> bool: ...
    def hand_back(self, game: LiveGame) -> None: ...
    def next_aside(self) -> LiveGame: ...
    def next_batch(self) -> list[LiveGame]: ...
    def play_all(
        self,
        games: collections.abc.Sequence[LiveGame],
        actions: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
        seconds: typing.SupportsFloat | typing.SupportsIndex,
        nodes: collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex],
        values: collections.abc.Sequence[typing.SupportsFloat | typing.SupportsIndex],
    ) -> None: ...
    def stays_aside(self, game: LiveGame) -> bool: ...
    def stop(self) -> None: ...

class ForestSettings:
    def __init__(
        self,
        gumbel: bool,
        noise: typing.SupportsFloat | typing.SupportsIndex,
        noise_alpha: typing.SupportsFloat | typing.SupportsIndex,
        exploration: typing.SupportsFloat | typing.SupportsIndex,
        considered: typing.SupportsInt | typing.SupportsIndex,
        value_scale: typing.SupportsFloat | typing.SupportsIndex,
        samples: typing.SupportsInt | typing.SupportsIndex,
        proofs: bool,
        skip_forced: bool,
        cache_bytes: typing.SupportsInt | typing.SupportsIndex,
        merge: bool,
        threads: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...

class Forest:
    def __init__(self, game: Game, settings: ForestSettings) -> None: ...
    def absorb(
        self, priors: numpy.typing.NDArray[numpy.float32], values: numpy.typing.NDArray[numpy.float32]
    ) -> float: ...
    def actions(self) -> list[int]: ...
    def advance(self, actions: numpy.typing.NDArray[numpy.int64]) -> None: ...
    def begin(self, simulations: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def clear_cache(self) -> None: ...
    def cut_short(self) -> None: ...
    def finished(self) -> bool: ...
    def gather(self) -> tuple[numpy.typing.NDArray[numpy.int8], numpy.typing.NDArray[numpy.bool]] | None: ...
    def plant(self, roots: Roots) -> None: ...
    def replant(
        self,
        tree: typing.SupportsInt | typing.SupportsIndex,
        root: State,
        seed: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...
    def simulations_left(self) -> int: ...
    def states(self) -> list[State]: ...
    def values(self) -> list[float]: ...
    def visits(self) -> list[int]: ...
    def write_findings(
        self,
        visits: numpy.typing.NDArray[numpy.int32],
        q: numpy.typing.NDArray[numpy.float32],
        policies: numpy.typing.NDArray[numpy.float32],
        values: numpy.typing.NDArray[numpy.float32],
        proven: numpy.typing.NDArray[numpy.bool],
    ) -> None: ...

class SelfPlay:
    def __init__(
        self,
        setup: Setup,
        forest: ForestSettings,
        seed: typing.SupportsInt | typing.SupportsIndex,
        games: typing.SupportsInt | typing.SupportsIndex,
        games_at_once: typing.SupportsInt | typing.SupportsIndex,
        visits: typing.SupportsInt | typing.SupportsIndex,
        variety: Variety,
        temperature: typing.SupportsFloat | typing.SupportsIndex,
        temperature_plies: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...
    def absorb(
        self, priors: numpy.typing.NDArray[numpy.float32], values: numpy.typing.NDArray[numpy.float32]
    ) -> float: ...
    def clear_cache(self) -> None: ...
    def games_finished(self) -> int: ...
    def games_ready(self) -> int: ...
    def gather(self) -> tuple[numpy.typing.NDArray[numpy.int8], numpy.typing.NDArray[numpy.bool]] | None: ...
    def take(
        self, first: typing.SupportsInt | typing.SupportsIndex, games: typing.SupportsInt | typing.SupportsIndex
    ) -> tuple[
        numpy.typing.NDArray[numpy.int16],
        numpy.typing.NDArray[numpy.int64],
        numpy.typing.NDArray[numpy.float32],
        numpy.typing.NDArray[numpy.float32],
        numpy.typing.NDArray[numpy.float32],
    ]: ...

class Replay:
    def __init__(
        self,
        setup: Setup,
        seed: typing.SupportsInt | typing.SupportsIndex,
        first_game: typing.SupportsInt | typing.SupportsIndex,
        texts: numpy.typing.NDArray[numpy.uint8],
        actions: numpy.typing.NDArray[numpy.int16],
        offsets: numpy.typing.NDArray[numpy.int64],
        returns: numpy.typing.NDArray[numpy.float32],
    ) -> None: ...
    def recount(
        self,
        threads: typing.SupportsInt | typing.SupportsIndex,
        progress: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> tuple[
        typing.Annotated[list[int], "FixedSize(32)"],
        typing.Annotated[list[int], "FixedSize(13)"],
        list[int],
        typing.Annotated[list[int], "FixedSize(5)"],
    ]: ...
    def write_samples(
        self,
        first: typing.SupportsInt | typing.SupportsIndex,
        observations: numpy.typing.NDArray[numpy.int8],
        masks: numpy.typing.NDArray[numpy.bool],
        players: numpy.typing.NDArray[numpy.int8],
        returns: numpy.typing.NDArray[numpy.float32],
        threads: typing.SupportsInt | typing.SupportsIndex,
        progress: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> None: ...

class Proof:
    @property
    def action(self) -> int: ...
    @property
    def move(self) -> str: ...
    @property
    def value(self) -> int: ...

class Solver:
    def __init__(self, game: Game, cache: bytes, general: bool = False) -> None: ...
    def census(
        self,
        state: State,
        memory: typing.SupportsInt | typing.SupportsIndex,
        tick: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> tuple[int, int, int, int]: ...
    def prove(
        self,
        state: State,
        memory: typing.SupportsInt | typing.SupportsIndex,
        tick: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> Proof: ...
    def solve(
        self,
        state: State,
        moves: bool,
        line: bool,
        memory: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
        tick: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> tuple[int, int, list[tuple[str, int, int, int]], list[tuple[str, int, int, int]], float]: ...
    def solve_all(
        self,
        states: collections.abc.Sequence[State],
        moves: bool,
        line: bool,
        memory: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
        watcher: collections.abc.Callable[[int], bool] | None,
    ) -> list[tuple[int, int, list[tuple[str, int, int, int]], list[tuple[str, int, int, int]], float]]: ...
    def verify(
        self,
        state: State,
        proof: Proof,
        value: typing.SupportsInt | typing.SupportsIndex,
        action: typing.SupportsInt | typing.SupportsIndex,
        memory: typing.SupportsInt | typing.SupportsIndex,
        tick: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> bool: ...

class EndgameTables:
    def __init__(self, game: Game, cache: bytes) -> None: ...
    def build(
        self,
        place: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
        tick: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> list[tuple[bytes, bytes]]: ...
    def files(self) -> list[tuple[str, bytes, int, int, bool]]: ...
    def summarize(
        self, place: typing.SupportsInt | typing.SupportsIndex
    ) -> tuple[int, int, int, int, int, int, str]: ...
    def verify(
        self,
        place: typing.SupportsInt | typing.SupportsIndex,
        sample: typing.SupportsInt | typing.SupportsIndex,
        seed: typing.SupportsInt | typing.SupportsIndex,
        threads: typing.SupportsInt | typing.SupportsIndex,
        tick: collections.abc.Callable[[int, int], typing.Any] | None,
    ) -> None: ...

def checkers_variants() -> list[Variant]: ...
def examples(
    states: collections.abc.Sequence[State],
) -> tuple[
    numpy.typing.NDArray[numpy.uint64],
    numpy.typing.NDArray[numpy.int32],
    numpy.typing.NDArray[numpy.int32],
    numpy.typing.NDArray[numpy.int32],
]: ...
def instruction_set() -> str: ...
def mix(words: numpy.typing.NDArray[numpy.uint64]) -> numpy.typing.NDArray[numpy.uint64]: ...
def perft(
    roots: collections.abc.Sequence[State],
    depth: typing.SupportsInt | typing.SupportsIndex,
    threads: typing.SupportsInt | typing.SupportsIndex,
    hash_mb: typing.SupportsInt | typing.SupportsIndex,
    progress: collections.abc.Callable[[int, int], typing.Any] | None,
) -> list[int]: ...
def practise(
    game: Game, games: typing.SupportsInt | typing.SupportsIndex, seed: typing.SupportsInt | typing.SupportsIndex
) -> tuple[
    numpy.typing.NDArray[numpy.float32], numpy.typing.NDArray[numpy.int32], numpy.typing.NDArray[numpy.float32]
]: ...
def probe_tables(state: State, cache: bytes) -> int | None: ...
def require_memory(bytes: typing.SupportsFloat | typing.SupportsIndex, purpose: str, remedy: str) -> None: ...
def require_room_to_record(
    games: typing.SupportsInt | typing.SupportsIndex, plies_a_game: typing.SupportsFloat | typing.SupportsIndex
) -> None: ...
def set_usable_memory(size: typing.SupportsInt | typing.SupportsIndex) -> None: ...
def set_weights_folder(folder: bytes) -> None: ...
def start_positions(
    setup: Setup,
    seed: typing.SupportsInt | typing.SupportsIndex,
    first: typing.SupportsInt | typing.SupportsIndex,
    count: typing.SupportsInt | typing.SupportsIndex,
) -> bytes: ...
def take_last_kernel() -> str: ...

CUBE_MARKS: str = "XOV#"
MAX_PERFT_DEPTH: int = 128
OUTCOMES: tuple[str, ...]
VERSION: str
