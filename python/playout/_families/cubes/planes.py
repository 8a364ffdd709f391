"""The cube games' arrays."""

from collections.abc import Iterator

import numpy as np

from playout._families.cubes import CubesView
from playout._families.layout import Layout, Symmetry, pairs
from playout._families.turns import turns_and_mirrors


def highest(layout: Layout[CubesView]) -> list[int]:
    players = layout.options["players"]
    return [*[1] * players, players - 1, *layout.counter_planes()][: layout.shape[0]]


def symmetries(layout: Layout[CubesView]) -> Iterator[Symmetry]:
    view, gravity = layout.start, layout.options["gravity"]
    box = np.arange(view.height * view.depth * view.width).reshape(view.height, view.depth, view.width)
    for name, cells in turns_and_mirrors(box, "yx" if gravity else "zyx"):
        slots = (cells[0] if gravity else cells).ravel()
        actions = np.concatenate([slots, len(slots) + pairs(slots), [layout.num_actions - 1]])  # place, shift, pass
        yield layout.symmetry(name, cells.ravel(), actions[: layout.num_actions])
