"""What the adapters for PettingZoo, Gymnasium and OpenSpiel are made of."""
