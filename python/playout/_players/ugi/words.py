"""How moves and values are spelled on the wire. docs/engines.md describes what we add to the protocol."""

import math

from playout._model.game import State

_CENTIPAWNS = 256  # for a value of tanh(1), as in our own evaluations
_MOST_CENTIPAWNS = 10_000


def move_word(move: str) -> str:
    return move.replace(" ", "_")


def action_of_word(state: State, word: str) -> int:
    return state.action_of(word.replace("_", " "))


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
