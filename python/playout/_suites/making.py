"""Making a suite from the solvers."""

import itertools
from collections.abc import Iterator

from playout._base.arguments import Progress
from playout._base.errors import LimitError
from playout._model.game import Game, Outcome, State
from playout._runs.simulate import simulate
from playout._solving.results import Solution
from playout._solving.solver import solve
from playout._suites.file import Problem, Suite

_BATCH = 64
_EPSILON = 0.1  # without a few blunders, the small games would all be drawn
_BARREN_GAMES = 2000  # in a row, after which no new position is expected
_FAILED_PROOFS = 30  # likewise


def make_suite(
    game: Game, count: int, from_end: int, seconds: float, seed: int, threads: int | None, progress: Progress | None
) -> tuple[Suite, int]:
    """Up to `count` positions, each from a game of its own, and how many proofs ran out of time or memory.

    Proofs get harder away from the end, so it goes back from there, and takes the earliest position that it can.
    """
    problems: dict[int, Problem] = {}
    barren = failures = recent_failures = 0

    def tick(*_: int) -> None:
        if progress is not None:
            progress(len(problems), count)

    for state in _finished_games(game, seed):
        earliest = None
        for _ in range(0 if state.outcome == Outcome.DRAW_AFTER else min(from_end, len(state.history))):
            state.undo()
            try:
                solution = solve(state, moves=True, time=seconds, threads=threads, progress=tick)
            except LimitError:
                failures, recent_failures = failures + 1, recent_failures + 1
                break
            if state.key not in problems and (problem := _problem(state, solution)):
                earliest = problem
        barren += 1
        if earliest:
            problems[earliest.state.key] = earliest
            barren = recent_failures = 0
        tick()
        if len(problems) == count or barren == _BARREN_GAMES or recent_failures == _FAILED_PROOFS:
            break
    return Suite(game, list(problems.values())), failures


def _finished_games(game: Game, seed: int) -> Iterator[State]:
    for first in itertools.count(0, _BATCH):
        run = simulate(game, _BATCH, bots="careful", epsilon=_EPSILON, seed=seed, first_game=first, record=True)
        assert run.actions is not None
        assert run.offsets is not None
        for index, (start, end) in enumerate(itertools.pairwise(run.offsets)):
            state = run.start(index)
            for action in run.actions[start:end]:
                state.apply(action)
            yield state


def _problem(state: State, solution: Solution) -> Problem | None:
    """None unless some move throws the result away, and a look at the next two plies would not show it."""
    moves = solution.moves or ()
    traps = [move for move in moves if move.value < solution.value and move.plies not in (1, 2)]
    if not traps or solution.plies == 1:
        return None
    # The solver ignores draw_after, and bots don't.
    draw_after = state.game.options.get("draw_after")
    if draw_after and state._native.draw_counter() + max(move.plies or 0 for move in moves) > draw_after:
        return None
    return Problem(state.copy(), tuple(move.move for move in moves if move.value == solution.value), (), solution.value)
