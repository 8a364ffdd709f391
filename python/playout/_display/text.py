"""Results as plain text, and as HTML for notebooks."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from playout._stats.intervals import Estimate

WIDTH = 80
_NAME_ROOM = 24  # that a table keeps for its first column before it gives another column a table of its own
_FIRST_COLUMNS = ("games", "time a move")  # where such a table best begins

Rows: TypeAlias = list[list[str]]
"""A header, then the rows."""


class Report(NamedTuple):
    headline: str
    tables: list[Rows]
    notes: list[str]

    def text(self) -> str:
        tables = "\n\n".join(map(fitted_table, self.tables))
        return "\n".join([wrapped(self.headline), tables, *map(wrapped, self.notes)])

    def html(self) -> str:
        from html import escape

        def row(tag: str, cells: Iterable[str]) -> str:
            sides = (
                f'<{tag} style="text-align:{"right" if i else "left"}">{escape(printable(c))}</{tag}>'
                for i, c in enumerate(cells)
            )
            return f"<tr>{''.join(sides)}</tr>"

        def table(header: list[str], *rows: list[str]) -> str:
            body = "".join(row("td", cells) for cells in rows)
            return f"<table><thead>{row('th', header)}</thead><tbody>{body}</tbody></table>"

        tables = "".join(table(*rows) for rows in self.tables)
        notes = "<br/>".join(escape(printable(note)) for note in self.notes)
        return f"<div><p><b>{escape(printable(self.headline))}</b></p>{tables}<p>{notes}</p></div>"


def printable(text: str) -> str:
    """One line in which nothing can act on the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in " ".join(text.splitlines()))


def wrapped(text: str) -> str:
    return textwrap.fill(printable(text), WIDTH, break_on_hyphens=False)


def interval_text(estimate: Estimate, form: str) -> list[str]:
    """Two cells: the value and its interval."""
    return [f"{estimate.value:{form}}", f"{estimate.low:{form}} to {estimate.high:{form}}"]


def length_summary(lengths: Mapping[int, int]) -> str:
    """`lengths` counts the games by their plies, ascending."""
    games = sum(lengths.values())

    def length_at(share: float) -> int:
        passed = 0
        for length, count in lengths.items():
            passed += count
            if passed >= share * games:
                return length
        return 0

    mean = sum(length * count for length, count in lengths.items()) / max(games, 1)
    shortest, low, median, high, longest = map(length_at, (0, 0.25, 0.5, 0.75, 1))
    return f"plies a game: mean {mean:.1f}, shortest {shortest}, quartiles {low} / {median} / {high}, longest {longest}"


def text_table(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Aligned columns: the first `left` of them to the left, the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(cell.ljust(widths[i]) if i < left else cell.rjust(widths[i]) for i, cell in enumerate(row))
        for row in rows
    )
    return "\n".join(line.rstrip() for line in lines)


def fitted_table(table: Rows) -> str:
    """Within `WIDTH`. Columns that don't fit go on in another table, and a long name gets a line of its own."""
    names, *columns = zip(*([printable(cell) for cell in row] for row in table), strict=True)
    parts = []
    for group in _groups(columns, WIDTH - min(max(map(len, names)), _NAME_ROOM)):
        room = WIDTH - _width(group)
        rows = zip([name if len(name) <= room else "" for name in names], *group, strict=True)
        lines = zip(names, text_table(list(rows)).split("\n"), strict=True)
        parts.append("\n".join(line if len(name) <= room else f"{wrapped(name)}\n{line}" for name, line in lines))
    return "\n\n".join(parts)


def _width(columns: Iterable[Sequence[str]]) -> int:
    return sum(2 + max(map(len, column)) for column in columns)


def _groups(columns: Sequence[Sequence[str]], room: int) -> Iterator[Sequence[Sequence[str]]]:
    """An interval stays beside its value."""
    while _width(columns) > room and len(columns) > 2:
        cuts = [cut for cut in range(1, len(columns)) if "interval" not in columns[cut][0]]
        fitting = [cut for cut in cuts if _width(columns[:cut]) <= room] or cuts[:1]
        cut = max(fitting, key=lambda cut: (columns[cut][0] in _FIRST_COLUMNS, cut))
        yield columns[:cut]
        columns = columns[cut:]
    yield columns
