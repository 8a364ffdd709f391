"""A study as CSV, with a line for each setting. docs/study.md lists the columns."""

import csv
import io
from collections.abc import Sequence

from playout._display.text import printable
from playout._model.game import Outcome
from playout._runs.studies.row import StudyRow
from playout._stats.intervals import Estimate

VERSION = 1
"""Of the columns, and of the JSON."""

_COUNTS = ("opening_plies", "epsilon", "games", "distinct", "repeats", "fairness")
_CAUSES = (Outcome.BOARD_FULL, Outcome.DRAW_AFTER, Outcome.NO_MOVE, Outcome.POINTS)


def sheet(rows: Sequence[StudyRow], bot: str, seed: int) -> str:
    seats = max((len(row.wins) for row in rows), default=0)
    steps = max((len(row.doublings) for row in rows), default=0)
    lines = [{"version": VERSION, "bot": bot, "seed": seed, **_cells(row, seats, steps)} for row in rows]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)  # some spreadsheets split at semicolons too
    writer.writerows([list(line) for line in lines[:1]] + [list(map(_as_text, line.values())) for line in lines])
    return text.getvalue()


def _cells(row: StudyRow, seats: int, steps: int) -> dict[str, object]:
    def ends(name: str, estimate: Estimate | None) -> dict[str, object]:
        return dict(zip((name, f"{name}_low", f"{name}_high"), estimate or (None,) * 3, strict=True))

    cells = {"game": row.game.spec, **{f"option_{name}": value for name, value in row.options.items()}}
    cells |= {name: getattr(row, name) for name in _COUNTS} | ends("gap", row.gap)
    for seat in range(seats):
        cells |= ends(f"win_rate_{seat}", row.win_rates[seat] if seat < len(row.wins) else None)
    cells |= ends("shared_rate", row.shared_rate) | ends("draw_rate", row.draw_rate)
    cells |= {f"draws_by_{cause}": row.draw_causes.get(cause, 0) for cause in _CAUSES}
    cells |= {"mean_length": row.mean_length, "shortest": min(row.lengths), "longest": max(row.lengths)}
    cells |= {"sample": row.sample} | ends("branching", row.branching) | ends("lead_changes", row.lead_changes)
    cells |= {"deals": row.deals} | ends("deal_share", row.deal_share)
    for step in range(1, steps + 1):
        cells |= ends(f"doubling_{step}_elo", row.doublings[-step].elo if step <= len(row.doublings) else None)
    return cells


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from reading text as a formula."""
    if not isinstance(cell, str):
        return cell
    line = printable(cell)
    return "'" + line if line.lstrip().startswith(tuple("=+-@＝＋－＠")) else line  # noqa: RUF001
