"""The difference between two estimates, by Newcombe's method of recovering variances from their intervals."""

import math
from collections.abc import Hashable, Mapping

from playout._stats.intervals import Estimate


def difference(before: Estimate, after: Estimate, correlation: float = 0.0) -> Estimate:
    """`after` less `before`. It keeps the lopsidedness of their intervals, and so stays sound near 0 and 1."""

    def reach(one: float, other: float) -> float:
        return math.sqrt(max(one * one + other * other - 2 * correlation * one * other, 0))

    change = after.value - before.value
    down, up = (
        reach(after.value - after.low, before.high - before.value),
        reach(after.high - after.value, before.value - before.low),
    )
    return Estimate(change, change - down, change + up)


def correlation(before: Mapping[Hashable, float], after: Mapping[Hashable, float]) -> float:
    """Of the means of two sets of results from 0 to 1, of which those under one key are a pair.

    As Newcombe advises, half a result is taken off a positive covariance. Otherwise two runs that happened to agree
    everywhere would get an interval of no width.
    """
    one, other = _deviations(before), _deviations(after)
    product = math.fsum(one[key] * other[key] for key in one.keys() & other.keys())
    scale = math.hypot(*one.values()) * math.hypot(*other.values())
    return (max(product - 0.5, 0) if product > 0 else product) / scale if scale > 1e-9 else 0.0


def _deviations(results: Mapping[Hashable, float]) -> dict[Hashable, float]:
    mean = math.fsum(results.values()) / max(len(results), 1)
    return {key: result - mean for key, result in results.items()}
