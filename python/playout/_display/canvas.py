"""Builds SVG. It uses no ids, styles or scripts, so that any number of pictures can share a page."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]

PAPER = "#fbf8f1"
INK = "#24211d"
FAINT = "#6f675c"
WOOD = "#ecd9b4"
LINE = "#b49a6e"
MOVED = "#0b8a5c"
GOLD = "#ffc933"

MARGIN = 16

_LEAST_WIDTH = 320
_LETTER_WIDTH = 6.6  # in a caption, on average and with some to spare
_LINE_HEIGHT = 19


class Svg(str):
    """SVG text that a notebook draws."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


@dataclass
class Canvas:
    width: float
    height: float
    parts: list[str] = field(default_factory=list)
    """From back to front. What stays the same from move to move is one part, which a page then stores once."""
    title: str = ""

    def add(self, *elements: str) -> None:
        self.parts.append("".join(elements))

    def add_caption(self, sentences: Iterable[str]) -> None:
        self.width = max(self.width, _LEAST_WIDTH)
        for sentence in sentences:
            for line in textwrap.wrap(sentence, int((self.width - 2 * MARGIN) / _LETTER_WIDTH), break_on_hyphens=False):
                self.add(label((MARGIN, self.height + 4), line, size=13, anchor="start"))
                self.height += _LINE_HEIGHT
        self.height += 8

    def pieces(self) -> list[str]:
        """The picture is these, joined."""
        width, height = round(self.width), round(self.height)
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            ' role="img" font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">'
        )
        title = f"<title>{escape(self.title)}</title>"
        return [opening, title, rect((0, 0), width, height, rx=8, fill=PAPER), *self.parts, "</svg>"]

    def svg(self) -> Svg:
        return Svg("\n".join(self.pieces()) + "\n")


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def element(name: str, content: str = "", **attributes: str | float) -> str:
    """`content` is markup. An underscore in an attribute's name is a dash, or is dropped at its end."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{listed}>{content}</{name}>" if content else f"<{name}{listed}/>"


def rect(corner: Point, width: float, height: float, **style: str | float) -> str:
    return element("rect", "", x=corner[0], y=corner[1], width=width, height=height, **style)


def square(centre: Point, side: float, **style: str | float) -> str:
    return rect((centre[0] - side / 2, centre[1] - side / 2), side, side, **style)


def circle(centre: Point, radius: float, **style: str | float) -> str:
    return element("circle", "", cx=centre[0], cy=centre[1], r=radius, **style)


def _listed(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def polygon(points: Iterable[Point], **style: str | float) -> str:
    return element("polygon", "", points=_listed(points), **style)


def line(points: Iterable[Point], stroke: str, width: float, **style: str | float) -> str:
    return element("polyline", "", points=_listed(points), fill="none", stroke=stroke, stroke_width=width, **style)


def curve(start: Point, bend: Point, end: Point, stroke: str, width: float) -> str:
    path = f"M{_listed([start])} Q{_listed([bend, end])}"
    return element("path", d=path, fill="none", stroke=stroke, stroke_width=width)


def label(
    centre: Point, text: object, *, size: float = 12, fill: str = INK, anchor: str = "middle", **style: str | float
) -> str:
    x, y = centre[0], centre[1] + 0.35 * size
    return element("text", escape(str(text)), x=x, y=y, font_size=size, fill=fill, text_anchor=anchor, **style)


def scaled(shape: Sequence[Point], centre: Point, size: float) -> list[Point]:
    return [(centre[0] + x * size, centre[1] + y * size) for x, y in shape]
