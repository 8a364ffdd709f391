"""Estimates with their 95% intervals."""

import math
from collections.abc import Mapping
from typing import NamedTuple

Z_95 = 1.959963984540054
_DOUBT = 0.5  # the information in two all-or-nothing groups at even odds


class Estimate(NamedTuple):
    """A measured value, and the ends of its 95% interval."""

    value: float
    low: float
    high: float


def wilson(successes: float, trials: float) -> Estimate:
    """A proportion with Wilson's score interval, which stays sound near 0 and 1."""
    if trials == 0:
        return Estimate(0.0, 0.0, 1.0)
    centre = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    half = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return Estimate(
        successes / trials, centre - half if successes else 0.0, centre + half if successes < trials else 1.0
    )


def share_in_groups(*strata: Mapping[tuple[float, int], int]) -> Estimate:
    """A mean of results from 0 to 1 that come in groups, within which they may depend on each other.

    Each stratum, such as the games against one opponent, counts how often a group had each (sum, size). The interval
    is Wilson's, for the number of independent trials that would vary as much.
    """
    parts = [_weigh_stratum(groups) for groups in strata if groups]
    trials = sum(size for size, _, _ in parts)
    if trials == 0:
        return wilson(0, 0)
    centre = variance = 0.0
    for size, total, effective in parts:
        rate = (total / size * effective + 1) / (effective + 2)  # off 0 and 1, where it would seem not to vary
        centre += size / trials * rate
        variance += (size / trials) ** 2 * rate * (1 - rate) / effective
    mean, effective = sum(total for _, total, _ in parts) / trials, centre * (1 - centre) / variance
    return wilson(mean * effective, effective)._replace(value=mean)


def _weigh_stratum(groups: Mapping[tuple[float, int], int]) -> tuple[int, float, float]:
    """Its trials, their sum, and how many independent trials they are worth."""
    rows = sorted(groups.items())
    trials = sum(size * count for (_, size), count in rows)
    won = sum(total * count for (total, _), count in rows)
    mean = won / trials
    squares = sum(size**2 * count for (_, size), count in rows)
    seen = sum((total - mean * size) ** 2 * count for (total, size), count in rows)
    worst = mean * (1 - mean) * squares
    trust = trust_in_spread(sum(groups.values()) * mean * (1 - mean))
    ratio = trust * seen / worst + 1 - trust if worst > 0 else 1
    return trials, won, trials**2 / (ratio * squares)


def trust_in_spread(information: float) -> float:
    """How far to believe the spread seen between groups, and not the worst case that each is all or nothing.

    `information` is the number of groups times p(1 - p). A few groups, or a one-sided result, can show no spread
    by chance, which would shrink an interval to a point.
    """
    return information / (information + _DOUBT)
