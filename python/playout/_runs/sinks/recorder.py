"""Keeps a run's games in memory, as arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playout import _core
from playout._model.game import Game
from playout._runs.parts import Part
from playout._runs.plan import Setup
from playout._runs.sinks.sink import Sink
from playout._runs.tally import payoffs

_SAMPLE = 100  # games whose length says whether the rest will fit
_BLOCK = 1024  # games that a kernel plays at once


@dataclass(frozen=True, eq=False)
class Recording:
    actions: NDArray[np.int16]
    offsets: NDArray[np.int64]
    returns: NDArray[np.float32]
    starts: NDArray[np.bytes_] | None = None
    """Each game's position, where a file gave them: another version may deal other cards from the same seed."""

    def replay(self, setup: Setup, seed: int, first_game: int) -> _core.Replay:
        texts = np.empty((0, 0), np.uint8) if self.starts is None else self.starts[:, None].view(np.uint8)
        return _core.Replay(setup.native, seed, first_game, texts, self.actions, self.offsets, self.returns)


class Recorder(Sink):
    """Makes room for the whole run early, so that it never holds its games twice. Unused room takes no memory."""

    needs_actions = True

    def __init__(self, games: int, game: Game) -> None:
        _core.require_room_to_record(games, 1)
        self._games, players = games, game.num_players
        self._returns_of = np.array([payoffs(winners, players) for winners in range(2**players - 1)], np.float32)
        self._actions = np.empty(0, np.int16)
        self._offsets, self._returns = np.empty(games + 1, np.int64), np.empty((games, players), np.float32)
        self._offsets[0] = 0
        # A few parts are under way at any time. They must be small beside the run, and yet worth handing over.
        wanted = max(games // 64, 2**18 // max(game._facts.longest_game, 1))
        self.largest_part = _BLOCK * min(max(wanted // _BLOCK, 1), 64)

    def add(self, part: Part, before: int, after: int) -> None:
        assert part.results is not None
        assert part.actions is not None
        start, games, ends = int(self._offsets[before]), after - before, self._offsets[before + 1 : after + 1]
        part.results.plies[:games].cumsum(out=ends)
        ends += start
        end = int(self._offsets[after])
        if before < _SAMPLE <= after:
            _core.require_room_to_record(self._games, end / after)
        self._make_room(start, end, after)
        self._actions[start:end] = part.actions[: end - start]
        self._returns_of.take(part.results.winners[:games], axis=0, out=self._returns[before:after], mode="clip")

    def _make_room(self, kept: int, plies: int, games: int) -> None:
        """The margins shrink as the run goes on, so the actions move while they are few, or never."""
        foreseen = self._games if games >= _SAMPLE else min(self._games, _SAMPLE)
        to_come = plies * (foreseen - games) // max(games, 1)
        if plies + to_come + to_come // 20 > len(self._actions):
            larger = np.empty(plies + to_come + to_come // 4, np.int16)
            larger[:kept] = self._actions[:kept]
            self._actions = larger

    def recording(self, games: int) -> Recording:
        """The first `games` games."""
        return Recording(self._actions[: self._offsets[games]], self._offsets[: games + 1], self._returns[:games])
