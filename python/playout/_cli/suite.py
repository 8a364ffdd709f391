"""`playout suite`."""

from pathlib import Path
from typing import Annotated

import typer

import playout
from playout._base import arguments, files
from playout._cli.compare import KINDS, refusing
from playout._cli.entrants import entrants
from playout._cli.options import Json, Seed, Threads, count
from playout._cli.output import print_json, print_note, print_result, progress_bar
from playout._comparisons.suites import compare_suites, shared_rows
from playout._display.text import printable
from playout._players.entrants import as_players
from playout._suites.file import MAX_POSITIONS, Suite, read_suite
from playout._suites.making import make_suite
from playout._suites.scoring import score, unanswered

_POSITIONS, _FROM_END, _SECONDS = 100, 12, 1.0


def suite(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Positions with known best moves or values.")],
    bot: Annotated[
        str | None,
        typer.Argument(metavar="[BOT]", help="As in engine:time=0.1, or module:function. By default engine."),
    ] = None,
    engines: Annotated[
        list[str] | None,
        typer.Option("--engine", metavar="COMMAND", help="A UGI engine instead, as in 'time=0.05 ./mine -x'."),
    ] = None,
    saved: Annotated[
        Path | None, typer.Option("--compare", metavar="FILE", help="Show the change from a run saved with --json.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Of FILE. By default it is detected.")] = None,
    make: Annotated[str | None, typer.Option(metavar="GAME", help="Write FILE, from the solver's proofs.")] = None,
    positions: Annotated[
        int | None,
        typer.Option("--positions", "-n", parser=count, metavar="N", help=f"How many to make: {_POSITIONS}."),
    ] = None,
    from_end: Annotated[
        int | None,
        typer.Option(metavar="PLIES", help=f"Make them at most this far from the end of a game: {_FROM_END}."),
    ] = None,
    time: Annotated[
        float | None, typer.Option(metavar="SECONDS", help=f"The most that --make spends on one proof: {_SECONDS:g}.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --make replace a file.")] = False,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Score a bot on positions with known best moves or values, or make such a file."""
    if make is not None:
        if bot or engines or saved or encoding:
            raise playout.OptionError("--make only writes the file; score a bot on it with a second command")
        wanted = arguments.size("--positions", _POSITIONS if positions is None else positions, 1, MAX_POSITIONS)
        plies = arguments.whole_number("--from-end", _FROM_END if from_end is None else from_end, 1, 10_000)
        limits = wanted, plies, _SECONDS if time is None else time
        _make(file, playout.load(make), limits, arguments.seed_or_fresh(seed), threads, overwrite, as_json)
        return
    if overwrite or (positions, from_end, time) != (None, None, None):
        raise playout.OptionError(
            "-n, --from-end, --time and --overwrite need --make; a bot has its own budget, as in engine:time=0.1"
        )
    read = read_suite(file, encoding)
    before = None if saved is None else _earlier_run(saved, read)
    players = as_players(entrants([bot] if bot is not None else [] if engines else ["engine"], engines), read.game)
    if len(players) != 1:
        raise playout.OptionError(f"a suite scores one bot at a time, not {len(players)}")
    with progress_bar("searching") as progress:
        result = score(read, players[0], seed, threads, progress)
    if before is None:
        print_result(result, as_json)
    elif as_json:  # the new run with one more key, so that it can be saved for the next comparison
        print_json(result.to_dict() | {"comparison": compare_suites(before, result).to_dict()})
    else:
        print(result, compare_suites(before, result), sep="\n\n")


def _earlier_run(path: Path, suite: Suite) -> playout.SuiteResult:
    from playout._comparisons.saved import read_saved  # msgspec takes a while to import

    before = read_saved(path)
    with refusing(f"can't compare with {path}"):
        if not isinstance(before, playout.SuiteResult):
            raise playout.OptionError(f"it is {KINDS[type(before)]}")
        shared_rows(before, suite.game, [unanswered(problem) for problem in suite.problems])
    return before


@files.unlocking
def _make(
    file: Path,
    game: playout.Game,
    limits: tuple[int, int, float],
    seed: int,
    threads: int | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    files.check_writable(file, overwrite)
    wanted, from_end, _ = limits
    with progress_bar("solving") as progress:
        made, failures = make_suite(game, *limits, seed, threads, progress)
    remedy = "raise --time" if failures else "a larger --from-end may find more"
    if not made.problems:
        raise playout.LimitError(f"no position was proven in which the choice of move is hard; {remedy}")
    with files.last_draft(file, overwrite) as draft:
        draft.write(made.text(f"proven by playout {playout.__version__}: --from-end {from_end} --seed {seed}").encode())
    if (found := len(made.problems)) < wanted:
        print_note(f"found only {found:,} of {wanted:,} positions; {remedy}")
    if as_json:
        print_json({"file": str(file), "game": game.spec, "seed": seed, "positions": found, "failed_proofs": failures})
    else:
        gave_up = f"; gave up on {failures:,} proofs" if failures else ""
        print(printable(f"wrote {found:,} positions to {file}, seed {seed}{gave_up}"))


def register(app: typer.Typer) -> None:
    app.command()(suite)
