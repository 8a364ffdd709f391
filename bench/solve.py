"""Times the solvers: `./dev python bench/solve.py [PREFIX ...]`.

Each row runs in a process of its own, on one thread, and gives its CPU seconds and peak memory.
"""

import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import playout


def count(spec: str, position: str | None = None) -> str:
    game = playout.load(spec)
    return f"{playout.census(game if position is None else game.parse(position)).positions:,} positions"


def from_the_start(spec: str) -> str:
    return str(playout.solve(spec))


def after_random_play(spec: str, plies: int, positions: int) -> str:
    """Positions that one move wins are left out."""
    game, rng, solved = playout.load(spec), random.Random(7), 0
    while solved < positions:
        state = game.new_state()
        while len(state.history) < plies and not state.is_over:
            state.apply(rng.choice(state.legal_actions()))
        solved += playout.solve(state).plies not in (0, 1)
    return f"{positions} positions after {plies} random plies"


def ring(points: int, cubes: int) -> str:
    """A blocking game on a ring with a chord from every other point."""
    names = [f"{'abcdefgh'[i % 8]}{i // 8 + 1}" for i in range(points)]
    edges = [f"{names[i - 1]}-{names[i]}" for i in range(points)]
    edges += [f"{names[i - 5]}-{names[i]}" for i in range(0, points, 2)]
    return f"einsperren:edges={' '.join(edges)},start={' '.join(names[:cubes])}/{' '.join(names[-cubes:])}"


ROWS: dict[str, Callable[[], str]] = {
    "retrograde/points": partial(count, ring(18, 7)),
    "retrograde/cubes": partial(count, "tic_tac_toe_3d:width=5,depth=4,height=1,line=3,cubes=4"),
    "retrograde/stacked_cubes": partial(count, "tic_tac_toe_3d:width=5,depth=4,height=4,line=3,cubes=3"),
    "retrograde/checkers": partial(count, "checkers", "W:Wa1,c1:Bf8,h8"),
    "forward/connect_four_empty": partial(from_the_start, "connect_four"),
    "forward/connect_four": partial(after_random_play, "connect_four", 10, 30),
    "forward/score_four": partial(after_random_play, "score_four", 30, 20),
    "forward/qubic": partial(after_random_play, "qubic", 24, 20),
}


def measure(name: str) -> str:
    started = time.process_time()
    outcome = ROWS[name]()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return f"{name:28} {time.process_time() - started:7.2f} s {peak:5} MB  {outcome}"


if __name__ == "__main__":
    chosen = [name for name in ROWS if name.startswith(tuple(sys.argv[1:]) or "")]
    if not chosen:
        sys.exit(f"the rows are {', '.join(ROWS)}")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for row in pool.map(measure, chosen):
            print(row, flush=True)
