"""`playout replay`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._base.arguments import Progress, whole_number
from playout._base.files import replacing
from playout._cli import terminal
from playout._cli.game_files import GameFile, GameOfFile, file_or_input, good_games
from playout._cli.options import Json
from playout._cli.output import print_json, progress_bar
from playout._cli.replay_summary import Summary
from playout._display.text import printable
from playout._records.page import Page, heading
from playout._records.record import Record
from playout._records.source import Source, open_source


def replay(
    file: GameFile,
    game: GameOfFile = None,
    encoding: terminal.Encoding = None,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Report a bad game and carry on.")] = False,
    show: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Step through game N, or pick it for --to and --html.")
    ] = None,
    player: Annotated[int | None, typer.Option(metavar="P", help="Show this player's side, and their cards.")] = None,
    to: Annotated[Path | None, typer.Option(metavar="FILE", help="Convert to a .jsonl or .pdn file.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a web page that replays the games.")] = None,
    reviewed: Annotated[bool, typer.Option("--review", help="Put the engine's review on that page.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --to and --html replace a file.")] = False,
    as_json: Json = False,
) -> None:
    """Check every move in a file of games, and sum them up."""
    named = None if game is None else playout.load(game)
    if html is not None and html.resolve() in (file.resolve(), to and to.resolve()):
        raise playout.OptionError("--html needs a file of its own")
    if reviewed and html is None:
        raise playout.OptionError("--review is for the page of --html; 'playout review' prints one")
    summary, page, picked = Summary(), Page(player), []

    def records(source: Source, progress: Progress | None) -> Iterator[Record]:
        for number, record in good_games(source, named, summary if skip_bad else None, show):
            summary.add(record)
            if player is not None:
                whole_number("--player", player, 0, record.game.num_players - 1)
            if html is not None:
                whose = [player] if player is not None and record.game.hides_information else None
                review = playout.review(record, players=whose) if reviewed else None
                page.add(number, record, None if review is None else review._commentary())
            if show is not None:
                picked.append(record)
            if progress is not None:
                progress(source.bytes_read(), source.size)
            yield record

    with ExitStack() as stack:
        draft = None if html is None else stack.enter_context(replacing(html, overwrite=overwrite))
        with open_source(file_or_input(file), encoding, summary.warn) as source, progress_bar("reading") as progress:
            if to is not None:
                playout.write_games(to, records(source, progress), overwrite=overwrite)
            else:
                for _ in records(source, progress):
                    pass
        if draft is not None:
            with progress_bar("drawing") as progress:
                draft.write(page.html(progress).encode())
    summary.print_warnings()

    written = [str(path) for path in (to, html) if path is not None]
    if picked and not written:
        _show(picked[0], player, as_json)
    elif as_json:
        print_json({"file": str(file), **summary.to_dict(), "written": written})
    else:
        print("\n".join([f"{printable(str(file))}: {summary}", *(f"Wrote {printable(name)}" for name in written)]))


def _show(record: Record, viewer: int | None, as_json: bool) -> None:
    """One position at each press of Enter; all at once where nobody is there to press it."""
    if as_json:
        print_json(record.to_dict())
        return
    states = list(record.states())
    print(printable(f"{heading(record)} at {record.game.spec}"))
    for name, value in record.tags.items():
        print(printable(f"  {name}: {value}"))
    ply = 0
    while ply < len(states):
        print(f"\nMove {ply} of {len(record.moves)}")
        terminal.print_board(states[ply], states[ply].text(viewer))
        if ply - 1 in record.move_stats:
            print(f"Thought: {record.move_stats[ply - 1]}")
        if ply in record.comments:
            print(printable(f"Comment: {record.comments[ply]}"))
        answer = ""
        if ply < len(record.moves) and sys.stdin.isatty() and sys.stdout.isatty():
            answer = terminal.ask("Enter: next, b: back, a number: that move, q: quit > ", at_end="q").lower()
        if answer.startswith("q"):
            return
        if answer.isdecimal():
            ply = min(int(answer[:9]), len(record.moves))
        else:
            ply = max(0, ply - 1) if answer.startswith("b") else ply + 1
    print(printable(f"Result: {record.verdict}"))


def register(app: typer.Typer) -> None:
    app.command()(replay)
