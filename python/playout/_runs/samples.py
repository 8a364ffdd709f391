"""Training data: a row for each ply of a run's recorded games."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playout import _core
from playout._base.arguments import Progress
from playout._display.text import text_table
from playout._model.game import Game


@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """A row for each ply: what the player to move saw and did, and how the game ended.

    >>> samples = playout.simulate("tic_tac_toe", 100, seed=1, record=True).samples()
    >>> samples.observations.shape[1:], samples.masks.shape[1:], samples.returns.shape[1:]
    ((3, 3, 3), (9,), (2,))
    >>> bool(samples.masks[range(len(samples)), samples.actions].all())
    True
    """

    game: Game
    observations: NDArray[np.int8]
    """What the mover may know before the move, as (rows, *observation_shape)."""
    masks: NDArray[np.bool_]
    """The legal actions, as (rows, num_actions)."""
    players: NDArray[np.int8]
    """The mover's seat."""
    actions: NDArray[np.int16]
    returns: NDArray[np.float32]
    """Those of the row's game, as (rows, players): the mover's, and then the others' in turn order."""
    policies: NDArray[np.float32] | None = None
    """From `self_play`: the search's policy target, as (rows, num_actions)."""
    values: NDArray[np.float32] | None = None
    """From `self_play`: the search's estimate of `returns`."""
    game_numbers: NDArray[np.int64] | None = None
    """From `self_play`: the row's game. Its rows stand together, in the order of play."""
    seed: int | None = None
    """From `self_play`, which draws one if it is given none."""

    def __len__(self) -> int:
        return len(self.actions)

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON, with the arrays as nested lists, which take several times their memory."""
        arrays = {name: array.tolist() for name, array in arrays_of(self).items()}
        return {"game": self.game.spec, **arrays} | ({} if self.seed is None else {"seed": self.seed})

    def __repr__(self) -> str:
        return f"<playout.Samples of {self.game.spec}: {len(self):,} rows>"

    def __str__(self) -> str:
        return f"{self.game.spec}: {len(self):,} samples\n{table_of_arrays(self)}"


def arrays_of(result: object) -> dict[str, NDArray[Any]]:
    return {name: value for name, value in vars(result).items() if isinstance(value, np.ndarray)}


def table_of_arrays(result: object) -> str:
    rows = [[name, str(array.dtype), str(array.shape)] for name, array in arrays_of(result).items()]
    return text_table([["array", "type", "shape"], *rows], left=3)


def require_room(game: Game, rows: int, remedy: str) -> None:
    row = math.prod(game.observation_shape) + game.num_actions + 3 + 4 * game.num_players
    _core.require_memory(rows * row, f"making {rows:,} samples", remedy)


def make_samples(
    game: Game, replay: _core.Replay, first: int, actions: NDArray[np.int16], threads: int, progress: Progress | None
) -> Samples:
    """The rows of `actions`, which begin at ply `first` of the recording."""
    rows = len(actions)
    observations = np.empty((rows, *game.observation_shape), np.int8)
    masks, players = np.zeros((rows, game.num_actions), np.bool_), np.empty(rows, np.int8)
    returns = np.empty((rows, game.num_players), np.float32)
    replay.write_samples(first, observations, masks, players, returns, threads, progress)
    return Samples(game, observations, masks, players, actions.copy(), returns)
