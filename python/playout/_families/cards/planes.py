"""The card game's arrays."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from playout._families.cards import CARD_NAMES, DECK, CardsView
from playout._families.layout import Layout, Symmetry


def highest(layout: Layout[CardsView]) -> NDArray[np.int64]:
    players, deals, (_, colours, values) = layout.options["players"], layout.options["deals"], layout.shape
    bounds, points = np.ones(layout.shape, np.int64), deals * colours * (values - 1)
    bounds[:2] = np.reshape(list(DECK.values()), (colours, values))
    bounds[-1, :2, :players] = [[points // 100], [min(points, 99)]]
    bounds[-1, 2, :6] = *[players - 1] * 4, sum(layout.start.hand_sizes), deals
    return bounds


def symmetries(layout: Layout[CardsView]) -> Iterator[Symmetry]:
    """The last plane holds numbers, not cards."""
    by_colour = np.arange(layout.num_actions).reshape(layout.shape[1:])
    for order in permutations(by_colour):
        cards = np.concatenate(order)
        yield layout.symmetry("".join(CARD_NAMES[colour[0]][0] for colour in order), cards, cards, slice(-1))
