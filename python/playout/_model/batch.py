"""Many games stepped together, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex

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


class Batch:
    """`size` games of one kind. A game that ends restarts in the same step.

    With `reuse=True` each step overwrites the arrays of the last one. Threads that share a batch take turns.

    >>> batch = playout.Batch("connect_four", 1000, seed=1)
    >>> batch.observations.shape, batch.masks.shape
    ((1000, 3, 6, 7), (1000, 7))
    >>> step = batch.step(batch.random_actions())
    >>> step.returns.shape, bool(step.done.any())
    ((1000, 2), False)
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
        # All that changes is in the native batch, where each change is one call, and so safe from Ctrl-C.
        self._native = _core.Batch(self._game._native, self._size, self._seed, self._threads, self._reuse)
        self._native.arrays()  # a lack of memory shows now
        self._reused_step = self._new_step() if self._reuse else None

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
        batch._native.set_states([state._native for state in listed])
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
        return self._native.arrays()[0]

    @property
    def masks(self) -> NDArray[np.bool_]:
        """(size, num_actions): the legal actions."""
        return self._native.arrays()[1]

    @property
    def players(self) -> NDArray[np.int8]:
        """(size,): the player to move."""
        return self._native.arrays()[2]

    @property
    def scores(self) -> NDArray[np.float32]:
        """(size, players): `State.scores` of the games in progress."""
        return self._native.scores(final=False)

    @property
    def final_scores(self) -> NDArray[np.float32]:
        """(size, players): `State.scores` of the games that the last step ended, and 0 elsewhere."""
        return self._native.scores(final=True)

    def observe(self, player: ArrayLike) -> NDArray[np.int8]:
        """(size, *observation_shape): each game as `player` sees it, which is one seat or a seat for each game."""
        return self._native.observe(np.arange(self._size, dtype=np.int64), self._seats(player))

    def final_observations(self, player: ArrayLike) -> NDArray[np.int8]:
        """As `observe`, of the games that the last step ended, and 0 elsewhere."""
        ended, rows = self._native.observe_ended(self._seats(player))
        shape = self._game.observation_shape
        observations = np.zeros((self._size, *shape), np.int8)
        observations[ended] = rows.reshape(-1, *shape)
        return observations

    def legal_actions(self, width: SupportsIndex | None = None) -> NDArray[np.int16]:
        """(size, width): each game's legal actions in ascending order, and then -1. The longest list sets the width.

        >>> game = playout.load("tic_tac_toe")
        >>> states = [game.parse("a3 c3 b2 b1/b3 a1 c1/1"), game.parse("a3 c3 b2/b3 a1 c1/0")]
        >>> playout.Batch.from_states(states).legal_actions().tolist()
        [[3, 5, -1], [3, 5, 7]]
        """
        most = self._game.num_actions
        return self._native.legal_actions(None if width is None else arguments.whole_number("width", width, 1, most))

    def step(self, actions: ArrayLike, which: ArrayLike | None = None) -> Step:
        """Play one action in each game. If any is illegal, raise IllegalMoveError and move no game.

        With `which`, as in `reset`, the other games stand still and their actions are ignored.
        """
        checked = as_actions(actions, self._size)
        flags = None if which is None else as_flags(which, self._size)
        step = self._reused_step or self._new_step()
        self._native.step(checked, flags, step.returns, step.done, step.truncated)
        return step

    def random_actions(self) -> NDArray[np.int64]:
        """A uniformly random legal action for each game, drawn from the batch's seed."""
        return self._native.random_actions()

    def reset(self, which: ArrayLike | None = None) -> None:
        """Restart the games that `which` names, by index or by one flag a game; without it, all."""
        self._native.reset(np.ones(self._size, np.bool_) if which is None else as_flags(which, self._size))

    def state(self, index: SupportsIndex) -> State:
        """A copy of one game in progress, without its history."""
        return State(self._native.state(self._index(index)), self._game)

    def final_state(self, index: SupportsIndex) -> State | None:
        """The state in which the last step ended this game; None if it did not."""
        final = self._native.final_state(self._index(index))
        return None if final is None else State(final, self._game)

    def _index(self, index: SupportsIndex) -> int:
        return arguments.whole_number("the game's index", index, -self._size, self._size - 1) % self._size

    def _seats(self, player: ArrayLike) -> NDArray[np.int64]:
        array, last = _as_array(player, "player"), self._game.num_players - 1
        if array.shape not in ((), (self._size,)):
            raise OptionError(
                f"expected one player, or one for each of {self._size} games, not the shape {array.shape}"
            )
        if array.dtype.kind not in "iu":
            raise TypeError(f"player must be an integer or an array of them, not {array.dtype}")
        seats = np.empty(self._size, np.int64)  # which no other thread can change once it is checked
        seats[:] = array
        for extreme in (seats.min(), seats.max()):
            arguments.whole_number("player", extreme, 0, last)
        return seats

    def _new_step(self) -> Step:
        returns = np.empty((self._size, self._game.num_players), np.float32)
        return Step(returns, np.empty(self._size, np.bool_), np.empty(self._size, np.bool_))

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<playout.Batch of {self._size} games of {self._game.spec}>"

    def __copy__(self) -> Batch:
        twin = object.__new__(Batch)
        vars(twin).update(vars(self), _native=self._native.copy(), _reused_step=self._reused_step and self._new_step())
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        games = self._native.copy()  # another thread may be stepping this one
        random_rounds, restarts = games.counters()
        finals = enumerate(map(games.final_state, range(self._size)))
        contents = {
            "seed": self._seed,
            "threads": self._threads,
            "reuse": self._reuse,
            "random_rounds": random_rounds,
            "restarts": restarts,
            "positions": [games.state(index).position_text() for index in range(self._size)],
            "finals": {index: final.position_text() for index, final in finals if final is not None},
        }
        return _restore, (pickles.VERSION, self._game, contents)


def _restore(version: int, game: Game, contents: dict[str, Any]) -> Batch:
    pickles.check_version(version)
    states = map(game.parse, contents["positions"])
    batch = Batch.from_states(states, seed=contents["seed"], threads=contents["threads"], reuse=contents["reuse"])
    batch._native.set_counters(contents["random_rounds"], contents["restarts"])
    for index, position in contents["finals"].items():
        batch._native.set_final_state(index, game.parse(position)._native)
    return batch


def as_actions(actions: ArrayLike, size: int) -> NDArray[np.int64]:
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


def as_flags(which: ArrayLike, size: int) -> NDArray[np.bool_]:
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
