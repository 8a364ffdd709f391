"""The draws that are called at the table, although the rules would play on."""

import functools
from typing import Literal

from playout import _core
from playout._base.cache import cache_folder
from playout._families.checkers import CheckersView
from playout._model.game import Game, State, load
from playout._solving.solver import solve

_PIECES_WITHOUT_FILES = 4  # the solver works their tables out in memory


def called_draw(state: State, *, tables: bool = True) -> Literal["repetition", "proven_draw"] | None:
    """Why a referee would end this checkers game as a draw, if they would. Other games have no such draws.

    A draw is proven when neither side can win: with up to four pieces always, and with more by the endgame tables on
    this machine. The first such position may take a second or two.

    >>> playout.called_draw(playout.load("checkers").parse("W:WKa3:BKh8"))
    'proven_draw'
    """
    if not isinstance(state, State):
        raise TypeError(f"a draw is called in a State, not {type(state).__name__}")
    state = state.copy()  # another thread may be moving this one
    if state.is_over:
        return None
    if state.game._facts.repetition_draws and state.repetitions >= 3:
        return "repetition"
    return "proven_draw" if tables and state.game._facts.has_tables and _value(state) == 0 else None


def _value(state: State) -> int | None:
    view = state.view()
    assert isinstance(view, CheckersView)
    if sum(map(len, view.men + view.kings)) > _PIECES_WITHOUT_FILES or view.huffable or view.corrected:
        return _core.probe_tables(state._native, cache_folder())
    return solve(_strict(state.game.options["variant"]).parse(state.position().partition(":H")[0])).value


@functools.cache
def _strict(variant: str) -> Game:
    """Huffing changes no value. The solver's tables live as long as this game."""
    return load("checkers", variant=variant)
