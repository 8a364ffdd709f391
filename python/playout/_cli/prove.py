"""`playout prove`."""

from typing import Annotated

import typer

import playout
from playout._cli.options import GameSpec, Json, Position, starting_state
from playout._cli.output import print_json, progress_bar
from playout._cli.solve import MemoryMb, TimeLimit, in_flags
from playout._solving.limits import DEFAULT_MEMORY_MB


def prove(
    game: GameSpec,
    position: Position = None,
    verify: Annotated[bool, typer.Option("--verify", help="Then play the proof against every reply.")] = False,
    time: TimeLimit = None,
    memory_mb: MemoryMb = DEFAULT_MEMORY_MB,
    as_json: Json = False,
) -> None:
    """Prove who wins a two-player game, and by which move, but not how soon. It ignores draw_after."""
    state = starting_state(game, position)
    try:
        with progress_bar("proving") as progress:
            proof = playout.prove(state, time=time, memory_mb=memory_mb, progress=progress)
        if not as_json:
            print(proof, flush=True)
        if verify:
            with progress_bar("verifying") as progress:
                if not proof.verify(time=time, memory_mb=memory_mb, progress=progress):
                    raise playout.PlayoutError("the proof fails its check, which is a fault in playout")
    except playout.LimitError as error:
        raise playout.LimitError(in_flags(error)) from None
    if as_json:
        print_json(proof.to_dict() | {"verified": verify})
    elif verify:
        print("The proof holds against every reply.")


def register(app: typer.Typer) -> None:
    app.command()(prove)
