"""The benchmark behind `playout bench`."""
