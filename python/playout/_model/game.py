"""A game with its options, and a state of it. Each makes or names the other."""

from __future__ import annotations

import enum
import functools
from dataclasses import asdict, dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, SupportsIndex

from playout import _core
from playout._base import arguments, pickles
from playout._base.errors import OptionError, PlayoutError
from playout._families import View, make_view
from playout._families.cards import Trick
from playout._families.layout import Layout, Symmetry
from playout._families.moves import MovePath, PlayedMove
from playout._model import past

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from playout._families.scene import Scene


class Outcome(enum.StrEnum):
    """Why a game ended."""

    ROW = "row"
    NO_MOVE = "no_move"
    BOARD_FULL = "board_full"
    DRAW_AFTER = "draw_after"
    POINTS = "points"


@dataclass(frozen=True)
class Option:
    """One option of a game, with what a form needs to offer it."""

    name: str
    value: bool | int | float | str
    default: bool | int | float | str
    """Given the options before it."""
    range: str
    """Such as "1 to 8", "white, black" or "text"."""
    help: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class Game:
    """A game with all its options settled. It is immutable; `playout.load` makes one.

    >>> game = playout.load("connect_four", width=5)
    >>> game.spec, game.num_players, game.num_actions
    ('connect_four:width=5', 2, 5)
    >>> game.new_state().legal_moves()
    ['a', 'b', 'c', 'd', 'e']
    """

    __slots__ = ("__weakref__", "_facts", "_full_spec", "_has_deals", "_native", "_num_players")

    def __init__(self, spec: str, /, **options: object) -> None:
        self._native = _core.Game(arguments.text("a game's spec", spec), arguments.settings(options))
        self._full_spec = self._native.spec(full=True)
        self._num_players = self._native.num_players
        self._facts = self._native.facts
        self._has_deals = self._facts.has_deals  # read for every new state

    @property
    def name(self) -> str:
        return self._native.name

    @property
    def spec(self) -> str:
        """The shortest spec that loads this game: its name and the options that aren't at their default."""
        return self._native.spec(full=False)

    @property
    def options(self) -> dict[str, Any]:
        """Every option, with defaults filled in."""
        return {option.name: option.value for option in self._native.options}

    @property
    def option_details(self) -> tuple[Option, ...]:
        return tuple(Option(o.name, o.value, o.default, o.range, o.help) for o in self._native.options)

    @property
    def seat_names(self) -> tuple[str, ...]:
        """In turn order, as pictures and results name the players."""
        return tuple(self._facts.seat_names)

    @property
    def num_players(self) -> int:
        return self._num_players

    @property
    def num_actions(self) -> int:
        return self._native.num_actions

    @property
    def observation_shape(self) -> tuple[int, ...]:
        return tuple(self._native.observation_shape)

    @property
    def hides_information(self) -> bool:
        """Whether players know different things, as in the card game."""
        return self._facts.hides_information

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The turns, mirrors or orders of the colours that keep the rules. The identity is first.

        >>> [len(playout.load(name).symmetries) for name in ("checkers", "connect_four", "tapatan", "qubic")]
        [1, 2, 8, 48]
        """
        return _symmetries(self)

    def rules(self) -> list[str]:
        """The rules for these options, in a few short paragraphs of plain text.

        >>> playout.load("connect_four", width=5).rules()[0]
        '2 players take turns, on a board of 5 columns, 6 high.'
        """
        return list(import_module(".rules", type(self.new_state(0).view()).__module__).sentences(self.options))

    def new_state(self, seed: SupportsIndex | None = None) -> State:
        """The start of a game. `seed` fixes every deal, in a game that has them."""
        return State(_core.State.start(self._native, self._seed(seed)), self)

    def parse(self, position: str | bytes, seed: SupportsIndex | None = None) -> State:
        """The state that `position` describes. `seed` fixes the later deals, unless the text does."""
        if isinstance(position, bytes):  # as in the `starts` of an .npz file
            position = position.decode(errors="replace")
        return State(_core.State.parse(self._native, arguments.text("a position", position), self._seed(seed)), self)

    def _layout(self) -> Layout[Any]:
        changed = {option.name for option in self._native.options if option.value != option.default}
        return Layout(self.options, changed, self.new_state(0).view(), self.observation_shape, self.num_actions)

    def _seed(self, seed: SupportsIndex | None) -> int:
        return 0 if seed is None and not self._has_deals else arguments.seed_or_fresh(seed)

    def __eq__(self, other: object) -> bool:
        return self._full_spec == other._full_spec if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._full_spec)

    def __str__(self) -> str:
        return self.spec

    def __repr__(self) -> str:
        return f"playout.load({self.spec!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return _restore_game, (pickles.VERSION, self._full_spec)


@functools.lru_cache(maxsize=16)
def _symmetries(game: Game) -> tuple[Symmetry, ...]:
    return game._layout().symmetries()


def _restore_game(version: int, spec: str) -> Game:
    pickles.check_version(version)
    return Game(spec)


class State(_core.StateBase):
    """A position and the actions that led to it. `Game.new_state` and `Game.parse` make one.

    `player`, `is_over`, `legal_actions`, `apply` and `move_text` are inherited from the native core.

    >>> state = playout.load("tic_tac_toe").new_state()
    >>> for move in ["a1", "a2", "b2", "a3", "c3"]:
    ...     state.play(move)
    >>> state.is_over, state.returns
    (True, (1.0, -1.0))
    >>> state.undo()
    >>> state.player, state.legal_moves()
    (0, ['b3', 'c3', 'c2', 'b1', 'c1'])
    """

    __slots__ = ("__weakref__", "_game")

    def __init__(self, native: _core.State, game: Game, /) -> None:
        self._game = game

    @property
    def game(self) -> Game:
        return self._game

    @property
    def outcome(self) -> Outcome | None:
        """Why the game ended; None until it has."""
        return Outcome(name) if (name := self._native.outcome()) else None

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty for a draw or an unfinished game."""
        winners = self._native.winners()
        return tuple(player for player in range(self._game.num_players) if winners >> player & 1)

    @property
    def returns(self) -> tuple[float, ...]:
        """The winners share +1 and the others -1; all 0 without winners."""
        return tuple(self._native.returns())

    @property
    def scores(self) -> tuple[float, ...]:
        """The points from finished deals; the returns in a game without points."""
        return tuple(self._native.scores())

    @property
    def history(self) -> tuple[int, ...]:
        """The actions applied since `new_state` or `parse`."""
        return tuple(self._native.history())

    @property
    def repetitions(self) -> int:
        """How often this position has stood, this time included, draw counter aside."""
        return self._native.repetitions()

    @property
    def key(self) -> int:
        """A 64-bit hash of the position, draw counter aside. It is the same in every process."""
        return self._native.key()

    @property
    def last_trick(self) -> Trick | None:
        """The latest in `history` that has been taken, even from the deal before. None in a game without cards."""
        return past.last_trick(self._native) if self._game._has_deals else None

    @property
    def score_sheet(self) -> tuple[tuple[int, ...], ...]:
        """Each player's points, for each deal that ended in `history`."""
        return past.score_sheet(self._native) if self._game._has_deals else ()

    def moves(self, player: SupportsIndex | None = None) -> tuple[PlayedMove, ...]:
        """The moves of `history` as text, with who made each, as `player` saw them. Every game's moves are public."""
        if player is not None:
            self._seat(player)
        return past.played_moves(self._native.copy())

    def legal_paths(self) -> list[MovePath]:
        """Where each legal move goes on the board, in the order of `legal_actions`."""
        now = self.copy()  # another thread may be moving this one
        return list(map(now.view()._path, now.legal_moves()))

    def threats(self, player: SupportsIndex) -> list[MovePath]:
        """The moves with which `player` would win at once, if it were their turn. None in checkers and at cards."""
        now = self.copy()
        return list(map(now.view()._path, now._native.threats(self._seat(player))))

    def missed_captures(self) -> list[MovePath]:
        """While an offence awaits its answer under huffing, the captures that were owed instead."""
        corrected = self.copy()
        if not getattr(corrected.view(), "huffable", None):
            return []
        corrected.play("correct")
        return corrected.legal_paths()

    def legal_mask(self) -> NDArray[np.bool_]:
        """One flag for each action of the game."""
        return self._native.legal_mask()

    def legal_moves(self) -> list[str]:
        """The legal moves as text, in the order of `legal_actions`."""
        return self._native.legal_moves()

    def action_of(self, move: str) -> int:
        """The action of a legal move given as text."""
        return self._native.action_of(arguments.text("a move", move))

    def play(self, move: str) -> None:
        """Play a move given as text."""
        self.apply(self.action_of(move))

    def undo(self) -> None:
        """Take back the last action of `history`."""
        self._native.undo()

    def copy(self) -> State:
        """An independent state with the same history."""
        return State(self._native.copy(), self._game)

    def position(self) -> str:
        """Lossless text for `Game.parse`. It shows hidden cards too."""
        return self._native.position_text()

    def to_dict(self) -> dict[str, Any]:
        """The state with its history, as JSON can hold it. It shows hidden cards too.

        >>> state = playout.load("tapatan").new_state()
        >>> state.play("b2")
        >>> playout.State.from_dict(state.to_dict()).moves()
        (PlayedMove(player=0, move='b2'),)
        """
        whole = self.copy()
        origin = whole._origin()
        moves = origin._native.line_text(whole.history)
        return asdict(past.Stored(past.FORMAT, past.VERSION, self._game._full_spec, origin.position(), moves))

    @staticmethod
    def from_dict(fields: dict[str, Any]) -> State:
        """What `to_dict` gave, in this or an earlier release. Every move is checked."""
        stored = past.stored(fields)
        state = Game(stored.game).parse(stored.start, seed=0)
        for number, move in enumerate(stored.moves, 1):
            try:
                state.play(move)
            except PlayoutError as error:
                raise type(error)(f"move {number}: {error}") from None
        return state

    def view(self, player: SupportsIndex | None = None) -> View:
        """What `player` sees; without one, what everyone sees."""
        return make_view(*self._native.view(None if player is None else self._seat(player)))

    def observation(self, player: SupportsIndex) -> NDArray[np.int8]:
        """What `player` may know, from their side, in an array of the game's `observation_shape`."""
        return self._native.observation(self._seat(player))

    def resample(self, player: SupportsIndex, seed: SupportsIndex | None = None) -> State:
        """A state that `player` can't tell from this one: hidden cards and later deals are drawn afresh.

        Its history goes back to the start of the current deal, and undoing it shows only the new cards.
        """
        return State(self._native.resample(self._seat(player), arguments.seed_or_fresh(seed)), self._game)

    def text(self, player: SupportsIndex | None = None) -> str:
        """The board as text, as `player` sees it; without one, what everyone sees, which is also `str(state)`."""
        return self._scene(player).text()

    def svg(self, player: SupportsIndex | None = None) -> str:
        """The board as an SVG document, as `player` sees it. A notebook draws the result."""
        return self._scene(player).draw().svg()

    def _scene(self, player: SupportsIndex | None = None) -> Scene[Any]:
        from playout._families.scene import Scene  # drawing is slow to import

        viewer, game = None if player is None else self._seat(player), self._game
        now = self.copy()  # another thread may be moving this one
        before, last_move = now.copy(), ""
        if (last := now._native.last_action()) is not None:
            before.undo()
            last_move = before.move_text(last)
        return Scene(
            name=game.name,
            options=game.options,
            seats=game.seat_names,
            viewer=viewer,
            view=now.view(viewer),
            mover=now.player,
            winners=now.winners,
            outcome=now.outcome,
            before=before.view(viewer),
            last_move=last_move,
            last_mover=before.player if last_move else None,
        )

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _seat(self, player: SupportsIndex) -> int:
        return arguments.whole_number("player", player, 0, self._game.num_players - 1)

    def _origin(self) -> State:
        """The state that `history` begins from."""
        return State(self._native.origin(), self._game)

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, State) else NotImplemented

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<playout.State of {self._game.spec}: {self._native.public_text()}>"

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        whole = self.copy()  # another thread may be moving this one
        return _restore_state, (pickles.VERSION, self._game, whole._origin().position(), whole.history)


