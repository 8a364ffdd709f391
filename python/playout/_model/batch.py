"""Many games stepped together, as NumPy arrays."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playout import _core
from playout._base import arguments, pickles
from playout._base.errors import IllegalMoveError, OptionError
from playout._model.game import Game, State, common_game, load

MAX_SIZE = 2**31 - 1


@dataclass(frozen=True, eq=False)
class Step:
    """What one step did to each game of a batch."""

    returns: NDArray[np.float32]
    """(size, players): the returns of the games that ended, and 0 elsewhere."""
    done: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    """Done by `draw_after`."""

    def to_dict(self) -> dict[str, Any]:
        return {"returns": self.returns.tolist(), "done": self.done.tolist(), "truncated": self.truncated.tolist()}


class _Views(NamedTuple):
    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    players: NDArray[np.int8]


class Batch:
    """`size` games of one kind. A game that ends restarts in the same step.

    With `reuse=True` each step overwrites the arrays of the last one. Threads that share a batch take turns.
    """

    def __init__(
        self,
        game: Game | str,
        size: SupportsIndex,
        *,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = 1,
        reuse: bool = False,
    ) -> None:
        self._game = load(game)
        self._size = arguments.size("size", size, 1, MAX_SIZE)
        self._seed = arguments.seed_or_fresh(seed)
        self._threads = arguments.thread_count(threads)
        self._reuse = bool(reuse)
        self._native = _core.Batch(self._game._native, self._size, self._seed, self._threads)
        self._lock = threading.RLock()
        self._random_rounds = 0
        self._ended = np.zeros(self._size, np.bool_)
        self._last_step: Step | None = None
        self._views = self._new_views()
        self._native.show(*self._views)

    @classmethod
    def from_states(
        cls,
        states: Iterable[State],
        *,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = 1,
        reuse: bool = False,
    ) -> Batch:
        """A batch that goes on from unfinished states of one game. Each restarts as a new game."""
        listed = list(states)
        batch = cls(common_game(listed), len(listed), seed=seed, threads=threads, reuse=reuse)
        for index, state in enumerate(listed):
            batch._native.set_state(index, False, state._native)
        batch._native.show(*batch._views)
        return batch

    @property
    def game(self) -> Game:
        return self._game

    @property
    def size(self) -> int:
        return self._size

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def observations(self) -> NDArray[np.int8]:
        """(size, *observation_shape): each game as its player to move sees it."""
        with self._lock:
            return self._views.observations

    @property
    def masks(self) -> NDArray[np.bool_]:
        """(size, num_actions): the legal actions."""
        with self._lock:
            return self._views.masks

    @property
    def players(self) -> NDArray[np.int8]:
        """(size,): the player to move."""
        with self._lock:
            return self._views.players

    @property
    def scores(self) -> NDArray[np.float32]:
        """(size, players): `State.scores` of the games in progress."""
        with self._lock:
            return self._native.scores()

    def step(self, actions: ArrayLike, which: ArrayLike | None = None) -> Step:
        """Play one action in each game. If any is illegal, raise IllegalMoveError and move no game.

        With `which`, as in `reset`, the other games stand still and their actions are ignored.
        """
        checked = _as_actions(actions, self._size)
        flags = None if which is None else _as_flags(which, self._size)
        with self._lock:
            views = self._views if self._reuse else self._new_views()
            step = self._last_step or self._new_step()
            self._native.step(checked, flags, *views, step.returns, step.done, step.truncated)
            self._views = views
            self._last_step = step if self._reuse else None
            self._ended[:] = step.done
            return step

    def random_actions(self) -> NDArray[np.int64]:
        """A uniformly random legal action for each game, drawn from the batch's seed."""
        with self._lock:
            self._random_rounds += 1
            return self._native.random_actions(self._random_rounds)

    def reset(self, which: ArrayLike | None = None) -> None:
        """Restart the games that `which` names, by index or by one flag a game; without it, all."""
        flags = np.ones(self._size, np.bool_) if which is None else _as_flags(which, self._size)
        with self._lock:
            views = self._views if self._reuse else self._new_views()
            self._native.restart(np.flatnonzero(flags).tolist())
            self._native.show(*views)
            self._views = views
            self._ended[flags] = False

    def state(self, index: SupportsIndex) -> State:
        """A copy of one game in progress, without its history."""
        with self._lock:
            return State(self._native.state(self._index(index), False), self._game)

    def final_state(self, index: SupportsIndex) -> State | None:
        """The state in which the last step ended this game; None if it did not."""
        with self._lock:
            checked = self._index(index)
            return State(self._native.state(checked, True), self._game) if self._ended[checked] else None

    def _index(self, index: SupportsIndex) -> int:
        return arguments.whole_number("the game's index", index, -self._size, self._size - 1) % self._size

    def _new_views(self) -> _Views:
        return _Views(
            np.empty((self._size, *self._game.observation_shape), np.int8),
            np.empty((self._size, self._game.num_actions), np.bool_),
            np.empty(self._size, np.int8),
        )

    def _new_step(self) -> Step:
        returns = np.empty((self._size, self._game.num_players), np.float32)
        return Step(returns, np.empty(self._size, np.bool_), np.empty(self._size, np.bool_))

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<playout.Batch of {self._size} games of {self._game.spec}>"

    def __reduce__(self) -> tuple[object, ...]:
        with self._lock:
            ended = np.flatnonzero(self._ended).tolist()
            contents = {
                "seed": self._seed,
                "threads": self._threads,
                "reuse": self._reuse,
                "random_rounds": self._random_rounds,
                "restarts": self._native.restarts(),
                "positions": [self._native.state(index, False).position_text() for index in range(self._size)],
                "finals": {index: self._native.state(index, True).position_text() for index in ended},
            }
        return _restore, (pickles.VERSION, self._game, contents)


