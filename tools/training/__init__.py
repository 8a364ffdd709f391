"""Trains the engines' networks by self-play. docs/training.md is the manual."""
