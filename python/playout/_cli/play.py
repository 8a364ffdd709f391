"""`playout play`."""

import datetime
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Annotated

import typer

import playout
from playout._base.arguments import seed_or_fresh
from playout._base.files import check_writable
from playout._cli import terminal
from playout._cli.entrants import bot_specs
from playout._cli.game_files import one_game
from playout._cli.options import Position, Seed, starting_state
from playout._cli.output import print_json
from playout._cli.playing.conversation import Conversation, QuitError
from playout._cli.playing.saving import Saver
from playout._cli.playing.sitting import PERSON, Sitting, make_player
from playout._display.text import printable
from playout._records import writing
from playout._records.record import Record

_EVENT = "playout play"


def play(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="GAME", help="A game and its options, as in checkers:variant=english.")
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO ...", help="'human' or a bot for each seat. By default, you against the engine."),
    ] = None,
    level: Annotated[int | None, typer.Option(min=1, max=6, help="The engine's strength, from 1 to 6.")] = None,
    position: Position = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with the last game in this file.")] = None,
    encoding: terminal.Encoding = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game here, finished or not.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --save replace a file.")] = False,
    hints: Annotated[str, typer.Option(metavar="BOT", help="The bot that gives hints.")] = "engine",
    tables: Annotated[bool, typer.Option(help="Use endgame tables, and call the draws that they prove.")] = True,
    review: Annotated[bool, typer.Option(help="After a game at a terminal, show where people went wrong.")] = True,
    seed: Seed = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Play on standard error, and print the record as JSON.")
    ] = False,
) -> None:
    """Play a game at the terminal, with any mix of people and bots."""
    game, others = _split(words or [], needs_game=resume is None)
    seed = seed_or_fresh(seed)
    replaceable = [save] if save is not None and overwrite else []
    if resume is not None:
        if position is not None:
            raise playout.OptionError("give --resume or --position, not both")
        begun, is_alone = _last_game(resume, game, encoding)
        replaceable += [resume] if is_alone and begun.tags.get("Event") == _EVENT else []
    elif encoding is not None:
        raise playout.OptionError("--encoding is for the file of --resume")
    elif game is None:
        raise playout.OptionError("name a game, as in: playout play checkers")
    else:
        tags = {"Event": _EVENT, "Date": datetime.date.today().strftime("%Y.%m.%d")}
        begun = Record.from_state(starting_state(game, position, seed), tags)
    if save is not None:
        writing.check_suits(save, begun.game)
        check_writable(save, save.resolve() in map(Path.resolve, replaceable), even_empty=True)

    specs = bot_specs([*(players or []), *others]) or _usual_players(begun)
    sitting = Sitting(begun, specs if level is None else _at_level(specs, level), seed=seed, tables=tables)
    if (adviser := make_player(hints, begun.game, tables)) is None:
        raise playout.OptionError("--hints needs a bot")
    saver = Saver(replaceable, save)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        conversation = Conversation(sitting, saver, adviser)
        status = _play_and_keep(conversation, sitting, saver, begun)
        if review and sitting.result is not None and sitting.people and sys.stdout.isatty():
            conversation.review(sitting.people)
    if as_json:
        print_json(sitting.record().to_dict() | {"saved": saver.path and str(saver.path)})
    raise typer.Exit(status)


def _split(words: list[str], needs_game: bool) -> tuple[str | None, list[str]]:
    """The game, and the players: an option takes one word, so all but the first player arrive as arguments."""
    named = (word for word in words if word.partition(":")[0].strip().lower() in playout.games())
    game = next(named, words[0] if words and needs_game else None)
    others = words.copy()
    if game is not None:
        others.remove(game)
    return game, others


def _last_game(path: Path, game: str | None, encoding: str | None) -> tuple[Record, bool]:
    """Also whether it is the file's only game."""
    number, record = one_game(path, game, encoding, None)
    if record.winners is not None:
        raise playout.OptionError(f"the last game in {path} is over; 'playout replay' shows it")
    return record, number == 1


def _usual_players(begun: Record) -> list[str]:
    """Those who were playing a saved game. Otherwise a person moves next, and the engine takes the other seats."""
    if begun.tags.get("Event") == _EVENT and all(begun.players):
        return [str(name) for name in begun.players]
    mover = begun.end().player
    return [PERSON if seat == mover else "engine" for seat in range(begun.game.num_players)]


def _at_level(specs: list[str], level: int) -> list[str]:
    is_engine = [spec.partition(":")[0].strip().lower() == "engine" for spec in specs]
    if not any(is_engine):
        raise playout.OptionError("--level is for the engine, which has no seat")
    return [playout.Bot(spec, level=level).spec if ours else spec for spec, ours in zip(specs, is_engine, strict=True)]


def _play_and_keep(conversation: Conversation, sitting: Sitting, saver: Saver, begun: Record) -> int:
    """However play stops, an unfinished game is saved. Returns the exit status."""
    keep = True
    try:
        with _handling(("SIGTERM", "SIGHUP"), signal.default_int_handler):
            conversation.run()
        keep = False
    except QuitError:
        keep = sitting.record().moves != begun.moves
    except EOFError:
        pass
    except KeyboardInterrupt:
        return 130
    finally:
        if keep or saver.path is not None:
            _keep(sitting.record(), saver)
    return 0


def _keep(record: Record, saver: Saver) -> None:
    problems: list[str] = []
    with _handling(("SIGINT", "SIGTERM", "SIGHUP"), lambda *_: None):  # a second Ctrl-C must not lose the game
        path = saver.save_somewhere(record, problems.append)
    for problem in problems:  # only now, since the terminal may be gone
        terminal.warn(problem)
    advice = f"\nTo go on: playout play --resume {printable(shlex.quote(str(path)))}" if record.winners is None else ""
    print(f"\nSaved in {printable(str(path))}{advice}")


@contextmanager
def _handling(names: tuple[str, ...], handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    earlier = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, restored in earlier.items():
            signal.signal(number, restored)


def register(app: typer.Typer) -> None:
    app.command()(play)
