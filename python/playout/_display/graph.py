"""The value of a game from move to move, as text and as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from playout._display.canvas import FAINT, GOLD, INK, LINE, Canvas, Point, circle, label, line, rect

_COLUMNS, _ROWS = 72, 7
_LEFT, _TOP, _WIDTH, _HEIGHT = 34, 12, 400, 120
_STROKES = ("#b03f1f", "#2f74a6", "#493a84", FAINT, "#0b7a52")
_DASHES = ("none", "7 4", "2 4", "9 4 2 4", "14 4")


class Sample(NamedTuple):
    ply: int
    value: float
    is_mistake: bool


class Curve(NamedTuple):
    player: int
    name: str
    samples: list[Sample]


def text(curves: Sequence[Curve], plies: int) -> list[str]:
    """One curve is drawn in stars, and several in their players' numbers."""
    if not any(curve.samples for curve in curves):
        return []
    columns = min(2 * plies, _COLUMNS)
    rows = [[" -"[row == _ROWS // 2]] * columns for row in range(_ROWS)]
    marks = [(one.is_mistake, curve.player, one) for curve in curves for one in curve.samples]
    for is_mistake, player, (ply, value, _) in sorted(marks):  # a mistake is never drawn over
        mark = "?" if is_mistake else "*" if len(curves) == 1 else str(player)
        rows[round((1 - value) / 2 * (_ROWS - 1))][ply * columns // plies] = mark
    scale = {0: "+1", _ROWS // 2: "0", _ROWS - 1: "-1"}
    whose = curves[0].name if len(curves) == 1 else "each player"
    lines = [f"{scale.get(index, ''):>2} |{''.join(row)}".rstrip() for index, row in enumerate(rows)]
    return [*lines, f"    The value for {whose}, from move 1 to {plies}. ? marks a mistake."]


def draw(curves: Sequence[Curve], plies: int) -> Canvas:
    step = _WIDTH / max(plies, 1)

    def at(ply: float, value: float) -> Point:
        return _LEFT + (ply + 0.5) * step, _TOP + (1 - value) / 2 * _HEIGHT

    canvas = Canvas(_LEFT + _WIDTH + 12, _TOP + _HEIGHT + 26, title="The value after each move")
    for value, name in (1, "+1"), (0, "0"), (-1, "\N{MINUS SIGN}1"):
        canvas.add(line([at(-0.5, value), at(max(plies, 1) - 0.5, value)], LINE, 1), label((18, at(0, value)[1]), name))
    for ply in {0, plies - 1} if plies else ():
        canvas.add(label((at(ply, 0)[0], _TOP + _HEIGHT + 14), ply + 1, size=11, fill=FAINT))
    for row, (player, name, samples) in enumerate(curves):
        style = {"stroke_dasharray": _DASHES[player]}
        left, y = _LEFT + row % 3 * 134, canvas.height + 4 + row // 3 * 18
        canvas.add(
            line([at(ply, value) for ply, value, _ in samples], _STROKES[player], 2, **style),
            line([(left, y), (left + 30, y)], _STROKES[player], 2, **style),
            label((left + 36, y), name, anchor="start"),
            *(_mistake(at(ply, value)) for ply, value, is_mistake in samples if is_mistake),
        )
    canvas.height += 18 * -(-len(curves) // 3)
    canvas.add(*(rect((_LEFT + ply * step, _TOP), step, _HEIGHT, fill_opacity=0, data_ply=ply) for ply in range(plies)))
    return canvas


def _mistake(centre: Point) -> str:
    return circle(centre, 7, fill=GOLD, stroke=INK, class_="mistake") + label(centre, "?", size=11)
