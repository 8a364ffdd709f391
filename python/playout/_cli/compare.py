"""`playout compare`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._bench.comparison import compare as compare_benches
from playout._bench.run import BenchResult
from playout._cli.options import Json
from playout._cli.output import Result, print_result, progress_bar
from playout._comparisons.suites import compare_suites
from playout._comparisons.tournaments import SavedTournament, compare_tournaments

KINDS = {playout.SuiteResult: "a suite run", SavedTournament: "a tournament", BenchResult: "a bench run"}


def compare(
    before: Annotated[Path, typer.Argument(metavar="BEFORE", help="From --json, or from tournament --save.")],
    after: Annotated[Path, typer.Argument(metavar="AFTER", help="A later run of the same kind.")],
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="In tournaments, whose score. By default the replaced bot's, or the first's."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show the change between two saved tournaments, suite runs or bench runs."""
    from playout._comparisons.saved import read_saved  # msgspec takes a while to import

    with progress_bar("reading") as progress:
        old, new = read_saved(before, progress), read_saved(after, progress)
    result: Result
    with refusing(f"can't compare {before} with {after}"):
        match old, new:
            case SavedTournament(), SavedTournament():
                result = compare_tournaments(old, new, bot)
            case _ if type(old) is type(new) and bot is not None:
                raise playout.OptionError("--bot is for tournaments")
            case playout.SuiteResult(), playout.SuiteResult():
                result = compare_suites(old, new)
            case BenchResult(), BenchResult():
                if not (result := compare_benches(old, new)).changes:
                    raise playout.OptionError("they have no row in common")
            case _:
                raise playout.OptionError(f"one is {KINDS[type(old)]}, and the other {KINDS[type(new)]}")
    print_result(result, as_json)


@contextmanager
def refusing(what: str) -> Iterator[None]:
    try:
        yield
    except playout.OptionError as error:
        raise playout.OptionError(f"{what}: {error}") from None


def register(app: typer.Typer) -> None:
    app.command()(compare)
