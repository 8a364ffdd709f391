"""`solve`, `solve_all` and `census`."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import SupportsIndex, TypeAlias
from weakref import WeakKeyDictionary

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.cache import cache_folder
from playout._model.chunks import CountWatcher, listed, map_in_chunks
from playout._model.game import Game, State, as_state
from playout._solving.limits import DEFAULT_MEMORY_MB, memory_bytes, ticker
from playout._solving.results import Census, MoveValue, Solution

_SolvedMove: TypeAlias = tuple[str, int, int, int]
_Row: TypeAlias = tuple[int, int, list[_SolvedMove], list[_SolvedMove], float]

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
    stop: threading.Event | None = None,
    progress: Progress | None = None,
) -> Solution:
    """The proven value of a two-player position, ignoring `draw_after`. A game stands for its start.

    `moves` also solves every legal move, and `line` adds best play by both sides. Past `time` seconds or
    `memory_mb`, or once `stop` is set, it raises LimitError. `progress` gets the positions searched so far, and 0 for
    their unknown total.

    >>> print(playout.solve("tapatan"))
    Player 0, to move, wins in 9 plies. Best move: b2
    """
    started = perf_counter()
    root = as_state(state, seed=0)
    native = root._native.copy()  # another thread may be moving this one
    limits = memory_bytes(memory_mb), arguments.thread_count(threads), ticker(started, time, stop, progress)
    with solver_of(root.game) as solver:
        row = solver.solve(native, bool(moves), bool(line), *limits)
    return _solution((*row[:-1], perf_counter() - started), native.mover(), moves, line)


def solve_all(
    states: Iterable[State],
    *,
    moves: bool = False,
    line: bool = False,
    time: float | None = None,
    memory_mb: SupportsIndex = DEFAULT_MEMORY_MB,
    threads: SupportsIndex | None = None,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
) -> list[Solution]:
    """What `solve` gives for each of many states of one game, on all cores.

    `time` and `memory_mb` are for the whole call, and `progress` counts states. Setting `stop` ends the list before the
    first state that is not solved.

    >>> game = playout.load("tic_tac_toe")
    >>> [answer.value for answer in playout.solve_all([game.new_state(), game.parse("b2/b1/0")])]
    [0, 1]
    """
    started, roots = perf_counter(), listed(states)
    limits = memory_bytes(memory_mb), arguments.thread_count(threads)
    tick = ticker(started, time, None, None)

    def work(chunk: list[State], watcher: CountWatcher) -> list[Solution]:
        def timed_watcher(solved: int) -> bool:
            if tick is not None:
                tick(solved, 0)
            return watcher(solved)

        natives = [state._native for state in chunk]
        with solver_of(chunk[0].game) as solver:
            rows = solver.solve_all(natives, bool(moves), bool(line), *limits, timed_watcher)
        return [_solution(row, native.mover(), moves, line) for row, native in zip(rows, natives, strict=False)]

    return map_in_chunks(work, roots, stop, progress)


def census(
    game: Game | State | str,
    *,
    time: float | None = None,
    memory_mb: SupportsIndex = DEFAULT_MEMORY_MB,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
) -> Census:
    """Count and solve every position that play can reach from a game's start, or from a state.

    The limits, `stop` and `progress` are those of `solve`.

    >>> counts = playout.census("tic_tac_toe")
    >>> counts.positions, counts.longest_win
    (5478, 5)
    """
    started = perf_counter()
    root = as_state(game, seed=0)
    limits = memory_bytes(memory_mb), ticker(started, time, stop, progress)
    with solver_of(root.game) as solver:
        won, drawn, lost, longest_win = solver.census(root._native, *limits)
    return Census(won + drawn + lost, won, drawn, lost, longest_win, perf_counter() - started)


def _solution(row: _Row, player: int, moves: bool, line: bool) -> Solution:
    value, plies, best, every, seconds = row
    return Solution(
        player=player,
        value=value,
        plies=plies if value else None,
        move=best[0][0] if best else None,
        action=best[0][1] if best else None,
        moves=tuple(MoveValue(*move[:3], move[3] or None) for move in every) if moves else None,
        line=tuple(move[0] for move in best) if line else None,
        seconds=seconds,
    )


@contextmanager
def solver_of(game: Game) -> Iterator[_core.Solver]:
    """A solver is not listed while it works, so no lock is needed: a second caller makes its own."""
    idle = _idle_solvers.setdefault(game, {})
    cache = cache_folder() if game._facts.has_tables else b""
    solver = idle.pop(cache, None) or _core.Solver(game._native, cache)
    try:
        yield solver
    finally:
        idle.clear()
        idle[cache] = solver
