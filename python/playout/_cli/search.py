"""`playout search`."""

import signal
import threading
from typing import Annotated

import typer

import playout
from playout._base.arguments import seed_or_fresh
from playout._cli.options import GameSpec, Json, Position, Seed, count, starting_state
from playout._cli.output import print_json

_DEFAULT_SECONDS = 1.0
_LONGEST_LINE = 12


def search(
    game: GameSpec,
    bot: Annotated[
        str, typer.Option(metavar="SPEC", help="The bot and its options, as in mcts:nodes=5000.")
    ] = "engine",
    position: Position = None,
    time: Annotated[float | None, typer.Option(help="Seconds to search. With no budget at all, one.")] = None,
    nodes: Annotated[int | None, typer.Option(parser=count, metavar="N", help="Nodes to search.")] = None,
    depth: Annotated[int | None, typer.Option(help="Plies to look ahead.")] = None,
    lines: Annotated[int, typer.Option(metavar="N", help="Give the best N moves, each with its value and line.")] = 1,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Find a move, showing depth, value and line as they improve. Ctrl-C gives the best so far."""
    seed = seed_or_fresh(seed)
    state = starting_state(game, position, seed)
    player = playout.Bot(bot, time=time, nodes=nodes, depth=depth)
    if "time" in player.options and not any(player.options.get(name) for name in ("time", "nodes", "depth")):
        player = playout.Bot(player.spec, time=_DEFAULT_SECONDS)

    stop = threading.Event()
    previous = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        found = playout.search(
            state, player, lines=lines, seed=seed, stop=stop, progress=None if as_json else _print_step
        )
    finally:
        signal.signal(signal.SIGINT, previous)

    if as_json:
        print_json({"game": state.game.spec} | found.to_dict())
    else:
        print(f"best move: {found}")
    if stop.is_set():
        raise typer.Exit(130)


def _print_step(found: playout.SearchResult) -> None:
    effort = f"{found.nodes:13,} nodes  {found.seconds:6.2f} s"
    for line in found.lines:
        moves = " ".join(line.pv[:_LONGEST_LINE])
        print(f"depth {line.depth:3}  value {line.value:+z.2f}  {effort}  {moves}", flush=True)
        effort = " " * len(effort)


def register(app: typer.Typer) -> None:
    app.command()(search)
