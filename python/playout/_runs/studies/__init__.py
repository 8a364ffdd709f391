"""`study`: a sweep over a game's options, played as a series of runs, and what is measured of each setting."""
