"""`prove`, and what it gives."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, SupportsIndex

from playout import _core
from playout._base.arguments import Progress
from playout._model.game import Game, State, as_state
from playout._solving.limits import DEFAULT_MEMORY_MB, memory_bytes, ticker
from playout._solving.results import headline
from playout._solving.solver import solver_of


@dataclass(frozen=True)
class Proof:
    """The proven value of a position, and a move that keeps it."""

    player: int
    """Whose turn it is or, in a finished game, would have been."""
    value: int
    """1, 0 or -1 for that player."""
    move: str | None
    """None in a finished game."""
    action: int | None
    seconds: float = field(compare=False)
    _state: State = field(repr=False, compare=False)
    _native: _core.Proof | None = field(default=None, repr=False, compare=False)

    def verify(
        self,
        *,
        time: float | None = None,
        memory_mb: SupportsIndex = DEFAULT_MEMORY_MB,
        stop: threading.Event | None = None,
        progress: Progress | None = None,
    ) -> bool:
        """Whether the value and the move hold when the proof is played against every reply, by the plain rules.

        It takes far longer than the proof did. The limits, `stop` and `progress` are those of `solve`.

        >>> playout.prove("qubic:width=3,depth=3,height=3,line=3").verify()
        True
        """
        limits, root = (memory_bytes(memory_mb), ticker(perf_counter(), time, stop, progress)), self._state._native
        with solver_of(self._state.game) as solver:
            native = self._native or solver.prove(root, *limits)
            return solver.verify(root, native, self.value, -1 if self.action is None else self.action, *limits)

    def __getstate__(self) -> dict[str, Any]:
        """A copy leaves the strategy behind, and finds it again if it is verified."""
        return vars(self) | {"_native": None}

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __str__(self) -> str:
        return headline(self.player, self.value, None, self.move)


def prove(
    state: State | Game | str,
    *,
    time: float | None = None,
    memory_mb: SupportsIndex = DEFAULT_MEMORY_MB,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
) -> Proof:
    """Who wins a two-player position, and by which move, ignoring `draw_after`. A game stands for its start.

    It doesn't say how soon, which in the cube games makes it far cheaper than `solve`. The limits, `stop` and
    `progress` are those of `solve`.

    >>> print(playout.prove(playout.load("qubic").parse("a1.1 d1.1/b2.2 b3.3/0")))
    Player 0, to move, wins. Best move: b1.1
    """
    started, root = perf_counter(), as_state(state, seed=0).copy()
    limits = memory_bytes(memory_mb), ticker(started, time, stop, progress)
    with solver_of(root.game) as solver:
        found = solver.prove(root._native, *limits)
    move, action = (found.move, found.action) if found.move else (None, None)
    return Proof(root._native.mover(), found.value, move, action, perf_counter() - started, root, found)
