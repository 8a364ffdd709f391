"""What went wrong in a game, and why another move was better."""
