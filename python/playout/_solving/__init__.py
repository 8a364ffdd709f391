"""Proven values: the solvers, and the checkers endgame tables."""
