"""Seven table games with exact rules, in a fast C++ core."""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType

from playout._arena import *  # noqa: F403
from playout._batch import Batch, Step
from playout._bots import Bot, bots
from playout._core import VERSION as _VERSION
from playout._errors import AmbiguousMoveError, IllegalMoveError, LimitError, NotationError, OptionError, PlayoutError
from playout._game import Game, games, load
from playout._machine import instruction_set
from playout._perft import perft, perft_divide
from playout._records import *  # noqa: F403
from playout._search import SearchResult, search
from playout._search_many import search_many
from playout._simulate import simulate
from playout._simulation import Simulation
from playout._solving import *  # noqa: F403
from playout._state import Outcome, State
from playout._statistics import Estimate
from playout._views import CardsView, CheckersView, CubesView, PointsView, View

__version__ = _VERSION

__all__ = [
    "AmbiguousMoveError",
    "Batch",
    "Bot",
    "CardsView",
    "CheckersView",
    "CubesView",
    "Estimate",
    "Game",
    "IllegalMoveError",
    "LimitError",
    "NotationError",
    "OptionError",
    "Outcome",
    "PlayoutError",
    "PointsView",
    "SearchResult",
    "Simulation",
    "State",
    "Step",
    "View",
    "bots",
    "games",
    "instruction_set",
    "load",
    "perft",
    "perft_divide",
    "search",
    "search_many",
    "simulate",
]


def __getattr__(name: str) -> _ModuleType:
    """The adapters load on first use, since each needs a package of its own."""
    if name not in ("gymnasium", "openspiel", "pettingzoo"):
        raise AttributeError(f"module 'playout' has no attribute {name!r}")
    return _import_module(f"playout.{name}")
