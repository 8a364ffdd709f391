"""`playout tables`."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._cli.options import GameSpec, Json, Threads
from playout._cli.output import print_json, progress_bar
from playout._display.text import printable, text_table
from playout._families.checkers import VARIANTS
from playout._solving.tables import table_folder

AnyVariant = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help="As in checkers:variant=english. By default, every variant.")
]


def build(
    game: GameSpec,
    pieces: Annotated[int, typer.Option(help="The most pieces on the board, from 2 to 6.")] = 4,
    wdl: Annotated[
        bool, typer.Option("--wdl", help="Keep only win, draw and loss, compressed. Six pieces imply it.")
    ] = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Build the tables that are missing or damaged."""
    with progress_bar("building") as progress:
        tables = playout.build_tables(game, pieces, wdl=wdl, threads=threads, progress=progress)
    _report(tables, "ready", game, as_json)


def list_(game: AnyVariant = None, as_json: Json = False) -> None:
    """Show the tables that exist, with their counts for the side to move."""
    with progress_bar("reading") as progress:
        tables = [table for spec in _specs(game) for table in playout.list_tables(spec, progress=progress)]
    head = ["variant", "material", "won", "drawn", "lost", "long wins", "longest", "from"]
    for kind, columns in (("distance", len(head)), ("wdl", head.index("long wins"))):
        rows = [_row(table) for table in tables if table.kind == kind]
        if rows and not as_json:
            print(text_table([row[:columns] for row in (head, *rows)], left=2), end="\n\n")
    _report(tables, "kept", game, as_json)


def verify(
    game: AnyVariant = None,
    sample: Annotated[
        int | None,
        typer.Option(help="Positions to check in each win-draw-loss table. By default all, or 100,000 for six pieces."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Draws the sample.")] = 0,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Check entries against their successors, and the two kinds of table against each other."""
    with progress_bar("verifying") as progress:
        tables = [
            table
            for spec in _specs(game)
            for table in playout.verify_tables(spec, sample=sample, seed=seed, threads=threads, progress=progress)
        ]
    if not tables:
        raise playout.PlayoutError(f"there is nothing to verify: {_none_in(game)}")
    _report(tables, "verified", game, as_json)


def remove(
    game: GameSpec,
    pieces: Annotated[int, typer.Option(help="Remove only the tables of this many pieces or more.")] = 2,
    as_json: Json = False,
) -> None:
    """Delete a variant's tables."""
    paths = playout.remove_tables(game, pieces)
    if as_json:
        print_json({"removed": paths})
    else:
        print(printable(f"removed {len(paths)} tables from {table_folder(game)}"))


def _specs(game: str | None) -> list[str]:
    return [variant.spec for variant in VARIANTS.values()] if game is None else [game]


def _row(table: playout.EndgameTable) -> list[str]:
    counts = (table.won, table.drawn, table.lost, table.long_wins, table.longest_win)
    return [table.variant, table.material, *(f"{count:,}" for count in counts), table.longest_from or ""]


def _none_in(game: str | None) -> str:
    folder = table_folder(_specs(None)[0]).parent if game is None else table_folder(game)
    return f"no tables in {folder}; `playout tables build` makes them"


def _report(tables: list[playout.EndgameTable], verb: str, game: str | None, as_json: bool) -> None:
    if as_json:
        print_json({"tables": [table.to_dict() for table in tables]})
        return
    if not tables:
        print(printable(_none_in(game)))
    for (variant, kind), group in groupby(tables, lambda table: (table.variant, table.kind)):
        own = list(group)
        positions, megabytes = sum(table.positions for table in own), sum(table.size for table in own) / 2**20
        noun = "win-draw-loss tables" if kind == "wdl" else "tables"
        extent = f"{len(own)} {noun} of up to {own[-1].pieces} pieces ({positions:,} positions, {megabytes:.1f} MB)"
        print(printable(f"{variant}: {extent} {verb} in {Path(own[0].path).parent}"))


def register(app: typer.Typer) -> None:
    tables = typer.Typer(help="Build and manage checkers endgame tables.", rich_markup_mode=None)
    tables.command()(build)
    tables.command("list")(list_)
    tables.command()(verify)
    tables.command()(remove)
    app.add_typer(tables, name="tables")
