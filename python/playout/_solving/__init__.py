"""Proven values: the solvers, and the checkers endgame tables."""

from playout._solving.results import Census, EndgameTable, MoveValue, Solution
from playout._solving.solver import census, solve
from playout._solving.tables import build_tables, list_tables, remove_tables, verify_tables

__all__ = [
    "Census",
    "EndgameTable",
    "MoveValue",
    "Solution",
    "build_tables",
    "census",
    "list_tables",
    "remove_tables",
    "solve",
    "verify_tables",
]
