"""Positions, moves and scores as Hub spells them. It is specified for 10x10 alone, so on 8x8 we follow pydraughts."""

from playout import _core
from playout._base.errors import IllegalMoveError, NotationError, OptionError
from playout._families.checkers import VARIANTS, CheckersView
from playout._families.squares import Square, square_at, square_number, squares_in
from playout._model.game import Game, State
from playout._players.ugi.words import centipawns

NUMBERINGS = ("variant", "position")
"""How moves count the squares: as in pydraughts since 0.6, or as in Hub's positions and earlier pydraughts."""

_SQUARES = 32
_WIN = 100  # in men, less a hundredth for each ply
_DISTANT_WIN = 90  # what lies beyond it is read as a distance


class Notation:
    def __init__(self, game: Game, numbering: str = NUMBERINGS[0]) -> None:
        if game.options.get("huffing", True):  # no other game has the option
            raise OptionError(f"Hub is for checkers without huffing, not {game}; try playout ugi")
        self.game, self.variant, self._numbering = game, VARIANTS[game.options["variant"]], numbering

    def position(self, text: str) -> State:
        """The side to move, then the squares 1 to 32. Whoever starts is called White, and sits at the bottom."""
        if len(text) != 1 + _SQUARES or text[0] not in "WB" or not {*text} <= {*"wbWBe"}:
            raise NotationError(f"a position is W or B, then one of wbWBe for each of 32 squares, unlike {text[:60]!r}")
        if self.variant.starts == "black":
            text = (text[0] + text[:0:-1]).translate(str.maketrans("wbWB", "bwBW"))

        def pieces(king: str) -> str:
            return ",".join(
                f"{'K' * (piece == king)}{n}" for n, piece in enumerate(text) if n and piece.upper() == king
            )

        return self.game.parse(f"{text[0]}:W{pieces('W')}:B{pieces('B')}")

    def action(self, state: State, word: str) -> int:
        """The captured pieces may come in any order."""
        squares = word.replace("-", "x").split("x")
        wanted = [*squares[:2], *sorted(squares[2:], key=lambda square: square.zfill(2))]
        numbers = [square.lstrip("0") for square in wanted]
        for action in state.legal_actions():
            if numbers == self._squares(state, action):
                return action
        raise IllegalMoveError(f"{word[:60]!r} is no legal move in {state.position()}")

    def line(self, state: State, actions: list[int]) -> list[str]:
        walker, words = state.copy(), []
        for action in actions:
            squares = self._squares(walker, action)
            words.append(("x" if squares[2:] else "-").join(squares))
            walker.apply(action)
        return words

    def _squares(self, state: State, action: int) -> list[str]:
        """From, to, and the captured pieces in ascending order."""
        move, taken = state.move_text(action), []
        if "-" not in move:
            after, other = state.copy(), 1 - state._native.mover()
            after.apply(action)
            taken = sorted(map(self._number, _pieces(state, other) - _pieces(after, other)))
        start, *_, end = squares_in(move)
        return [str(number) for number in (self._number(start), self._number(end), *taken)]

    def _number(self, square: Square) -> int:
        (file, rank), number = square, square_number(*square)
        if self._numbering == "position":
            return _SQUARES + 1 - number if self.variant.starts == "black" else number
        return number if self.variant.numbered_squares else 4 * rank + file // 2 + 1


def _pieces(state: State, player: int) -> set[Square]:
    view = state.view()
    assert isinstance(view, CheckersView)
    return {square_at(name) for name in (*view.men[player], *view.kings[player])}


def score(state: State, found: _core.Found) -> float:
    """In men. A certain result has a distance only if its line reaches the end of the game."""
    if abs(found.value) < 1:
        return centipawns(found.value) / 100
    end = state.copy()
    for action in found.line:
        end.apply(action)
    return found.value * (_WIN - len(found.line) / 100 if end.winners else _DISTANT_WIN)
