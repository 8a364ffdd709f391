"""The rules of a cube game, for its options."""

from collections.abc import Iterator, Mapping
from typing import Any


def sentences(options: Mapping[str, Any]) -> Iterator[str]:
    players, cubes, line = options["players"], options["cubes"], options["line"]
    width, depth, height = options["width"], options["depth"], options["height"]
    floor = f"{width} columns" if depth == 1 else f"{width} by {depth} columns"
    yield f"{players} players take turns, on a board of {floor}, {height} high."
    if options["gravity"]:
        yield "A move puts one of your cubes on a column that has room. It lands on top of that column."
    else:
        yield "A move puts one of your cubes on any empty cell."
    ways = ["level"] * (max(width, depth) >= line) + ["upright"] * (height >= line)
    ways += ["diagonally within a level"] * (min(width, depth) >= line)
    ways += ["diagonally across levels"] * (min(max(width, depth), height) >= line)
    yield f"Whoever first has {line} or more cubes in a straight, unbroken row wins. It may run {' or '.join(ways)}."
    if cubes * players < width * depth * height:
        which = "with nothing on top of it to another column" if options["gravity"] else "to an empty cell"
        yield f"You have {cubes} cubes. Once all are placed, a move shifts one {which}. If you can't, you pass."
        yield f"The game is a draw after {options['draw_after']} shifts and passes in all, unless the last one wins."
    else:
        yield "A full board is a draw."
