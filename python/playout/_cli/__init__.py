"""The command line: a thin layer over the public API."""

import sys
import warnings
from typing import Annotated

import typer

import playout
from playout._cli import (
    bench,
    compare,
    games,
    openings,
    perft,
    play,
    prove,
    replay,
    review,
    search,
    serve,
    simulate,
    solve,
    study,
    suite,
    tables,
    tournament,
    ugi,
)
from playout._cli.output import flush_streams, open_streams, print_error
from playout._cli.terminal import warn

app = typer.Typer(
    help="Seven table games with exact rules, played at speed.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _module in (
    games,
    simulate,
    perft,
    search,
    tournament,
    openings,
    study,
    suite,
    solve,
    prove,
    tables,
    play,
    serve,
    replay,
    review,
    ugi,
    bench,
    compare,
):
    _module.register(app)


@app.callback(invoke_without_command=True)
def _top_level(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        print(f"playout {playout.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> int:
    """Run a command. Bad input gives one line on standard error and status 2."""
    open_streams()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            status = app(prog_name="playout", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        return 1
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except MemoryError:
        print_error("out of memory")
        return 2
    except (playout.PlayoutError, OSError) as error:
        print_error(str(error))
        return 2
    except Exception as error:
        # Typer's usage errors have no public base class.
        if not hasattr(error, "format_message"):
            raise
        print_error(error.format_message())
        return 2
    finally:
        flush_streams()
    return status if isinstance(status, int) else 0
