"""Checkers' arrays."""

from collections.abc import Iterator

from playout._families.checkers import CheckersView
from playout._families.layout import Layout, Symmetry


def highest(layout: Layout[CheckersView]) -> list[int]:
    counter = layout.counter_planes()
    return [*[1] * 5, *counter, *[1] * 6, *counter][: layout.shape[0]]  # the last eight are for huffing


def symmetries(layout: Layout[CheckersView]) -> Iterator[Symmetry]:
    """A mirror would put the pieces on the light squares."""
    return iter(())
