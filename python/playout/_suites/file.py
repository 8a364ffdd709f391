"""The suite format, which is to our games what EPD is to chess. docs/suites.md describes it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from playout._base.caller import warn_caller
from playout._base.errors import LimitError, NotationError, PlayoutError
from playout._base.files import FilePath
from playout._model.game import Game, State, load
from playout._players.ugi.words import action_of_word, move_word
from playout._records.source import Source, open_source

FORMAT = "playout-suite"
VERSION = 1
MAX_POSITIONS = 100_000
MAX_LINE = 100_000

VALUE_WORDS = {1: "win", 0: "draw", -1: "loss"}
_VALUES = {text: value for value, word in VALUE_WORDS.items() for text in (word, str(value), f"{value:+}")}
_OPCODES = ("moves", "bm", "am", "value", "id")
_FIRST_OPCODE = re.compile(rf"(?<!\S)(?=(?:{'|'.join(_OPCODES)})(?!\S))", re.I)
# A quotation, a comment, a position's named field, which may hold semicolons, or any other letter.
_PIECE = re.compile(r'["“„][^"“”]*["“”]|#.*|=[^/="#]*(?=/)|.')


class Problem(NamedTuple):
    state: State
    best: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    value: int | None = None
    id: str = ""
    line: int = 0


class Suite(NamedTuple):
    game: Game
    problems: list[Problem]

    def text(self, comment: str) -> str:
        """Of a proven one."""
        lines = [f"{FORMAT} {VERSION}", f"game {self.game._full_spec}", f"# {comment}"]
        for each in self.problems:
            assert each.value is not None
            best = " ".join(map(move_word, each.best))
            lines.append(f"{each.state.position()}; bm {best}; value {VALUE_WORDS[each.value]}")
        return "\n".join(lines) + "\n"


def read_suite(path: FilePath, encoding: str | None = None) -> Suite:
    """Every position and move is checked."""
    game, problems = None, list[Problem]()
    with open_source(path, encoding, warn_caller) as source:
        for number, line in enumerate(iter(lambda: source.read_line(MAX_LINE + 1), ""), 1):
            try:
                if not (fields := _fields(source, line)):
                    continue
                word, _, rest = fields[0].partition(" ")
                if word.lower() == FORMAT:
                    if rest != str(VERSION):
                        raise NotationError(f"this playout reads suites of version {VERSION}, not {rest[:40]!r}")
                elif word.lower() == "game":
                    named = load("; ".join([rest, *fields[1:]]))
                    if (game := game or named) != named:
                        raise NotationError(f"a suite is of one game, and this one began with {game}")
                elif game is None:
                    raise NotationError("a suite names its game before any position, as in: game connect_four")
                elif len(problems) == MAX_POSITIONS:
                    raise LimitError(f"a suite is limited to {MAX_POSITIONS:,} positions; split it")
                else:
                    problems.append(_problem(game, fields)._replace(line=number))
            except PlayoutError as error:
                raise type(error)(f"{source.name}, line {number}: {error}") from None
        if game is None or not problems:
            raise NotationError(f"{source.name} has no positions")
    return Suite(game, problems)


def _fields(source: Source, line: str) -> list[str]:
    """What semicolons part, without the comment."""
    if len(line) > MAX_LINE:
        raise LimitError(f"a line is limited to {MAX_LINE:,} characters")
    if fault := source.undecoded(line):
        raise fault[1]
    pieces = _PIECE.findall(line.strip("\ufeff\x1a\0\n"))
    parted = "".join("\n" if piece == ";" else piece for piece in pieces if piece[0] != "#")
    return [field for text in parted.split("\n") if (field := " ".join(text.split()))]


def _problem(game: Game, fields: list[str]) -> Problem:
    position, *first = _FIRST_OPCODE.split(fields[0], maxsplit=1)  # EPD puts no semicolon before the first
    operands = dict(_operations([*first, *fields[1:]]))
    if position.strip().lower() not in ("", "start", "startpos"):
        state = game.parse(position.strip(), 0)
    elif game._facts.has_deals:
        raise NotationError("this game has no fixed start, so the line needs a position")
    else:
        state = game.new_state()
    for word in _words(operands.get("moves", "")):
        state.apply(action_of_word(state, word))
    if state.is_over:
        raise NotationError("the game is over in this position, so there is no move to find")
    best, avoid = (
        tuple(map(state.move_text, sorted({action_of_word(state, word) for word in _words(operands.get(opcode, ""))})))
        for opcode in ("bm", "am")
    )
    if both := [move for move in best if move in avoid]:
        raise NotationError(f"{both[0]} is both a best move and one to avoid")
    value = _VALUES.get(operands.get("value", "").lower())
    if value is None and "value" in operands:
        raise NotationError(f"a value is win, draw or loss for the mover, not {operands['value'][:40]!r}")
    if not best and not avoid and value is None:
        raise NotationError("nothing is asked of this position; add bm, am or value")
    return Problem(state, best, avoid, value, operands.get("id", "").strip('"“”„'))


def _operations(fields: list[str]) -> Iterator[tuple[str, str]]:
    seen = set()
    for field in fields:
        word, _, operand = field.partition(" ")
        if (opcode := word.lower()) not in _OPCODES:
            raise NotationError(f"{word[:40]!r} is none of {', '.join(_OPCODES)}")
        if opcode in seen:
            raise NotationError(f"{opcode} comes twice")
        if opcode in ("bm", "am") and not _words(operand):
            raise NotationError(f"{opcode} needs a move")
        seen.add(opcode)
        yield opcode, operand


def _words(operand: str) -> list[str]:
    return operand.replace(",", " ").split()
