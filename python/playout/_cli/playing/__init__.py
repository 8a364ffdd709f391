"""A game at the terminal: who plays it, the conversation, the news of the card game, and saving."""
