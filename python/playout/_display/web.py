"""Web pages with charts, in HTML and CSS alone. Every bar has its name and figure beside it, so colour tells nothing.

Only `box` and `document` take markup. Everything else takes text, and escapes it.
"""

import math
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from playout._display.text import interval_text, printable
from playout._stats.intervals import Estimate

_MOST_COLUMNS = 60


class Bar(NamedTuple):
    label: str
    estimate: Estimate
    muted: bool = False


def document(title: str, body: str) -> str:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{tag('title', title)}\n<style>\n{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def box(name: str, markup: str, kind: str = "") -> str:
    return f'<{name} class="{kind}">{markup}</{name}>' if kind else f"<{name}>{markup}</{name}>"


def tag(name: str, text: str, kind: str = "") -> str:
    return box(name, escape(printable(text)), kind)


def bars(rows: Sequence[Bar], form: str, *, mark: float | None = None, scale: Sequence[Estimate] = ()) -> str:
    """Bars from 0, with their intervals. `mark` is a dashed line. Charts with the same `scale` compare by eye."""
    ends = [0.0, mark or 0.0, *(end for each in (*scale, *(row.estimate for row in rows)) for end in each)]
    least, width = min(ends), max(ends) - min(ends) or 1.0

    def span(kind: str, start: float, stop: float) -> str:
        left, length = (min(start, stop) - least) / width, abs(stop - start) / width
        return f'<i class="{kind}" style="left:{left:.2%};width:{length:.2%}"></i>'

    def line(row: Bar) -> str:
        (value, low, high), (figure, interval) = row.estimate, interval_text(row.estimate, form)
        shapes = span("bar muted" if row.muted else "bar", 0, value) + span("zero", 0, 0) + span("interval", low, high)
        shapes += "" if mark is None or row.muted else span("mark", mark, mark)
        figures = box("span", f"{tag('b', figure)} {tag('small', interval)}", "figure")
        return box("li", tag("span", row.label, "label") + box("span", shapes, "track") + figures)

    return box("ul", "\n".join(map(line, rows)), "bars")


def histogram(counts: Mapping[int, int], values: range, unit: str) -> str:
    width = math.ceil(len(values) / _MOST_COLUMNS)
    width += width > 1 and width % 2  # one player wins on odd plies and the other on even ones
    starts = values[::width]
    heights = [0] * len(starts)
    for value, count in counts.items():
        heights[(value - values.start) // width] += count
    columns = "".join(
        f'<i style="height:{math.ceil(100 * height / max(heights))}%" title="from {start}: {height:,}"></i>'
        for start, height in zip(starts, heights, strict=True)
    )
    ends = (values[0], starts[-1] + width - 1)
    axis = tag("span", f"{ends[0]:,}") + tag("span", unit) + (tag("span", f"{ends[1]:,}"))
    return box("div", columns, "histogram") + box("div", axis, "axis note")
