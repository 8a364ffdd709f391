"""The estimators behind a study. docs/study.md defines what they measure."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from playout._stats.intervals import Z_95, Estimate

Shares: TypeAlias = tuple[float, ...]
"""What each seat took of one game's point."""

_FEWEST_SAMPLES = 4  # whose spread says anything


def largest_gap(results: Mapping[Shares, int], samples: int, settings: int = 1) -> Estimate:
    """The best seat's mean share less the worst's, from games that are worth `samples` independent ones.

    Picking out the extremes would flatter an ordinary interval. So each pair of seats gets one, widened by Bonferroni's
    rule until they hold together, in all the `settings`.
    """
    from statistics import NormalDist  # slow to import

    games = sum(results.values())
    pairs = list(itertools.combinations(range(len(next(iter(results)))), 2))
    z = NormalDist().inv_cdf(1 - 0.025 / (len(pairs) * settings))
    gaps = []
    for one, other in pairs:
        leads = [(shares[one] - shares[other], count / games) for shares, count in sorted(results.items())]
        lead, square = abs(sum(d * weight for d, weight in leads)), sum(d * d * weight for d, weight in leads)
        # As in Agresti and Coull's interval, z² games are added, half of them won by each.
        size = samples + z * z
        centre = lead * samples / size
        half = z * math.sqrt(((square * samples + z * z) / size - centre**2) / size)
        gaps.append(_within(lead, centre - half, centre + half, 1))
    return Estimate(*map(max, zip(*gaps, strict=True)))


def mean_of_counts(values: Sequence[float], samples: int, most: float) -> Estimate:
    """The mean of values from 0 to `most`, which are worth `samples` independent ones."""
    mean = math.fsum(values) / len(values)
    variance = math.fsum((value - mean) ** 2 for value in values) / len(values)
    return _around(mean, variance / max(samples - 1, 1), samples, most)


def share_between_groups(groups: Mapping[tuple[Shares, ...], int]) -> Estimate:
    """The part of the results' variance that lies between groups of one size: their intraclass correlation.

    It comes from a one-way analysis of variance, summed over the seats. The interval is the jackknife's, over groups.
    """
    rows = [(_moments(games), count) for games, count in sorted(groups.items())]
    total = sum(groups.values())
    if total < _FEWEST_SAMPLES:
        return Estimate(0.0, 0.0, 1.0)
    size = len(next(iter(groups)))
    sums = [math.fsum(terms) for terms in zip(*([count * term for term in row] for row, count in rows), strict=True)]

    def share(sums: Sequence[float], count: int) -> float | None:
        spread, square, *means = sums
        within = spread / count
        between = (square - sum(mean * mean for mean in means) / count) / (count - 1) - within / size
        return between / (between + within) if between + within > 1e-12 else None

    whole = share(sums, total)
    if whole is None:  # every game ended alike
        return Estimate(0.0, 0.0, 1.0)
    without = [(share([a - b for a, b in zip(sums, row, strict=True)], total - 1) or 0.0, count) for row, count in rows]
    centre = sum(value * count for value, count in without) / total
    variance = (total - 1) / total * sum((value - centre) ** 2 * count for value, count in without)
    return _around(max(whole, 0.0), variance, total, 1)


def _moments(games: tuple[Shares, ...]) -> list[float]:
    """A group's variance, the square of its mean, and its mean for each seat."""
    means = [sum(seat) / len(games) for seat in zip(*games, strict=True)]
    spread = sum((share - mean) ** 2 for shares in games for share, mean in zip(shares, means, strict=True))
    return [spread / (len(games) - 1), sum(mean * mean for mean in means), *means]


def _around(value: float, variance: float, samples: int, most: float) -> Estimate:
    """Student's interval, with room for a unit's difference that has not been seen yet."""
    if samples < _FEWEST_SAMPLES:
        return Estimate(value, 0.0, float(most))
    student = Z_95 + 2.4 / (samples - 2)  # within 1% of the quantile of t
    half = math.hypot(student * math.sqrt(variance), Z_95**2 / samples)
    return _within(value, value - half, value + half, most)


def _within(value: float, low: float, high: float, most: float) -> Estimate:
    return Estimate(value, max(min(low, value), 0.0), float(max(min(high, most), value)))
