"""The rules of checkers, for its options."""

from collections.abc import Iterator, Mapping
from typing import Any

from playout._families.checkers import VARIANTS


def sentences(options: Mapping[str, Any]) -> Iterator[str]:
    variant = VARIANTS[options["variant"]]
    yield f"Each side has 12 men on the dark squares of its first three rows. {options['first'].title()} moves first."
    yield (
        "A man steps one square diagonally forward. It captures by jumping an enemy piece next to it, onto the free "
        f"square behind, {'forwards or backwards' if variant.men_capture_backwards else 'forwards only'}."
    )
    if variant.crowned_in_passing:
        yield "A man that reaches the far row becomes a king at once, and goes on capturing as a king."
    elif variant.men_capture_backwards:
        yield "A man becomes a king if its move ends on the far row. While it can capture on, it stays a man."
    else:
        yield "A man that reaches the far row stops there, and becomes a king."
    if variant.kings_fly:
        yield (
            "A king moves any distance along a free diagonal. It captures at any distance, and lands on any free "
            "square behind the piece. If it could capture again from some of those, it must land on one of them."
        )
    else:
        yield "A king steps and captures like a man, but backwards too."
    choice = "You may choose among captures, long or short."
    if variant.king_first:
        choice = "A king's capture comes before a man's. Otherwise you may choose, long or short."
    elif variant.most_pieces:
        choice = "You must take the most pieces that you can."
    yield f"Capturing is compulsory, and a piece goes on capturing while it can. {choice}"
    yield "Captured pieces leave the board when the move is over. Until then they block, and none is jumped twice."
    if options["huffing"]:
        yield (
            "A capture may be missed. The opponent then has the move taken back (correct), removes a piece that "
            "should have captured (huff), or lets the move stand (accept)."
        )
    yield "A player with no move loses."
    yield (
        f"The game is a draw after {options['draw_after']} plies with no capture and no man's move. At the table it is "
        "also called when a position stands for the third time, or when it is proven that neither side can win."
    )
