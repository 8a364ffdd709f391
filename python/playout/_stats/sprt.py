"""The sequential test that ends a match of two bots as soon as its result is clear."""

from __future__ import annotations

import math
import numbers
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

from playout._base.errors import OptionError
from playout._stats.ratings import NORMALIZED_ELO, expected_share, mean_and_deviation

MAX_ELO, MAX_NORMALIZED_ELO = 2000, 100
_Counted: TypeAlias = list[tuple[float, float]]
# Any result may yet happen, so each counts a little from the start.
_UNSEEN = dict.fromkeys((0.0, 0.25, 0.5, 0.75, 1.0), 1e-3)


@dataclass(frozen=True)
class Sprt:
    """Is the first bot `elo1` above the second (H1), or only `elo0` (H0)?

    `alpha` is the chance of accepting H1 where H0 is true, and `beta` the reverse. With `normalized`, the two are
    in normalized Elo, so that the test's length depends on neither the game nor the openings.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05
    normalized: bool = False

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, numbers.Real):
                raise TypeError(f"the SPRT's {name} must be a number, not {type(value).__name__}")
        most = MAX_NORMALIZED_ELO if self.normalized else MAX_ELO
        if not -most <= self.elo0 < self.elo1 <= most:
            raise OptionError(f"an SPRT needs elo0 below elo1, both within ±{most}, not {self.elo0} and {self.elo1}")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise OptionError(f"an SPRT needs alpha and beta between 0 and 0.5, not {self.alpha} and {self.beta}")
        for name, value in asdict(self).items():
            object.__setattr__(self, name, bool(value) if name == "normalized" else float(value))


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
        unit = "nElo" if self.test.normalized else "Elo"
        return (
            f"SPRT of {self.test.elo0:+g} against {self.test.elo1:+g} {unit}: {verdict} "
            f"(LLR {self.llr:.2f}, bounds {self.bounds[0]:.2f} and {self.bounds[1]:.2f})"
        )


def weigh(test: Sprt, scores: Mapping[float, int], players: int = 2) -> SprtResult:
    """`scores` counts the matches by the first bot's mean score in them."""
    if not scores:
        return SprtResult(test, 0.0)
    counts = sorted({**_UNSEEN, **scores}.items())
    h0, h1 = (
        _log_likelihood(
            _gaps_at_ratio(counts, elo / NORMALIZED_ELO)
            if test.normalized
            else [(score - expected_share(elo, players), count) for score, count in counts]
        )
        for elo in (test.elo0, test.elo1)
    )
    return SprtResult(test, round(h1 - h0, 8))


def _log_likelihood(gaps: _Counted) -> float:
    """Of the likeliest distribution under which the gaps average zero, relative to the observed one."""
    tilt = _tilt(gaps)
    return -sum(count * math.log1p(tilt * gap) for gap, count in gaps)


def _gaps_at_ratio(counts: _Counted, ratio: float) -> _Counted:
    """They average zero where the mean score is `ratio` deviations above ½.

    That condition is not linear, so it is made linear around each best fit in turn, as Van den Bergh proposes.
    """
    mean, deviation = mean_and_deviation([(score, 1) for score, _ in counts])
    for _ in range(30):
        gaps = [(x - 0.5 - ratio * (deviation + (x - mean) ** 2 / deviation) / 2, count) for x, count in counts]
        tilt, before = _tilt(gaps), deviation
        fit = [(score, count / (1 + tilt * gap)) for (score, count), (gap, _) in zip(counts, gaps, strict=True)]
        mean, deviation = mean_and_deviation(fit)
        if abs(deviation - before) < 1e-9:
            break
    return gaps


def _tilt(gaps: _Counted) -> float:
    """The likeliest distribution is the observed one over 1 + tilt * gap, at the tilt where it sums to 1."""
    low, high, tilt = -1 / max(gaps)[0], -1 / min(gaps)[0], 0.0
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
    return tilt
