"""`playout tournament`."""

from typing import Annotated, Any, cast

import typer

import playout
from playout._cli.entrants import Engines, entrants
from playout._cli.options import GameSpec, Json, Seed, Threads, count
from playout._cli.runs import Checkpoint, Overwrite, Plot, Save, Scheduler, play_and_report


def tournament(
    game: GameSpec,
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT BOT...", help="As in engine:time=0.05, or module:function. Elo is counted from the last."
        ),
    ] = None,
    engines: Engines = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            "-n",
            parser=count,
            metavar="N",
            help="The games in all, rounded up to whole rounds. By default 100, or at most 100,000 with --sprt.",
        ),
    ] = None,
    opening_plies: Annotated[
        int | None, typer.Option(metavar="N", help="The random moves that open a game. The default suits the game.")
    ] = None,
    clock: Annotated[
        str | None, typer.Option(metavar="10+0.1", help="Seconds for a game, and added for each move.")
    ] = None,
    gauntlet: Annotated[bool, typer.Option("--gauntlet", help="Play only the first bot's games.")] = False,
    on_fault: Annotated[
        str | None,
        typer.Option(metavar="forfeit|raise", help="By default engines forfeit, and functions stop the run."),
    ] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop once it is clear which of these the first bot's lead is."),
    ] = None,
    alpha: Annotated[float | None, typer.Option(help="The SPRT's chance of wrongly accepting ELO1: 0.05.")] = None,
    beta: Annotated[float | None, typer.Option(help="The SPRT's chance of wrongly accepting ELO0: 0.05.")] = None,
    tables: Annotated[
        bool | None,
        typer.Option(
            "--tables/--no-tables", help="Call the draws that endgame tables prove. By default, if a bot uses them."
        ),
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    save: Save = None,
    plot: Plot = None,
    overwrite: Overwrite = False,
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play bots against each other from every seat, and rate them."""
    risks = {name: risk for name, risk in (("alpha", alpha), ("beta", beta)) if risk is not None}
    if risks and sprt is None:
        raise playout.OptionError("--alpha and --beta need --sprt ELO0 ELO1")
    test = None if sprt is None else playout.Sprt(*sprt, **risks)
    wanted = (100_000 if test else 100) if games is None else games
    entered = entrants(bots or [], engines)
    play_and_report(
        lambda executor, progress: playout.tournament(
            game,
            entered,
            wanted,
            seed=seed,
            threads=threads,
            opening_plies=opening_plies,
            clock=clock,
            gauntlet=gauntlet,
            on_fault=cast(Any, on_fault),
            sprt=test,
            tables=tables,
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
    app.command()(tournament)
