"""The cube games: a view from above and aside in which no cube hides another, and a plan of each level."""

from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from playout._display import grids, tokens
from playout._display.canvas import (
    FAINT,
    INK,
    LINE,
    MARGIN,
    WOOD,
    Canvas,
    Point,
    element,
    label,
    line,
    polygon,
    square,
)
from playout._families.cubes import CubesView
from playout._families.scene import Scene
from playout._families.squares import FILES

Cell: TypeAlias = tuple[int, int, int]

INKS = grids.CUBE_INKS

_LEAST_LEVELS = 4
# A cube is no wider than a lane, and each rank lies one lane to the right of the one before. So only a column three
# ranks further back shares a lane, and that begins above the tallest stack. No two directions of a row look alike.
_LANE, _RANK = 23, 49
_FILE = 3 * _LANE
_EDGE, _SIDE = 17, 5
_RANK_WITHOUT_GRAVITY = 26
_PLAN_CELL, _PLAN_GAP = 21, 26


@dataclass(frozen=True)
class _Board:
    view: CubesView
    owners: dict[Cell, int]
    arrived: Cell | None
    vacated: Cell | None
    gravity: bool

    @property
    def levels(self) -> int:
        """The levels that have anything to show."""
        if not self.gravity or self.view.depth == 1:
            return self.view.height
        return 1 + max((cell[2] for cell in (*self.owners, self.vacated) if cell), default=0)

    @property
    def drawn_levels(self) -> int:
        """With room to grow, so that a picture seldom changes its size during a game."""
        return min(self.view.height, max(self.levels, _LEAST_LEVELS))


def _owners(view: CubesView) -> dict[Cell, int]:
    rows = ((y, z, row) for z, level in enumerate(view.board) for y, row in enumerate(level))
    return {(x, y, z): owner for y, z, row in rows for x, owner in enumerate(row) if owner is not None}


def _board(scene: Scene[CubesView]) -> _Board:
    now, before = _owners(scene.view), _owners(scene.before)
    arrived, vacated = min(now.keys() - before, default=None), min(before.keys() - now, default=None)
    return _Board(scene.view, now, arrived, vacated, scene.options["gravity"])


def text(scene: Scene[CubesView]) -> list[str]:
    board, view = _board(scene), scene.view

    def cube(x: int, y: int, z: int) -> str:
        moved = (x, y, z) in (board.arrived, board.vacated)
        return grids.cube(board.owners.get((x, y, z)), moved=moved, winning=(x, y, z) in view.winning_row)

    files = range(view.width)
    if view.depth == 1:
        lines = grids.grid(files, range(view.height)[::-1], lambda x, z: cube(x, 0, z))
    else:
        levels = [grids.grid(files, range(view.depth)[::-1], partial(cube, z=z)) for z in range(board.levels)]
        lines = grids.side_by_side([[f"  level {z + 1}", *level] for z, level in enumerate(levels)])
    return [*lines, *grids.in_hand(view.in_hand)]


def draw(scene: Scene[CubesView]) -> Canvas:
    board, canvas = _board(scene), Canvas(0, 0)
    if scene.view.depth == 1:  # from the front, nothing is hidden
        _add_front(canvas, board)
    else:
        _add_oblique(canvas, board)
        _add_plans(canvas, board)
    tokens.add_legend(canvas, scene.view.in_hand)
    return canvas


def _add_oblique(canvas: Canvas, board: _Board) -> None:
    """Without gravity the levels are drawn apart, each on a board of its own."""
    view, left = board.view, MARGIN + (16 if board.gravity else 52)
    rank = _RANK if board.gravity else _RANK_WITHOUT_GRAVITY
    rise = _EDGE if board.gravity else view.depth * rank + 22
    bottom = MARGIN + view.depth * rank + rise * (board.drawn_levels - 1) + (0 if board.gravity else 12)

    def at(x: float, y: float, level: int) -> Point:
        return left + x * _FILE + y * _LANE, bottom - y * rank - level * rise

    for z in range(1 if board.gravity else view.height):
        corners = [at(0, 0, z), at(view.width, 0, z), at(view.width, view.depth, z), at(0, view.depth, z)]
        canvas.add(
            polygon(corners, fill=WOOD),
            *(line([at(x, 0, z), at(x, view.depth, z)], LINE, 1) for x in range(view.width + 1)),
            *(line([at(0, y, z), at(view.width, y, z)], LINE, 1) for y in range(view.depth + 1)),
            "" if board.gravity else label((MARGIN, at(0, view.depth, z)[1]), f"level {z + 1}", anchor="start"),
        )
    canvas.add(
        *(label((at(x + 0.5, 0, 0)[0], bottom + 12), FILES[x], fill=FAINT) for x in range(view.width)),
        *(label(at(-0.22, y + 0.5, 0), y + 1, fill=FAINT) for y in range(view.depth)),
    )
    marks = []
    for cell in sorted(_marked(board), key=lambda cell: cell[2]):
        x, y = at(cell[0] + 0.5, cell[1] + 0.4, cell[2])
        middle, framed = (x - _SIDE / 2, y - _EDGE / 2), _EDGE + (9 if view.winning_row else 2)
        front = tokens.box(middle, _EDGE, _EDGE)
        back = [(across + _SIDE, down - _SIDE * _RANK / _LANE / 1.5) for across, down in front]
        if cell == board.vacated:
            canvas.add(tokens.vacated(front))
            continue
        canvas.add(_cube(board.owners[cell], front, back))
        marks += [tokens.winning(front, 2)] if cell in view.winning_row else []
        marks += [tokens.arrived(tokens.box(middle, framed, framed), 2.5)] if cell == board.arrived else []
    canvas.add(*marks)
    canvas.width, canvas.height = at(view.width, view.depth, 0)[0] + MARGIN, bottom + 34


