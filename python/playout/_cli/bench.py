"""`playout bench`."""

from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._bench import suite
from playout._bench.comparison import compare
from playout._bench.run import DEFAULT_ROUNDS, measure
from playout._cli.options import Json
from playout._cli.output import print_result, progress_bar


def bench(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ROWS]...", help="Only these rows, as in: perft, czech, batch/cards, rules, search."),
    ] = None,
    rounds: Annotated[int, typer.Option(help="How often to measure each row.")] = DEFAULT_ROUNDS,
    saved: Annotated[
        Path | None, typer.Option("--compare", metavar="FILE", help="Show the change from a run saved with --json.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure one core of this machine on a fixed suite of positions."""
    from playout._bench.saved import read_run  # msgspec takes a while to import

    rows = suite.select(names or [])
    before = None if saved is None else read_run(saved)
    if before and not {row.name for row in before.rows} & {row.name for row in rows}:
        raise playout.OptionError(f"can't compare with {saved}: it has none of the rows to be measured")
    with progress_bar("measuring") as progress:
        run = measure(rows, rounds, progress)
    print_result(compare(before, run) if before else run, as_json)


def register(app: typer.Typer) -> None:
    app.command()(bench)
