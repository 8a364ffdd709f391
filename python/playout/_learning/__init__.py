"""Search that is guided by the caller's network."""
