"""The Universal Game Interface, from both ends: outside engines as our players, and our bots as engines."""
