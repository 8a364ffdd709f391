"""How moves and values are spelled on the wire. docs/engines.md describes what we add to the protocol."""

import math
from collections.abc import Iterator

from playout._model.game import State
from playout._players.player import Choice

_CENTIPAWNS = 256  # for a value of tanh(1), as in our own evaluations
_MOST_CENTIPAWNS = 10_000


def move_word(move: str) -> str:
    return move.replace(" ", "_")


def action_of_word(state: State, word: str) -> int:
    return state._native.action_of(word.replace("_", " "))


def centipawns(value: float) -> int:
    return round(_CENTIPAWNS * math.atanh(value) if abs(value) < 1 else value * _MOST_CENTIPAWNS)


def value_of(centipawns: int) -> float:
    return math.tanh(max(-_MOST_CENTIPAWNS, min(centipawns, _MOST_CENTIPAWNS)) / _CENTIPAWNS)


def number_after(words: list[str], key: str) -> int | None:
    """None where the key, or a whole number after it, is missing."""
    try:
        return int(words[words.index(key) + 1])
    except (ValueError, IndexError):
        return None


def infos_with(key: str, lines: list[str]) -> Iterator[list[str]]:
    """The words after `key` in what an engine said of its best line, latest first."""
    for line in reversed(lines):
        info = line.partition(" string ")[0].split() if key in line else []
        if key in info and info[0] == "info" and number_after(info, "multipv") in (None, 1):
            yield info[info.index(key) + 1 :]


def choice_of(action: int, lines: list[str]) -> Choice:
    """A number that makes no sense is as good as none."""
    choice = Choice(action)
    for key in ("depth", "nodes"):
        after = next(infos_with(key, lines), [])
        if after and after[0].isdecimal() and len(after[0]) < 16:
            setattr(choice, key, int(after[0]))
    score = next(infos_with("score", lines), [])
    if (mate := number_after(score, "mate")) is not None:
        choice.value = 1.0 if mate > 0 else -1.0
    elif (cp := number_after(score, "cp")) is not None:
        choice.value = value_of(cp)
    return choice
