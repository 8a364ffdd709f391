"""Records of games, and the files that hold them."""

from playout._records.reading import RecordWarning, read_games
from playout._records.record import Record
from playout._records.writing import open_writer as open_writer
from playout._records.writing import write_games

__all__ = ["Record", "RecordWarning", "read_games", "write_games"]
