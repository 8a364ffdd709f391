"""`playout simulate`."""

from typing import Annotated

import typer

import playout
from playout._arguments import seed_or_fresh
from playout._cli.options import Games, GameSpec, Json, Position, Seed, Threads, count, starting_state
from playout._cli.output import print_result, progress_bar


def simulate(
    game: GameSpec,
    games: Games = 100_000,
    position: Position = None,
    viewpoint: Annotated[
        int | None, typer.Option(metavar="PLAYER", help="Deal what this player can't see afresh for each game.")
    ] = None,
    seed: Seed = None,
    first_game: Annotated[int, typer.Option(parser=count, metavar="N", help="Skip this many games of the seed.")] = 0,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Play many games, and show who wins how often."""
    seed = seed_or_fresh(seed)
    start = game if position is None else starting_state(game, position, seed)
    with progress_bar("playing") as progress:
        run = playout.simulate(
            start, games, seed=seed, threads=threads, viewpoint=viewpoint, first_game=first_game, progress=progress
        )
    print_result(run, as_json)


def register(app: typer.Typer) -> None:
    app.command()(simulate)
