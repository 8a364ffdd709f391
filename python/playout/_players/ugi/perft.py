"""Finds where an outside engine's move generator differs from ours, by `go perft`."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from playout._base.errors import PlayoutError
from playout._display.text import printable
from playout._model.game import State
from playout._players.ugi import words
from playout._players.ugi.client import Client
from playout._players.ugi.engine import ExternalEngine
from playout._players.ugi.process import FaultError

_MOVE = re.compile(r"\s*(\S+?)\s*:\s+(\d{1,30})\s*")
_TOTAL = re.compile(r"\s*Nodes searched\s*:?\s*(\d{1,30})\b")


@dataclass(frozen=True)
class Disagreement:
    """A position in which the engine is wrong. With no move missing or extra, only its count of `depth` plies is."""

    moves: tuple[str, ...]
    """From the game's start, or from the position that was given."""
    position: str
    is_over: bool
    missing: tuple[str, ...]
    extra: tuple[str, ...]
    """As the engine spells them. A move that it lists twice is extra once."""
    depth: int
    nodes: int
    engine_nodes: int

    def to_dict(self) -> dict[str, Any]:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}

    def __str__(self) -> str:
        rows = {"moves": self.moves, "position": (self.position,), "missing": self.missing, "extra": self.extra}
        lines = [f"The engine disagrees where the game is {'over' if self.is_over else 'not over'}."]
        for name, items in rows.items():
            text = items[0] if name == "position" else " ".join(map(words.move_word, items))
            lines += [f"{name:10}{printable(text)}"] if items else []
        if not self.missing and not self.extra:
            lines += textwrap.wrap(
                f"It counts {self.engine_nodes} sequences of {self.depth} plies, and we count {self.nodes}. "
                "Yet it is right when it is sent the positions after each move, "
                "so look at how it makes and takes back moves, or at its table of counts.",
                80,
            )
        return "\n".join(lines)


def find_disagreement(
    state: State, depth: int, engine: ExternalEngine, divide: Callable[[State, int], dict[str, int]]
) -> Disagreement | None:
    """One of the nearest within `depth` plies. `divide` gives our own counts."""
    try:
        client = _PerftClient(engine, state.game, None)
    except FaultError as fault:
        raise PlayoutError(f"the engine {engine} {fault}") from None
    try:
        client.shake_hands()
        return next(filter(None, (_descend(state, plies, client, divide) for plies in range(1, depth + 1))), None)
    except FaultError as fault:
        raise PlayoutError(f"the engine {engine} {client.explain(fault)}") from None
    finally:
        client.process.close()


def _descend(
    state: State, depth: int, client: _PerftClient, divide: Callable[[State, int], dict[str, int]]
) -> Disagreement | None:
    ours, listed = divide(state, depth), client.divide(state, depth)
    theirs: dict[str, int] = {}
    extra = []
    for word, count in listed:
        if (move := _legal_move(state, word)) is None or move in theirs:
            extra.append(word)
        else:
            theirs[move] = count
    differing = [move for move, count in ours.items() if theirs.get(move, 0) != count]  # a count of 0 may be left out
    missing = [move for move in differing if move not in theirs]
    if not differing and not extra:
        return None
    if not missing and not extra and depth > 1:
        child = state.copy()
        child.play(differing[0])
        if deeper := _descend(child, depth - 1, client, divide):
            return deeper
    moves = tuple(state._origin()._native.line_text(state.history))
    totals = sum(ours.values()), sum(count for _, count in listed)
    return Disagreement(moves, state.position(), state.is_over, tuple(missing), tuple(extra), depth, *totals)


def _legal_move(state: State, word: str) -> str | None:
    try:
        return state.move_text(words.action_of_word(state, word))
    except PlayoutError:
        return None


class _PerftClient(Client):
    def divide(self, state: State, depth: int) -> list[tuple[str, int]]:
        """Each move that the engine lists, with its count."""
        self._position = ""  # this is no game that goes on from the last position
        command = f"{self._describe(state)}\ngo perft {depth}\n"
        *lines, last = self.process.ask(command, "Nodes", self._engine.timeout, self._refuse_a_move)
        listed = [(found[1], int(found[2])) for found in map(_MOVE.fullmatch, lines) if found]
        total, added = _TOTAL.match(last), sum(count for _, count in listed)
        if not total or int(total[1]) != added:
            raise FaultError("illegal", f"answered `go perft {depth}` with moves whose counts add up to {added}")
        return listed

    def _refuse_a_move(self) -> bool:
        if any(line.startswith("bestmove") for line in self.process.last_lines()):
            raise FaultError("illegal", "answered `go perft` with bestmove")
        return False
