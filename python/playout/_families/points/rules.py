"""The rules of a game on points, for its options."""

from collections.abc import Iterator, Mapping
from typing import Any


def sentences(options: Mapping[str, Any]) -> Iterator[str]:
    slides = "draw_after" in options
    if "edges" in options:
        first, second = options["start"].split("/")
        yield f"The board has these lines: {options['edges']}."
        yield f"Player 0 starts with cubes on {first}, and player 1 on {second}."
    else:
        yield f"Two players take turns to put a cube on a free point{', until each has placed three' * slides}."
    if slides:
        yield "A move slides one of your cubes along a line to the next point, which must be free. There are no jumps."
    if "edges" in options:
        yield "A player who can't move loses."
    else:
        yield "Whoever first has three cubes in a row, a column or a long diagonal wins."
    yield (
        f"The game is a draw after {options['draw_after']} slides, unless the last one wins."
        if slides
        else "A full board is a draw."
    )
