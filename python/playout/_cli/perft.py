"""`playout perft`."""

import time
from functools import partial
from typing import Annotated

import typer

import playout
from playout._cli.entrants import outside_engine
from playout._cli.options import GameSpec, Json, Position, Threads, starting_state
from playout._cli.output import print_json, progress_bar
from playout._display.text import text_table
from playout._players.ugi import words
from playout._players.ugi.perft import find_disagreement


def perft(
    game: GameSpec,
    plies: Annotated[int | None, typer.Argument(metavar="DEPTH", help="The length of the sequences.")] = None,
    depth: Annotated[int | None, typer.Option(help="The same as DEPTH.")] = None,
    position: Position = None,
    moves: Annotated[str, typer.Option(metavar="TEXT", help="Play these first, as in 'c3-d4 f6-e5'.")] = "",
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="COMMAND", help="Find where this UGI engine's `go perft` disagrees, and exit with 1 if so."
        ),
    ] = None,
    divide: Annotated[bool, typer.Option("--divide", help="Split the count by the first move.")] = False,
    threads: Threads = None,
    hash_mb: Annotated[int, typer.Option(help="Megabytes for a table of counts already made.")] = 0,
    seed: Annotated[int, typer.Option(help="Fixes the deals of the card game.")] = 0,
    as_json: Json = False,
) -> None:
    """Count the move sequences of exactly DEPTH plies."""
    state = starting_state(game, position, seed)
    for word in moves.split():
        state.apply(words.action_of_word(state, word))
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
        disagreement = None
        if engine is not None:
            ours = partial(playout.perft_divide, threads=threads, hash_mb=hash_mb)
            disagreement = find_disagreement(state, length, outside_engine(engine), ours)

    if as_json:
        result = {"game": state.game.spec, "depth": length, "nodes": nodes, "seconds": seconds}
        verdict = {} if engine is None else {"disagreement": disagreement and disagreement.to_dict()}
        print_json(result | ({"divide": by_move} if divide else {}) | verdict)
    else:
        if by_move:
            print(text_table([[move, str(leaves)] for move, leaves in by_move.items()]))
        print(f"{nodes} sequences of {length} plies in {seconds:.2f} s")
        if engine is not None:
            print(disagreement or "The engine agrees.")
    if disagreement:
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(perft)
