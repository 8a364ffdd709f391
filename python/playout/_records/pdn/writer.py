"""Writes a record as PDN 3.0."""

import re
from collections.abc import Iterable, Iterator

from playout._base.errors import OptionError
from playout._model.game import Game, load
from playout._records.move_stats import MoveStats
from playout._records.pdn import captures, terms
from playout._records.record import OUTCOMES, Record

_WIDTH = 79
_LINE_BREAKS = re.compile("[\0\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")


def check_suits(game: Game) -> None:
    if not game._facts.has_pdn:
        raise OptionError(f"PDN holds only checkers, not {game.name}; use a .jsonl file")
    if game.options["huffing"]:
        raise OptionError("PDN has no notation for huffing; use a .jsonl file")


def text_of(record: Record) -> str:
    check_suits(record.game)
    tags = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in _tags(record).items())
    return f"{tags}\n{_wrapped(_movetext(record))}\n\n"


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
        tags["FEN"] = record.position
    return tags


def _escaped(value: str) -> str:
    return _LINE_BREAKS.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')


def _movetext(record: Record) -> Iterator[str]:
    state = record.start()
    first, separator = terms.first_named(record.game), terms.variant_of(record.game).capture_separator
    late_start = state.player not in (first, None)
    for ply, move in enumerate(record.moves):
        yield from _comment(record, ply)
        action = state.action_of(move)
        text = captures.shortest_text(state, action).replace("x", separator)
        state.apply(action)
        number, is_reply = divmod(ply + late_start, 2)
        if not is_reply:
            yield f"{number + 1}. {text}"
        else:
            yield f"{number + 1}... {text}" if ply == 0 or _has_comment(record, ply) else text
        if record.move_stats.get(ply, MoveStats()) != MoveStats():
            yield "{" + terms.stats_command(record.move_stats[ply]) + "}"
    yield from _comment(record, len(record.moves))
    yield "*"  # the only separator that PDN 3.0 allows; the result is in its tag


def _has_comment(record: Record, ply: int) -> bool:
    return ply in record.comments or ply - 1 in record.move_stats


def _comment(record: Record, ply: int) -> Iterator[str]:
    """PDN has no way to escape a brace."""
    if text := record.comments.get(ply):
        yield "{" + _LINE_BREAKS.sub(" ", text).replace("{", "(").replace("}", ")") + "}"


def _wrapped(items: Iterable[str]) -> str:
    """A comment is never broken, so that no part of it can begin a line and pass for a tag."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) >= _WIDTH:
            lines.append(item)
        else:
            lines[-1] += f" {item}" if lines[-1] else item
    return "\n".join(lines)
