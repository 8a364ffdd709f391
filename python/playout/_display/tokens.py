"""The players' cubes and the marks on a board. Each differs from the others in shape as well as in colour."""

from collections.abc import Sequence
from typing import NamedTuple

from playout._display.canvas import (
    GOLD,
    INK,
    MARGIN,
    MOVED,
    Canvas,
    Point,
    circle,
    element,
    label,
    line,
    polygon,
    rect,
    scaled,
)


class Paint(NamedTuple):
    face: str
    roof: str
    side: str
    mark: str


PAINTS = (
    Paint("#d4502a", "#ec8060", "#8f3217", "#ffffff"),
    Paint("#9fd3f2", "#cdeafb", "#5596c0", INK),
    Paint("#5b4a9e", "#8676c4", "#392d69", "#ffffff"),
    Paint("#f7f3e8", "#ffffff", "#bbb4a0", INK),
)

_STROKES: dict[int, list[list[Point]]] = {
    0: [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],
    2: [[(-1, -1), (0, 1), (1, -1)]],
    3: [[(-0.4, -1), (-0.4, 1)], [(0.4, -1), (0.4, 1)], [(-1, -0.4), (1, -0.4)], [(-1, 0.4), (1, 0.4)]],
}
_LEGEND_WIDTH = 150


def mark(player: int, centre: Point, size: float) -> str:
    colour, width = PAINTS[player].mark, max(1.3, size / (3.6 if player == 3 else 2.8))
    if player not in _STROKES:
        return circle(centre, 1.1 * size, fill="none", stroke=colour, stroke_width=width)
    return "".join(line(scaled(stroke, centre, size), colour, width) for stroke in _STROKES[player])


def box(centre: Point, width: float, height: float) -> list[Point]:
    return scaled([(-width, -height), (width, -height), (width, height), (-width, height)], centre, 0.5)


def tile(player: int, centre: Point, width: float, height: float) -> str:
    """A cube from the front or from above."""
    corner = (centre[0] - width / 2, centre[1] - height / 2)
    face = rect(corner, width, height, rx=min(4, height / 6), fill=PAINTS[player].face, stroke=INK, stroke_width=0.8)
    return face + mark(player, centre, min(width, height) / 4.2)


def winning(outline: Sequence[Point], width: float = 4) -> str:
    """A double line."""
    outer = polygon(outline, fill="none", stroke=INK, stroke_width=width + 2.4)
    return element("g", outer + polygon(outline, fill="none", stroke=GOLD, stroke_width=width), class_="winning")


def arrived(outline: Sequence[Point], width: float = 3) -> str:
    """A solid line."""
    return polygon(outline, fill="none", stroke=MOVED, stroke_width=width, class_="last-move")


def vacated(outline: Sequence[Point]) -> str:
    """A dashed line."""
    return polygon(outline, fill="none", stroke=MOVED, stroke_width=2, stroke_dasharray="3 5", class_="last-move")


def add_legend(canvas: Canvas, in_hand: Sequence[int]) -> None:
    abreast = max(2, int((canvas.width - MARGIN) // _LEGEND_WIDTH))
    canvas.width = max(canvas.width, 2 * (_LEGEND_WIDTH + MARGIN))
    for player, cubes in enumerate(in_hand):
        row, column = divmod(player, abreast)
        x, y = MARGIN + column * _LEGEND_WIDTH, canvas.height + 6 + 24 * row
        words = f"Player {player}" + (f", {cubes} in hand" if cubes else "")
        canvas.add(tile(player, (x + 8, y), 16, 16), label((x + 22, y), words, anchor="start"))
    canvas.height += 24 * -(-len(in_hand) // abreast) + 2
