"""The Hub protocol, over which draughts programs can use our bots."""
