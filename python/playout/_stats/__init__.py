"""Intervals, ratings and the SPRT, on plain numbers."""
