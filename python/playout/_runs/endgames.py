"""Endgame tables change the games, so a run notes which ones it began with."""

import zlib

from playout._model.game import Game
from playout._solving.tables import _files


def tables_on_disk(game: Game) -> str:
    """Text that is the same on two machines only if they have the same tables of this game. Empty for none."""
    found = [file.material for file in _files(game) if file.path.exists()] if game._facts.has_tables else []
    return f"{len(found)} tables ({zlib.crc32(' '.join(found).encode()):08x})" if found else ""
