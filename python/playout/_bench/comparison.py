"""How a run differs from an earlier one."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from playout._bench.run import BenchResult, short
from playout._stats.intervals import Z_95


@dataclass(frozen=True)
class Change:
    name: str
    before: float
    ratio: float
    """The new rate over the old."""
    interval: tuple[float, float] | None
    """95%; None if there are too few rounds for one."""

    @property
    def verdict(self) -> str:
        if self.interval is None:
            return "too few rounds"
        return "faster" if self.interval[0] > 1 else "slower" if self.interval[1] < 1 else "no clear change"


def change_of(name: str, before: Sequence[float], after: Sequence[float]) -> Change:
    """The Hodges-Lehmann ratio with its rank-sum interval, which a few disturbed rounds hardly move."""
    ratios = sorted(new / old for new in after for old in before)
    deviation = math.sqrt(len(ratios) * (len(before) + len(after) + 1) / 12)
    outside = math.floor(len(ratios) / 2 - Z_95 * deviation - 0.5)
    interval = (ratios[outside], ratios[-1 - outside]) if outside >= 0 else None
    return Change(name, statistics.median(before), statistics.median(ratios), interval)


@dataclass(frozen=True)
class Comparison:
    run: BenchResult
    changes: tuple[Change, ...]
    notes: tuple[str, ...]
    """What else differs, and so may explain a change."""

    def to_dict(self) -> dict[str, Any]:
        """The new run with one more key, so that it can be saved for the next comparison."""
        changes = [asdict(change) | {"verdict": change.verdict} for change in self.changes]
        return self.run.to_dict() | {"comparison": {"changes": changes, "notes": list(self.notes)}}

    def __str__(self) -> str:
        changes = {change.name: change for change in self.changes}
        table = [["row", "unit", "before", "now", "change", "95% interval", ""]]
        for row in self.run.rows:
            if change := changes.get(row.name):
                spread = " to ".join(map(_percent, change.interval or ()))
                figures = [short(change.before), short(row.rate), _percent(change.ratio), spread, change.verdict]
            else:
                figures = ["", short(row.rate), "", "", "not saved"]
            table.append([row.name, row.unit, *figures])
        return "\n".join([self.run.framed(table), *(f"note: {note}" for note in self.notes)])


def _percent(ratio: float) -> str:
    return f"{ratio - 1:+.1%}"


def compare(before: BenchResult, after: BenchResult) -> Comparison:
    earlier = {row.name: row for row in before.rows}
    pairs = [(earlier[row.name], row) for row in after.rows if row.name in earlier]
    facts = [
        ("version", before.playout, after.playout),
        ("CPU", before.cpu, after.cpu),
        ("instruction set", before.instruction_set, after.instruction_set),
        *((f"{name} signature", before.signatures.get(name, now), now) for name, now in after.signatures.items()),
        *((f"count of {new.name}", old.count, new.count) for old, new in pairs),
    ]
    notes = tuple(f"the {what} was {old!r}, and is now {new!r}" for what, old, new in facts if old != new)
    return Comparison(after, tuple(change_of(new.name, old.rates, new.rates) for old, new in pairs), notes)
