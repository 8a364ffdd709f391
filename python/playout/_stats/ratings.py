"""Elo ratings for any number of bots and seats.

A seat's expected share of a game is its strength, 10 ** (Elo / 400), over the sum of the lineup's strengths. For two
players that is the usual logistic curve. docs/tournaments.md gives the method in full.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout._stats.intervals import Z_95, Estimate, trust_in_spread

ELO_PER_LOGIT = 400 / math.log(10)
NORMALIZED_ELO = math.sqrt(2) * ELO_PER_LOGIT
"""Of a lead of one standard deviation of a pair's mean score."""


class Match(NamedTuple):
    """The games of one lineup from one opening, which may depend on each other."""

    lineup: tuple[int, ...]
    """The bot in each place. One bot may hold several."""
    games: int
    shares: tuple[float, ...]
    """What each place won. They add up to `games`."""


def expected_share(elo: float, players: int = 2) -> float:
    """Of a bot that is `elo` above all the others at its lineup."""
    return 1 / (1 + (players - 1) * math.exp(-elo / ELO_PER_LOGIT))


def rate(lineups: Sequence[tuple[int, ...]], matches: Mapping[Match, int]) -> list[Estimate]:
    """Each bot's Elo above the last one. `lineups` are all that were scheduled, and `matches` counts the results."""
    places = np.array(lineups)
    bots, row_of = int(places.max()) + 1, {lineup: row for row, lineup in enumerate(lineups)}
    results = sorted(matches.items())
    rows = np.array([row_of[match.lineup] for match, _ in results], int)
    counts = np.array([count for _, count in results], float)
    sizes = np.array([match.games for match, _ in results], float)
    shares = np.array([match.shares for match, _ in results], float).reshape(len(results), places.shape[1])

    won = _sum_by(rows, counts[:, None] * shares, len(lineups))
    # Where no finite ratings fit, as after a clean sweep, each bot is lent one drawn game, spread over its lineups.
    lent = 0.0 if _all_scored_on_each_other(places, won, bots) else 1 / int((places == bots - 1).any(axis=1).sum())
    won += lent / places.shape[1]
    strengths = _fit(places, won, bots)

    expected = _expected(strengths, places)
    of_one_game = _covariance_of_one_game(expected)
    errors = shares - sizes[:, None] * expected[rows]
    seen = _sum_by(rows, counts[:, None, None] * errors[:, :, None] * errors[:, None, :], len(lineups))
    worst = (_sum_by(rows, counts * sizes**2, len(lineups)) + lent)[:, None, None] * of_one_game
    information = _sum_by(rows, counts, len(lineups)) * _variance_of_a_share(places, expected)
    trust = np.array([trust_in_spread(amount) for amount in information])[:, None, None]

    inverse = np.linalg.inv(_by_bot(places, won.sum(axis=1)[:, None, None] * of_one_game, bots))
    covariance = inverse @ _by_bot(places, trust * seen + (1 - trust) * worst, bots) @ inverse
    return [_estimate(*pair) for pair in zip(strengths, [*np.diag(covariance), 0.0], strict=True)]


def _estimate(strength: float, variance: float) -> Estimate:
    # With this half-width, two bots get Wilson's interval of their score, turned into Elo.
    half = 2 * math.asinh(Z_95 * math.sqrt(max(variance, 0)) / 2)
    # The last digits depend on the machine's linear algebra, and one seed must give one result.
    return Estimate(*(round(ELO_PER_LOGIT * float(strength + step), 4) + 0.0 for step in (0, -half, half)))


def _fit(places: NDArray[np.int_], won: NDArray[np.float64], bots: int) -> NDArray[np.float64]:
    """The logits, the last held at 0, at which every bot is expected to win what it did. By Newton's method."""
    games, strengths = won.sum(axis=1), np.zeros(bots)
    for _ in range(1000):
        expected = _expected(strengths, places)
        surplus = _sum_by(places.ravel(), (won - games[:, None] * expected).ravel(), bots)
        slope = _by_bot(places, games[:, None, None] * _covariance_of_one_game(expected), bots)
        step = np.linalg.solve(slope, surplus[:-1])
        longest = float(np.abs(step).max())
        strengths[:-1] += step / max(longest, 1)
        if longest < 1e-10:
            break
    return strengths


def _all_scored_on_each_other(places: NDArray[np.int_], won: NDArray[np.float64], bots: int) -> bool:
    """Whether a chain of bots, each of which took something from the next, leads from every bot to every other."""
    reaches = np.eye(bots, dtype=bool)
    for row, place in zip(*np.nonzero(won), strict=True):
        reaches[places[row, place], places[row]] = True
    for _ in range(bots.bit_length()):
        reaches = reaches @ reaches
    return bool(reaches.all())


def _expected(strengths: NDArray[np.float64], places: NDArray[np.int_]) -> NDArray[np.float64]:
    weights = np.exp(strengths[places] - strengths[places].max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _covariance_of_one_game(expected: NDArray[np.float64]) -> NDArray[np.float64]:
    return expected[:, :, None] * (np.eye(expected.shape[1]) - expected[:, None, :])


def _variance_of_a_share(places: NDArray[np.int_], expected: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each lineup, p(1 - p) if it has two bots, and the like for more."""
    rivals = places[:, :, None] != places[:, None, :]
    return np.asarray((rivals * expected[:, :, None] * expected[:, None, :]).sum(axis=(1, 2)) / 2)


def _sum_by(index: NDArray[np.int_], terms: NDArray[np.float64], size: int) -> NDArray[np.float64]:
    sums = np.zeros((size, *terms.shape[1:]))
    np.add.at(sums, index, terms)
    return sums


def _by_bot(places: NDArray[np.int_], by_place: NDArray[np.float64], bots: int) -> NDArray[np.float64]:
    """Adds a matrix for each lineup into one over all the bots but the last."""
    sums = np.zeros((bots, bots))
    np.add.at(sums, (places[:, :, None], places[:, None, :]), by_place)
    return sums[:-1, :-1]


def normalized_elo(scores: Mapping[float, int]) -> Estimate | None:
    """`scores` counts the pairs of games by a bot's mean score in them. None unless they vary."""
    if len(scores) < 2:
        return None
    mean, deviation = mean_and_deviation(scores.items())
    elo, margin = NORMALIZED_ELO * (mean - 0.5) / deviation, NORMALIZED_ELO * Z_95 / math.sqrt(sum(scores.values()))
    return Estimate(elo, elo - margin, elo + margin)


def mean_and_deviation(weighted: Collection[tuple[float, float]]) -> tuple[float, float]:
    total = sum(weight for _, weight in weighted)
    mean = sum(value * weight for value, weight in weighted) / total
    return mean, math.sqrt(sum((value - mean) ** 2 * weight for value, weight in weighted) / total)
