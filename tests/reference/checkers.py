"""Checkers in every variant, with and without huffing. A square is (file, rank); "w" is a man and "W" a king."""

from collections import defaultdict
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from reference import number_planes

DARK = [(file, rank) for rank in range(8) for file in range(8) if (file + rank) % 2 == 0]
DIAGONALS = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
FORWARD = {"w": 1, "b": -1}
FAR_ROW = {"w": 7, "b": 0}
OTHER = {"w": "b", "b": "w"}

# The manual's table of variants, written out apart from the core's descriptors.
RULES = {
    "czech": {"flying", "kings first"},
    "english": {"numbered"},
    "russian": {"flying", "backwards", "crowned in passing"},
    "brazilian": {"flying", "backwards", "most pieces"},
    "pool": {"flying", "backwards", "numbered"},
}


class Move(NamedTuple):
    start: tuple
    end: tuple
    taken: frozenset
    piece: str  # as it ends


def ray(square, step):
    squares = [(square[0] + i * step[0], square[1] + i * step[1]) for i in range(1, 8)]
    return [(file, rank) for file, rank in squares if 0 <= file < 8 and 0 <= rank < 8]


def free_run(board, squares):
    return squares[: next((i for i, square in enumerate(squares) if square in board), len(squares))]


def crowned(piece, square):
    return piece.upper() if square[1] == FAR_ROW[piece.lower()] else piece


def jumps(rules, board, piece, at, taken=frozenset()):
    """Each finished way to capture on from `at`: landing squares, pieces taken, and the piece at the end."""
    flies = piece.isupper() and "flying" in rules
    for step in DIAGONALS:
        if piece.islower() and step[1] != FORWARD[piece] and "backwards" not in rules:
            continue
        line = ray(at, step)
        line = line[len(free_run(board, line)) :] if flies else line[:2]
        if not line or line[0] in taken or board.get(line[0], "").lower() != OTHER[piece.lower()]:
            continue
        now_taken, stopping, continuing = taken | {line[0]}, [], []
        for landing in free_run(board, line[1:]):
            onward = crowned(piece, landing) if "crowned in passing" in rules else piece
            stopping.append(((landing,), now_taken, crowned(piece, landing)))
            for path, all_taken, last in jumps(rules, board, onward, landing, now_taken):
                continuing.append(((landing, *path), all_taken, last))
        yield from continuing or stopping


def seen_from(colour, square):
    return square if colour == "w" else (7 - square[0], 7 - square[1])


def number(colour, square):
    return DARK.index(seen_from(colour, square))


@dataclass(frozen=True)
class Checkers:
    options: SimpleNamespace
    board: dict
    side: str
    quiet: int = 0
    corrected: bool = False
    offence: tuple | None = None  # the position before it, its text, and the squares that may be huffed

    @property
    def rules(self):
        return RULES[self.options.variant]

    @property
    def player(self):
        return int(self.side != self.options.first[0])

    def name(self, square):
        file, rank = square
        return str((7 - rank) * 4 + file // 2 + 1) if "numbered" in self.rules else "abcdefgh"[file] + str(rank + 1)

    def paths(self):
        """Every plain move and finished capture, allowed or not, with its spellings."""
        found = defaultdict(list)
        for start, piece in self.board.items():
            if piece.lower() != self.side:
                continue
            for step in DIAGONALS:
                if piece.isupper() or step[1] == FORWARD[piece]:
                    reach = 7 if piece.isupper() and "flying" in self.rules else 1
                    for end in free_run(self.board, ray(start, step))[:reach]:
                        found[Move(start, end, frozenset(), crowned(piece, end))] = [
                            f"{self.name(start)}-{self.name(end)}"
                        ]
            rest = {square: other for square, other in self.board.items() if square != start}
            for path, taken, last in jumps(self.rules, rest, piece, start):
                found[Move(start, path[-1], taken, last)].append("x".join(map(self.name, (start, *path))))
        return found

    def owed(self, moves):
        captures = [move for move in moves if move.taken]
        if "kings first" in self.rules:
            return [move for move in captures if self.board[move.start].isupper()] or captures
        if "most pieces" in self.rules:
            return [move for move in captures if len(move.taken) == max(len(other.taken) for other in captures)]
        return captures

    def ending(self):
        if self.offence:
            return None
        if not self.paths():
            return "no_move", (1 - self.player,)
        return ("draw_after", ()) if self.quiet >= self.options.draw_after else None

    def moved(self, move):
        board = {at: piece for at, piece in self.board.items() if at != move.start and at not in move.taken}
        quiet = self.quiet + 1 if self.board[move.start].isupper() and not move.taken else 0
        return Checkers(self.options, board | {move.end: move.piece}, OTHER[self.side], quiet)

    def moves(self):
        if self.offence:
            return self.answers()
        paths = self.paths()
        owed = self.owed(paths)
        allowed = owed if owed and (self.corrected or not self.options.huffing) else paths

        def order(move):
            ends = number(self.side, move.start) * 32 + number(self.side, move.end)
            return ends, sum(1 << number(self.side, square) for square in move.taken), move.piece.isupper()

        moves, spare = {}, iter(range(1024, 1152))
        for move in sorted(allowed, key=order):
            child = self.moved(move)
            if owed and move not in owed:
                guilty = {move.end if capture.start == move.start else capture.start for capture in owed}
                child = replace(child, offence=(self, paths[move][0], guilty))
            ends = order(move)[0]
            moves[next(spare) if ends in moves else ends] = paths[move], child
        return moves

    def answers(self):
        before, _, guilty = self.offence
        accepted = replace(self, offence=None)
        answers = {1184: (["correct"], replace(before, corrected=True)), 1185: (["accept"], accepted)}
        for square in guilty:
            board = {at: piece for at, piece in self.board.items() if at != square}
            huffed = replace(accepted, board=board, quiet=0)
            answers[1152 + number(self.side, square)] = [f"huff {self.name(square)}"], huffed
        return answers

    def text(self):
        if self.offence:
            return f"{self.offence[0].text()}:O{self.offence[1]}"
        sides = (
            colour.upper()
            + ",".join("K" * p.isupper() + self.name(at) for at, p in self.board.items() if p.lower() == colour)
            for colour in "wb"
        )
        return ":".join([self.side.upper(), *sides, f"H{self.quiet}"]) + ":C" * self.corrected

    def planes(self, observer):
        colour = self.side if observer == self.player else OTHER[self.side]

        def plane(squares):
            marks = np.zeros((8, 8))
            for square in squares:
                marks[seen_from(colour, square)[::-1]] = 1
            return marks

        def pieces(board):
            kinds = [colour, colour.upper(), OTHER[colour], OTHER[colour].upper()]
            return [plane(at for at in board if board[at] == kind) for kind in kinds]

        planes = [*pieces(self.board), np.full((8, 8), observer != self.player), *number_planes(self.quiet, (8, 8))]
        if self.options.huffing:
            before, _, guilty = self.offence or (Checkers(self.options, {}, "w"), "", [])
            planes += [np.full((8, 8), self.corrected), plane(guilty), *pieces(before.board)]
            planes += number_planes(before.quiet, (8, 8))
        return np.array(planes)
