"""The result of `study`."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playout._base import files
from playout._base.errors import OptionError
from playout._base.files import FilePath
from playout._display import charts
from playout._display.text import Report, fitted_table, wrapped
from playout._runs.studies import verdict
from playout._runs.studies.page import page
from playout._runs.studies.row import StudyRow, names_of
from playout._runs.studies.sheet import VERSION, sheet

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMAT = "playout-study"


@dataclass(frozen=True)
class Study:
    """What `study` found."""

    name: str
    """The game's."""
    bot: str
    seed: int
    rows: tuple[StudyRow, ...]
    """One for each setting, in the order of the sweep. After Ctrl-C, only those that have any games."""
    games: int
    """All that were played, with the matches and the replayed deals."""
    planned: int
    """More than `games` only after Ctrl-C."""
    seconds: float = field(compare=False)
    _has_budget: bool = field(repr=False)

    @property
    def verdict(self) -> str:
        """Whether the game is fair, and which setting is the fairest."""
        return " ".join(verdict.on_sweep(self.rows))

    @property
    def fairest(self) -> tuple[StudyRow, ...]:
        """The rows that no other is clearly fairer than, the smallest gap first. Mostly drawn ones stand back."""
        return tuple(verdict.fairest(self.rows))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "name": self.name,
            "bot": self.bot,
            "seed": self.seed,
            "games": self.games,
            "planned": self.planned,
            "verdict": self.verdict,
            "fairest": [row.game.spec for row in self.fairest],
            "notes": self._notes(),
            "rows": [row.to_dict() for row in self.rows],
            "seconds": self.seconds,
        }

    def plot(self) -> Figure:
        """A Matplotlib figure of each setting's wins by seat, and its gap. It needs the `plot` extra."""
        seats = max((row.game.num_players for row in self.rows), default=0)
        series = {
            f"player {seat}": {at: row.win_rates[seat] for at, row in enumerate(self.rows) if seat < len(row.wins)}
            for seat in range(seats)
        }
        series["draw"] = {at: row.draw_rate for at, row in enumerate(self.rows)}
        return charts.sweep_figure(self._headline(), names_of(self.rows), series, [row.gap for row in self.rows])

    @files.unlocking
    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write a web page with charts (.html), a row for each setting (.csv), or `to_dict()` (.json)."""
        content = self._encoded(path)
        files.check_writable(path, overwrite)
        with files.last_draft(Path(path), overwrite) as draft:
            draft.write(content)

    def _encoded(self, path: FilePath) -> bytes:
        match format_of(path):
            case ".csv":
                return sheet(self.rows, self.bot, self.seed).encode("utf-8-sig")  # or Excel guesses the encoding
            case ".json":
                return json.dumps(self.to_dict(), indent=2).encode() + b"\n"
        return page(self.name, self._headline(), self.rows, self._notes()).encode()

    def _headline(self) -> str:
        return f"{self.name}, played by {self.bot}: {self.games:,} games, seed {self.seed}"

    def _notes(self) -> list[str]:
        """What a reader must know of how the figures came about."""
        rows, names = self.rows, names_of(self.rows)
        notes = [f"{name} is {row._label}" for name, row in zip(names, rows, strict=True) if name != row._label]
        if self.games < self.planned:
            notes.append(f"The study was cut short, after {self.games:,} of {self.planned:,} games.")
        for name, row in zip(names, rows, strict=True):
            if row.repeats:
                repeats = f"{row.repeats:,} of {row.games:,} games only repeat others, as the bot is deterministic"
                notes.append(f"With {name}, {repeats}; intervals skip them.")
        if not self._has_budget:
            notes.append(f"What a doubling is worth is not measured: {self.bot} has no budget of nodes or time.")
        if rows:
            each, plies, epsilon, sample = (
                _span([getattr(row, name) for row in rows]) for name in ("games", "opening_plies", "epsilon", "sample")
            )
            sampled = f" Branching and lead changes are of the first {sample}." if rows[0].sample else ""
            notes.append(f"Each setting has {each} games, with opening_plies {plies} and epsilon {epsilon}.{sampled}")
        return notes

    def _report(self) -> Report:
        tables = [row._table(name) for name, row in zip(names_of(self.rows), self.rows, strict=True)]
        return Report(self._headline(), tables, [*self._notes(), *verdict.on_sweep(self.rows)])

    def __str__(self) -> str:
        headline, tables, notes = self._report()
        return "\n\n".join([wrapped(headline), *map(fitted_table, tables), "\n".join(map(wrapped, notes))])

    def _repr_html_(self) -> str:
        return self._report().html()


def format_of(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".html", ".htm", ".csv", ".json"):
        raise OptionError(f"a study's file must end in .html, .csv or .json, which {Path(path)} doesn't")
    return suffix


def _span(values: list[float]) -> str:
    least, most = min(values), max(values)
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"
