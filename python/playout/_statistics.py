"""Estimates with their 95% intervals."""

import math
from typing import NamedTuple

Z_95 = 1.959963984540054


class Estimate(NamedTuple):
    """A measured value, and the ends of its 95% interval."""

    value: float
    low: float
    high: float


def wilson(successes: int, trials: int) -> Estimate:
    """A proportion with Wilson's score interval, which stays sound near 0 and 1."""
    if trials == 0:
        return Estimate(0.0, 0.0, 1.0)
    centre = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    half = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return Estimate(
        successes / trials, centre - half if successes else 0.0, centre + half if successes < trials else 1.0
    )
