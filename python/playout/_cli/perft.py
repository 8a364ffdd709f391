"""`playout perft`."""

import time
from typing import Annotated

import typer

import playout
from playout._cli.options import GameSpec, Json, Position, Threads, starting_state
from playout._cli.output import print_json, progress_bar
from playout._display.text import text_table


def perft(
    game: GameSpec,
    plies: Annotated[int | None, typer.Argument(metavar="DEPTH", help="The length of the sequences.")] = None,
    depth: Annotated[int | None, typer.Option(help="The same as DEPTH.")] = None,
    position: Position = None,
    divide: Annotated[bool, typer.Option("--divide", help="Split the count by the first move.")] = False,
    threads: Threads = None,
    hash_mb: Annotated[int, typer.Option(help="Megabytes for a table of counts already made.")] = 0,
    seed: Annotated[int, typer.Option(help="Fixes the deals of the card game.")] = 0,
    as_json: Json = False,
) -> None:
    """Count the move sequences of exactly DEPTH plies."""
    state = starting_state(game, position, seed)
    length = depth if plies is None else plies
    if length is None or depth not in (None, length):
        raise playout.OptionError("give one depth, as in: playout perft checkers 8")

    started = time.perf_counter()
    by_move: dict[str, int] = {}
    with progress_bar("counting") as progress:
        if divide:
            by_move = playout.perft_divide(state, length, threads=threads, hash_mb=hash_mb, progress=progress)
            nodes = sum(by_move.values())
        else:
            nodes = playout.perft(state, length, threads=threads, hash_mb=hash_mb, progress=progress)
    seconds = time.perf_counter() - started

    if as_json:
        result = {"game": state.game.spec, "depth": length, "nodes": nodes, "seconds": seconds}
        print_json(result | ({"divide": by_move} if divide else {}))
        return
    if by_move:
        print(text_table([[move, str(leaves)] for move, leaves in by_move.items()]))
    print(f"{nodes} sequences of {length} plies in {seconds:.2f} s")


def register(app: typer.Typer) -> None:
    app.command()(perft)
