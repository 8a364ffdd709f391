"""Results go to standard output; progress and errors go to standard error."""

import io
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from typing import Any, Protocol

from playout._display.text import printable

_QUIET_SECONDS = 0.3  # work that ends sooner shows no bar


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def open_streams() -> None:
    """Neither a closed stream, a stray byte nor a letter that the terminal lacks may end a command."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            # This also takes the stream's descriptor, which a saved file would otherwise get.
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace" if name == "stdin" else "backslashreplace")


def flush_streams() -> None:
    """What can't be written is dropped, or Python would complain of it again as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_result(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        print(result)


def print_note(message: str) -> None:
    """The work goes on even if nobody can read this."""
    with suppress(OSError):
        print(f"playout: {printable(message)}", file=sys.stderr)


def print_error(message: str) -> None:
    print_note(f"error: {message}")


class Bar:
    """A `progress=` callback."""

    def __init__(self, label: str) -> None:
        from rich import console, progress, table

        words = progress.TextColumn("{task.description}", markup=False, table_column=table.Column(no_wrap=True))
        self._display = progress.Progress(
            words,
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._display.add_task(label, total=None)
        self._started = time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        self._display.update(self._task, completed=done, total=total or None)
        if time.monotonic() - self._started > _QUIET_SECONDS:
            self._display.start()

    def describe(self, label: str, alone: bool) -> None:
        """`alone` drops the bar, for work whose end can't be foreseen."""
        self._display.update(self._task, description=label)
        if alone:
            self._display.columns = self._display.columns[:1]

    def close(self) -> None:
        if self._display.live.is_started:
            self._display.stop()


@contextmanager
def progress_bar(label: str) -> Iterator[Bar | None]:
    """None where standard error is not a terminal."""
    with closing(Bar(label)) if sys.stderr.isatty() else nullcontext() as bar:
        yield bar
