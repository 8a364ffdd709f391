"""The cube games: an isometric view beside a plan of the columns, in which no cube is hidden."""

from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from playout._display import grids, tokens
from playout._display.canvas import (
    FAINT,
    INK,
    LINE,
    MARGIN,
    PAPER,
    WOOD,
    Canvas,
    Point,
    element,
    label,
    line,
    polygon,
    rect,
)
from playout._families.cubes import CubesView
from playout._families.scene import Scene
from playout._families.squares import FILES

Cell: TypeAlias = tuple[int, int, int]

_HEADING = 40  # the room above each view
_LEAST_LEVELS = 4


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
        _add_isometric(canvas, board)
        _add_plan(canvas, board)
    tokens.add_legend(canvas, scene.view.in_hand)
    return canvas


def _add_isometric(canvas: Canvas, board: _Board) -> None:
    """Without gravity the levels are drawn apart, each on a board of its own."""
    view = board.view
    unit = 30 if board.gravity and view.width + view.depth <= 10 else 22  # half the width of a cube
    slope = unit * 0.577
    plate = (view.width + view.depth) * slope
    size = 0.76 if board.gravity else 0.56  # of a cube, in squares
    edge = 2 * slope * size
    rise = edge if board.gravity else plate + 10
    left = MARGIN + (14 if board.gravity else 44) + view.depth * unit
    height = plate + rise * (board.drawn_levels - 1) + (edge if board.gravity else 0)
    bottom = _HEADING + max(height, (height + view.depth * _plan_sizes(board)[1]) / 2)

    def at(x: float, y: float, level: int, up: float = 0) -> Point:
        return left + (x - y) * unit, bottom - (x + y) * slope - level * rise - up * edge

    def faces(cell: Cell) -> tuple[list[Point], list[Point], list[Point], list[Point]]:
        """The top, the left, the right and the outline."""
        x, y, z = cell
        corners = [(x + 0.5 + i * size / 2, y + 0.5 + j * size / 2) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        low, high = [at(*corner, z) for corner in corners], [at(*corner, z, 1) for corner in corners]
        outline = [low[0], low[1], high[1], high[2], high[3], low[3]]
        return high, [low[0], low[3], high[3], high[0]], [low[0], low[1], high[1], high[0]], outline

    for z in range(1 if board.gravity else view.height):
        canvas.add(
            polygon(
                [at(0, 0, z), at(view.width, 0, z), at(view.width, view.depth, z), at(0, view.depth, z)], fill=WOOD
            ),
            *(line([at(x, 0, z), at(x, view.depth, z)], LINE, 1) for x in range(view.width + 1)),
            *(line([at(0, y, z), at(view.width, y, z)], LINE, 1) for y in range(view.depth + 1)),
            ""
            if board.gravity
            else label((MARGIN, at(0, view.depth, z)[1]), f"level {z + 1}", fill=FAINT, anchor="start"),
        )
    canvas.add(
        *(label(at(x + 0.5, -0.45, 0), FILES[x], fill=FAINT) for x in range(view.width)),
        *(label(at(-0.45, y + 0.5, 0), y + 1, fill=FAINT) for y in range(view.depth)),
    )

    for cell in sorted(_marked(board), key=lambda cell: (cell[2], -cell[0] - cell[1], cell[0])):
        top, left_face, right_face, outline = faces(cell)
        if cell == board.vacated:
            canvas.add(tokens.vacated(outline))
            continue
        canvas.add(_cube(board.owners[cell], top, left_face, right_face, unit * size))
        if cell in view.winning_row:
            canvas.add(tokens.winning(outline, 2.5))
        if cell == board.arrived:
            canvas.add(tokens.arrived(top if view.winning_row else outline))
    canvas.width, canvas.height = left + view.width * unit + 14, bottom + 34


def _cube(owner: int, top: list[Point], left: list[Point], right: list[Point], half_width: float) -> str:
    paint = tokens.PAINTS[owner]
    shapes = [polygon(face, fill=fill) for face, fill in zip((top, left, right), paint, strict=False)]
    # A mark on a side stays in sight under another cube.
    for face, skew in ((left, "skewY(30)"), (right, "skewY(-30)")):
        x, y = (round(sum(values) / 4, 1) for values in zip(*face, strict=True))
        shapes.append(
            element("g", tokens.mark(owner, (0, 0), half_width / 4.2), transform=f"translate({x} {y}) {skew}")
        )
    return element("g", "".join(shapes), stroke=INK, stroke_width=0.8, class_="cube")


def _plan_sizes(board: _Board) -> tuple[int, int, int]:
    """The width and the height of a column, and the height of a cube in it."""
    width, step = (56, 18) if max(board.view.width, board.view.depth) <= 4 else (44, 14)
    return width, max(board.drawn_levels * step + 6, 36), step


def _add_plan(canvas: Canvas, board: _Board) -> None:
    view, levels = board.view, board.drawn_levels
    width, height, step = _plan_sizes(board)
    left, top = canvas.width + 28, _HEADING
    bottom = top + view.depth * height

    def centre(cell: Cell) -> Point:
        x, y, z = cell
        return left + (x + 0.5) * width, bottom - y * height - 3 - (z + 0.5) * step

    columns = [(x, y) for x in range(view.width) for y in range(view.depth)]
    free = [] if board.gravity else [(x, y, z) for x, y in columns for z in range(levels)]
    canvas.add(
        label((left, top - 16), "Each column, level 1 lowest", fill=FAINT, anchor="start"),
        *(rect((left + x * width, top + y * height), width, height, fill=WOOD, stroke=LINE) for x, y in columns),
        *(polygon(tokens.box(centre(cell), width - 22, step - 5), fill=PAPER, fill_opacity=0.6) for cell in free),
        *(label((left + (x + 0.5) * width, bottom + 13), FILES[x], fill=FAINT) for x in range(view.width)),
        *(label((left - 11, bottom - (y + 0.5) * height), y + 1, fill=FAINT) for y in range(view.depth)),
    )
    _add_tiles(canvas, board, {cell: centre(cell) for cell in _marked(board)}, width - 18, step - 1)
    canvas.width, canvas.height = left + max(view.width * width, 160) + MARGIN, max(canvas.height, bottom + 36)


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
    _add_tiles(canvas, board, {cell: centre(cell) for cell in _marked(board)}, step - 14, step - 14)
    canvas.width, canvas.height = left + view.width * step + MARGIN, bottom + 36


def _marked(board: _Board) -> list[Cell]:
    return [*board.owners, *([board.vacated] if board.vacated else [])]


def _add_tiles(canvas: Canvas, board: _Board, centres: dict[Cell, Point], width: float, height: float) -> None:
    for cell, owner in board.owners.items():
        canvas.add(element("g", tokens.tile(owner, centres[cell], width, height), class_="tile"))
    for cell in board.view.winning_row:
        canvas.add(tokens.winning(tokens.box(centres[cell], width + 1, height + 1), min(3, height / 7)))
    if board.vacated:
        canvas.add(tokens.vacated(tokens.box(centres[board.vacated], width, height)))
    if board.arrived:
        gap = 11 if board.view.winning_row else 5
        canvas.add(tokens.arrived(tokens.box(centres[board.arrived], width + gap, height + gap * height / width), 2.5))
