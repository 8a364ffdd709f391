"""`playout study`."""

import re
from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._base.arguments import Progress
from playout._cli.options import GameSpec, Json, Seed, Threads, count
from playout._cli.output import print_note
from playout._cli.runs import Checkpoint, Overwrite, Plot, Scheduler, play_and_report
from playout._runs.executors import Executor
from playout._runs.run import RunOptions
from playout._runs.sinks.checkpoint import seed_of_run
from playout._runs.studies.design import Design
from playout._runs.studies.study import (
    DEFAULT_BOT,
    DEFAULT_DOUBLINGS,
    DEFAULT_REPLAYS,
    DEFAULT_SAMPLE,
    Sweep,
    checked_files,
    write_files,
)
from playout._runs.studies.sweep import MAX_SETTINGS

_RANGE = re.compile(r"(\d{1,18})\.\.(\d{1,18})(?::([1-9]\d{0,17}))?")


def study(
    game: GameSpec,
    games: Annotated[
        int, typer.Option("--games", "-n", parser=count, metavar="N", help="The games for each setting.")
    ] = 200,
    bot: Annotated[str, typer.Option("--bot", "--bots", metavar="BOT", help="It takes every seat.")] = DEFAULT_BOT,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=V1,V2",
            help="An option and its values; give it again for more. 8..12 and 8..20:4 are ranges. "
            "Part values that hold commas with semicolons.",
        ),
    ] = None,
    opening_plies: Annotated[
        int | None, typer.Option(metavar="N", help="The random moves that open a game. The default suits the game.")
    ] = None,
    epsilon: Annotated[
        float | None,
        typer.Option(metavar="CHANCE", help="The chance that a later move is random. The default suits the game."),
    ] = None,
    sample: Annotated[
        int, typer.Option(parser=count, metavar="N", help="The games in which to measure branching and lead changes.")
    ] = DEFAULT_SAMPLE,
    doublings: Annotated[
        int, typer.Option(metavar="N", help="How often to halve the bot's budget, for a match at each step.")
    ] = DEFAULT_DOUBLINGS,
    replays: Annotated[
        int, typer.Option(parser=count, metavar="N", help="With cards, the most games to play four to a deal.")
    ] = DEFAULT_REPLAYS,
    seed: Seed = None,
    threads: Threads = None,
    save: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Write an .html, .csv or .json file; give it again for more."),
    ] = None,
    plot: Plot = None,
    overwrite: Overwrite = False,
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Find out whether a game is fair, and under which options."""
    design = Design.checked(
        game,
        games,
        bot,
        sweep_of(vary or []),
        seed=seed_of_run(seed, checkpoint),
        opening_plies=opening_plies,
        epsilon=epsilon,
        sample=sample,
        doublings=doublings,
        replays=replays,
    )
    paths = checked_files(save, overwrite, checkpoint)

    def play(executor: Executor | None, progress: Progress | None) -> playout.Study:
        sweep = Sweep(design, RunOptions(threads, executor, progress, checkpoint, None, overwrite))
        return sweep.finish(lambda: print_note(design.size()))

    play_and_report(
        play,
        scheduler=scheduler,
        plot=plot,
        checkpoint=checkpoint,
        overwrite=overwrite,
        as_json=as_json,
        save=lambda found: write_files(found, paths, overwrite),
    )


def sweep_of(words: list[str]) -> dict[str, list[object]]:
    """A key that comes again adds to its values."""
    sweep: dict[str, list[object]] = {}
    for word in words:
        key, _, text = (side.strip() for side in word.partition("="))
        values = [value.strip() for value in (text.removesuffix(";").split(";") if ";" in text else text.split(","))]
        if not key or not all(values) or "=" in text:
            raise playout.OptionError(f"--vary takes one option and its values, as in cubes=8,12, not {word!r}")
        if any(re.fullmatch(r"0\d\d", value) for value in values):
            raise playout.OptionError(f"commas part the values of --vary, so write 1,000 as 1000, in {word!r}")
        sweep.setdefault(key, []).extend(each for value in values for each in _expanded(value))
    return sweep


def _expanded(value: str) -> list[object]:
    if ".." not in value:
        return [value]
    match = _RANGE.fullmatch(value)
    if match is None or int(match[1]) > int(match[2]):
        raise playout.OptionError(f"a range goes upwards, as in 8..12 or 8..20:4, which {value!r} doesn't")
    return list(range(int(match[1]), int(match[2]) + 1, int(match[3] or 1))[: MAX_SETTINGS + 1])


def register(app: typer.Typer) -> None:
    app.command()(study)
