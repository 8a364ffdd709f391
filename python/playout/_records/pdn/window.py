"""The part of a file that is in memory, so that a file of any size can be read."""

from playout._records.pdn import tokens
from playout._records.source import MAX_GAME_BYTES, Source

MARGIN = 4096  # a game that ends nearer than this to the end of what has been read may have been cut short

_CHUNK = 1 << 18


class CutShortError(Exception):
    """More of the file is needed."""


class Window:
    """All before `at`, which is on line `line`, is done with."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.text, self.at, self.line, self.is_last = "", 0, 1, False

    def require(self, offset: int) -> None:
        if not self.is_last and offset + MARGIN > len(self.text):
            raise CutShortError

    def advance(self, offset: int) -> None:
        self.line += self.text.count("\n", self.at, offset)
        self.at = offset

    def extend(self) -> bool:
        """Read on, unless that would be more than a game may take."""
        held = len(self.text) - self.at
        wanted = min(max(_CHUNK, 8 * held), MAX_GAME_BYTES + 2 * MARGIN - held)
        if wanted <= 0:
            return False
        more = self._source.read(wanted)
        self.text, self.at, self.is_last = self.text[self.at :] + more, 0, not more
        return True

    def skip_game(self) -> None:
        """Go on to the next tag that follows something other than a tag."""
        while not (found := tokens.FIRST_TAG_LINE.search(self.text, self.at)) and not self.is_last:
            self.advance(max(self.at, len(self.text) - MARGIN))
            self.extend()
        self.advance(found.end() if found else len(self.text))

    def comment_end(self, start: int) -> tuple[int, bool]:
        """Where the comment that opens at `start` ends, and whether it is closed.

        One that runs over a tag and into another comment has lost its brace, and must not swallow the games between.
        """
        close = self.text.find("}", start)
        stop = len(self.text) if close < 0 else close
        tag = tokens.TAG_LINE.search(self.text, start, stop)
        if tag and self.text.find("{", tag.end(), stop) >= 0:
            return tag.start(), False
        if close >= 0:
            return close + 1, True
        self.require(stop)
        return tag.start() if tag else stop, False
