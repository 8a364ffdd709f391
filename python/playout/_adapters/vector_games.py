"""The games of a vector environment, which go from one turn of the learner to the next."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout import _core
from playout._adapters import contest, episodes
from playout._adapters.chance import Indices
from playout._model.batch import Batch
from playout._model.game import State
from playout._players.built_in import BuiltInPlayer
from playout._players.player import Player


class LastRows(NamedTuple):
    """How some episodes looked to the learner at their end."""

    envs: Indices
    observations: NDArray[np.int8]


class Endings:
    """The episodes that ended during one step of the learner."""

    def __init__(self, seats: NDArray[np.int64], keeps_states: bool) -> None:
        size = len(seats)
        self.seats = seats
        self.ended = np.zeros(size, np.bool_)
        self.truncated = np.zeros(size, np.bool_)
        self.rewards = np.zeros(size, np.float64)
        self.rows: list[LastRows] = []
        self.states: dict[int, State | None] | None = {} if keeps_states else None


class VectorGames:
    """A game that ends restarts at once, even if its environment is to rest, so that openings share in the batches.

    A step changes a copy, which replaces the original at its end. So Ctrl-C never leaves half a step.
    """

    def __init__(self, terms: contest.Contest, batch: Batch, search_threads: int, keeps_states: bool) -> None:
        self._terms, self._search_threads = terms, search_threads
        self.batch = batch
        self.seats = np.zeros(batch.size, np.int64)
        self.resting = np.zeros(batch.size, np.bool_)
        """Ended, and its restart not yet shown."""
        self.endings = Endings(self.seats, keeps_states)

    def copy(self) -> VectorGames:
        twin = copy.copy(self)
        twin.batch, twin.seats, twin.resting = copy.copy(self.batch), self.seats.copy(), self.resting.copy()
        return twin

    def begin(self, envs: Indices, positions: Mapping[int, episodes.Position]) -> None:
        """New episodes, up to the learner's first turn. In version 0 the batch has dealt them already."""
        self._set_up(envs, positions)
        self._let_opponents_move(None, positions)

    def step(self, actions: NDArray[np.int64], illegal: NDArray[np.bool_]) -> None:
        """The learner's moves. An illegal one loses, and a resting environment's is ignored."""
        self.endings = Endings(self.seats.copy(), self.endings.states is not None)
        if (ended := self._play(actions, ~(illegal | self.resting), self.endings)).size:
            self._set_up(ended, {})
        if illegal.any():
            self._forfeit(illegal)

    def reply(self) -> None:
        self._let_opponents_move(self.endings, {})

    def _set_up(self, envs: Indices, positions: Mapping[int, episodes.Position]) -> None:
        terms, native = self._terms, self.batch._native
        if terms.version:
            native.deal(envs, seeds := terms.chance.seeds(envs))
            for env, seed in zip(envs.tolist(), seeds.tolist(), strict=True) if positions else ():
                native.set_state(env, episodes.first_state(terms.game, positions.get(env), seed)._native)
        self.seats[envs] = terms.draw_seats(envs)

    def _forfeit(self, illegal: NDArray[np.bool_]) -> None:
        endings, envs = self.endings, np.flatnonzero(illegal)
        endings.ended[envs], endings.rewards[envs] = True, contest.FORFEIT
        endings.rows.append(LastRows(envs, self.batch._native.observe(envs, self.seats[envs])))
        if endings.states is not None:
            endings.states |= {env: self.batch.state(env) for env in envs.tolist()}
        self.batch.reset(illegal)
        self._set_up(envs, {})

    def _let_opponents_move(self, endings: Endings | None, positions: Mapping[int, episodes.Position]) -> None:
        terms, size = self._terms, self.batch.size
        restarts = np.zeros(size, np.int32)
        # Version 0 draws its random opponents' moves from the batch's own stream.
        asked = [(number, bot) for number, bot in enumerate(terms.bots) if terms.version or bot.spec != "random"]
        while (waiting := (movers := self.batch._native.movers()) != self.seats).any():
            actions = self.batch.random_actions() if len(asked) < len(terms.bots) else np.empty(size, np.int64)
            numbers = terms.bot_numbers(movers, self.seats) if len(terms.bots) > 1 else None
            for number, bot in asked:
                if (envs := np.flatnonzero(waiting if numbers is None else waiting & (numbers == number))).size:
                    actions[envs] = self._choices(bot, envs)
            if (ended := self._play(actions, waiting, endings)).size:
                restarts[ended] += 1
                if restarts.max() > contest.MAX_FALSE_STARTS:
                    raise contest.never_moves(terms.game)
                self._set_up(ended, positions)

    def _choices(self, bot: Player, envs: Indices) -> NDArray[np.int64] | list[int]:
        terms, batch = self._terms, self.batch
        if bot.spec and not bot.cores:
            return batch._native.policy_actions(bot.spec, envs, terms.chance.seeds(envs))
        states = [batch._native.state(env) for env in envs.tolist()]
        if isinstance(bot, BuiltInPlayer):
            return bot.actions(terms.game, _core.Roots(states, terms.chance.seeds(envs).tolist()), self._search_threads)
        return terms.ask(bot, [State(state, terms.game) for state in states], envs)

    def _play(self, actions: NDArray[np.int64], moving: NDArray[np.bool_], endings: Endings | None) -> Indices:
        """Returns the games that ended. One that had restarted since the learner's move was no episode."""
        native, step = self.batch._native, self.batch._new_step()
        native.step_unseen(actions, moving, step.returns, step.done, step.truncated)
        if endings is None or not step.done.any():
            return np.flatnonzero(step.done)
        ended, observations = native.observe_ended(self.seats)
        envs = ended[is_episode := ~endings.ended[ended]]
        endings.ended[envs], endings.rewards[envs] = True, step.returns[envs, self.seats[envs]]
        endings.rows.append(LastRows(envs, observations.reshape(-1, *self._terms.game.observation_shape)[is_episode]))
        if self._terms.version == 0:
            endings.truncated[envs] = step.truncated[envs]
        if endings.states is not None:
            endings.states |= {env: self.batch.final_state(env) for env in envs.tolist()}
        return ended
