"""The names of squares and points: a1 to h8, and the numbers 1 to 32 of English checkers."""

import math
import re
from typing import TypeAlias

Square: TypeAlias = tuple[int, int]
"""The file and the rank, from 0."""

FILES = "abcdefgh"

_NAME = re.compile(r"[a-h][1-8]|[0-9]+")


def square_at(name: str) -> Square:
    if name[0] in FILES:
        return FILES.index(name[0]), int(name[1]) - 1
    row, place = divmod(int(name) - 1, 4)
    return 2 * place + (row + 1) % 2, 7 - row


def square_name(file: int, rank: int) -> str:
    return f"{FILES[file]}{rank + 1}"


def square_number(file: int, rank: int) -> int:
    return 4 * (7 - rank) + file // 2 + 1


def between(one: Square, other: Square) -> list[Square]:
    """The places of the grid that lie on the way from one to the other."""
    across, up = other[0] - one[0], other[1] - one[1]
    steps = math.gcd(across, up)
    return [(one[0] + across * i // steps, one[1] + up * i // steps) for i in range(1, steps)]


def squares_in(move: str) -> list[Square]:
    return [square_at(name) for name in _NAME.findall(move)]
