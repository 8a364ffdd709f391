"""`playout ugi`."""

import sys
import threading
from typing import Annotated

import typer

import playout
from playout._cli.options import GameSpec
from playout._players.ugi.server import Server


def ugi(
    game: GameSpec,
    bot: Annotated[str, typer.Option(metavar="SPEC", help="The bot and its options, as in mcts.")] = "engine",
) -> None:
    """Be an engine for another program, over the Universal Game Interface."""
    lock = threading.Lock()

    def write(line: str) -> None:
        with lock:
            sys.stdout.write(f"{line}\n")
            sys.stdout.flush()

    Server(playout.load(game), playout.Bot(bot), write).serve(sys.stdin)


def register(app: typer.Typer) -> None:
    app.command()(ugi)
