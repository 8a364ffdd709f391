"""A game in progress."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, SupportsIndex

from playout import _core
from playout._base import arguments, pickles
from playout._families.views import View, make_view

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from playout._model.game import Game


class Outcome(enum.StrEnum):
    """Why a game ended."""

    ROW = "row"
    NO_MOVE = "no_move"
    BOARD_FULL = "board_full"
    DRAW_AFTER = "draw_after"
    POINTS = "points"


class State(_core.StateBase):
    """A position and the actions that led to it. `Game.new_state` and `Game.parse` make one.

    `player`, `is_over`, `legal_actions`, `apply` and `move_text` are inherited from the native core.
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
        from playout._model import pictures

        return pictures.text(self, None if player is None else self._seat(player))

    def svg(self, player: SupportsIndex | None = None) -> str:
        """The board as an SVG document, as `player` sees it. A notebook draws the result."""
        from playout._model import pictures

        return pictures.draw(self, None if player is None else self._seat(player)).svg()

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
        return _restore, (pickles.VERSION, self._game, whole._origin().position(), whole.history)


def _restore(version: int, game: Game, origin: str, history: tuple[int, ...]) -> State:
    pickles.check_version(version)
    state = game.parse(origin)
    for action in history:
        state.apply(action)
    return state
