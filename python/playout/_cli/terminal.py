"""Talking with a person: what `play` and `replay` share."""

import contextlib
import io
import sys
from typing import Annotated

import typer

from playout._display.text import printable

Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1250. By default it is detected.")
]


def tolerate_any_text() -> None:
    """A stray byte, or a name that the terminal can't show, must not end the program."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def warn(message: str) -> None:
    print(f"playout: warning: {printable(message)}", file=sys.stderr)


def ask(prompt: str, at_end: str | None = None) -> str:
    """A line without its padding. At the end of input it is `at_end`, or without one an EOFError."""
    try:
        if sys.stdin is None:
            raise EOFError
        typed = sys.stdin.isatty()
        if typed:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (gives input its arrow keys and history)
        line = input(prompt).replace("\ufeff", "").strip()
    except EOFError:
        print()
        if at_end is None:
            raise
        return at_end
    if not typed:
        print(printable(line))
    return line


def clear_screen() -> None:
    """The scrollback goes too."""
    if sys.stdout.isatty():
        print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)
