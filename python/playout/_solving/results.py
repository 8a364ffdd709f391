"""What the solvers and the tables report."""

import textwrap
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from playout._display.text import text_table

_VERBS = {1: "wins", 0: "draws", -1: "loses"}


def _in_plies(plies: int | None) -> str:
    return "" if not plies else f" in {plies} {'ply' if plies == 1 else 'plies'}"


def headline(player: int, value: int, plies: int | None, move: str | None) -> str:
    if move is not None:
        return f"Player {player}, to move, {_VERBS[value]}{_in_plies(plies)}. Best move: {move}"
    ending = f"player {player} has {'won' if value > 0 else 'lost'}" if value else "a draw"
    return f"The game is over: {ending}."


@dataclass(frozen=True, slots=True)
class MoveValue:
    """What a move is worth to the player who makes it."""

    move: str
    action: int
    value: int
    """1, 0 or -1."""
    plies: int | None
    """To the end of the game, this move included. None in a draw."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return f"{self.move} {_VERBS[self.value]}{_in_plies(self.plies)}"


@dataclass(frozen=True, slots=True)
class Solution:
    """The proven value of a position, where the winner hurries and the loser delays."""

    player: int
    """Whose turn it is or, in a finished game, would have been."""
    value: int
    """1, 0 or -1 for that player."""
    plies: int | None
    """To the end of the game. None in a draw."""
    move: str | None
    """A best move. None in a finished game."""
    action: int | None
    moves: tuple[MoveValue, ...] | None
    """Every legal move, in the order of their actions, if `moves=True` asked for them."""
    line: tuple[str, ...] | None
    """Best play by both sides, if `line=True` asked for it."""
    seconds: float = field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {
            "moves": None if self.moves is None else [move.to_dict() for move in self.moves],
            "line": None if self.line is None else list(self.line),
        }

    def __str__(self) -> str:
        parts = [headline(self.player, self.value, self.plies, self.move)]
        if self.moves:
            best_first = sorted(self.moves, key=lambda move: (-move.value, move.value * (move.plies or 0)))
            rows = [[move.move, _VERBS[move.value], str(move.plies or "")] for move in best_first]
            parts.append(text_table([["move", "value", "plies"], *rows], left=2))
        if self.line:
            parts.append(textwrap.fill(f"Best line: {' '.join(self.line)}", 100, break_on_hyphens=False))
        return "\n\n".join(parts)


@dataclass(frozen=True, slots=True)
class Census:
    """The positions that play can reach, finished ones included, by their value for the player to move."""

    positions: int
    won: int
    drawn: int
    lost: int
    longest_win: int
    """In plies; 0 if no position is won."""
    seconds: float = field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        counts = {"positions": self.positions, "won": self.won, "drawn": self.drawn, "lost": self.lost}
        counts["plies of the longest win"] = self.longest_win
        return text_table([[name, f"{count:,}"] for name, count in counts.items()])


@dataclass(frozen=True, slots=True)
class EndgameTable:
    """One file of the checkers endgame tables. The counts are for the side to move."""

    variant: str
    material: str
    """The mover's kings and men, then the other side's: "KKM-K"."""
    pieces: int
    path: str
    size: int
    """In bytes."""
    positions: int
    won: int
    drawn: int
    lost: int
    long_wins: int
    """The wins that take more plies than the game's `draw_after`; 0 in a table without distances."""
    longest_win: int
    """In plies; 0 if no position is won, and in a table without distances."""
    longest_from: str | None
    """A position that takes so long."""

    @property
    def kind(self) -> Literal["distance", "wdl"]:
        """Whether it holds the plies to the end of the game, or only win, draw and loss."""
        return "wdl" if self.path.endswith(".wdl") else "distance"

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"kind": self.kind}

    def __str__(self) -> str:
        counts = f"{self.variant} {self.material}: {self.won:,} won, {self.drawn:,} drawn, {self.lost:,} lost"
        return counts if self.kind == "wdl" else f"{counts}; the longest win takes {self.longest_win} plies"
