"""What is measured by going over a game ply by ply: its branching, and its changes of lead."""

import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from playout._model.game import State
from playout._runs.parts import Part
from playout._runs.plan import Plan
from playout._runs.simulate import simulate

JUDGE = "careful"
PLAYOUTS = 128
MOST_LOOKS = 20


class Course(NamedTuple):
    digest: int
    """Of its moves."""
    branching: float
    lead_changes: int


def course_of(plan: Plan, part: Part) -> Course:
    """Of a part's only game."""
    assert part.games == 1
    assert part.actions is not None
    state, plies, seats = plan.start(part.first), len(part.actions), plan.game.num_players
    by_points = plan.game._facts.scores_points
    stride = seats * math.ceil(plies / (seats * MOST_LOOKS))  # whole rounds, so that having the move is no lead
    moves, standings = 0, []
    for ply, action in enumerate(part.actions.tolist()):
        if by_points:
            standings.append(state.scores)
        elif ply and ply % stride == 0:
            standings.append(_prospects(state, plan.seed, part.first * MOST_LOOKS + ply // stride))
        moves += len(state.legal_actions())
        state.apply(action)
    changes = lead_changes(standings, state.winners, sigmas=0 if by_points else 2)
    return Course(zlib.crc32(part.actions.astype("<i2").tobytes()), moves / max(plies, 1), changes)


def lead_changes(standings: Sequence[Sequence[float]], winners: Sequence[int], sigmas: float) -> int:
    """How often a seat took the lead from another, up to the winner's taking it at the end.

    Where the standings are counts of playouts, it must be ahead by `sigmas` standard errors, or noise would count.
    """
    leader, changes = None, 0
    for standing in standings:
        best, second, *_ = sorted(range(len(standing)), key=standing.__getitem__, reverse=True)
        ours, theirs = standing[best], standing[second if leader is None else leader]
        if ours - theirs > sigmas * math.sqrt(ours + theirs):
            leader, changes = best, changes + (leader is not None)
    return changes + bool(winners and leader is not None and leader not in winners)


def _prospects(state: State, seed: int, look: int) -> tuple[float, ...]:
    """The playouts that each seat wins. Their seed is not the study's, whose games they would partly repeat."""
    return simulate(state, PLAYOUTS, bots=JUDGE, seed=seed ^ 1, first_game=look * PLAYOUTS, threads=1).wins
