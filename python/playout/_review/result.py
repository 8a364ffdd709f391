"""What a review finds."""

from __future__ import annotations

import shlex
import textwrap
from dataclasses import asdict, dataclass
from typing import Any, Literal, SupportsIndex

from playout._display import graph
from playout._display.text import WIDTH, printable, wrapped
from playout._model.game import State
from playout._records.page import Commentary
from playout._records.record import Record
from playout._solving.draws import called_draw

Judgement = Literal["inaccuracy", "mistake", "blunder"]

_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_LONGEST_LINE = 10


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a game. Its values are the mover's, from -1 to 1."""

    ply: int
    """The moves before it."""
    player: int
    move: str
    value: float
    best: str
    """The move itself, unless a better one was found."""
    best_value: float
    loss: float
    judgement: Judgement | None
    line: tuple[str, ...]
    """The moves expected from `best` on."""
    why: str
    """What `best` does, where there is a judgement."""
    proven: bool
    """Whether both values are certain."""

    @property
    def mark(self) -> str:
        """The judgement as it is printed after a move."""
        return _MARKS.get(self.judgement or "", "")

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"line": list(self.line), "mark": self.mark, "text": str(self)}

    def __str__(self) -> str:
        played = f"{self.ply + 1}. {self.move}{self.mark}"
        if self.judgement is None:
            return f"{played} ({self.value:+z.2f})"
        fall = f"{self.best_value:+z.2f} to {self.value:+z.2f}{', proven' if self.proven else ''}"
        line = f" Then {' '.join(self.line[1:_LONGEST_LINE])}" if len(self.line) > 1 else ""
        return f"{played} ({fall}). Better: {self.best} {self.why}.{line}"


@dataclass(frozen=True, repr=False)
class Review:
    """`review` makes one. A notebook draws its graph."""

    record: Record
    bot: str
    seed: int
    moves: tuple[ReviewedMove, ...]

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that have a judgement, in the order of play."""
        return tuple(move for move in self.moves if move.judgement)

    def try_again(self, ply: SupportsIndex) -> State:
        """The state before the move at `ply`, with its history."""
        return self.record.state_at(ply)

    def svg(self) -> str:
        """The graph of the value. Each move has a strip, with its ply as `data-ply`."""
        return graph.draw(self._curves(), len(self.record.moves)).svg()

    def to_dict(self) -> dict[str, Any]:
        moves = [move.to_dict() for move in self.moves]
        return {"game": self.record.game.spec, "bot": self.bot, "seed": self.seed, "moves": moves}

    def _curves(self) -> list[graph.Curve]:
        names = self.record.game.seat_names
        if len(names) == 2:
            points = [graph.Sample(m.ply, -m.value if m.player else m.value, bool(m.judgement)) for m in self.moves]
            return [graph.Curve(0, names[0], points)]
        return [
            graph.Curve(seat, name, points)
            for seat, name in enumerate(names)
            if (points := [graph.Sample(m.ply, m.value, bool(m.judgement)) for m in self.moves if m.player == seat])
        ]

    def _commands(self) -> dict[int, str]:
        """By ply, what plays on from before each mistake. A position would show the hands of an unfinished match."""
        game, plies = self.record.game, {move.ply for move in self.mistakes}
        if game.hides_information and not self.record.end().is_over:
            return {}
        return {
            ply: shlex.join(["playout", "play", game.spec, "--position", state.position()])
            + " --no-tables" * bool(called_draw(game.parse(state.position())))
            for ply, state in enumerate(self.record.states())
            if ply in plies
        }

    def _commentary(self) -> Commentary:
        marks = {move.ply: move.mark for move in self.mistakes}
        return Commentary(self.svg(), marks, {move.ply: str(move) for move in self.moves}, self._commands())

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def __str__(self) -> str:
        record = self.record
        lines = [wrapped(f"{record.game.spec}, reviewed by {self.bot}. {record.verdict}")]
        lines += graph.text(self._curves(), len(record.moves))
        for seat, seat_name in enumerate(record.game.seat_names):
            if any(move.player == seat for move in self.moves):
                name, mistakes = record.players[seat], [str(move) for move in self.mistakes if move.player == seat]
                lines.append(
                    printable(f"{seat_name}{f', {name}' if name else ''}:{'' if mistakes else ' no mistakes'}")
                )
                indents: dict[str, Any] = {"initial_indent": "  ", "subsequent_indent": "      "}
                lines += [textwrap.fill(text, WIDTH, break_on_hyphens=False, **indents) for text in mistakes]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<playout.Review of {self.record.game.spec}: {len(self.moves)} moves, {len(self.mistakes)} mistakes>"
