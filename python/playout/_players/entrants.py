"""Turns whatever a caller gives as bots into players."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from playout._base.errors import OptionError
from playout._model.game import Game
from playout._players.bot import Bot
from playout._players.built_in import BuiltInPlayer
from playout._players.callables import CallableBot, CallablePlayer
from playout._players.network import NetworkBot, NetworkPlayer
from playout._players.player import Player
from playout._players.ugi.engine import ExternalEngine
from playout._players.ugi.player import EnginePlayer

BotLike: TypeAlias = Bot | str | ExternalEngine | NetworkBot | CallableBot
"""Whatever can take a seat: a `Bot`, its spec, an engine, a network, or a callable `(state, rng)` that moves."""

BotsLike: TypeAlias = BotLike | Iterable[BotLike] | Mapping[str, BotLike]
"""One bot, a list of them, or a dict of them by name."""


def as_player(bot: BotLike) -> Player:
    if isinstance(bot, Bot):
        return BuiltInPlayer(bot)
    if isinstance(bot, str):
        return BuiltInPlayer(Bot(bot))
    if isinstance(bot, ExternalEngine):
        return EnginePlayer(bot)
    if isinstance(bot, NetworkBot):
        return NetworkPlayer(bot)
    if callable(bot):
        return CallablePlayer(bot)
    kinds = "a Bot, a spec, an ExternalEngine, a NetworkBot or a callable (state, rng) -> move"
    raise TypeError(f"a bot is {kinds}, not {type(bot).__name__}")


def as_players(bots: BotsLike, game: Game) -> list[Player]:
    """Each is checked against `game`."""
    if isinstance(bots, str | Bot | ExternalEngine | NetworkBot) or callable(bots):
        players = [as_player(bots)]
    elif isinstance(bots, Mapping):
        players = [_named(as_player(bot), name) for name, bot in bots.items()]
    elif isinstance(bots, Iterable) and not isinstance(bots, set | frozenset | bytes):
        players = [as_player(bot) for bot in bots]
    else:
        raise TypeError(f"bots must be a list of bots or a dict of them by name, not {type(bots).__name__}")
    for player in players:
        player.check_suits(game)
    return players


def _named(player: Player, name: object) -> Player:
    if not isinstance(name, str):
        raise TypeError(f"a bot's name must be a str, not {type(name).__name__}")
    if not name.strip():
        raise OptionError("a bot's name can't be empty")
    player.name, player.was_named = name, True
    return player
