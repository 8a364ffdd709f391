"""`playout solve`."""

from typing import Annotated

import typer

import playout
from playout._cli.options import GameSpec, Json, Position, Threads, count, starting_state
from playout._cli.output import print_result, progress_bar
from playout._solving.limits import DEFAULT_MEMORY_MB

TimeLimit = Annotated[float | None, typer.Option(metavar="SECONDS", help="Give up after this long.")]
MemoryMb = Annotated[int, typer.Option(parser=count, metavar="N", help="The megabytes that the solver may use.")]


def in_flags(error: playout.LimitError) -> str:
    return str(error).replace("raise time", "raise --time").replace("raise memory_mb", "raise --memory-mb")


def solve(
    game: GameSpec,
    position: Position = None,
    census: Annotated[bool, typer.Option("--census", help="Count the positions that play can reach.")] = False,
    moves: Annotated[bool, typer.Option(help="Also solve every legal move, which can take much longer.")] = True,
    time: TimeLimit = None,
    memory_mb: MemoryMb = DEFAULT_MEMORY_MB,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Prove who wins a two-player game, how fast, and with which moves. It ignores draw_after."""
    state = starting_state(game, position)
    result: playout.Census | playout.Solution
    try:
        with progress_bar("solving") as progress:
            if census:
                result = playout.census(state, time=time, memory_mb=memory_mb, progress=progress)
            else:
                result = playout.solve(
                    state, moves=moves, line=True, time=time, memory_mb=memory_mb, threads=threads, progress=progress
                )
    except playout.LimitError as error:
        message = in_flags(error)
        can_ask_less = moves and not census and "raise --" in message
        raise playout.LimitError(message + ("; --no-moves asks for less" if can_ask_less else "")) from None
    print_result(result, as_json)
    if (
        not as_json
        and isinstance(result, playout.Solution)
        and result.value
        and _is_cut_short(state, result.line or ())
    ):
        print("\nThis ignores draw_after, which would end that line in a draw.")


def _is_cut_short(start: playout.State, line: tuple[str, ...]) -> bool:
    state = start.copy()
    for move in line:
        if not state.is_over:
            state.play(move)
    return state.outcome == playout.Outcome.DRAW_AFTER


def register(app: typer.Typer) -> None:
    app.command()(solve)
