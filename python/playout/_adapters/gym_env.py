"""One game at a time for Gymnasium."""

from __future__ import annotations

import operator
from typing import Any, NamedTuple, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from playout._adapters import contest, episodes
from playout._base.errors import IllegalMoveError
from playout._model.game import Game, State, load


class _Episode(NamedTuple):
    """It is replaced whole, so that neither an opponent's error nor Ctrl-C leaves half a step."""

    state: State
    seat: int
    forfeited: bool = False


class Env(gymnasium.Env[NDArray[np.int8], Any]):
    """A learner in seat `player` (None: drawn for each episode) against `opponents`.

    `opponents` is a bot, or one for each other seat in turn order after the learner. A step is the learner's
    move and their replies. The reward is the learner's return, at the end; `draw_after` truncates. An illegal
    action loses the episode, with a warning, or with `on_illegal="raise"` raises and changes nothing.
    """

    metadata = {"render_modes": episodes.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str,
        opponents: contest.Opponents = "random",
        *,
        player: SupportsIndex | None = 0,
        on_illegal: contest.OnIllegal = "lose",
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self.game = load(game, **options)
        self.render_mode = episodes.checked_render_mode(render_mode)
        self.observation_space = episodes.observation_box(self.game)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)
        self._contest = contest.Contest(self.game, opponents, player, on_illegal)
        self._episode: _Episode | None = None

    @property
    def game_state(self) -> State:
        """A copy of the game in progress, for a search or a record. It knows the hidden cards."""
        return self._started().state.copy()

    def action_masks(self) -> NDArray[np.bool_]:
        """The learner's legal actions; none once the episode has ended."""
        episode = self._started()
        return episode.state.legal_mask() & (not episode.forfeited)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or self._episode is None:
            self._contest.reseed(episodes.next_seed(self.np_random))
        for _ in range(contest.MAX_FALSE_STARTS):
            state, seat = self.game.new_state(episodes.next_seed(self.np_random)), int(self._contest.draw_seats(1)[0])
            self._let_opponents_move(state, seat)
            if not state.is_over:
                return self._publish(_Episode(state, seat))
        raise contest.never_moves(self.game)

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        (state, seat, forfeited), chosen = self._started(), operator.index(action)
        if state.is_over or forfeited:
            raise IllegalMoveError("the episode has ended: call reset()")
        if self._contest.forfeits and 0 <= chosen < self.game.num_actions and chosen not in state.legal_actions():
            contest.warn_of_forfeit()
            observation, info = self._publish(_Episode(state, seat, forfeited=True))
            return observation, contest.FORFEIT, True, False, info

        moved = state.copy()
        moved.apply(chosen)
        self._let_opponents_move(moved, seat)
        observation, info = self._publish(_Episode(moved, seat))
        return observation, moved.returns[seat], *episodes.terminated_and_truncated(moved), info

    def render(self) -> Any:
        return episodes.render(self._started().state, self.render_mode)

    def close(self) -> None:
        """End the processes of outside engines."""
        self._contest.close()

    def _started(self) -> _Episode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("call reset() to start a game")
        return self._episode

    def _let_opponents_move(self, state: State, seat: int) -> None:
        while state.player not in (seat, None):
            state.apply(self._contest.opponents_move(state, seat))

    def _publish(self, episode: _Episode) -> tuple[NDArray[np.int8], dict[str, Any]]:
        state, seat, forfeited = self._episode = episode
        if self.render_mode == "human":
            self.render()
        mask = self.action_masks().view(np.int8)
        return state.observation(seat), {"action_mask": mask, "player": seat, "illegal": forfeited}
