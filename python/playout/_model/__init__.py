"""Games, states and batches."""
