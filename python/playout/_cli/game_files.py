"""Picks games from a file, for the commands that read one."""

import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

import playout
from playout._cli import terminal
from playout._cli.replay_summary import Summary, counted
from playout._records import reading
from playout._records.source import Source, open_source

GameFile = Annotated[Path, typer.Argument(metavar="FILE", help="A JSON Lines or PDN file, or - for standard input.")]
GameOfFile = Annotated[str | None, typer.Option(metavar="SPEC", help="The game, where the file doesn't name it.")]


def file_or_input(path: Path) -> Path | BinaryIO:
    return sys.stdin.buffer if str(path) == "-" else path


def good_games(
    source: Source, game: playout.Game | None, skipping: Summary | None, only: int | None
) -> Iterator[tuple[int, playout.Record]]:
    """With their numbers. A bad game is an error, unless it can be noted in `skipping`."""
    number = 0
    for number, _, found in reading.entries(source, game):
        if only not in (None, number):
            continue
        if isinstance(found, playout.Record):
            yield number, found
        elif skipping is not None and only is None:
            skipping.skipped += 1
            skipping.warn(f"left out: {found}")
        else:
            raise found
        if only is not None:
            return
    if only is not None:
        raise playout.OptionError(f"there is no game {only}: {source.name} has {counted(number, 'game', 'games')}")


def one_game(
    file: Path | BinaryIO, game: str | None, encoding: str | None, number: int | None
) -> tuple[int, playout.Record]:
    """Game `number`, or else the last, whatever is wrong with the others."""
    warnings: deque[str] = deque(maxlen=5)
    named = None if game is None else playout.load(game)
    with open_source(file, encoding, warnings.append) as source:
        if number is not None:
            last, found = next(good_games(source, named, None, number))
        elif entries := deque(reading.entries(source, named), maxlen=1):
            last, _, outcome = entries[0]
            if not isinstance(outcome, playout.Record):
                raise outcome
            found = outcome
        else:
            raise playout.OptionError(f"there is no game in {source.name}")
    for warning in warnings:
        terminal.warn(warning)
    return last, found
