"""What a picture shows, and its words. A scene holds views, never a state, so no picture can show a hidden card."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from playout._families.views import CheckersView, View

if TYPE_CHECKING:
    from playout._model.game import Game
    from playout._model.state import State

ViewT = TypeVar("ViewT", bound=View)

SYMBOLS = "XOV#"
"""Each player's cubes in text. The marks on drawn cubes look the same."""

_ENDINGS = {
    "row": "with a row",
    "no_move": "as the opponent has no move",
    "board_full": "the board is full",
    "draw_after": "the draw counter has run out",
    "points": "on points",
    "resignation": "by resignation",
    "repetition": "the position has stood three times",
    "proven_draw": "the endgame tables prove that neither side can win",
}


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    game: Game
    viewer: int | None
    view: ViewT
    before: ViewT
    """The view before the last move; the same as `view` without one."""
    last_move: str
    last_mover: int | None
    mover: int | None
    winners: tuple[int, ...]
    caption: tuple[str, ...]


def scene_of(state: State, viewer: int | None) -> Scene[Any]:
    state = state.copy()
    view, mover, winners, caption = state.view(viewer), state.player, state.winners, status(state)
    last_move, last_mover = "", None
    if history := state.history:
        state.undo()
        last_move, last_mover = state.move_text(history[-1]), state.player
        caption = f"Last move: {last_move}. {caption}"
    lines = (caption, *_notes(view, state.game, mover))
    return Scene(state.game, viewer, view, state.view(viewer), last_move, last_mover, mover, winners, lines)


def seat_names(game: Game) -> list[str]:
    if game.name == "checkers":
        return ["White", "Black"] if game.options["first"] == "white" else ["Black", "White"]
    return [f"Player {p}" + ("" if game.hides_information else f" ({SYMBOLS[p]})") for p in range(game.num_players)]


def status(state: State) -> str:
    names = seat_names(state.game)
    if state.player is None:
        return verdict(names, state.winners, state.outcome)
    return f"{names[state.player]} to move."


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


def _notes(view: View, game: Game, mover: int | None) -> list[str]:
    notes = []
    if isinstance(view, CheckersView) and view.huffable:
        notes.append(f"A capture was missed: correct, accept, or huff {' or '.join(view.huffable)}.")
    if isinstance(view, CheckersView) and view.corrected:
        notes.append("The move was taken back, and a capture must be made.")
    if mover is not None and (counter := getattr(view, "draw_counter", 0)):
        notes.append(f"Draw counter: {counter} of {game.options['draw_after']}.")
    return notes
