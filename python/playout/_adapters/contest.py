"""The terms on which a learner meets bots: its seat, who sits in the others, and what an illegal action costs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from playout._adapters.chance import Indices, OwnChance, SharedChance
from playout._adapters.episodes import next_seed
from playout._base import arguments
from playout._base.caller import warn_caller
from playout._base.errors import OptionError, PlayoutError
from playout._model.game import Game, State
from playout._players.entrants import BotsLike, as_players
from playout._players.player import Forfeit, Player, Turn

Opponents: TypeAlias = BotsLike
OnIllegal: TypeAlias = Literal["lose", "raise"]
_Seats = TypeVar("_Seats", int, NDArray[np.int64])

FORFEIT = -1.0
MAX_FALSE_STARTS = 1000


class Contest:
    chance: SharedChance | OwnChance

    def __init__(
        self, game: Game, opponents: Opponents, player: SupportsIndex | None, on_illegal: OnIllegal, version: int
    ) -> None:
        if on_illegal not in ("lose", "raise"):
            raise OptionError(f"on_illegal must be 'lose' or 'raise', not {on_illegal!r}")
        self.game, self.version, self.forfeits = game, version, on_illegal == "lose"
        self._players = game.num_players
        self._seat = None if player is None else arguments.whole_number("player", player, 0, self._players - 1)
        self.bots = as_players(opponents, game)
        if len(self.bots) not in (1, self._players - 1):
            raise OptionError(
                f"{game} takes one bot, or one for each of {self._players - 1} opponents, not {len(self.bots)}"
            )

    def reseed(self, rng: np.random.Generator, size: int, seeds: Mapping[int, int]) -> None:
        """Before the first episodes, and whenever some environments get `seeds`. Version 0 has seeded `rng` with one.

        The bots start afresh too, since what they have learned changes their moves.
        """
        if not hasattr(self, "chance") or self.version == 0:
            self.chance = OwnChance(rng, size) if self.version else SharedChance(next_seed(rng))
        if isinstance(self.chance, OwnChance):
            self.chance.reseed(seeds)
        for bot in self.bots:
            bot.forget()

    def close(self) -> None:
        for bot in self.bots:
            bot.close()

    def draw_seats(self, envs: Indices) -> NDArray[np.int64]:
        return self.chance.below(self._players, envs) if self._seat is None else np.full(len(envs), self._seat)

    def bot_numbers(self, movers: Any, seats: _Seats) -> _Seats:
        """Which of `bots` has the mover's seat, where that is not the learner's. Of one game, or of many."""
        numbers: _Seats = (movers - seats - 1) % self._players % len(self.bots)
        return numbers

    def ask(self, bot: Player, states: Sequence[State], envs: Indices) -> list[int]:
        """Its moves in all these games, from one call. A fault is raised."""
        seeds, actions = self.chance.seeds(envs).tolist(), []
        turns = [Turn(state, seed, self.chance.seat(seed)) for state, seed in zip(states, seeds, strict=True)]
        for answer in bot.choose(turns):
            if isinstance(answer, Forfeit):
                raise answer.error or PlayoutError(f"{bot.name} gave up")
            actions.append(answer)
        return actions


def warn_of_forfeit() -> None:
    advice = "an illegal action lost the episode: choose among action_masks(), or pass on_illegal='raise'"
    warn_caller(advice, RuntimeWarning)


def never_moves(game: Game) -> OptionError:
    return OptionError(f"{MAX_FALSE_STARTS} games of {game} in a row ended before the learner's first turn")
