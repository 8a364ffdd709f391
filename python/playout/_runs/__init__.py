"""A run is a plan, one referee and some sinks. `simulate` and `tournament` are runs."""
