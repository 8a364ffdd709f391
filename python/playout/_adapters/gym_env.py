"""One game at a time for Gymnasium."""

from __future__ import annotations

import operator
from typing import Any, NamedTuple, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from playout._adapters import contest, episodes
from playout._adapters.chance import SharedChance
from playout._base import arguments
from playout._base.errors import IllegalMoveError
from playout._model.game import Game, State, load

_ITSELF = np.zeros(1, np.int64)  # as the environments that the contest draws for


class _Episode(NamedTuple):
    """It is replaced whole, so that neither an opponent's error nor Ctrl-C leaves half a step."""

    state: State
    seat: int
    forfeited: bool = False


class Env(gymnasium.Env[NDArray[np.int8], Any]):
    """A learner in seat `player` (None: drawn for each episode) against `opponents`.

    `opponents` is a bot, or one for each other seat in turn order after the learner. A step is the learner's
    move and their replies. The reward is the learner's return, at the end. An illegal action loses the episode,
    with a warning, or with `on_illegal="raise"` raises and changes nothing.

    `version=1` is "playout/NAME-v1": its observations have true bounds, a draw by `draw_after` terminates and does
    not truncate, it renders "rgb_array", and `reset` takes `options={"position": ...}`.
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
        version: SupportsIndex = 0,
        **options: object,
    ) -> None:
        self.game = load(game, **options)
        self.version = episodes.checked_version(version)
        self.metadata = self.metadata | {"render_modes": episodes.render_modes(self.version)}
        self.render_mode = episodes.checked_render_mode(render_mode, self.metadata["render_modes"])
        self.observation_space = episodes.observation_box(self.game, self.version)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)
        self._contest = contest.Contest(self.game, opponents, player, on_illegal, self.version)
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
        terms, position = self._contest, episodes.position_option(options, self.version)
        if position is not None:
            episodes.first_state(self.game, position, 0)  # a bad one changes nothing
        seeds = {0: arguments.seed_or_fresh(seed)} if seed is not None and self.version else {}
        super().reset(seed=seeds.get(0, seed))
        if seed is not None or self._episode is None:
            terms.reseed(self.np_random, 1, seeds)
        for _ in range(contest.MAX_FALSE_STARTS):
            deal = terms.chance.seeds(_ITSELF).item() if self.version else episodes.next_seed(self.np_random)
            state, seat = episodes.first_state(self.game, position, deal), terms.draw_seats(_ITSELF).item()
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
        return observation, moved.returns[seat], *episodes.terminated_and_truncated(moved, self.version), info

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
        terms = self._contest
        while (mover := state.player) is not None and mover != seat:
            bot = terms.bots[terms.bot_numbers(mover, seat)]
            if bot.spec == "random" and isinstance(terms.chance, SharedChance):
                legal = state.legal_actions()
                state.apply(legal[terms.chance.rng.integers(len(legal))])
            else:
                state.apply(*terms.ask(bot, [state], _ITSELF))

    def _publish(self, episode: _Episode) -> tuple[NDArray[np.int8], dict[str, Any]]:
        state, seat, forfeited = self._episode = episode
        if self.render_mode == "human":
            self.render()
        mask = self.action_masks().view(np.int8)
        return state.observation(seat), {"action_mask": mask, "player": seat, "illegal": forfeited}
