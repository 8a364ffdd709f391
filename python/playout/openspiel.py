"""Our games as OpenSpiel games, so that its algorithms run on them."""

from playout._adapters.extras import needs_extra
from playout._model.game import Game, games, load

with needs_extra("openspiel"):
    import pyspiel  # type: ignore[import-not-found]

    from playout._adapters import spiel_games

__all__ = ["load_game", "register"]


def register() -> list[str]:
    """Let `pyspiel.load_game` find each game as "playout_NAME", and return those names. It is safe to repeat."""
    known = set(pyspiel.registered_names())
    for name in games():
        if spiel_games.short_name(name) not in known:
            pyspiel.register_game(spiel_games.game_type(name), spiel_games.factory(name))
    return [spiel_games.short_name(name) for name in games()]


def load_game(game: Game | str, /, **options: object) -> pyspiel.Game:
    """The OpenSpiel game for one of our specs, such as "checkers:variant=english"."""
    register()
    loaded = load(game, **options)
    return pyspiel.load_game(spiel_games.short_name(loaded.name), loaded.options)
