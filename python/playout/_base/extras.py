"""Importing optional packages."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turns a missing package into an error that says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'playout.{extra} needs an optional package ({error}): pip install "playout[{extra}]"'
        raise ModuleNotFoundError(advice, name=error.name) from None
