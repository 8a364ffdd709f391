"""The turns and mirrors of a box of cells."""

from collections.abc import Iterator
from itertools import permutations, product

import numpy as np

from playout._families.layout import Sources


def turns_and_mirrors(cells: Sources, axes: str) -> Iterator[tuple[str, Sources]]:
    """Each way to lay `cells` back in their box by moving the last axes, which `axes` names. A name is like "-y, x"."""
    fixed = cells.ndim - len(axes)
    for order in permutations(range(fixed, cells.ndim)):
        turned = cells.transpose(*range(fixed), *order)
        if turned.shape != cells.shape:
            continue
        for flips in product((False, True), repeat=len(axes)):
            names = ["-" * flip + axes[axis - fixed] for axis, flip in zip(order, flips, strict=True)]
            yield ", ".join(reversed(names)), np.flip(turned, tuple(fixed + np.flatnonzero(flips)))
