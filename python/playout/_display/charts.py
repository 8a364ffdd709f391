"""Charts of results. Only this module needs Matplotlib, and it leaves pyplot and its global state alone."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from playout._base.errors import OptionError
from playout._base.extras import needs_extra
from playout._base.files import check_writable, last_draft
from playout._display.text import printable
from playout._stats.intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf")
_INK, _FILL = "#1b3a57", "#8fb8de"
_MOST_BARS = 80


def check_chart_file(path: Path, overwrite: bool) -> None:
    if _format(path) not in _FORMATS:
        raise OptionError(f"a chart's file must end in .png, .svg or .pdf, which {path} doesn't")
    check_writable(path, overwrite)
    _figure_class()


def write_chart(figure: Figure, path: Path, overwrite: bool) -> None:
    with last_draft(path, overwrite) as draft:
        figure.savefig(draft, format=_format(path), dpi=150)


def results_figure(
    title: str,
    labels: Sequence[str],
    rates: tuple[str, Sequence[Estimate]],
    lengths: Mapping[int, int],
    elos: tuple[str, Sequence[Estimate]] | None = None,
) -> Figure:
    """`rates` has a title, and `elos` the name that they are counted from. Both have an estimate for each label."""
    figure, panels = _panels(title, 3 if elos else 2, len(labels))
    _draw_rates(panels[-2], labels, rates[1], rates[0])
    _draw_lengths(panels[-1], lengths)
    if elos:
        panels[0].axvline(0, color="0.7", linewidth=0.8)
        _draw_estimates(panels[0], labels, elos[1], "+z.0f", marker="o")
        panels[0].margins(x=0.15)
        panels[0].set_title("Elo")
        panels[0].set_xlabel(_wrapped(f"above {elos[0]}, with 95% intervals", 50), parse_math=False)
        panels[1].tick_params(labelleft=False)
    return figure


def sweep_figure(
    title: str, labels: Sequence[str], series: Mapping[str, Mapping[int, Estimate]], gaps: Sequence[Estimate]
) -> Figure:
    """A row for each label. A series has a rate for some of the rows, and a marker of its own."""
    figure, (left, right) = _panels(title, 2, round(len(labels) * max(len(series) / 3, 1)) + 1)
    for axes in (left, right):
        axes.set_ylim(len(labels) - 0.4, -0.6)
        axes.xaxis.set_major_formatter("{x:.1%}")
        axes.locator_params(axis="x", nbins=5)
    for place, (name, rates) in enumerate(series.items()):
        rows = [row + 0.6 * (place + 0.5) / len(series) - 0.3 for row in rates]
        values = [rate.value for rate in rates.values()]
        left.errorbar(values, rows, xerr=_arms(list(rates.values())), fmt="os^Dv*"[place], capsize=2, label=name)
    left.set_yticks(range(len(labels)), [_wrapped(label, 28) for label in labels], parse_math=False)
    left.set(title="Share of games", xlabel="with 95% intervals")
    figure.legend(loc="outside lower center", ncols=len(series), frameon=False)
    _draw_estimates(right, [""] * len(labels), gaps, ".1%", marker="o")
    right.set_xlim(0, 1.25 * max((gap.high for gap in gaps), default=1))
    right.set(title="Gap between seats", xlabel="with intervals that hold together")
    return figure


def _format(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _figure_class() -> type[Figure]:
    with needs_extra("plot", "a chart"):
        from matplotlib.figure import Figure
    return Figure


def _panels(title: str, count: int, rows: int) -> tuple[Figure, list[Axes]]:
    figure = _figure_class()(figsize=(1.5 + 3.6 * count, max(3.2, 1.6 + 0.45 * rows)), layout="constrained")
    figure.suptitle(_wrapped(title, 40 * count), parse_math=False)
    panels = list(figure.subplots(1, count))
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(printable(text), width, max_lines=3, placeholder="…")


def _arms(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [
        [max(each.value - each.low, 0) for each in estimates],
        [max(each.high - each.value, 0) for each in estimates],
    ]


def _draw_estimates(axes: Axes, labels: Sequence[str], estimates: Sequence[Estimate], form: str, marker: str) -> None:
    rows = range(len(labels))
    axes.errorbar([each.value for each in estimates], rows, xerr=_arms(estimates), fmt=marker, color=_INK, capsize=3)
    for row, each in enumerate(estimates):
        text = f"{each.value:{form}}"
        axes.annotate(text, (each.high, row), xytext=(6, 0), textcoords="offset points", va="center", fontsize=9)
    axes.set_yticks(rows, [_wrapped(label, 28) for label in labels], parse_math=False)
    axes.set_ylim(len(labels) - 0.4, -0.6)


def _draw_rates(axes: Axes, labels: Sequence[str], rates: Sequence[Estimate], title: str) -> None:
    axes.barh(range(len(rates)), [rate.value for rate in rates], height=0.6, color=_FILL)
    _draw_estimates(axes, labels, rates, ".1%", marker="none")
    axes.set_xlim(0, 1.2 * max(rate.high for rate in rates))
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(axes.get_xlim()[1], 1.001)])
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.set(title=title, xlabel="with 95% intervals")


def _draw_lengths(axes: Axes, lengths: Mapping[int, int]) -> None:
    shortest, longest = min(lengths, default=0), max(lengths, default=0)
    width = (longest - shortest) // min(_MOST_BARS, 10 + sum(lengths.values()) // 10) + 1
    width += width > 1 and width % 2  # one player wins on odd plies and the other on even ones
    edges = [edge - 0.5 for edge in range(shortest, longest + width + 1, width)]
    axes.hist(list(lengths), edges, weights=list(lengths.values()), color=_FILL, edgecolor="white", linewidth=0.4)
    axes.set_xlim(edges[0] - 1, edges[-1] + 1)
    axes.locator_params(integer=True)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.set(title="Game length", xlabel="plies", ylabel="games")
