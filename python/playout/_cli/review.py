"""`playout review`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._base.files import replacing
from playout._cli import terminal
from playout._cli.game_files import GameFile, GameOfFile, file_or_input, one_game
from playout._cli.options import Json, Seed, Threads
from playout._cli.output import print_json, progress_bar
from playout._display.text import printable
from playout._records.page import Page


def review(
    file: GameFile,
    show: Annotated[int | None, typer.Option(metavar="N", min=1, help="Review game N. By default the last.")] = None,
    bot: Annotated[str, typer.Option(metavar="SPEC", help="The bot that judges the moves.")] = "engine",
    player: Annotated[int | None, typer.Option(metavar="P", help="Review only this player's moves.")] = None,
    solve_time: Annotated[float, typer.Option(metavar="SECONDS", help="The solver's limit for a position.")] = 2.0,
    game: GameOfFile = None,
    encoding: terminal.Encoding = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a web page of the game.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --html replace a file.")] = False,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Find the mistakes in a saved game, each with the better move and its line."""
    if html is not None and html.resolve() == file.resolve():
        raise playout.OptionError("--html needs a file of its own")
    number, record = one_game(file_or_input(file), game, encoding, show)
    players = None if player is None else [player]
    with nullcontext() if html is None else replacing(html, overwrite=overwrite) as draft:
        with progress_bar("reviewing") as progress:
            found = playout.review(
                record, bot, players=players, solve_time=solve_time, seed=seed, threads=threads, progress=progress
            )
        if draft is not None:
            page = Page(player)
            page.add(number, record, found._commentary())
            draft.write(page.html().encode())
    if as_json:
        print_json({"number": number, **found.to_dict()})
    else:
        print(f"Game {number}: {found}{advice(found)}" + (f"\nWrote {printable(str(html))}" if html else ""))


def advice(found: playout.Review) -> str:
    """A further line, on how to try the worst mistake again, where there is a way."""
    worst = max(found.mistakes, key=lambda move: move.loss, default=None)
    command = worst and found._commands().get(worst.ply)
    return f"\nTo try move {worst.ply + 1} again:\n  {command}" if worst and command else ""


def register(app: typer.Typer) -> None:
    app.command()(review)
