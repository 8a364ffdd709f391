"""`playout replay`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

import playout
from playout._base.arguments import Progress, whole_number
from playout._base.files import replacing
from playout._cli import terminal
from playout._cli.options import Json
from playout._cli.output import print_json, progress_bar
from playout._display.text import printable, text_table
from playout._families.scene import verdict
from playout._records import reading
from playout._records.page import Page, heading
from playout._records.record import Record
from playout._records.source import Source, open_source

_HELD_WARNINGS = 20


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A JSON Lines or PDN file.")],
    game: Annotated[str | None, typer.Option(metavar="SPEC", help="The game, where the file doesn't name it.")] = None,
    encoding: terminal.Encoding = None,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Report a bad game and carry on.")] = False,
    show: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Step through game N, or pick it for --to and --html.")
    ] = None,
    player: Annotated[int | None, typer.Option(metavar="P", help="Show this player's side, and their cards.")] = None,
    to: Annotated[Path | None, typer.Option(metavar="FILE", help="Convert to a .jsonl or .pdn file.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a web page that replays the games.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --to and --html replace a file.")] = False,
    as_json: Json = False,
) -> None:
    """Check every move in a file of games, and sum them up."""
    named = None if game is None else playout.load(game)
    if html is not None and html.resolve() in (file.resolve(), to and to.resolve()):
        raise playout.OptionError("--html needs a file of its own")
    summary, page, picked = _Summary(), Page(player), []

    def records(source: Source, progress: Progress | None) -> Iterator[Record]:
        for number, record in _good_games(source, named, summary, skip_bad, show):
            summary.add(record)
            if player is not None:
                whole_number("--player", player, 0, record.game.num_players - 1)
            if html is not None:
                page.add(number, record)
            if show is not None:
                picked.append(record)
            if progress is not None:
                progress(source.bytes_read(), source.size)
            yield record

    with ExitStack() as stack:
        draft = None if html is None else stack.enter_context(replacing(html, overwrite=overwrite))
        with open_source(file, encoding, summary.warn) as source, progress_bar("reading") as progress:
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


class _Summary:
    def __init__(self) -> None:
        self.skipped = 0
        self._plies: Counter[playout.Game] = Counter()
        self._results: defaultdict[playout.Game, Counter[tuple[int, ...] | None]] = defaultdict(Counter)
        self._warnings: list[str] = []

    def add(self, record: Record) -> None:
        self._plies[record.game] += len(record.moves)
        self._results[record.game][record.winners] += 1

    def warn(self, message: str) -> None:
        """The first few wait for the end, so that an error stands alone."""
        self._warnings.append(message)
        if len(self._warnings) > _HELD_WARNINGS:
            self.print_warnings()

    def print_warnings(self) -> None:
        for message in self._warnings:
            terminal.warn(message)
        self._warnings.clear()

    def to_dict(self) -> dict[str, Any]:
        by_game = {
            game.spec: {
                "games": results.total(),
                "plies": self._plies[game],
                "wins": [results[player,] for player in range(game.num_players)],
                "shared": sum(count for winners, count in results.items() if len(winners or ()) > 1),
                "draws": results[()],
                "no_result": results[None],
            }
            for game, results in self._results.items()
        }
        games = sum(results.total() for results in self._results.values())
        return {"games": games, "plies": self._plies.total(), "skipped": self.skipped, "by_game": by_game}

    def __str__(self) -> str:
        totals = self.to_dict()
        legal = f"{_counted(totals['games'], 'game', 'games')} and {_counted(totals['plies'], 'ply', 'plies')}"
        left_out = f"; {self.skipped:,} left out" if self.skipped else ""
        lines = [(f"{legal}, all legal" if self._results else "no games") + left_out]
        for game, counts in zip(self._results, totals["by_game"].values(), strict=True):
            rows = [(f"{name} wins", wins) for name, wins in zip(game._facts.seat_names, counts["wins"], strict=True)]
            rows += [("shared wins", counts["shared"])] if game.num_players > 2 else []
            rows += [("draws", counts["draws"]), ("no result", counts["no_result"])]
            name = _spec_with_variant(game)
            lines += [name, text_table([[f"  {what}", f"{count:,}"] for what, count in rows])]
        return "\n".join(lines)


def _spec_with_variant(game: playout.Game) -> str:
    """The variant may have been guessed, so it is named even if it is the default."""
    variant = game.options.get("variant")
    return f"{game.name}:variant={variant}" if variant and game.spec == game.name else game.spec


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _good_games(
    source: Source, game: playout.Game | None, summary: _Summary, skip_bad: bool, only: int | None
) -> Iterator[tuple[int, Record]]:
    number = 0
    for number, found in reading.entries(source, game):
        if only not in (None, number):
            continue
        if isinstance(found, Record):
            yield number, found
        elif skip_bad and only is None:
            summary.skipped += 1
            summary.warn(f"left out: {found}")
        else:
            raise found
        if only is not None:
            return
    if only is not None:
        raise playout.OptionError(f"there is no game {only}: {source.name} has {_counted(number, 'game', 'games')}")


def _show(record: Record, viewer: int | None, as_json: bool) -> None:
    """One position at each press of Enter; all at once where nobody is there to press it."""
    if as_json:
        print_json(record.to_dict())
        return
    boards = [state.text(viewer) for state in record.states()]
    print(printable(f"{heading(record)} at {record.game.spec}"))
    for name, value in record.tags.items():
        print(printable(f"  {name}: {value}"))
    ply = 0
    while ply < len(boards):
        print(f"\nMove {ply} of {len(record.moves)}\n{boards[ply]}")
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
    print(printable(f"Result: {verdict(record.game._facts.seat_names, record.winners, record.reason)}"))


def register(app: typer.Typer) -> None:
    app.command()(replay)
