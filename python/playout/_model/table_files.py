"""Which endgame tables a game has on this machine."""

import os
from pathlib import Path

from playout import _core
from playout._base.cache import cache_folder
from playout._model.game import Game


def table_files(game: Game) -> list[Path]:
    """The files that exist, of both kinds, without reading them."""
    if not game._facts.has_tables:
        return []
    possible = _core.EndgameTables(game._native, cache_folder()).files()
    return [Path(os.fsdecode(path)) for _material, path, *_ in possible if os.access(path, os.F_OK)]
