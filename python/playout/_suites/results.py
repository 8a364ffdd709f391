"""The result of `suite`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from textwrap import shorten
from typing import Any

from playout._display.text import Report, interval_text
from playout._model.game import Game
from playout._stats.intervals import Estimate, wilson
from playout._suites.file import VALUE_WORDS

FORMAT = "playout-suite-run"
VERSION = 1

_MISSES_SHOWN = 10


@dataclass(frozen=True)
class SuiteRow:
    """One position of a suite, and what the bot made of it."""

    line: int
    id: str
    position: str
    best: tuple[str, ...]
    avoid: tuple[str, ...]
    known_value: int | None
    """1, 0 or -1 for the mover."""
    move: str | None = None
    """None after a fault."""
    value: float | None = None
    """This, `depth` and `nodes` are None where the bot did not say."""
    depth: int | None = None
    nodes: int | None = None
    fault: str | None = None
    """One of "crash", "illegal" and "time"."""
    error: str | None = None
    """The fault in words, with the engine's last lines."""
    seconds: float = field(default=0.0, compare=False)

    @property
    def right_move(self) -> bool | None:
        """None where no move is known."""
        if not self.best and not self.avoid:
            return None
        return self.move is not None and self.move not in self.avoid and (not self.best or self.move in self.best)

    @property
    def right_value(self) -> bool | None:
        """Whether the bot's value is nearest to the known one; None where none is known."""
        if self.known_value is None:
            return None
        return self.value is not None and round(self.value) == self.known_value

    @property
    def solved(self) -> bool:
        """By its move or, where no move is known, by its value."""
        return bool(self.right_value if self.right_move is None else self.right_move)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"best": list(self.best), "avoid": list(self.avoid), "solved": self.solved}

    def _miss(self) -> list[str]:
        if self.right_move is None:
            assert self.known_value is not None
            wanted, got = VALUE_WORDS[self.known_value], "no value" if self.value is None else f"{self.value:+z.2f}"
        else:
            wanted, got = " ".join(self.best or ("not", *self.avoid)), self.move or ""
        name = f"line {self.line} {self.id[:20]}".rstrip()
        return [name, shorten(wanted, 24, placeholder=" ...", break_on_hyphens=False), self.fault or got]


@dataclass(frozen=True)
class SuiteResult:
    """How a bot did on a suite."""

    game: Game
    bot: str
    seed: int
    rows: tuple[SuiteRow, ...] = field(repr=False)
    """In the order of the file."""
    seconds: float = field(compare=False)

    @property
    def solved(self) -> int:
        return sum(row.solved for row in self.rows)

    @property
    def score(self) -> Estimate:
        """The share of the positions that it solved, with its 95% interval."""
        return wilson(self.solved, len(self.rows))

    @property
    def faults(self) -> dict[str, int]:
        """The positions that it lost by each of "crash", "illegal" and "time" that occurred."""
        return dict(sorted(Counter(row.fault for row in self.rows if row.fault).items()))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": self.game._full_spec,
            "bot": self.bot,
            "seed": self.seed,
            "positions": len(self.rows),
            "solved": self.solved,
            "score": self.score._asdict(),
            "faults": self.faults,
            "seconds": self.seconds,
            "rows": [row.to_dict() for row in self.rows],
        }

    def _report(self) -> Report:
        totals = [["", "right", "of", "share", "95% interval"]]
        for name, marks in marks_of(self.rows).items():
            right, count = sum(marks.values()), len(marks)
            totals.append([name, f"{right:,}", f"{count:,}", *interval_text(wilson(right, count), ".1%")])
        misses = [row for row in self.rows if not row.solved]
        missed = [["missed", "wanted", "got"], *(row._miss() for row in misses[:_MISSES_SHOWN])]
        notes = [f"and {len(misses) - _MISSES_SHOWN:,} more"] if misses[_MISSES_SHOWN:] else []
        if faulty := next((row for row in misses if row.fault), None):
            notes.append(f"faults: {', '.join(f'{count:,} {kind}' for kind, count in self.faults.items())}")
            notes.append(f"at line {faulty.line}, {faulty.error}")
        headline = f"{self.bot} on {self.game.spec} in {self.seconds:.2f} s, seed {self.seed}"
        return Report(headline, [totals, missed] if misses else [totals], notes)

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


def marks_of(rows: Iterable[SuiteRow]) -> dict[str, dict[SuiteRow, bool]]:
    """What a run is judged by: the positions solved, and apart from them the values, if it gave any."""
    rows = list(rows)
    marks = {"solved": {row: row.solved for row in rows}}
    if any(row.value is not None and row.known_value is not None for row in rows):
        marks["values"] = {row: bool(row.right_value) for row in rows if row.known_value is not None}
    return marks
