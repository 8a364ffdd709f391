"""Which games of a run are the same game: one start, one seating and the same moves."""

from __future__ import annotations

import base64
import enum
import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from playout._model.game import Game
from playout._players.player import Player

MOST_DISTINCT = 100_000

_REMEDY = "raise opening_plies or epsilon (--opening-plies, --epsilon)"


class Novelty(enum.Enum):
    NEW_OPENING = enum.auto()
    VARIATION = enum.auto()
    """Another game from an opening and a seating that have been played, so some player is not deterministic."""
    REPEAT = enum.auto()


@dataclass(frozen=True)
class DistinctGames:
    """The first `MOST_DISTINCT` games that differ, by their hashes.

    Successive values share their dicts, which only grow. Noting a game again, as after Ctrl-C, gives the same answer.
    """

    new: int = 0
    """The games so far that were no repeats."""
    repeats: int = 0
    is_whole: bool = True
    """False if the run began in a release that kept no hashes."""
    _games: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For each, the number of the game in which it was first played, and its opening."""
    _openings: dict[int, int] = field(default_factory=dict)
    """For each, the first game that came of it."""

    @property
    def count(self) -> int | None:
        return min(self.new, MOST_DISTINCT) if self.is_whole else None

    def note(self, number: int, opening: int, game: int) -> Novelty:
        if len(self._games) < MOST_DISTINCT:
            self._openings.setdefault(opening, game)
            self._games.setdefault(game, (number, opening))
        if self._games.get(game, (number,))[0] != number:
            return Novelty.REPEAT
        return Novelty.NEW_OPENING if self._openings.get(opening, game) == game else Novelty.VARIATION

    def plus(self, noted: Counter[Novelty]) -> DistinctGames:
        repeats = noted[Novelty.REPEAT]
        return replace(self, new=self.new + noted.total() - repeats, repeats=self.repeats + repeats)

    def to_json(self) -> dict[str, Any]:
        pairs = [(opening, game) for game, (_, opening) in itertools.islice(self._games.items(), self.new)]
        hashes = base64.b64encode(np.array(pairs, "<u8").tobytes()).decode()
        return {"new": self.new, "repeats": self.repeats, "is_whole": self.is_whole, "hashes": hashes}

    @classmethod
    def restored(cls, stored: dict[str, Any] | None) -> DistinctGames:
        if stored is None:
            return cls(is_whole=False)
        games = cls(stored["new"], stored["repeats"], stored["is_whole"])
        for opening, game in np.frombuffer(base64.b64decode(stored["hashes"]), "<u8").reshape(-1, 2).tolist():
            games.note(-1, opening, game)
        return games


def uses_chance(players: Iterable[Player], game: Game) -> bool | None:
    """Whether any of them does. None where only their games can tell."""
    answers = {player.uses_chance(game) for player in players}
    return True if True in answers else None if None in answers else False


def notes(games: int, distinct: int | None, repeats: int) -> list[str]:
    """For a result's report."""
    if repeats:
        return [f"{repeats:,} games are repeats by deterministic bots, and count in no interval"]
    return [f"{distinct:,} of the games are distinct"] if distinct and distinct < min(games, MOST_DISTINCT) else []


def warning(games: int, repeats: int, remedy: str = _REMEDY) -> str:
    return (
        f"{repeats:,} of the {games:,} games only repeat others, since the bots are deterministic, "
        f"so the intervals rest on the other {games - repeats:,}; to vary the games, {remedy}"
    )
