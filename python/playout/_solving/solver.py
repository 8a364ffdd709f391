"""`solve` and `census`."""

import numbers
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import SupportsIndex
from weakref import WeakKeyDictionary

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.cache import cache_folder
from playout._base.errors import LimitError, OptionError
from playout._model.game import Game, State, as_state
from playout._solving.results import Census, MoveValue, Solution

DEFAULT_MEMORY_MB = 1024
MAX_MEMORY_MB = 2**24

# What has been worked out lives as long as its game. It saves time and changes no answer. The inner key is the
# cache folder, which a program may change.
_idle_solvers: WeakKeyDictionary[Game, dict[bytes, _core.Solver]] = WeakKeyDictionary()


def solve(
    state: State | Game | str,
    *,
    moves: bool = False,
    line: bool = False,
    time: float | None = None,
    memory_mb: SupportsIndex = DEFAULT_MEMORY_MB,
    threads: SupportsIndex | None = 1,
    progress: Progress | None = None,
) -> Solution:
    """The proven value of a two-player position, ignoring `draw_after`. A game stands for its start.

    `moves` also solves every legal move, and `line` adds best play by both sides. Past `time` seconds or
    `memory_mb` it raises LimitError. `progress` gets the positions searched so far, and 0 for their unknown total.

    >>> print(playout.solve("tapatan"))
    Player 0, to move, wins in 9 plies. Best move: b2
    """
    started = perf_counter()
    root = as_state(state, seed=0)
    native = root._native.copy()  # another thread may be moving this one
    limits = _memory(memory_mb), arguments.thread_count(threads), _ticker(started, time, progress)
    with _solver_of(root.game) as solver:
        value, plies, best, every = solver.solve(native, bool(moves), bool(line), *limits)
    return Solution(
        player=native.mover(),
        value=value,
        plies=plies if value else None,
        move=best[0][0] if best else None,
        action=best[0][1] if best else None,
        moves=tuple(MoveValue(*row[:3], row[3] or None) for row in every) if moves else None,
        line=tuple(row[0] for row in best) if line else None,
        seconds=perf_counter() - started,
    )


def census(
    game: Game | State | str,
    *,
    time: float | None = None,
    memory_mb: SupportsIndex = DEFAULT_MEMORY_MB,
    progress: Progress | None = None,
) -> Census:
    """Count and solve every position that play can reach from a game's start, or from a state.

    The limits and `progress` are those of `solve`.

    >>> counts = playout.census("tic_tac_toe")
    >>> counts.positions, counts.longest_win
    (5478, 5)
    """
    started = perf_counter()
    root = as_state(game, seed=0)
    limits = _memory(memory_mb), _ticker(started, time, progress)
    with _solver_of(root.game) as solver:
        won, drawn, lost, longest_win = solver.census(root._native, *limits)
    return Census(won + drawn + lost, won, drawn, lost, longest_win, perf_counter() - started)


@contextmanager
def _solver_of(game: Game) -> Iterator[_core.Solver]:
    """A solver is not listed while it works, so no lock is needed: a second caller makes its own."""
    idle = _idle_solvers.setdefault(game, {})
    cache = cache_folder() if game._facts.has_tables else b""
    solver = idle.pop(cache, None) or _core.Solver(game._native, cache)
    try:
        yield solver
    finally:
        idle.clear()
        idle[cache] = solver


def _memory(memory_mb: SupportsIndex) -> int:
    return arguments.size("memory_mb", memory_mb, 1, MAX_MEMORY_MB) << 20


def _ticker(started: float, time: float | None, progress: Progress | None) -> Progress | None:
    """What the core calls while it works: it passes progress on, and raises when the time is up."""
    if time is None:
        return progress
    if not isinstance(time, numbers.Real):
        raise TypeError(f"time must be a number of seconds, not {type(time).__name__}")
    if not time > 0:
        raise OptionError("time must be more than 0 seconds")

    def tick(done: int, total: int) -> None:
        if perf_counter() - started > time:
            raise LimitError(f"the proof was not finished within the time limit of {float(time):g} s; raise time")
        if progress is not None:
            progress(done, total)

    return tick
