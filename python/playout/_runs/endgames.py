"""Endgame tables change the games, so a run notes which ones it began with."""

import zlib

from playout._model.game import Game
from playout._model.table_files import table_files


def tables_on_disk(game: Game) -> str:
    """Text that is the same on two machines only if they have the same tables of this game. Empty for none."""
    found = [path.name.removesuffix(".table") for path in table_files(game)]  # as checkpoints have always had it
    return f"{len(found)} tables ({zlib.crc32(' '.join(found).encode()):08x})" if found else ""
