"""`ExternalEngine`."""

from __future__ import annotations

import os
import shlex
from collections.abc import Mapping, Sequence
from typing import SupportsIndex

from playout._base import arguments
from playout._base.errors import OptionError
from playout._base.files import FilePath

_MOST_SECONDS = 1e7


class ExternalEngine:
    """A program that speaks UGI, as a bot. This only describes it: each run starts and ends its own processes.

    `command` is the program and its arguments, and no shell reads it. `options` are set after the handshake. `time`,
    `nodes` and `depth` limit each move; with none of them and no clock, a move gets 0.1 s. Where nothing else limits
    the wait for an answer, `timeout` seconds do.

    >>> import sys
    >>> ours = playout.ExternalEngine([sys.executable, "-m", "playout", "ugi", "tapatan"], nodes=1000)
    >>> playout.search("tapatan", ours).move
    'b2'
    """

    def __init__(
        self,
        command: Sequence[FilePath] | FilePath,
        options: Mapping[str, object] | None = None,
        time: float | None = None,
        nodes: SupportsIndex | None = None,
        depth: SupportsIndex | None = None,
        *,
        timeout: float = 60.0,
    ) -> None:
        words = [command] if isinstance(command, str | os.PathLike) else command
        self.command = tuple(os.fspath(word) for word in words)
        if not self.command or not self.command[0] or "\0" in "".join(self.command):
            raise OptionError("an engine's command is a program and its arguments, without NUL characters")
        self.options = {_one_line(name): _one_line(value) for name, value in (options or {}).items()}
        self.time = None if time is None else arguments.real_number("time", time, 0.001, _MOST_SECONDS)
        self.nodes = None if nodes is None else arguments.whole_number("nodes", nodes, 1, 10**15)
        self.depth = None if depth is None else arguments.whole_number("depth", depth, 1, 10_000)
        self.timeout = arguments.real_number("timeout", timeout, 0.001, _MOST_SECONDS)

    def __str__(self) -> str:
        return shlex.join([os.path.basename(self.command[0]), *self.command[1:]])  # noqa: PTH119

    def __repr__(self) -> str:
        given = {name: value for name, value in vars(self).items() if value and name not in ("command", "timeout")}
        return f"playout.ExternalEngine({list(self.command)}{''.join(f', {k}={v!r}' for k, v in given.items())})"


def _one_line(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if not text.isprintable():
        raise OptionError(f"an engine's option must be one line of printable text, unlike {text[:40]!r}")
    return text
