"""The sequential test that ends a match of two bots as soon as its result is clear."""

from __future__ import annotations

import math
import numbers
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from playout._base.errors import OptionError
from playout._stats.ratings import expected_share

MAX_ELO = 2000
# Any result may yet happen, so each counts a little from the start.
_UNSEEN = dict.fromkeys((0.0, 0.25, 0.5, 0.75, 1.0), 1e-3)


@dataclass(frozen=True)
class Sprt:
    """Is the first bot `elo1` above the second (H1), or only `elo0` (H0)?

    `alpha` is the chance of accepting H1 where H0 is true, and `beta` the reverse.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, numbers.Real):
                raise TypeError(f"the SPRT's {name} must be a number, not {type(value).__name__}")
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise OptionError(f"an SPRT needs elo0 below elo1, both within ±{MAX_ELO}, not {self.elo0} and {self.elo1}")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise OptionError(f"an SPRT needs alpha and beta between 0 and 0.5, not {self.alpha} and {self.beta}")
        for name, value in asdict(self).items():
            object.__setattr__(self, name, float(value))


@dataclass(frozen=True)
class SprtResult:
    """Where a test stands."""

    test: Sprt
    llr: float
    """The log-likelihood ratio of H1 to H0."""

    @property
    def bounds(self) -> tuple[float, float]:
        """The ratios at which H0 and H1 are accepted."""
        alpha, beta = self.test.alpha, self.test.beta
        return math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        """None if the games ran out first."""
        lower, upper = self.bounds
        return "H0" if self.llr <= lower else "H1" if self.llr >= upper else None

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self.test), "llr": self.llr, "bounds": list(self.bounds), "accepted": self.accepted}

    def __str__(self) -> str:
        verdict = f"{self.accepted} accepted" if self.accepted else "undecided"
        return (
            f"SPRT of H0: {self.test.elo0:+g} Elo against H1: {self.test.elo1:+g} Elo: {verdict} "
            f"(LLR {self.llr:.2f}, bounds {self.bounds[0]:.2f} and {self.bounds[1]:.2f})"
        )


def weigh(test: Sprt, scores: Mapping[float, int], players: int = 2) -> SprtResult:
    """`scores` counts the matches by the first bot's mean score in them."""
    if not scores:
        return SprtResult(test, 0.0)
    counts = sorted({**_UNSEEN, **scores}.items())
    h0, h1 = (_best_log_likelihood(counts, expected_share(elo, players)) for elo in (test.elo0, test.elo1))
    return SprtResult(test, round(h1 - h0, 8))


def _best_log_likelihood(counts: list[tuple[float, float]], mean: float) -> float:
    """Of the likeliest distribution that has this mean, relative to the observed one.

    That distribution is the observed one over 1 + tilt * (score - mean), at the tilt where it sums to 1.
    """
    gaps = [(score - mean, count) for score, count in counts]
    low, high, tilt = -1 / (1 - mean), 1 / mean, 0.0
    for _ in range(200):
        terms = [(gap / (1 + tilt * gap), count) for gap, count in gaps]
        excess = sum(term * count for term, count in terms)
        step = excess / sum(term * term * count for term, count in terms)
        if excess * step < 1e-12:
            break
        low, high = (tilt, high) if excess > 0 else (low, tilt)
        following = tilt + step if low < tilt + step < high else (low + high) / 2
        if not low < following < high:
            break
        tilt = following
    return -sum(count * math.log1p(tilt * gap) for gap, count in gaps)
