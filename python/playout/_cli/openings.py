"""`playout openings`."""

from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._base import arguments, files
from playout._cli.options import GameSpec, Json, Seed, Threads, count
from playout._cli.output import print_json, progress_bar
from playout._display.text import wrapped
from playout._records.writing import check_suits
from playout._runs.opening_book import make_book


def openings(
    game: GameSpec,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .jsonl or .pdn file to write.")],
    size: Annotated[int, typer.Option("--count", "-n", parser=count, metavar="N", help="At most this many.")] = 1000,
    plies: Annotated[int | None, typer.Option(metavar="N", help="Their length. By default a tournament's.")] = None,
    bot: Annotated[str, typer.Option(metavar="SPEC", help="It judges each.")] = "engine:nodes=100000",
    margin: Annotated[float, typer.Option(metavar="VALUE", help="Keep those with a value this close to 0.")] = 0.25,
    seed: Seed = None,
    threads: Threads = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    as_json: Json = False,
) -> None:
    """Write openings that differ and are not lopsided, for `tournament --openings`."""
    played, seed = playout.load(game), arguments.seed_or_fresh(seed)
    length = played._facts.opening_plies if plies is None else plies
    check_suits(file, played)
    files.check_writable(file, overwrite)
    with progress_bar("judging") as progress:
        book = make_book(
            played, size, length, playout.Bot(bot), margin, seed, arguments.thread_count(threads), progress
        )
    if not book.records:
        raise playout.OptionError(f"none of {book.tried:,} openings is within {margin} of even; raise --margin")
    kept = playout.write_games(file, book.records, overwrite=overwrite)
    if as_json:
        counts = {"openings": kept, "tried": book.tried, "complete": book.is_complete}
        print_json({"game": played.spec, "seed": seed, "plies": length, **counts, "written": [str(file)]})
    else:
        tried = f"{'all ' * book.is_complete}{book.tried:,} openings of {length} {'ply' if length == 1 else 'plies'}"
        print(wrapped(f"{played.spec}: kept {kept:,} of {tried}, seed {seed}"), wrapped(f"Wrote {file}"), sep="\n")


def register(app: typer.Typer) -> None:
    app.command()(openings)
