"""Records of games, and the files that hold them."""
