"""Many games between bots: playing them here or on a cluster, keeping them, and rating the bots."""

from playout._arena.run import Interrupted
from playout._arena.sprt import Sprt, SprtResult
from playout._arena.standings import Pairing, Standing, Tournament
from playout._arena.tournaments import tournament

__all__ = ["Interrupted", "Pairing", "Sprt", "SprtResult", "Standing", "Tournament", "tournament"]
