"""Many games between bots: playing them here or on a cluster, keeping them, and rating the bots."""
