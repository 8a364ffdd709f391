"""Our games as OpenSpiel games, so that its algorithms run on them."""

from playout._base.extras import needs_extra

with needs_extra("openspiel"):
    from playout._adapters.spiel_games import load_game, register

__all__ = ["load_game", "register"]
