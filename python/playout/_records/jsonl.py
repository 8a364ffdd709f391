"""JSON Lines: one game of any kind a line, as `Record.to_dict` gives it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from playout._base.errors import LimitError, NotationError, PlayoutError
from playout._model.game import Game, State, load
from playout._records import results
from playout._records.deals import cards_in_hand, hands_of, with_hands
from playout._records.moves import MoveError, MovePlayer
from playout._records.record import FORMAT, Record, scores_of
from playout._records.source import MAX_GAME_BYTES, Entry, Source, Warn, is_too_large, too_large
from playout._records.variations import MAX_DEPTH, Variation, checked_marks, states_along

if TYPE_CHECKING:
    from playout._records.jsonl_fields import Fields, LineFields

T = TypeVar("T")

_LINE_START = f'{{"format":"{FORMAT}"'

_BLANK = " \t\n\ufeff\x1a"
_OTHER_LINE_ENDS = "\x85\u2028\u2029"  # to str.splitlines and the like


def text_of(record: Record) -> str:
    line = json.dumps(record.to_dict(), ensure_ascii=False, separators=(",", ":"))
    for letter in _OTHER_LINE_ENDS:
        line = line.replace(letter, f"\\u{ord(letter):04x}")
    return line + "\n"


def is_cut_off(line: str) -> bool:
    """Whether this is the beginning of a line of ours, as a killed run or a full disk may leave."""
    if line.endswith("\n") or not (line.startswith(_LINE_START) or _LINE_START.startswith(line)):
        return False
    try:
        _parse(line)
    except NotationError:
        return True
    return False


def entries(source: Source, game: Game | None) -> Iterator[Entry]:
    from playout._records.jsonl_fields import fields_of  # msgspec takes a while to import

    reader = _LineReader(game)
    line_number = number = 0

    def warn(message: str) -> None:
        source.warn(f"{source.place(line_number, number)}: {message}")

    while line := source.read_line(MAX_GAME_BYTES + 1):
        line_number += 1
        if len(line) <= MAX_GAME_BYTES and not line.strip(_BLANK):
            continue
        number += 1
        if is_too_large(line):
            yield Entry(number, line_number, source.locate(too_large(), line_number, number))
            while line and not line.endswith("\n"):
                line = source.read_line(MAX_GAME_BYTES)
        elif is_cut_off(line):
            warn("the file ends in the middle of this game, which is left out")
        elif number == 1 and line.strip(_BLANK) in ("{", "[", "[{"):  # not a bad game, so it can't be skipped
            raise NotationError(f"{source.name} is JSON spread over lines; put each game on one line, without a list")
        elif undecoded := source.undecoded(line):
            yield Entry(number, line_number, source.locate(undecoded[1], line_number, number))
        else:
            try:
                found: Record | PlayoutError = reader.read(fields_of(_parse(line)), warn)
            except PlayoutError as error:
                found = source.locate(error, line_number, number)
            yield Entry(number, line_number, found)


def _parse(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line.strip(_BLANK))
    except json.JSONDecodeError as error:
        raise NotationError(f"each line must be one JSON object ({error.msg}: column {error.colno})") from None
    except (RecursionError, ValueError):
        raise NotationError("the JSON is nested too deeply, or has too long a number") from None
    if not isinstance(fields, dict):
        raise NotationError("each line must be one JSON object")
    return fields


class _LineReader:
    def __init__(self, game: Game | None) -> None:
        self._default = game
        self._load = lru_cache(64)(load)
        self._player = MovePlayer()
        self._told_of_other_game = False

    def read(self, fields: Fields, warn: Warn) -> Record:
        moves, deals = fields.moves, fields.deals or []
        state = self._start(self._game(fields, warn), fields, deals)
        record, end = self._play(state, moves, deals)

        scores = scores_of(end)
        if fields.scores not in (None, list(scores)):
            raise NotationError(f'"scores" does not fit the moves, which give {list(scores)}')
        winners, reason = results.settle(end, *_result(fields, end.game), warn)
        tags = {name: str(value) for name, value in (fields.tags or {}).items() if value is not None}
        notes = self._notes(fields, record.states(), 0)
        stats = _by_ply("move_stats", fields.move_stats or {}, len(moves) - 1)
        if not all(each.is_sound() for each in stats.values()):
            raise NotationError('in "move_stats", a value is from -1 to 1, and nothing else is negative or endless')
        return replace(record, winners=winners, reason=reason, tags=tags, scores=scores, move_stats=stats, **notes)

    def _notes(self, fields: LineFields, along: Iterable[State], depth: int) -> dict[str, Any]:
        last = len(fields.moves)
        marks = _by_ply("marks", fields.marks or {}, last)
        variations = _by_ply("variations", fields.variations or {}, last)
        if variations and depth == MAX_DEPTH:
            raise LimitError(f"variations are limited to a depth of {MAX_DEPTH}; remove the deeper ones")
        states = list(along) if variations else []
        return {
            "comments": _by_ply("comments", fields.comments or {}, last),
            "marks": {ply: checked_marks(some) for ply, some in marks.items()},
            "variations": {
                ply: tuple([self._variation(one, states[ply], depth + 1) for one in some])
                for ply, some in variations.items()
            },
        }

    def _variation(self, fields: LineFields, state: State, depth: int) -> Variation:
        start = state if fields.start is None else state.game.parse(fields.start, seed=0)
        try:
            moves = self._player.play(start.copy(), fields.moves)
        except MoveError as failed:
            raise type(failed.error)(f"move {failed.index + 1} of a variation: {failed.error}") from None
        position = None if fields.start is None else start.position()
        return Variation(moves, position=position, **self._notes(fields, states_along(start, moves), depth))

    def _game(self, fields: Fields, warn: Warn) -> Game:
        if fields.game is None:
            if self._default is None:
                raise NotationError('"game" is missing; it must be a game\'s spec')
            return self._default
        game = self._load(fields.game)
        if self._default not in (None, game) and not self._told_of_other_game:
            self._told_of_other_game = True
            warn(f"the file names its game, so this is read as {game}, not {self._default}")
        return game

    def _start(self, game: Game, fields: Fields, deals: list[list[list[str]]]) -> State:
        position = fields.start
        if position is None and game._facts.has_deals and not deals:
            raise NotationError('"start" is missing; it must be a position')
        state = game.new_state(0) if position is None else game.parse(position, seed=0)
        dealt = with_hands(state, deals[0]) if deals else state
        if position is not None and dealt != state:
            raise NotationError('the first of "deals" must be the hands of "start"')
        return dealt

    def _play(self, state: State, moves: list[str], deals: list[list[list[str]]]) -> tuple[Record, State]:
        position = state.position()
        played: tuple[str, ...] = ()
        dealt = [hands_of(state)] if state.game._facts.has_deals else []
        while True:
            count = cards_in_hand(state) or len(moves) + 1
            part = moves[len(played) : len(played) + count]
            try:
                played += self._player.play(state, part)
            except MoveError as failed:
                raise type(failed.error)(f"move {len(played) + failed.index + 1}: {failed.error}") from None
            if len(part) == count and not state.is_over:
                if len(deals) <= len(dealt):
                    raise NotationError(f'a new deal begins after move {len(played)}, but "deals" does not hold it')
                state = with_hands(state, deals[len(dealt)])
                dealt.append(hands_of(state))
            elif len(played) == len(moves):
                break
        if len(deals) > len(dealt):
            raise NotationError(f'"deals" holds {len(deals)} deals, but the moves reach only {len(dealt)}')
        return Record(state.game, position, played, deals=tuple(dealt)), state


def _result(fields: Fields, game: Game) -> tuple[tuple[int, ...] | None, str | None]:
    if fields.result is None:
        return None, None
    winners = set(fields.result.winners)
    if not winners <= set(range(game.num_players)):
        raise NotationError(f'"winners" must be a list of players from 0 to {game.num_players - 1}')
    return tuple(sorted(winners)) if len(winners) < game.num_players else (), fields.result.reason


def _by_ply(name: str, by_text: dict[str, T], last: int) -> dict[int, T]:
    if not all(len(key) < 10 and key.isdecimal() and int(key) <= last for key in by_text):
        raise NotationError(f'the keys of "{name}" must be numbers of moves, from 0 to {last}')
    return {int(key): each for key, each in by_text.items()}
