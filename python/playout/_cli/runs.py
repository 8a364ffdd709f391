"""What `simulate`, `tournament` and `study` share: their flags, the cluster, the chart and Ctrl-C."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import typer

import playout
from playout._base.extras import needs_extra
from playout._cli.output import Bar, print_note, print_result, progress_bar
from playout._display.charts import check_chart_file, write_chart
from playout._runs.executors import Executor

R = TypeVar("R", playout.Simulation, playout.Tournament, playout.Study)

_CONNECT_SECONDS = 5

Save = Annotated[Path | None, typer.Option(metavar="FILE", help="Write each finished game to a .jsonl or .pdn file.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw charts in a .png, .svg or .pdf file.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Let --save and --plot replace a file.")]
Checkpoint = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep the progress here, and go on from it if it exists.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")]


def play_and_report(
    play: Callable[[Executor | None, Bar | None], R],
    *,
    scheduler: str | None,
    plot: Path | None,
    checkpoint: Path | None,
    overwrite: bool,
    as_json: bool,
    save: Callable[[R], None] = lambda _: None,
) -> None:
    if plot is not None:
        check_chart_file(plot, overwrite)
    with _cluster(scheduler) as executor:
        try:
            with progress_bar("playing") as progress:
                result = play(executor, progress)
        except playout.Interrupted as stop:
            print_result(stop.result, as_json)
            advice = "; the same command goes on from the checkpoint" if checkpoint else ""
            print_note(f"interrupted after {stop.result.games:,} games{advice}")
            raise typer.Exit(130) from None
        try:
            print_result(result, as_json)
        finally:  # a closed pipe must not lose the files
            save(result)
            if plot is not None:
                write_chart(result.plot(), plot, overwrite)


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    if not address.strip():  # Dask would start a cluster of its own
        raise playout.OptionError("--scheduler needs an address, as in tcp://127.0.0.1:8786")
    with needs_extra("dask", "--scheduler"):
        from distributed import Client

    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # what goes wrong comes back as an error
    try:
        _wait_for_an_answer(address.strip())
        client = Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:  # a bad address or a stranger on the port can raise nearly anything
        cause = f"no answer in {_CONNECT_SECONDS} s" if isinstance(error, TimeoutError) else error
        raise playout.PlayoutError(f"can't reach a Dask scheduler at {address}: {cause}") from None
    with client:
        if not client.nthreads():  # type: ignore[no-untyped-call]
            print_note(f"waiting for a worker to join {address}")
        yield client


def _wait_for_an_answer(address: str) -> None:
    """Dask's own timeout leaves out the handshake, so it waits for ever at a port that is open but silent."""
    import asyncio

    from distributed import Security
    from distributed.comm.core import connect

    async def greet() -> None:
        settings = Security().get_connection_args("client")  # type: ignore[no-untyped-call]
        comm = await connect(address, 2 * _CONNECT_SECONDS, **settings)  # type: ignore[no-untyped-call]
        await comm.close()

    asyncio.run(asyncio.wait_for(greet(), _CONNECT_SECONDS))
