"""Talking with a person: what `play` and `replay` share."""

import contextlib
import sys
from typing import Annotated

import typer

import playout
from playout._cli.output import print_note
from playout._display.text import printable

Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1250. By default it is detected.")
]


def warn(message: str) -> None:
    print_note(f"warning: {message}")


def ask(prompt: str, at_end: str | None = None) -> str:
    """A line without its padding. At the end of input it is `at_end`, or without one an EOFError."""
    try:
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


def print_board(state: playout.State, text: str) -> None:
    """In colour, where the terminal has it and NO_COLOR is not set."""
    from rich.console import Console
    from rich.text import Text

    painted = Text(text)
    for pattern, style in state._scene().inks().items():
        painted.highlight_regex(pattern, style)
    Console().print(painted, soft_wrap=True)


def clear_screen() -> None:
    """The scrollback goes too."""
    if sys.stdout.isatty():
        print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)
