"""`playout tournament`."""

from pathlib import Path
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
    openings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Open with the games of this .jsonl or .pdn file, in turn.")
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
    normalized: Annotated[bool, typer.Option("--normalized", help="ELO0 and ELO1 are normalized Elo.")] = False,
    adjudicate: Annotated[
        str | None,
        typer.Option(metavar="win=0.9,draw=0.02", help="End games on these values. Also moves=4 and draw_from=40."),
    ] = None,
    tables: Annotated[
        bool | None,
        typer.Option(
            "--tables/--no-tables", help="Call the draws that endgame tables prove. By default, if a bot uses them."
        ),
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    save: Save = None,
    save_times: Annotated[
        bool | None,
        typer.Option(
            "--save-times/--no-save-times",
            help="Save each move's seconds. By default, with a clock, time= or --engine.",
        ),
    ] = None,
    plot: Plot = None,
    overwrite: Overwrite = False,
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play bots against each other from every seat, and rate them."""
    risks = {name: risk for name, risk in (("alpha", alpha), ("beta", beta)) if risk is not None}
    if (risks or normalized) and sprt is None:
        raise playout.OptionError("--alpha, --beta and --normalized need --sprt ELO0 ELO1")
    test = None if sprt is None else playout.Sprt(*sprt, **risks, normalized=normalized)
    adjudication = None if adjudicate is None else _adjudication(adjudicate)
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
            openings=openings,
            clock=clock,
            gauntlet=gauntlet,
            on_fault=cast(Any, on_fault),
            sprt=test,
            tables=tables,
            adjudication=adjudication,
            save=save,
            save_times=save_times,
            overwrite=overwrite,
            checkpoint=checkpoint,
            executor=executor,
            progress=progress,
            watch=(lambda result: progress.describe(status_line(result), alone=test is not None)) if progress else None,
        ),
        scheduler=scheduler,
        plot=plot,
        checkpoint=checkpoint,
        overwrite=overwrite,
        as_json=as_json,
    )


def _adjudication(text: str) -> playout.Adjudication:
    kinds = {"win": float, "draw": float, "moves": int, "draw_from": int}
    settings: dict[str, Any] = {}
    for setting in text.split(","):
        name, _, value = map(str.strip, setting.partition("="))
        try:
            settings[name] = kinds[name](value)
        except (KeyError, ValueError):
            example = "win=0.9,draw=0.02,moves=4,draw_from=40"
            raise playout.OptionError(f"--adjudicate takes some of {example}, not {setting[:40]!r}") from None
    return playout.Adjudication(**settings)


def status_line(result: playout.Tournament) -> str:
    """How the first bot stands."""
    first = result.standings[0]
    line = (
        f"{result.games:,} games, +{first.wins} ={first.draws + first.shared} -{first.losses}, {first.score.value:.1%}"
    )
    line += f", Elo {first.elo.value:+z.0f} ±{(first.elo.high - first.elo.low) / 2:.0f}"
    if result.sprt:
        line += ", LLR {:.2f} ({:.2f}, {:.2f})".format(result.sprt.llr, *result.sprt.bounds)
    return line


def register(app: typer.Typer) -> None:
    app.command()(tournament)
