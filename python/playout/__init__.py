"""Seven table games with exact rules, in a fast C++ core."""

import typing as _typing
from importlib import import_module as _import_module

from playout import _compat  # noqa: F401
from playout._base.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    LimitError,
    NotationError,
    OptionError,
    PlayoutError,
)
from playout._base.machine import instruction_set
from playout._core import VERSION as _VERSION
from playout._families import View
from playout._families.cards import CardsView, Trick
from playout._families.checkers import CheckersView
from playout._families.cubes import CubesView
from playout._families.layout import Symmetry
from playout._families.moves import MovePath, PlayedMove
from playout._families.points import PointsView
from playout._learning.forest import Forest, ForestResult
from playout._learning.search_many import search_many
from playout._learning.self_play import self_play
from playout._model.batch import Batch, Step
from playout._model.game import Game, Option, Outcome, State, games, load
from playout._model.perft import perft, perft_divide
from playout._players.awaiting import search_async
from playout._players.bot import Bot, bots
from playout._players.entrants import BotLike, BotsLike
from playout._players.network import NetworkBot
from playout._players.search import search, search_all
from playout._players.search_result import SearchResult
from playout._players.ugi.engine import ExternalEngine
from playout._records.move_stats import BotStats, MoveStats
from playout._records.reading import RecordWarning, read_games
from playout._records.record import Record
from playout._records.variations import Variation
from playout._records.writing import write_games
from playout._review.reasons import explain
from playout._review.result import Review, ReviewedMove
from playout._review.review import review
from playout._runs.adjudication import Adjudication
from playout._runs.reading import read_simulation
from playout._runs.run import Interrupted
from playout._runs.samples import Samples
from playout._runs.simulate import simulate
from playout._runs.simulation import Simulation
from playout._runs.standings import Pairing, Standing, Tournament
from playout._runs.studies.findings import Study
from playout._runs.studies.row import Doubling, StudyRow
from playout._runs.studies.study import study
from playout._runs.tournament import tournament
from playout._solving.draws import called_draw
from playout._solving.proofs import Proof, prove
from playout._solving.results import Census, EndgameTable, MoveValue, Solution
from playout._solving.solver import census, solve, solve_all
from playout._solving.tables import build_tables, list_tables, remove_tables, verify_tables
from playout._stats.intervals import Estimate
from playout._stats.sprt import Sprt, SprtResult
from playout._suites.results import SuiteResult, SuiteRow
from playout._suites.scoring import suite

__version__ = _VERSION

__all__ = [
    "Adjudication",
    "AmbiguousMoveError",
    "Batch",
    "Bot",
    "BotLike",
    "BotStats",
    "BotsLike",
    "CardsView",
    "Census",
    "CheckersView",
    "CubesView",
    "Doubling",
    "EndgameTable",
    "Estimate",
    "ExternalEngine",
    "Forest",
    "ForestResult",
    "Game",
    "IllegalMoveError",
    "Interrupted",
    "LimitError",
    "MovePath",
    "MoveStats",
    "MoveValue",
    "NetworkBot",
    "NotationError",
    "Option",
    "OptionError",
    "Outcome",
    "Pairing",
    "PlayedMove",
    "PlayoutError",
    "PointsView",
    "Proof",
    "Record",
    "RecordWarning",
    "Review",
    "ReviewedMove",
    "Samples",
    "SearchResult",
    "Simulation",
    "Solution",
    "Sprt",
    "SprtResult",
    "Standing",
    "State",
    "Step",
    "Study",
    "StudyRow",
    "SuiteResult",
    "SuiteRow",
    "Symmetry",
    "Tournament",
    "Trick",
    "Variation",
    "View",
    "bots",
    "build_tables",
    "called_draw",
    "census",
    "explain",
    "games",
    "instruction_set",
    "list_tables",
    "load",
    "perft",
    "perft_divide",
    "prove",
    "read_games",
    "read_simulation",
    "remove_tables",
    "review",
    "search",
    "search_all",
    "search_async",
    "search_many",
    "self_play",
    "simulate",
    "solve",
    "solve_all",
    "study",
    "suite",
    "tournament",
    "verify_tables",
    "write_games",
]


if _typing.TYPE_CHECKING:  # mypy knows it only by this name
    from playout import gymnasium as gymnasium
    from playout import openspiel as openspiel
    from playout import pettingzoo as pettingzoo
else:  # a type checker that saw this would let any misspelt name pass

    def __getattr__(name: str) -> object:
        """The adapters load on first use, since each needs a package of its own."""
        if name not in ("gymnasium", "openspiel", "pettingzoo"):
            raise AttributeError(f"module 'playout' has no attribute {name!r}")
        return _import_module(f"playout.{name}")
