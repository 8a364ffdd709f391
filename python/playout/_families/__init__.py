"""For each family of games: its view, its names and its pictures."""
