"""Seven table games with exact rules, in a fast C++ core."""

from playout._arena import *  # noqa: F403
from playout._batch import Batch, Step
from playout._core import VERSION as _VERSION
from playout._errors import AmbiguousMoveError, IllegalMoveError, LimitError, NotationError, OptionError, PlayoutError
from playout._game import Game, games, load
from playout._machine import instruction_set
from playout._perft import perft, perft_divide
from playout._records import *  # noqa: F403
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
    "Simulation",
    "State",
    "Step",
    "View",
    "games",
    "instruction_set",
    "load",
    "perft",
    "perft_divide",
    "simulate",
]
