"""Writes a record as PDN 3.0."""

import re
from collections.abc import Iterable, Iterator, Mapping

from playout._base.errors import OptionError
from playout._model.game import Game, State, load
from playout._records.move_stats import MoveStats
from playout._records.pdn import captures, terms
from playout._records.record import OUTCOMES, Record
from playout._records.variations import Line, Variation, checked_marks

_WIDTH = 79
_NO_STATS = MoveStats()
_LINE_BREAKS = re.compile("[\0\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")


def check_suits(game: Game) -> None:
    if not game._facts.has_pdn:
        raise OptionError(f"PDN holds only checkers, not {game.name}; use a .jsonl file")
    if game.options["huffing"]:
        raise OptionError("PDN has no notation for huffing; use a .jsonl file")


def text_of(record: Record) -> str:
    check_suits(record.game)
    tags = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in _tags(record).items())
    # A star is the only end that PDN 3.0 allows. The result is in its tag.
    moves = [*_movetext(record, record.start(), 0, record.move_stats), "*"]
    return f"{tags}\n{_wrapped(moves)}\n\n"


def _tags(record: Record) -> dict[str, str]:
    tags: dict[str, str] = {}
    for given, value in record.tags.items():
        name = terms.tag_name(re.sub(r"^(?![A-Za-z])", "X", re.sub(r"\W", "_", given, flags=re.ASCII)))
        while name in tags:
            name += "_"
        if name not in terms.FIELD_TAGS:
            tags[name] = value

    first = terms.first_named(record.game)
    # A result that names no winner, such as the double forfeit 0-0, lives in the tag alone.
    stated = terms.standard_result(tags.get("Result", "*"))
    if record.winners is not None or terms.winners_of(stated, first) is not None:
        stated = terms.result_of(record.winners, first)
    tags["Result"] = stated
    if record.reason and record.reason not in OUTCOMES:
        tags["Termination"] = record.reason

    variant = terms.variant_of(record.game)
    usual = load(variant.spec)
    tags["GameType"] = str(variant.game_type)
    if record.game != usual:
        tags[terms.OPTIONS_TAG] = record.game.spec
    if record.position != usual.new_state().position():
        tags["FEN"], _, counter = record.position.partition(":H")
        tags |= {terms.COUNTER_TAG: counter} if counter else {}
    return tags


def _escaped(value: str) -> str:
    return _LINE_BREAKS.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')


def _movetext(line: Line, state: State, earlier: int, stats: Mapping[int, MoveStats]) -> Iterator[str]:
    """It plays the moves on `state`. `earlier` is the number of whole moves before the line."""
    separator = terms.variant_of(state.game).capture_separator
    late_start = state.player not in (terms.first_named(state.game), None)
    yield from _notes(line, 0, checked_marks(line.marks.get(0, ())))
    is_interrupted = True
    for ply, move in enumerate(line.moves):
        number, is_reply = divmod(2 * earlier + late_start + ply, 2)
        before = state.copy() if ply in line.variations else state
        action = state.action_of(move)
        text = captures.shortest_text(state, action).replace("x", separator)
        state.apply(action)
        marks, after = checked_marks(line.marks[ply + 1]) if ply + 1 in line.marks else (), []
        if marks and marks[0][0] != "$":
            text, marks = text + marks[0], marks[1:]
        yield f"{number + 1}. {text}" if not is_reply else f"{number + 1}... {text}" if is_interrupted else text
        if stats.get(ply, _NO_STATS) != _NO_STATS:
            after.append("{" + terms.stats_command(stats[ply]) + "}")
        after += _notes(line, ply + 1, marks)
        for variation in line.variations.get(ply, ()):
            after += _variation(variation, before, number)
        yield from after
        is_interrupted = bool(after)
    for variation in line.variations.get(len(line.moves), ()):
        yield from _variation(variation, state, earlier + (late_start + len(line.moves)) // 2)


def _notes(line: Line, ply: int, marks: Iterable[str]) -> list[str]:
    """Only a glyph can stand apart from its move. PDN has no way to escape a brace."""
    notes = [mark if mark[0] == "$" else terms.GLYPHS.get(mark, f"{{{mark}}}") for mark in marks]
    if text := line.comments.get(ply):
        notes.append("{" + _LINE_BREAKS.sub(" ", text).replace("{", "(").replace("}", ")") + "}")
    return notes


def _variation(variation: Variation, state: State, earlier: int) -> list[str]:
    start = state.copy() if variation.position is None else state.game.parse(variation.position)
    setup = [] if variation.position is None else [f'/FEN "{start.position().partition(":H")[0]}"/']
    items = [*setup, *_movetext(variation, start, 0 if setup else earlier, {})] or ["{}"]
    items[0] = "(" + items[0]
    items[-1] += ")"
    return items


def _wrapped(items: Iterable[str]) -> str:
    """A comment is never broken, so that no part of it can begin a line and pass for a tag."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) >= _WIDTH:
            lines.append(item)
        else:
            lines[-1] += f" {item}" if lines[-1] else item
    return "\n".join(lines)
