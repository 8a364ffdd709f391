"""Tic-tac-toe, Tapatan and the blocking games: cubes on the points of any figure."""

import math

from playout._display import grids, tokens
from playout._display.canvas import FAINT, INK, LINE, MOVED, WOOD, Canvas, Point, circle, curve, label, line, rect
from playout._families.points import PointsView
from playout._families.scene import Scene
from playout._families.squares import FILES, Square, between, square_at, squares_in

_COLUMNS, _ROWS = 6, 2  # of text, from one point to the next
_LEFT, _TOP = 30, 16
INKS = grids.CUBE_INKS

_STROKES = {(1, 0): "-", (0, 1): "|", (1, 1): "/", (1, -1): "\\"}


def _owners(view: PointsView) -> dict[Square, int | None]:
    owners: dict[Square, int | None] = dict.fromkeys(map(square_at, view.points))
    return owners | {square_at(name): player for player, names in enumerate(view.cubes) for name in names}


def _axes(view: PointsView) -> tuple[range, range]:
    files, ranks = zip(*map(square_at, view.points), strict=True)
    return range(min(files), max(files) + 1), range(max(ranks), min(ranks) - 1, -1)


def text(scene: Scene[PointsView]) -> list[str]:
    view, owners, (files, ranks) = scene.view, _owners(scene.view), _axes(scene.view)
    moved, row = squares_in(scene.last_move), list(map(square_at, view.winning_row))

    def cube(file: int, rank: int) -> str:
        return grids.cube(owners[file, rank], moved=(file, rank) in moved, winning=(file, rank) in row)

    if not view.edges:
        return grids.grid(files, ranks, cube)

    def spot(place: Square) -> tuple[int, int]:
        return 3 + _COLUMNS * files.index(place[0]), _ROWS * ranks.index(place[1])

    letters = {(0, _ROWS * i): str(rank + 1) for i, rank in enumerate(ranks)}
    letters |= {(3 + _COLUMNS * i, _ROWS * len(ranks) - 1): FILES[file] for i, file in enumerate(files)}
    for place in owners:
        x, y = spot(place)
        letters |= {(x + i, y): letter for i, letter in enumerate(cube(*place), -1)}
    undrawn = []
    for edge in view.edges:
        one, other = squares_in(edge)
        strokes = _strokes(spot(one), spot(other))
        if strokes and letters.keys().isdisjoint(strokes):
            letters |= strokes
        else:
            undrawn.append(edge)
    lines = ["".join(letters.get((x, y), " ") for x in range(_COLUMNS * len(files))) for y in range(_ROWS * len(ranks))]
    return [*lines, *([f"Also joined: {' '.join(undrawn)}."] if undrawn else []), *grids.in_hand(view.in_hand)]


def _strokes(one: tuple[int, int], other: tuple[int, int]) -> dict[tuple[int, int], str]:
    """The characters of an edge whose first end is to the left or below; none for one that text can't draw."""
    (x, y), across, up = one, (other[0] - one[0]) // _COLUMNS, (one[1] - other[1]) // _ROWS
    steps = math.gcd(across, up)
    across, up = across // steps, up // steps
    if not (stroke := _STROKES.get((across, up))):
        return {}
    if up == 0:
        return {(column, y): stroke for column in range(x + 2, other[0] - 1)}
    return {(x + across * i * _COLUMNS // _ROWS, y - up * i): stroke for i in range(1, _ROWS * steps)}


def draw(scene: Scene[PointsView]) -> Canvas:
    view, owners, (files, ranks) = scene.view, _owners(scene.view), _axes(scene.view)
    step = 96 if max(len(files), len(ranks)) <= 4 else 60
    side = step * (0.46 if view.edges else 0.62)
    width, height = step * len(files), step * len(ranks)

    def centre(place: Square) -> Point:
        return _LEFT + step * (files.index(place[0]) + 0.5), _TOP + step * (ranks.index(place[1]) + 0.5)

    def edge_line(edge: str) -> str:
        one, other = squares_in(edge)
        (x, y), (to_x, to_y) = centre(one), centre(other)
        if owners.keys().isdisjoint(between(one, other)):
            return line([(x, y), (to_x, to_y)], INK, 2)
        bulge = 0.9 * step / math.hypot(to_x - x, to_y - y)  # round the points that it does not join
        bend = ((x + to_x) / 2 + (to_y - y) * bulge, (y + to_y) / 2 - (to_x - x) * bulge)
        return curve((x, y), bend, (to_x, to_y), INK, 2)

    if view.edges:
        figure = [*map(edge_line, view.edges), *(circle(centre(place), 6, fill=INK) for place in owners)]
    else:
        figure = [line([(_LEFT + i * step, _TOP), (_LEFT + i * step, _TOP + height)], LINE, 2) for i in (1, 2)]
        figure += [line([(_LEFT, _TOP + i * step), (_LEFT + width, _TOP + i * step)], LINE, 2) for i in (1, 2)]
    canvas = Canvas(_LEFT + width + 16, _TOP + height + 36)
    canvas.add(
        rect((_LEFT, _TOP), width, height, rx=4, fill=WOOD, stroke=LINE),
        *figure,
        *(label((centre((file, ranks[0]))[0], _TOP + height + 13), FILES[file], fill=FAINT) for file in files),
        *(label((_LEFT - 12, centre((files[0], rank))[1]), rank + 1, fill=FAINT) for rank in ranks),
    )
    moved = squares_in(scene.last_move)
    if len(moved) == 2:
        canvas.add(circle(centre(moved[0]), 6, fill=MOVED), tokens.vacated(tokens.box(centre(moved[0]), side, side)))
    for place, owner in owners.items():
        if owner is not None:
            canvas.add(tokens.tile(owner, centre(place), side, side))
    for name in view.winning_row:
        canvas.add(tokens.winning(tokens.box(centre(square_at(name)), side + 2, side + 2)))
    if moved:
        gap = 16 if view.winning_row else 8
        canvas.add(tokens.arrived(tokens.box(centre(moved[-1]), side + gap, side + gap)))
    tokens.add_legend(canvas, view.in_hand)
    return canvas
