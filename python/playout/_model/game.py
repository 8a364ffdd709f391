"""Games and their options."""

from __future__ import annotations

from typing import Any, SupportsIndex

from playout import _core
from playout._base import arguments, pickles
from playout._base.errors import OptionError
from playout._model.state import State


class Game:
    """A game with all its options settled. It is immutable; `playout.load` makes one."""

    __slots__ = ("__weakref__", "_deals_cards", "_full_spec", "_native", "_num_players")

    def __init__(self, spec: str, /, **options: object) -> None:
        self._native = _core.Game(arguments.text("a game's spec", spec), arguments.settings(options))
        self._full_spec = self._native.spec(full=True)
        self._num_players = self._native.num_players
        self._deals_cards = self._native.hides_information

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
        return self._deals_cards

    def new_state(self, seed: SupportsIndex | None = None) -> State:
        """The start of a game. `seed` fixes every deal, in a game that has them."""
        return State(_core.State.start(self._native, self._seed(seed)), self)

    def parse(self, position: str, seed: SupportsIndex | None = None) -> State:
        """The state that `position` describes. `seed` fixes the later deals, unless the text does."""
        return State(_core.State.parse(self._native, arguments.text("a position", position), self._seed(seed)), self)

    def _seed(self, seed: SupportsIndex | None) -> int:
        return 0 if seed is None and not self._deals_cards else arguments.seed_or_fresh(seed)

    def __eq__(self, other: object) -> bool:
        return self._full_spec == other._full_spec if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._full_spec)

    def __str__(self) -> str:
        return self.spec

    def __repr__(self) -> str:
        return f"playout.load({self.spec!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (pickles.VERSION, self._full_spec)


def _restore(version: int, spec: str) -> Game:
    pickles.check_version(version)
    return Game(spec)


def games() -> list[str]:
    """The names of the games and presets."""
    return _core.Game.names()


def load(game: Game | str, /, **options: object) -> Game:
    """The game that a spec such as "checkers:variant=english" names. Keywords override the spec's options."""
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
