"""Comparing two runs of a suite, position by position."""

from collections.abc import Hashable, Sequence
from textwrap import shorten

from playout._base.errors import OptionError
from playout._comparisons.result import Change, Comparison, Score, check_games, numbered
from playout._model.game import Game
from playout._stats.intervals import wilson
from playout._suites.results import SuiteResult, SuiteRow, marks_of


def shared_rows(before: SuiteResult, game: Game, rows: Sequence[SuiteRow]) -> dict[SuiteRow, SuiteRow]:
    """The new row for each old one that asks the same of the same position."""
    check_games(before.game, game)
    old, new = _by_problem(before.rows), _by_problem(rows)
    if shared := {row: new[problem] for problem, row in old.items() if problem in new}:
        return shared
    raise OptionError("they have no position in common, with the same known moves and value")


def _by_problem(rows: Sequence[SuiteRow]) -> dict[Hashable, SuiteRow]:
    return dict(zip(numbered((row.position, row.best, row.avoid, row.known_value) for row in rows), rows, strict=True))


def compare_suites(before: SuiteResult, after: SuiteResult) -> Comparison:
    shared = shared_rows(before, after.game, after.rows)
    old, new = marks_of(shared), marks_of(shared.values())
    changes = tuple(Change.of(name, _score(old[name]), _score(new[name])) for name in old if name in new)
    notes = [f"paired on {len(shared):,} positions"]
    if left_out := len(before.rows) + len(after.rows) - 2 * len(shared):
        notes[0] += f", leaving out {left_out:,} that only one run had"
    for word, solved in (("gained", True), ("lost", False)):
        if lines := sorted(now.line for then, now in shared.items() if then.solved != now.solved == solved):
            note = f"{word} {len(lines):,}, at line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
            notes.append(shorten(note, 80, placeholder=" ..."))
    if before.faults or after.faults:
        notes.append(f"faults: {sum(before.faults.values()):,} before, and {sum(after.faults.values()):,} now")
    return Comparison(after.game, (before.bot, after.bot), changes, tuple(notes))


def _score(marks: dict[SuiteRow, bool]) -> Score:
    return Score(wilson(sum(marks.values()), len(marks)), dict(enumerate(marks.values())))
