"""`playout serve`."""

import errno
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._base.extras import needs_extra
from playout._cli.options import Json
from playout._cli.output import print_json
from playout._display.text import printable

_USUAL_PORT = 8642


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = _USUAL_PORT,
    opens: Annotated[bool, typer.Option("--open/--no-open", help="Open the page in a browser.")] = True,
    folder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the games are kept. By default with your other data.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play in the browser, on a page that only this machine can reach."""
    import platformdirs

    with needs_extra("web", "playout serve"):
        import uvicorn

        from playout._web.app import create_app

    folder = folder or platformdirs.user_data_path("playout") / "games"
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise playout.OptionError(
            f"port {port} is in use, perhaps by another playout serve; pick one with --port"
        ) from None
    with listener:
        app, address = create_app(folder), f"http://127.0.0.1:{listener.getsockname()[1]}/"
        if as_json:
            print_json({"address": address, "folder": str(folder)})
        else:
            print(f"Playing at {address}\nGames are kept in {printable(str(folder))}\nCtrl-C stops the server.")
        sys.stdout.flush()
        if opens:  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(app, log_level="warning", proxy_headers=False, ws="none", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])


def register(app: typer.Typer) -> None:
    app.command()(serve)
