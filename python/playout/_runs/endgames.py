"""Endgame tables change the games, so a run notes which ones it began with."""

import zlib
from collections.abc import Iterable

from playout._model.game import Game
from playout._players.bot import Bot
from playout._runs.plan import Player
from playout._solving.tables import _files


def any_uses_tables(bots: Iterable[Player]) -> bool:
    return any(isinstance(bot, str) and Bot(bot)._uses_tables for bot in bots)


def tables_on_disk(game: Game) -> str:
    """Text that is the same on two machines only if they have the same tables of this game. Empty for none."""
    found = [file.material for file in _files(game) if file.path.exists()] if game.name == "checkers" else []
    return f"{len(found)} tables ({zlib.crc32(' '.join(found).encode()):08x})" if found else ""
