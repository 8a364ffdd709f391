"""Reading a run that `playout bench --json` wrote."""

import json
from pathlib import Path
from typing import Any

from msgspec import Struct

from playout._base.errors import NotationError
from playout._base.shapes import checked
from playout._bench import suite
from playout._bench.run import FORMAT, FORMAT_VERSION, MAX_ROUNDS, BenchResult

MAX_BYTES = 2**22


class _Header(Struct):
    version: int
    suite: int


def read_run(path: Path) -> BenchResult:
    """The run in a file. It may be of an older suite, which has fewer rows."""
    with path.open("rb") as file:
        contents = file.read(MAX_BYTES + 1)
    try:
        return run_of(_decoded(contents))
    except NotationError as error:
        raise NotationError(f"can't compare with {path}: {error}") from None


def _decoded(contents: bytes) -> Any:
    if not contents.strip():
        raise NotationError("the file is empty")
    if len(contents) > MAX_BYTES:
        raise NotationError("the file is far too large for a saved run")
    try:
        # PowerShell redirects to UTF-16. Only the CPU's name could hold a letter that some code page spoiled.
        return json.loads(contents.decode(json.detect_encoding(contents), errors="replace"), parse_float=json_number)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"it is not JSON ({error}); save a run with: playout bench --json > FILE") from None


def run_of(saved: Any) -> BenchResult:
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise NotationError(f"its 'format' is not {FORMAT!r}, so it was not written by: playout bench --json")
    if (version := saved.get("version")) != FORMAT_VERSION and type(version) is int:
        raise NotationError(f"it has format {version}, and this playout reads format {FORMAT_VERSION}")
    if not 1 <= (version := checked(saved, _Header).suite) <= suite.VERSION:
        raise NotationError(f"it measured suite {version}, and this playout knows suites 1 to {suite.VERSION}")
    run = checked(saved, BenchResult)
    if len({row.name for row in run.rows}) < len(run.rows):
        raise NotationError("it has a row twice")
    for row in run.rows:
        if not 1 <= len(row.rates) <= MAX_ROUNDS or not all(1e-9 < rate < 1e30 for rate in row.rates):
            raise NotationError(f"the rates of {row.name} must be 1 to {MAX_ROUNDS} positive numbers")
    return run


def json_number(text: str) -> float:
    """JSON does not tell 1 from 1.0."""
    return int(number) if (number := float(text)).is_integer() else number
