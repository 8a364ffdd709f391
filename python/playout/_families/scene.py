"""What a picture shows, and its words. A scene holds views, never a state, so no picture can show a hidden card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, Protocol, TypeVar

from playout._display.canvas import Canvas
from playout._families.view import BaseView

ViewT = TypeVar("ViewT", bound=BaseView)

_ENDINGS = {
    "row": "with a row",
    "no_move": "as the opponent has no move",
    "board_full": "the board is full",
    "draw_after": "the draw counter has run out",
    "points": "on points",
    "resignation": "by resignation",
    "crash": "as the opponent crashed",
    "illegal": "as the opponent gave no legal move",
    "time": "on time",
    "adjudication": "as both players' values agree",
    "agreement": "by agreement",
    "repetition": "the position has stood three times",
    "proven_draw": "the endgame tables prove that neither side can win",
}


class _Picture(Protocol):
    """A family's `picture` module."""

    INKS: Mapping[str, str]
    """A terminal's style for each pattern in the text."""

    def text(self, scene: "Scene[Any]") -> list[str]: ...
    def draw(self, scene: "Scene[Any]") -> Canvas: ...


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    name: str
    options: Mapping[str, Any]
    seats: Sequence[str]
    viewer: int | None
    view: ViewT
    mover: int | None
    winners: tuple[int, ...]
    outcome: str | None
    before: ViewT
    """The view before the last move; the same as `view` without one."""
    last_move: str
    last_mover: int | None

    def text(self) -> str:
        return "\n".join(line.rstrip() for line in [*self._picture().text(self), *self._caption()])

    def draw(self) -> Canvas:
        canvas, caption = self._picture().draw(self), self._caption()
        canvas.add_caption(caption)
        canvas.title = f"{self.name}. {' '.join(caption)}"
        return canvas

    def inks(self) -> Mapping[str, str]:
        return self._picture().INKS

    def status(self) -> str:
        if self.mover is None:
            return verdict(self.seats, self.winners, self.outcome)
        return f"{self.seats[self.mover]} to move."

    def _picture(self) -> _Picture:
        return import_module(".picture", type(self.view).__module__)

    def _caption(self) -> list[str]:
        last_move = f"Last move: {self.last_move}. " if self.last_move else ""
        lines = [last_move + self.status(), *self.view._notes()]
        if self.mover is not None and (counter := getattr(self.view, "draw_counter", 0)):
            lines.append(f"Draw counter: {counter} of {self.options['draw_after']}.")
        return lines


def verdict(names: Sequence[str], winners: Sequence[int] | None, reason: str | None) -> str:
    """A result in a sentence."""
    if winners is None:
        return "No result."
    if not winners:
        return (
            f"Draw: {'the totals are equal' if reason == 'points' else _ENDINGS.get(reason, reason)}."
            if reason
            else "Draw."
        )
    who = " and ".join(names[player] for player in winners) + (" wins" if len(winners) == 1 else " share the win")
    return f"{who} {_ENDINGS.get(reason, f'({reason})')}." if reason else f"{who}."