def _restore_state(version: int, game: Game, origin: str, history: tuple[int, ...]) -> State:
    pickles.check_version(version)
    state = game.parse(origin)
    for action in history:
        state.apply(action)
    return state


def games() -> list[str]:
    """The names of the games and presets.

    >>> [name for name in playout.games() if playout.load(name).hides_information]
    ['null_und_nichtig']
    """
    return _core.Game.names()


def load(game: Game | str, /, **options: object) -> Game:
    """The game that a spec such as "checkers:variant=english" names. Keywords override the spec's options.

    >>> game = playout.load("checkers:variant=english", draw_after=50)
    >>> game
    playout.load('checkers:variant=english,draw_after=50')
    >>> game.options["first"]
    'black'
    """
    if isinstance(game, Game):
        return Game(game.spec, **options) if options else game
    return Game(game, **options)


def as_state(start: Game | State | str, seed: int | None = None) -> State:
    """`start` itself if it is a state, else the start of that game."""
    return start if isinstance(start, State) else load(start).new_state(seed)


def common_game(states: list[State]) -> Game:
    """The game of a list of states, which must be all of one game."""
    if not states:
        raise OptionError("at least one state is needed")
    for index, state in enumerate(states):
        if not isinstance(state, State):
            raise TypeError(f"state {index} must be a State, not {type(state).__name__}")
        if state.game != states[0].game:
            raise OptionError(f"state {index} is of {state.game}, but state 0 is of {states[0].game}")
    return states[0].game
