"""Whatever chooses moves, behind one interface."""
