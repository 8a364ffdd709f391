"""Bots as the command line names them. Only here does text start a program or import code: no spec does."""

import importlib
import re
import shlex
import signal
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import playout
from playout._cli.options import count
from playout._players.entrants import as_player

_NEXT_BOT = re.compile(r"(?<![=:\s])[,\s]+(?=[A-Za-z_][\w.]*+(?!\s*=))")
_FUNCTION = re.compile(r"([A-Za-z_][\w.]*):([A-Za-z_]\w*)")
_SETTING = re.compile(r"(name|time|nodes|depth|timeout|option\.[^=]+)=(.*)")

Engines = Annotated[
    list[str] | None,
    typer.Option(
        "--engine",
        metavar="COMMAND",
        help="A UGI engine, as in 'name=mine time=0.05 option.Hash=16 ./mine -x'. Engines come before the other bots, "
        "unless their names are listed among them.",
    ),
]


def bot_specs(words: list[str]) -> list[str]:
    """One word may name several bots, parted by commas or spaces. What is followed by `=` is an option."""
    return [spec for word in words for spec in _NEXT_BOT.split(word.strip(", ")) if spec or not word]


def entrants(words: list[str], engines: list[str] | None) -> playout.BotsLike:
    """`words` are specs, `module:function`, or the names of engines."""
    outside = [_engine(text) for text in engines or []]
    names = [name for name, _ in outside if name]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise playout.OptionError(f"two engines are named {repeated[0]!r}; give each a name of its own")
    if outside:
        _exit_cleanly_on_signals()
    by_name, specs = dict(outside), bot_specs(words)
    bots: list[tuple[str | None, playout.BotLike]] = [(name, bot) for name, bot in outside if name not in specs]
    bots += [(spec, by_name[spec]) if spec in by_name else (None, _imported(spec) or spec) for spec in specs]
    if not names:
        return [bot for _, bot in bots]
    named: dict[str, playout.BotLike] = {}
    for given, bot in bots:
        name, number = given or as_player(bot).name, 1
        while (numbered := name if number == 1 else f"{name} #{number}") in named:
            number += 1
        named[numbered] = bot
    return named


def outside_engine(text: str) -> playout.ExternalEngine:
    _exit_cleanly_on_signals()
    return _engine(text)[1]


def _exit_cleanly_on_signals() -> None:
    """Engines have sessions of their own, so they would outlive a `kill` or a closed terminal."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:  # unlike under nohup
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def _engine(text: str) -> tuple[str | None, playout.ExternalEngine]:
    settings: dict[str, Any] = {}
    try:
        words = shlex.split(text)
        while words and (setting := _SETTING.fullmatch(words[0])):
            settings[setting[1]] = {"time": float, "timeout": float, "nodes": count, "depth": count}.get(
                setting[1], str
            )(setting[2])
            del words[0]
    except ValueError as error:
        raise playout.OptionError(f"can't read --engine {text!r}: {error}") from None
    options = {key.removeprefix("option."): settings.pop(key) for key in [*settings] if key.startswith("option.")}
    name = settings.pop("name", None)
    return name, playout.ExternalEngine(words, options, **settings)


def _imported(word: str) -> playout.BotLike | None:
    """None unless the word is `module:function`. As for `python -m`, the current folder is searched first."""
    found = _FUNCTION.fullmatch(word)
    if not found or found[1].lower() in playout.bots():
        return None
    sys.path.insert(0, str(Path.cwd()))
    try:
        function: playout.BotLike = getattr(importlib.import_module(found[1]), found[2])
    except (ImportError, AttributeError, SyntaxError) as error:
        raise playout.OptionError(f"{word} is neither a bot nor a function that can be imported: {error}") from None
    if not callable(function) and not isinstance(function, playout.NetworkBot):
        kind = type(function).__name__
        raise playout.OptionError(f"{word} must be a function (state, rng) or a NetworkBot, not a {kind}")
    return function