def _cube(owner: int, front: list[Point], back: list[Point]) -> str:
    """The corners of its two faces go clockwise from the top left."""
    paint, (x, y) = tokens.PAINTS[owner], front[0]
    shapes = (
        polygon([front[0], back[0], back[1], front[1]], fill=paint.roof),
        polygon([front[1], back[1], back[2], front[2]], fill=paint.side),
        polygon(front, fill=paint.face),
        tokens.mark(owner, (x + _EDGE / 2, y + _EDGE / 2), _EDGE / 4.2),
    )
    return element("g", "".join(shapes), stroke=INK, stroke_width=0.8, class_="cube")


def _add_plans(canvas: Canvas, board: _Board) -> None:
    view, top = board.view, canvas.height + 22
    width, height = view.width * _PLAN_CELL + _PLAN_GAP, view.depth * _PLAN_CELL + 2 * _PLAN_GAP
    abreast = max(_LEAST_LEVELS, int(canvas.width // width))

    def at(x: float, y: float, level: int) -> Point:
        row, column = divmod(level, abreast)
        return _PLAN_GAP + column * width + (x + 0.5) * _PLAN_CELL, top + row * height + (
            view.depth - y - 0.5
        ) * _PLAN_CELL

    for z in range(board.drawn_levels):
        canvas.add(
            label(at(-0.5, view.depth + 0.1, z), f"level {z + 1}", anchor="start"),
            *(
                square(at(x, y, z), _PLAN_CELL, fill=WOOD, stroke=LINE)
                for x in range(view.width)
                for y in range(view.depth)
            ),
            *(label(at(x, -0.9, z), FILES[x], size=10, fill=FAINT) for x in range(view.width)),
            *(label(at(-0.85, y, z), y + 1, size=10, fill=FAINT) for y in range(view.depth)),
        )
    _add_tiles(canvas, board, {cell: at(*cell) for cell in _marked(board)}, _PLAN_CELL - 4)
    canvas.width = max(canvas.width, min(abreast, board.drawn_levels) * width + MARGIN)
    canvas.height = at(0, -2, board.drawn_levels - 1)[1]


def _add_front(canvas: Canvas, board: _Board) -> None:
    view, step, left = board.view, 50, 30
    bottom = MARGIN + view.height * step

    def centre(cell: Cell) -> Point:
        return left + (cell[0] + 0.5) * step, bottom - (cell[2] + 0.5) * step

    cells = [(x, 0, z) for x in range(view.width) for z in range(view.height)]
    canvas.add(
        *(polygon(tokens.box(centre(cell), step, step), fill=WOOD, stroke=LINE) for cell in cells),
        *(label((left + (x + 0.5) * step, bottom + 13), FILES[x], fill=FAINT) for x in range(view.width)),
        *(label((left - 12, bottom - (z + 0.5) * step), z + 1, fill=FAINT) for z in range(view.height)),
    )
    _add_tiles(canvas, board, {cell: centre(cell) for cell in _marked(board)}, step - 14)
    canvas.width, canvas.height = left + view.width * step + MARGIN, bottom + 36


def _marked(board: _Board) -> list[Cell]:
    return [*board.owners, *([board.vacated] if board.vacated else [])]


def _add_tiles(canvas: Canvas, board: _Board, centres: dict[Cell, Point], side: float) -> None:
    for cell, owner in board.owners.items():
        canvas.add(element("g", tokens.tile(owner, centres[cell], side, side), class_="tile"))
    for cell in board.view.winning_row:
        canvas.add(tokens.winning(tokens.box(centres[cell], side + 1, side + 1), min(3, side / 7)))
    if board.vacated:
        canvas.add(tokens.vacated(tokens.box(centres[board.vacated], side, side)))
    if board.arrived:
        framed = side + (11 if board.view.winning_row else 5)
        canvas.add(tokens.arrived(tokens.box(centres[board.arrived], framed, framed), 2.5))
