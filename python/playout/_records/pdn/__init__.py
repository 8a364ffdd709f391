"""Portable Draughts Notation 3.0, for checkers."""
