"""Checkers, from White's side unless the viewer plays Black."""

from collections.abc import Sequence

from playout._display import grids, tokens
from playout._display.canvas import (
    FAINT,
    GOLD,
    INK,
    MOVED,
    WOOD,
    Canvas,
    Point,
    circle,
    element,
    label,
    line,
    polygon,
    scaled,
    square,
)
from playout._families.checkers import VARIANTS, CheckersView
from playout._families.scene import Scene
from playout._families.squares import FILES, Square, square_at, square_number

# The letters of the files are followed by the next one, and no piece is.
INKS = {r"(?<=[ (])[wW](?![^ )\n])": "bold yellow", r"(?<=[ (])[bB](?![^ )\n]|  [ac])": "bold cyan"}

_SIDE = 46
_LEFT, _TOP = 30, 16
_DARK = "#b58a5a"
_CROWN = [(-1, 0.65), (-1.1, -0.6), (-0.5, -0.05), (0, -0.85), (0.5, -0.05), (1.1, -0.6), (1, 0.65)]
_SQUARES = [(file, rank) for rank in range(8) for file in range(8) if (file + rank) % 2 == 0]


def _axes(scene: Scene[CheckersView]) -> tuple[Sequence[int], Sequence[int]]:
    """The files from the left and the ranks from the top."""
    turned = scene.viewer is not None and scene.view.colours[scene.viewer] == "black"
    return (range(7, -1, -1), range(8)) if turned else (range(8), range(7, -1, -1))


def _last_move(scene: Scene[CheckersView]) -> tuple[list[Square], list[Square]]:
    """Its path, and where it captured or huffed a piece."""
    move = scene.before._path(scene.last_move)
    return [(file, rank) for file, rank in move.places], sorted((file, rank) for file, rank in move.captured)


def _is_numbered(scene: Scene[CheckersView]) -> bool:
    return VARIANTS[scene.options["variant"]].numbered_squares


def text(scene: Scene[CheckersView]) -> list[str]:
    path, taken = _last_move(scene)

    def piece(file: int, rank: int) -> str:
        empty = "x" if (file, rank) in taken else "." if (file, rank) in _SQUARES else " "
        return grids.cell(scene.view.board[rank][file] or empty, moved=(file, rank) in path)

    def number(file: int, rank: int) -> str:
        return f"{square_number(file, rank):2} " if (file, rank) in _SQUARES else "   "

    files, ranks = _axes(scene)
    board = grids.grid(files, ranks, piece)
    if _is_numbered(scene):
        board = grids.side_by_side([board, ["|" + row[1:] for row in grids.grid(files, ranks, number)[:-1]]])
    return [*board, "Men are w and b, kings W and B."]


def draw(scene: Scene[CheckersView]) -> Canvas:
    files, ranks = _axes(scene)

    def centre(place: Square) -> Point:
        return _LEFT + _SIDE * (files.index(place[0]) + 0.5), _TOP + _SIDE * (ranks.index(place[1]) + 0.5)

    canvas = Canvas(_LEFT + 8 * _SIDE + 16, _TOP + 8 * _SIDE + 36)
    middle = (_LEFT + 4 * _SIDE, _TOP + 4 * _SIDE)
    canvas.add(
        square(middle, 8 * _SIDE, fill=WOOD),
        *(square(centre(place), _SIDE, fill=_DARK) for place in _SQUARES),
        square(middle, 8 * _SIDE, fill="none", stroke=INK),
        *(label((centre((i, i))[0], _TOP + 8 * _SIDE + 13), FILES[i], fill=FAINT) for i in range(8)),
        *(label((_LEFT - 12, centre((i, i))[1]), i + 1, fill=FAINT) for i in range(8)),
        *(_number(place, centre(place)) for place in _SQUARES if _is_numbered(scene)),
    )
    passed, taken = _last_move(scene)
    if path := [centre(place) for place in passed]:
        start, end = (tokens.box(point, _SIDE - 3, _SIDE - 3) for point in (path[0], path[-1]))
        canvas.add(line(path, MOVED, 4), circle(path[0], 5, fill=MOVED), tokens.vacated(start), tokens.arrived(end))
    for place in taken:
        canvas.add(_cross(centre(place)))
    for file, rank in _SQUARES:
        if letter := scene.view.board[rank][file]:
            canvas.add(_piece(letter, centre((file, rank))))
    for name in scene.view.huffable:
        x, y = centre(square_at(name))
        badge = (x + 14, y - 14)
        canvas.add(circle(badge, 8, fill=GOLD, stroke=INK, class_="huffable"), label(badge, "!", font_weight="bold"))
    return canvas


def _number(place: Square, centre: Point) -> str:
    return label((centre[0] - _SIDE / 2 + 2, centre[1] - _SIDE / 2 + 6), square_number(*place), size=9, anchor="start")


def _cross(centre: Point) -> str:
    strokes = (line(scaled([(-1, -lean), (1, lean)], centre, 6), INK, 2.5) for lean in (1, -1))
    return element(
        "g", circle(centre, 12, fill=WOOD, stroke=INK, stroke_dasharray="2 3") + "".join(strokes), class_="taken"
    )


def _piece(letter: str, centre: Point) -> str:
    """White is plain and Black has a ring, so that they differ in more than their shade."""
    is_white = letter in "wW"
    shapes = circle(centre, 17, fill="#fffdf7" if is_white else "#2b2724", stroke=INK, stroke_width=1.5)
    if not is_white:
        shapes += circle(centre, 13.5, fill="none", stroke="#d8d0c2", stroke_width=1.2)
    if letter.isupper():
        shapes += polygon(scaled(_CROWN, centre, 8.5), fill=GOLD, stroke=INK, class_="crown")
    return element("g", shapes, class_="white" if is_white else "black")
