"""`playout ugi` and `playout hub`."""

import sys
import threading
from typing import Annotated

import typer

import playout
from playout._cli.options import GameSpec
from playout._players.hub.server import Server as HubServer
from playout._players.ugi.server import Server as UgiServer

BotSpec = Annotated[str, typer.Option(metavar="SPEC", help="The bot and its options, as in mcts.")]

_writing = threading.Lock()


def ugi(game: GameSpec, bot: BotSpec = "engine") -> None:
    """Be an engine for another program, over the Universal Game Interface."""
    UgiServer(playout.load(game), playout.Bot(bot), _write).serve(sys.stdin)


def hub(
    game: Annotated[
        str, typer.Argument(metavar="[GAME]", help="The checkers to play until the other program sets a variant.")
    ] = "checkers:variant=russian",
    bot: BotSpec = "engine",
) -> None:
    """Be a checkers engine for pydraughts or a lidraughts bot, over the Hub protocol."""
    HubServer(playout.load(game), playout.Bot(bot), _write).serve(sys.stdin)


def _write(line: str) -> None:
    with _writing:
        sys.stdout.write(f"{line}\n")
        sys.stdout.flush()


def register(app: typer.Typer) -> None:
    app.command()(ugi)
    app.command()(hub)
