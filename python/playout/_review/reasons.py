"""Why a move is good, in a few words."""

from collections.abc import Sequence

from playout._families import View, make_view
from playout._model.game import State
from playout._players.search import search
from playout._players.search_result import SearchResult

_TO_COUNT_A_WIN = "alphabeta:nodes=50000,hash_mb=1"
_CLEAR_LEAD = 0.25


def explain(state: State, found: SearchResult) -> str:
    """Why the move that a search found in this state is good, as words to follow it. They give no hidden card away.

    >>> game = playout.load("tic_tac_toe")
    >>> for position in "b2/b1/0", "a1 b2/a2/1":
    ...     state = game.parse(position)
    ...     print(playout.explain(state, playout.search(state)))
    wins in 3
    blocks c3
    """
    if not isinstance(state, State) or not isinstance(found, SearchResult):
        raise TypeError("explain takes a State and the SearchResult for it")
    return reason(state.copy(), found.pv, found.value, found.proven)


def reason(state: State, line: Sequence[str], value: float, proven: bool, is_solved: bool = False) -> str:
    mover, after = state._native.mover(), _played(state, line[:1])
    if after.winners == (mover,) and not state.game.hides_information:
        return "wins at once"
    if proven and value > 0:
        moves = _moves_to_win(state, line if is_solved else [line[0], *_best_defence(after)])
        return f"wins in {moves}" if moves else "forces a win"
    others = [(mover + steps) % state.game.num_players for steps in range(1, state.game.num_players)]
    for other in () if after.is_over else others:
        if blocked := sorted(_threatened(state, other) - _threatened(after, other)):
            return f"blocks {' and '.join(blocked)}"
    if new := sorted(_threatened(after, mover) - _threatened(state, mover)):
        return f"threatens {' and '.join(new)}"
    if len(state.legal_actions()) == 1:
        return "is the only move"
    # A line of cards would run into the next deal.
    table = make_view(*state._native.table_after(state.action_of(line[0]))) if state.game._has_deals else after.view()
    if merit := _merit(state.view(), mover, line, table, table if len(line) == 1 else _played(state, line).view()):
        return merit
    if proven:
        return "holds the draw" if value == 0 else "holds out, though the game is lost"
    if abs(value) < _CLEAR_LEAD:
        return "keeps the game level"
    return "keeps the upper hand" if value > 0 else "limits the damage"


def _merit(view: View, mover: int, line: Sequence[str], after: View, end: View) -> str | None:
    return view._merit(mover, line[0], after, end)  # type: ignore[arg-type]  # all three are of one family


def _played(state: State, moves: Sequence[str]) -> State:
    later = state.copy()
    for move in moves:
        later.play(move)
    return later


def _threatened(state: State, player: int) -> set[str]:
    """Where the player could win, by name."""
    return {move.rpartition("-")[2] for move in state._native.threats(player)}


def _best_defence(lost: State) -> Sequence[str]:
    """A proof has no distance, and its line need not have the best defence. Alpha-beta's has, if it sees the end."""
    if lost.is_over or lost.game.num_players != 2:
        return ()
    return found.pv if (found := search(lost, _TO_COUNT_A_WIN, seed=0)).proven else ()


def _moves_to_win(state: State, line: Sequence[str]) -> int:
    """The mover's own, or 0 if the line does not end in their win."""
    end = _played(state, line)
    return sum(move.player == state.player for move in end.moves()[-len(line) :]) * (end.winners == (state.player,))
