"""`playout simulate`."""

from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._cli.entrants import Engines, entrants
from playout._cli.options import GameSpec, Json, Position, Seed, Threads, count, starting_state
from playout._cli.runs import Checkpoint, Overwrite, Plot, Scheduler, play_and_report
from playout._runs.sinks.checkpoint import seed_of_run


def simulate(
    context: typer.Context,
    game: GameSpec,
    games: Annotated[
        int | None,
        typer.Option("--games", "-n", parser=count, metavar="N", help="By default 100,000, or 100 with --bots."),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(metavar="BOT...", help="One bot for each seat, or one for all. By default, random."),
    ] = None,
    engines: Engines = None,
    opening_plies: Annotated[int, typer.Option(metavar="N", help="The random moves that open each game.")] = 0,
    epsilon: Annotated[float, typer.Option(metavar="CHANCE", help="The chance that a later move is random.")] = 0.0,
    position: Position = None,
    viewpoint: Annotated[
        int | None, typer.Option(metavar="PLAYER", help="Deal what this player can't see afresh for each game.")
    ] = None,
    seed: Seed = None,
    first_game: Annotated[int, typer.Option(parser=count, metavar="N", help="Skip this many games of the seed.")] = 0,
    threads: Threads = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write each finished game to a .jsonl or .pdn file, or arrays to .npz."),
    ] = None,
    plot: Plot = None,
    overwrite: Overwrite = False,
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play many games, and show who wins how often."""
    # An option takes a fixed number of values, so the later bots of `--bots A B` arrive as arguments.
    more_bots = context.args
    if more_bots and len(bots or []) != 1:
        raise playout.OptionError(f"unexpected argument {more_bots[0]!r}; name the bots after one --bots")
    seated = entrants([*(bots or []), *more_bots], engines) if bots or engines else None
    wanted = (100 if seated else 100_000) if games is None else games
    chosen_seed = seed_of_run(seed, checkpoint)
    start = game if position is None else starting_state(game, position, chosen_seed)
    play_and_report(
        lambda executor, progress: playout.simulate(
            start,
            wanted,
            bots=seated,
            opening_plies=opening_plies,
            epsilon=epsilon,
            seed=chosen_seed,
            threads=threads,
            viewpoint=viewpoint,
            first_game=first_game,
            save=save,
            overwrite=overwrite,
            checkpoint=checkpoint,
            executor=executor,
            progress=progress,
        ),
        scheduler=scheduler,
        plot=plot,
        checkpoint=checkpoint,
        overwrite=overwrite,
        as_json=as_json,
    )


def register(app: typer.Typer) -> None:
    app.command(context_settings={"allow_extra_args": True})(simulate)
