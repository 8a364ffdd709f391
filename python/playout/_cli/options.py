"""The arguments and flags that several commands share."""

import re
from decimal import Decimal, InvalidOperation
from typing import Annotated

import typer

import playout

_SUFFIXES = {"k": "e3", "m": "e6"}


def count(text: str | int) -> int:
    """A whole number as people write it: 1000000, 1,000,000, 1_000_000, 1e6 or 1M."""
    plain = re.sub(r"\s|,(?=\d{3}\b)", "", str(text).lower())
    try:
        number = Decimal(plain[:-1] + _SUFFIXES.get(plain[-1:], plain[-1:]))
        if number.is_finite() and number.adjusted() < 40 and number == number.to_integral_value():
            return int(number)
    except InvalidOperation:
        pass
    raise typer.BadParameter(f"{text!r} is not a whole number of up to 40 digits")


GameSpec = Annotated[
    str, typer.Argument(metavar="GAME", help="A game and its options, as in checkers:variant=english.")
]
Position = Annotated[str | None, typer.Option(metavar="TEXT", help="Start from this position.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result. By default a fresh one.")]
Threads = Annotated[int | None, typer.Option(help="By default, one for each core.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def starting_state(game: str, position: str | None, seed: int | None = None) -> playout.State:
    loaded = playout.load(game)
    return loaded.new_state(seed) if position is None else loaded.parse(position, seed)
