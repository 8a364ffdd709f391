"""The errors that playout raises. The native core raises these same classes, by name."""


class PlayoutError(Exception):
    """The base of playout's errors. Whatever raises one is left as it was."""

    __module__ = "playout"


class IllegalMoveError(PlayoutError, ValueError):
    """A move or action that the rules don't allow here, or any move after the end."""

    __module__ = "playout"


class AmbiguousMoveError(PlayoutError, ValueError):
    """Text that fits more than one legal move."""

    __module__ = "playout"


class NotationError(PlayoutError, ValueError):
    """Malformed text, or an impossible position."""

    __module__ = "playout"


class OptionError(PlayoutError, ValueError):
    """An unknown or unsuitable game, bot, option or argument."""

    __module__ = "playout"


class LimitError(PlayoutError):
    """A limit was hit. The message says which, and how to raise it."""

    __module__ = "playout"
