"""The counts that sum up a simulation."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from playout._runs.distinct import DistinctGames, Novelty, uses_chance
from playout._runs.parts import Part
from playout._runs.plan import Plan
from playout._runs.tally import Tally


@dataclass(frozen=True)
class Counts:
    """A simulation's `Totals`."""

    distinct: DistinctGames | None
    by_chance: bool | None
    """Whether any player uses chance, which makes every game a true sample. None until the games show it."""
    tally: Tally = field(default_factory=Tally)
    settled = False
    counts_each_game = False

    @classmethod
    def for_plan(cls, plan: Plan) -> Counts:
        """A kernel plays the bots that need no search, far faster than their games could be compared."""
        compares = any(player.cores or not player.spec for player in plan.players)
        by_chance = plan.variety.epsilon > 0 or uses_chance(plan.players, plan.game)
        return cls(DistinctGames() if compares else None, by_chance)

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def repeats(self) -> int:
        """The games that tell nothing new. Where some do, so may all that were never compared."""
        if self.distinct is None or self.by_chance or not self.distinct.repeats:
            return 0
        return self.games - self.distinct.new

    def plus(self, part: Part) -> Counts:
        if self.distinct is None:
            return replace(self, tally=self.tally + part.tally)
        seen = Counter(self.distinct.note(number, *keys) for number, keys in enumerate(part.keys.tolist(), part.first))
        by_chance = True if self.by_chance is None and Novelty.VARIATION in seen else self.by_chance
        return Counts(self.distinct.plus(seen), by_chance, self.tally + part.tally)

    def to_json(self) -> dict[str, Any]:
        distinct = self.distinct and self.distinct.to_json()
        return {"tally": self.tally.to_json(), "distinct": distinct, "by_chance": self.by_chance}

    def restored(self, stored: dict[str, Any]) -> Counts:
        distinct = self.distinct and DistinctGames.restored(stored.get("distinct"))
        return Counts(distinct, stored.get("by_chance", self.by_chance), Tally.restored(stored["tally"]))
