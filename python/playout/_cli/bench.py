"""`playout bench`."""

import typer


def register(app: typer.Typer) -> None:
    pass
