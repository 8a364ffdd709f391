"""Results go to standard output; progress and errors go to standard error."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from playout._base.arguments import Progress
from playout._display.text import printable

_QUIET_SECONDS = 0.3  # work that ends sooner shows no bar


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_result(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        print(result)


def print_error(message: str) -> None:
    print(f"playout: error: {printable(message)}", file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A `progress=` callback that draws a bar, or None where standard error is not a terminal."""
    if not sys.stderr.isatty():
        yield None
        return

    import rich.console
    import rich.progress

    bar = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=None)
    started = time.monotonic()

    def report(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total or None)
        if time.monotonic() - started > _QUIET_SECONDS:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
