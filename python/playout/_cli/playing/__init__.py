"""A game at the terminal: the table, the conversation, the news of the card game, and saving."""
