"""What a comparison finds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from playout._base.errors import OptionError
from playout._display.text import Report, interval_text
from playout._model.game import Game
from playout._stats.differences import correlation, difference
from playout._stats.intervals import Estimate


class Score(NamedTuple):
    estimate: Estimate
    samples: Mapping[Hashable, float]
    """The result of each position or opening, where the file tells."""


@dataclass(frozen=True)
class Change:
    name: str
    before: float
    after: float
    change: Estimate
    pairs: int
    """The positions or openings that both runs had."""
    elo: Estimate | None = None

    @classmethod
    def of(cls, name: str, before: Score, after: Score) -> "Change":
        change = difference(before.estimate, after.estimate, correlation(before.samples, after.samples))
        pairs = len(before.samples.keys() & after.samples.keys())
        return cls(name, before.estimate.value, after.estimate.value, change, pairs)

    @property
    def verdict(self) -> str:
        return "better" if self.change.low > 0 else "worse" if self.change.high < 0 else "no clear change"

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value._asdict() if isinstance(value, Estimate) else value for name, value in vars(self).items()}
        return fields | {"verdict": self.verdict}


@dataclass(frozen=True)
class Comparison:
    game: Game
    bots: tuple[str, str]
    """Before and after."""
    changes: tuple[Change, ...]
    """The whole first."""
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        changes = [change.to_dict() for change in self.changes]
        return {"game": self.game.spec, "bots": list(self.bots), "changes": changes, "notes": list(self.notes)}

    def __str__(self) -> str:
        table = [["", "before", "now", "change", "95% interval", ""]]
        for each in self.changes:
            name = each.name if len(each.name) <= 20 else f"{each.name[:8]}..{each.name[-10:]}"
            shares = f"{each.before:.1%}", f"{each.after:.1%}"
            table.append([name, *shares, *interval_text(each.change, "+z.1%"), each.verdict])
        headline = f"{self.game.spec}: {', then '.join(dict.fromkeys(self.bots))}"
        return Report(headline, [table], list(self.notes)).text()


def check_games(before: Game, after: Game) -> None:
    if before != after:
        raise OptionError(f"one is of {before}, and the other of {after}")


def numbered(keys: Iterable[Hashable]) -> list[Hashable]:
    """A key that comes again gets the next number, so that it pairs with the same one in the other run."""
    seen: Counter[Hashable] = Counter()
    unique: list[Hashable] = []
    for key in keys:
        seen[key] += 1
        unique.append((key, seen[key]))
    return unique
