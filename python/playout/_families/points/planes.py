"""The arrays of the games on points and edges."""

from collections.abc import Iterator

import numpy as np

from playout._families.layout import Layout, Symmetry, pairs
from playout._families.points import PointsView
from playout._families.squares import square_at, squares_in
from playout._families.turns import turns_and_mirrors


def highest(layout: Layout[PointsView]) -> list[int]:
    return [1, 1, 1, *(layout.counter_planes() if layout.start.edges else [])]


def symmetries(layout: Layout[PointsView]) -> Iterator[Symmetry]:
    """Every built-in figure lies on the 3x3 grid."""
    if "edges" in layout.changed:
        return
    view = layout.start
    numbers = {square_at(name): number for number, name in enumerate(view.points)}
    edges = {frozenset(numbers[end] for end in squares_in(edge)) for edge in view.edges}
    grid = np.array([[numbers.get((file, rank), -1) for file in range(3)] for rank in range(3)])
    for name, turned in turns_and_mirrors(grid, "yx"):
        points = turned[grid >= 0][np.argsort(grid[grid >= 0])]
        if points.min() >= 0 and edges == {frozenset(points[list(edge)].tolist()) for edge in edges}:
            placing = points if any(view.in_hand) else points[:0]
            actions = np.concatenate([placing, len(placing) + pairs(points)])
            yield layout.symmetry(name, points, actions[: layout.num_actions])
