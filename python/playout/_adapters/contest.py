"""The terms on which a learner meets bots: its seat, who sits in the others, and what an illegal action costs."""

from __future__ import annotations

from typing import Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from playout._adapters.episodes import next_seed
from playout._base import arguments
from playout._base.caller import warn_caller
from playout._base.errors import OptionError
from playout._model.game import Game, State
from playout._players.entrants import BotsLike, as_players
from playout._players.player import Seat, Turn

Opponents: TypeAlias = BotsLike
OnIllegal: TypeAlias = Literal["lose", "raise"]

FORFEIT = -1.0
MAX_FALSE_STARTS = 1000


class Contest:
    def __init__(self, game: Game, opponents: Opponents, player: SupportsIndex | None, on_illegal: OnIllegal) -> None:
        if on_illegal not in ("lose", "raise"):
            raise OptionError(f"on_illegal must be 'lose' or 'raise', not {on_illegal!r}")
        self.forfeits = on_illegal == "lose"
        self._players = game.num_players
        self._seat = None if player is None else arguments.whole_number("player", player, 0, self._players - 1)
        self._bots = as_players(opponents, game)
        if len(self._bots) not in (1, self._players - 1):
            raise OptionError(
                f"{game} takes one bot, or one for each of {self._players - 1} opponents, not {len(self._bots)}"
            )
        self._rng = np.random.default_rng()

    def reseed(self, seed: int) -> None:
        """The bots start afresh too, since what they have learned changes their moves."""
        self._rng = np.random.default_rng(seed)
        for bot in self._bots:
            bot.forget()

    def close(self) -> None:
        for bot in self._bots:
            bot.close()

    def draw_seats(self, count: int) -> NDArray[np.int64]:
        return self._rng.integers(self._players, size=count) if self._seat is None else np.full(count, self._seat)

    def need_asking(self, movers: NDArray[np.int8], seats: NDArray[np.int64]) -> NDArray[np.bool_]:
        """For each game in which an opponent moves, whether that is any bot but `random`."""
        thinks = np.array([bot.spec != "random" for bot in self._bots])
        if thinks.all() or not thinks.any():
            return np.full(len(seats), thinks[0])
        return thinks.take((movers - seats - 1) % self._players, mode="clip")

    def opponents_move(self, state: State, seat: int) -> int:
        bot = self._bots[((state.player or 0) - seat - 1) % self._players % len(self._bots)]
        if bot.spec == "random":  # far cheaper than a search
            legal = state.legal_actions()
            return legal[self._rng.integers(len(legal))]
        return bot.action(Turn(state, next_seed(self._rng), Seat(self._rng)))


def warn_of_forfeit() -> None:
    advice = "an illegal action lost the episode: choose among action_masks(), or pass on_illegal='raise'"
    warn_caller(advice, RuntimeWarning)


def never_moves(game: Game) -> OptionError:
    return OptionError(f"{MAX_FALSE_STARTS} games of {game} in a row ended before the learner's first turn")
