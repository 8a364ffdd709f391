"""Pictures of states, as text and as SVG. Each family of games has one module with a `text` and a `draw`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from playout._display.canvas import Canvas
from playout._families import cards, checkers, cubes, points
from playout._families.scene import scene_of
from playout._families.views import CardsView, CheckersView, CubesView, PointsView

if TYPE_CHECKING:
    from playout._model.state import State

_TEXT: dict[type, Callable[[Any], list[str]]] = {
    CardsView: cards.text,
    CheckersView: checkers.text,
    CubesView: cubes.text,
    PointsView: points.text,
}
_DRAW: dict[type, Callable[[Any], Canvas]] = {
    CardsView: cards.draw,
    CheckersView: checkers.draw,
    CubesView: cubes.draw,
    PointsView: points.draw,
}


def text(state: "State", viewer: int | None) -> str:
    scene = scene_of(state, viewer)
    lines = [*_TEXT[type(scene.view)](scene), *scene.caption]
    return "\n".join(line.rstrip() for line in lines)


def draw(state: "State", viewer: int | None) -> Canvas:
    scene = scene_of(state, viewer)
    canvas = _DRAW[type(scene.view)](scene)
    canvas.add_caption(scene.caption)
    canvas.title = f"{state.game.name}. {' '.join(scene.caption)}"
    return canvas
