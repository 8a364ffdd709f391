"""Null & nichtig: a row for each player, in the order of play, and the viewer's hand below."""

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
    polygon,
    rect,
    scaled,
)
from playout._display.text import text_table
from playout._families.cards import CardsView
from playout._families.scene import Scene

INKS = {
    rf"\b{colour}\d+\b": ink for colour, ink in zip("BGPRY", ("blue", "green", "magenta", "red", "yellow"), strict=True)
}

_FILLS = {"B": "#a9d4f5", "G": "#a8dcae", "P": "#d5b8ea", "R": "#f5a9a0", "Y": "#fbe27e"}
_PIPS: dict[str, list[Point]] = {
    "B": [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    "G": [(0, -1), (1, 0.8), (-1, 0.8)],
    "P": [(0, -1.1), (0.9, 0), (0, 1.1), (-0.9, 0)],
    "R": [(-1, -0.8), (1, -0.8), (0, 1)],
    "Y": [(0, -1.1), (0.3, -0.3), (1.1, 0), (0.3, 0.3), (0, 1.1), (-0.3, 0.3), (-1.1, 0), (-0.3, -0.3)],
}
_CARD_WIDTH, _CARD_HEIGHT, _STEP, _ROW = 38, 52, 43, 64
_WIDTH = 2 * MARGIN + 13 * _STEP
_PILES_X, _POINTS_X, _TOTAL_X, _TRICK_X = 165, 400, 456, 532


def _heading(scene: Scene[CardsView]) -> str:
    view, deals = scene.view, scene.options["deals"]
    if scene.mover is None:
        return f"Deal {deals} of {deals} is over"
    stage = "each player lays three cards" if view.laying else f"trick {11 - max(view.hand_sizes)} of 10"
    return f"Deal {view.finished_deals + 1} of {deals}: {stage}"


def _seats(scene: Scene[CardsView]) -> list[int]:
    """Clockwise, ending with the viewer, who is next to their hand."""
    players = len(scene.seats)
    return [(seat + (0 if scene.viewer is None else scene.viewer + 1)) % players for seat in range(players)]


def _trick(scene: Scene[CardsView]) -> tuple[str, dict[int, str]]:
    """A title, and each player's card in the trick on the table, or else in the one just taken."""
    view, before = scene.view, scene.before
    title, cards, leader = "trick", view.trick, view.leader
    if not cards and scene.last_move and not before.laying and not view.laying:
        title, cards, leader = "last trick", (*before.trick, scene.last_move), before.leader
    return title, {(leader + i) % len(scene.seats): card for i, card in enumerate(cards)}


def _just_laid(scene: Scene[CardsView], player: int, card: str) -> bool:
    return scene.before.laying and (player, card) == (scene.last_mover, scene.last_move)


def _role(scene: Scene[CardsView], player: int) -> str:
    return "to move" if player == scene.mover else "wins" if player in scene.winners else ""


def text(scene: Scene[CardsView]) -> list[str]:
    view, (title, trick) = scene.view, _trick(scene)
    rows = [["", "", "cards", "".join(f" {colour}   " for colour in _FILLS), "points", "total", title + " "]]
    for player in _seats(scene):
        piles = {card[0]: grids.cell(card, moved=_just_laid(scene, player, card)) for card in view.piles[player]}
        played = grids.cell(trick[player], moved=player == scene.last_mover) if player in trick else ""
        rows.append(
            [
                ">" if player == scene.mover else "",
                f"Player {player}",
                str(view.hand_sizes[player]),
                "".join(piles.get(colour, " .").ljust(5) for colour in _FILLS),
                str(view.pile_scores[player]),
                str(view.totals[player]),
                played,
            ]
        )
    hand = [f"Hand of player {scene.viewer}: {' '.join(view.hand)}"] if view.hand else []
    return [_heading(scene), *text_table(rows, left=2).splitlines(), *hand]


def draw(scene: Scene[CardsView]) -> Canvas:
    view, (title, trick) = scene.view, _trick(scene)
    canvas = Canvas(_WIDTH, 64)
    canvas.add(label((MARGIN, 24), _heading(scene), size=14, anchor="start", font_weight="bold"))
    headings = {_PILES_X + 2 * _STEP: "piles", _POINTS_X: "points", _TOTAL_X: "total", _TRICK_X: title}
    canvas.add(*(label((x, 52), words, fill=FAINT) for x, words in headings.items()))
    for player in _seats(scene):
        y = canvas.height + _ROW / 2
        _add_row(canvas, scene, player, y)
        if player in trick:
            _add_card(canvas, trick[player], (_TRICK_X, y), moved=player == scene.last_mover)
        canvas.height += _ROW + 4
    if view.hand:
        canvas.add(label((MARGIN, canvas.height + 12), f"Hand of player {scene.viewer}", fill=FAINT, anchor="start"))
        for place, card in enumerate(view.hand):
            _add_card(canvas, card, (MARGIN + (place + 0.5) * _STEP, canvas.height + 26 + _CARD_HEIGHT / 2))
        canvas.height += 30 + _CARD_HEIGHT
    canvas.height += 14
    return canvas


def _add_row(canvas: Canvas, scene: Scene[CardsView], player: int, y: float) -> None:
    view, role = scene.view, _role(scene, player)
    places = {colour: (_PILES_X + i * _STEP, y) for i, colour in enumerate(_FILLS)}
    canvas.add(
        rect((MARGIN, y - _ROW / 2), _WIDTH - 2 * MARGIN, _ROW, rx=6, fill=WOOD, stroke=INK if role else "none"),
        label((MARGIN + 10, y - 10), f"Player {player}", size=14, anchor="start", font_weight="bold"),
        *(
            _outline(place, fill="none", stroke=LINE) + label(place, colour, fill=FAINT)
            for colour, place in places.items()
        ),
    )
    held = view.hand_sizes[player]
    details = ", ".join(filter(None, [f"{held} card{'s' * (held > 1)}" if held else "", role]))
    canvas.add(
        label((MARGIN + 10, y + 10), details, anchor="start"),
        label((_POINTS_X, y), view.pile_scores[player], size=16),
        label((_TOTAL_X, y), view.totals[player], size=16, font_weight="bold"),
    )
    for card in view.piles[player]:
        _add_card(canvas, card, places[card[0]], moved=_just_laid(scene, player, card))


def _outline(centre: Point, **style: str | float) -> str:
    return rect((centre[0] - _CARD_WIDTH / 2, centre[1] - _CARD_HEIGHT / 2), _CARD_WIDTH, _CARD_HEIGHT, rx=4, **style)


def _add_card(canvas: Canvas, card: str, centre: Point, *, moved: bool = False) -> None:
    (x, y), colour = centre, card[0]
    shapes = (
        _outline(centre, fill=_FILLS[colour], stroke=INK),
        label((x - 9, y - 15), colour, font_weight="bold"),
        polygon(scaled(_PIPS[colour], (x + 9, y - 15), 5), fill=INK),
        label((x, y + 8), card[1:], size=21, font_weight="bold"),
    )
    canvas.add(element("g", "".join(shapes), class_="card", aria_label=card))
    if moved:
        canvas.add(tokens.arrived(tokens.box(centre, _CARD_WIDTH + 5, _CARD_HEIGHT + 5)))
