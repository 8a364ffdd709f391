"""Seven table games with exact rules, in a fast C++ core."""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType

from playout._arena.run import Interrupted
from playout._arena.sprt import Sprt, SprtResult
from playout._arena.standings import Pairing, Standing, Tournament
from playout._arena.tournaments import tournament
from playout._batch import Batch, Step
from playout._bots import Bot, bots
from playout._core import VERSION as _VERSION
from playout._errors import AmbiguousMoveError, IllegalMoveError, LimitError, NotationError, OptionError, PlayoutError
from playout._game import Game, games, load
from playout._machine import instruction_set
from playout._perft import perft, perft_divide
from playout._records.reading import RecordWarning, read_games
from playout._records.record import Record
from playout._records.writing import write_games
from playout._search import SearchResult, search
from playout._search_many import search_many
from playout._simulate import simulate
from playout._simulation import Simulation
from playout._solving.results import Census, EndgameTable, MoveValue, Solution
from playout._solving.solver import census, solve
from playout._solving.tables import build_tables, list_tables, remove_tables, verify_tables
from playout._state import Outcome, State
from playout._statistics import Estimate
from playout._views import CardsView, CheckersView, CubesView, PointsView, View

__version__ = _VERSION

__all__ = [
    "AmbiguousMoveError",
    "Batch",
    "Bot",
    "CardsView",
    "Census",
    "CheckersView",
    "CubesView",
    "EndgameTable",
    "Estimate",
    "Game",
    "IllegalMoveError",
    "Interrupted",
    "LimitError",
    "MoveValue",
    "NotationError",
    "OptionError",
    "Outcome",
    "Pairing",
    "PlayoutError",
    "PointsView",
    "Record",
    "RecordWarning",
    "SearchResult",
    "Simulation",
    "Solution",
    "Sprt",
    "SprtResult",
    "Standing",
    "State",
    "Step",
    "Tournament",
    "View",
    "bots",
    "build_tables",
    "census",
    "games",
    "instruction_set",
    "list_tables",
    "load",
    "perft",
    "perft_divide",
    "read_games",
    "remove_tables",
    "search",
    "search_many",
    "simulate",
    "solve",
    "tournament",
    "verify_tables",
    "write_games",
]


def __getattr__(name: str) -> _ModuleType:
    """The adapters load on first use, since each needs a package of its own."""
    if name not in ("gymnasium", "openspiel", "pettingzoo"):
        raise AttributeError(f"module 'playout' has no attribute {name!r}")
    return _import_module(f"playout.{name}")
