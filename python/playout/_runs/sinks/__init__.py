"""What a run does with its games, besides counting them."""
