"""Checks that every public function applies to its arguments, so that the core sees only what fits."""

import operator
import os
from collections.abc import Callable, Mapping
from typing import SupportsFloat, SupportsIndex, TypeAlias

from playout._base.errors import LimitError, OptionError
from playout._base.machine import usable_cores

MAX_THREADS = 1024

Progress: TypeAlias = Callable[[int, int], object]
"""Called now and then, on the caller's thread, with the units done and the units in all."""


def whole_number(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """`value` as an int. Outside the range it makes no sense, and is an OptionError."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise OptionError(f"{name} must be from {least} to {most}, not {_shown(number)}")
    return number


def size(name: str, value: SupportsIndex, least: int, limit: int) -> int:
    """`value` as an int. Above `limit` it makes sense but can't be served, and is a LimitError."""
    if isinstance(value, SupportsIndex) and operator.index(value) > limit:
        raise LimitError(f"{name} is limited to {limit}, so {_shown(operator.index(value))} is too large")
    return whole_number(name, value, least, limit)


def real_number(name: str, value: float, least: float, most: float) -> float:
    if not isinstance(value, SupportsFloat):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not least <= value <= most:
        raise OptionError(f"{name} must be from {least} to {most}, not {value}")
    return float(value)


def _shown(number: int) -> str:
    return str(number) if number.bit_length() < 256 else f"a number of {number.bit_length()} bits"


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    """A fresh seed has 53 bits, so that it survives JSON readers that keep numbers as doubles."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) >> 11
    return whole_number("seed", seed, 0, 2**64 - 1)


def thread_count(threads: SupportsIndex | None) -> int:
    return min(usable_cores(), MAX_THREADS) if threads is None else size("threads", threads, 1, MAX_THREADS)


def text(name: str, value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return value


def settings(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """Keyword options as a spec would spell them. None leaves an option alone."""
    return [(key, _spelled(value)) for key, value in options.items() if value is not None]


def _spelled(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return _shown(value) if type(value) is int else str(value)
