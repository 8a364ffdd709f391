"""Reading a run that `playout bench --json` wrote."""

import json
from pathlib import Path
from typing import Any, TypeVar

from playout._base.errors import NotationError
from playout._bench import suite
from playout._bench.run import FORMAT, FORMAT_VERSION, MAX_ROUNDS, Measurement, Run

MAX_BYTES = 2**22

_T = TypeVar("_T")
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}


def read_run(path: Path) -> Run:
    """The run in a file. Only one of this suite's version can be compared, so any other is refused."""
    with path.open("rb") as file:
        contents = file.read(MAX_BYTES + 1)
    try:
        return _run(_decoded(contents))
    except NotationError as error:
        raise NotationError(f"can't compare with {path}: {error}") from None


def _decoded(contents: bytes) -> Any:
    if not contents.strip():
        raise NotationError("the file is empty")
    if len(contents) > MAX_BYTES:
        raise NotationError("the file is far too large for a saved run")
    try:
        # PowerShell redirects to UTF-16. Only the CPU's name could hold a letter that some code page spoiled.
        return json.loads(contents.decode(json.detect_encoding(contents), errors="replace"))
    except (ValueError, RecursionError) as error:
        raise NotationError(f"it is not JSON ({error}); save a run with: playout bench --json > FILE") from None


def _run(saved: Any) -> Run:
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise NotationError(f"its 'format' is not {FORMAT!r}, so it was not written by: playout bench --json")
    if (version := _field(saved, "version", int)) != FORMAT_VERSION:
        raise NotationError(f"it has format {version}, and this playout reads format {FORMAT_VERSION}")
    if (version := _field(saved, "suite", int)) != suite.VERSION:
        raise NotationError(f"it measured suite {version}, which is other work than this playout's {suite.VERSION}")
    rows = tuple(map(_measurement, _field(saved, "rows", list)))
    if len({row.name for row in rows}) < len(rows):
        raise NotationError("it has a row twice")
    signatures = _field(saved, "signatures", dict)
    return Run(
        suite=version,
        playout=_field(saved, "playout", str),
        cpu=_field(saved, "cpu", str),
        instruction_set=_field(saved, "instruction_set", str),
        signatures={name: _field(signatures, name, str) for name in signatures},
        rows=rows,
    )


def _measurement(row: Any) -> Measurement:
    name, rates = _field(row, "name", str), _field(row, "rates", list)
    if not 1 <= len(rates) <= MAX_ROUNDS or not all(
        type(rate) in (int, float) and 1e-9 < rate < 1e30 for rate in rates
    ):
        raise NotationError(f"the rates of {name} must be 1 to {MAX_ROUNDS} positive numbers")
    return Measurement(name, _field(row, "unit", str), _field(row, "count", int), tuple(map(float, rates)))


def _field(record: Any, key: str, kind: type[_T]) -> _T:
    value = record.get(key) if isinstance(record, dict) else None
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)  # JSON does not tell 1 from 1.0
    if isinstance(value, bool) or not isinstance(value, kind):
        raise NotationError(f"{key!r} is missing, or is not {_KINDS[kind]}")
    return value
