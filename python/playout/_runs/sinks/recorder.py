"""Keeps a run's games in memory, as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playout import _core
from playout._runs.parts import Part
from playout._runs.sinks.sink import Sink
from playout._runs.tally import payoffs

_SAMPLE = 100  # games whose length says whether the rest will fit


@dataclass(frozen=True, eq=False)
class Recording:
    actions: NDArray[np.int16]
    offsets: NDArray[np.int64]
    returns: NDArray[np.float32]


class Recorder(Sink):
    """The arrays grow in place, so a run never holds its games twice."""

    needs_actions = True
    largest_part = 1 << 18

    def __init__(self, games: int, players: int) -> None:
        _core.require_room_to_record(games, 1)
        self._games = games
        self._returns_of = np.array([payoffs(winners, players) for winners in range(2**players - 1)], np.float32)
        self._arrays = Recording(np.zeros(0, np.int16), np.zeros(1, np.int64), np.zeros((0, players), np.float32))

    def add(self, part: Part, before: int, after: int) -> None:
        assert part.results is not None
        assert part.actions is not None
        kept, games = self._arrays, after - before
        if before < _SAMPLE <= after:
            _core.require_room_to_record(self._games, len(part.actions) / part.games)
        start = kept.offsets[before]
        _resized(kept.offsets, after + 1)[before + 1 :] = start + part.results.plies[:games].cumsum()
        _resized(kept.actions, kept.offsets[-1])[start:] = part.actions[: kept.offsets[-1] - start]
        _resized(kept.returns, after)[before:] = self._returns_of.take(part.results.winners[:games], axis=0)

    def recording(self, games: int) -> Recording:
        """The first `games` games, once play has stopped."""
        kept = self._arrays
        _resized(kept.returns, games)
        _resized(kept.actions, _resized(kept.offsets, games + 1)[-1])
        return kept


def _resized(array: NDArray[Any], rows: int) -> NDArray[Any]:
    array.resize((rows, *array.shape[1:]), refcheck=False)  # nobody holds a view until the run is over
    return array