def _restore(version: int, game: Game, contents: dict[str, Any]) -> Batch:
    pickles.check_version(version)
    states = map(game.parse, contents["positions"])
    batch = Batch.from_states(states, seed=contents["seed"], threads=contents["threads"], reuse=contents["reuse"])
    batch._random_rounds = contents["random_rounds"]
    batch._native.set_restarts(contents["restarts"])
    for index, position in contents["finals"].items():
        batch._native.set_state(index, True, game.parse(position)._native)
        batch._ended[index] = True
    return batch


def _as_actions(actions: ArrayLike, size: int) -> NDArray[np.int64]:
    array = _as_array(actions, "actions")
    if array.shape != (size,):
        raise OptionError(f"expected one action for each of {size} games, not an array of shape {array.shape}")
    if array.dtype.kind != "i" and not (array.dtype.kind == "u" and array.itemsize < 8):
        # Unsigned 64-bit numbers, Python's huge ones, and things that are not integers at all.
        array = np.asarray(actions, dtype=object)
        for index, action in enumerate(array):
            if isinstance(action, bool) or not isinstance(action, int | np.integer):
                raise TypeError(f"game {index} of the batch: an action must be an integer, not {type(action).__name__}")
            if not -(2**63) <= int(action) < 2**63:
                raise IllegalMoveError(f"game {index} of the batch: illegal action beyond 64 bits")
    return array.astype(np.int64)  # a copy, which no other thread can change once it is checked


def _as_flags(which: ArrayLike, size: int) -> NDArray[np.bool_]:
    """One flag for each game, in an array that no other thread can change while the core reads it."""
    array = _as_array(which, "which")
    if array.dtype == np.bool_:
        if array.shape != (size,):
            raise OptionError(f"expected one flag for each of {size} games, not an array of shape {array.shape}")
        return np.not_equal(array.view(np.uint8), 0)
    flags = np.zeros(size, np.bool_)
    flags[[arguments.whole_number("a game's index", index, -size, size - 1) for index in array.ravel().tolist()]] = True
    return flags


def _as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError as error:
        raise OptionError(f"{name} must be a flat list or array: {error}") from None
