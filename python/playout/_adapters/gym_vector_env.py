"""Many games at a time for Gymnasium, on a Batch."""

from __future__ import annotations

import copy
from typing import Any, NamedTuple, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from playout._adapters import contest, episodes
from playout._base import arguments
from playout._base.errors import OptionError
from playout._model.batch import MAX_SIZE, Batch, Step, _as_actions
from playout._model.game import Game, load


class _Games(NamedTuple):
    """A step changes a copy of these, which replaces them at its end. So Ctrl-C never leaves half a step."""

    batch: Batch
    seats: NDArray[np.int64]
    resting: NDArray[np.bool_]
    """With NEXT_STEP: ended, and its restart not yet shown."""

    def copy(self) -> _Games:
        return _Games(copy.copy(self.batch), self.seats.copy(), self.resting.copy())


class _Endings:
    """The episodes that ended during one step of the learner."""

    def __init__(self, size: int) -> None:
        self.ended = np.zeros(size, np.bool_)
        self.truncated = np.zeros(size, np.bool_)
        self.rewards = np.zeros(size, np.float64)
        self.observations = np.full(size, None, object)


class VectorEnv(gymnasium.vector.VectorEnv[NDArray[np.int8], Any, NDArray[Any]]):
    """`num_envs` of `Env`, stepped natively. Random opponents move in all games at once; other bots one by one.

    By default an episode that ends restarts in the same step, and `info["final_obs"]` has its last observation.
    `autoreset_mode` may also be Gymnasium's NEXT_STEP. An error from an opponent calls for a `reset`.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": ["ansi"]}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str,
        num_envs: SupportsIndex,
        opponents: contest.Opponents = "random",
        *,
        player: SupportsIndex | None = 0,
        on_illegal: contest.OnIllegal = "lose",
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        threads: SupportsIndex | None = 1,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        modes = (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP)
        if autoreset_mode not in (*modes, *(mode.value for mode in modes)):
            raise OptionError(f"autoreset_mode must be 'SameStep' or 'NextStep', not {autoreset_mode!r}")
        if render_mode not in (None, "ansi"):
            raise OptionError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        self.game = load(game, **options)
        self.num_envs = arguments.size("num_envs", num_envs, 1, MAX_SIZE)
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self.render_mode = render_mode
        self._threads = arguments.thread_count(threads)
        self._contest = contest.Contest(self.game, opponents, player, on_illegal)
        Batch(self.game, self.num_envs)  # refuses a size beyond memory, before the spaces take it
        self._games: _Games | None = None
        self.single_observation_space = episodes.observation_box(self.game)
        self.single_action_space = gymnasium.spaces.Discrete(self.game.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        """(num_envs, num_actions): the learner's legal actions."""
        games = self._started()
        masks = games.batch.masks.copy()
        masks[games.resting] = False
        return masks

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        """Restart every game, or those that `options["reset_mask"]` flags. One seed serves them all."""
        super().reset(seed=None if seed is None else arguments.seed_or_fresh(seed))
        which = (options or {}).get("reset_mask")
        if which is not None:
            games = self._started().copy()
            games.batch.reset(which)
        else:
            which, size = slice(None), self.num_envs
            batch = Batch(self.game, size, seed=episodes.next_seed(self.np_random), threads=self._threads, reuse=True)
            games = _Games(batch, np.zeros(size, np.int64), np.zeros(size, np.bool_))
        if seed is not None or self._games is None:
            self._contest.reseed(episodes.next_seed(self.np_random))
        games.seats[which] = self._contest.draw_seats(self.num_envs)[which]
        games.resting[which] = False
        self._let_opponents_move(games, _Endings(self.num_envs))
        self._games = games
        return games.batch.observations, self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int8], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        before, chosen, endings = self._started(), _as_actions(actions, self.num_envs), _Endings(self.num_envs)
        illegal = self._forfeits(before, chosen)
        if illegal.any():
            contest.warn_of_forfeit()
        games = before.copy()
        self._record(games, games.batch.step(chosen, ~(illegal | games.resting)), endings)
        if illegal.any():
            self._forfeit(games, illegal, endings)
        self._let_opponents_move(games, endings)
        rests, ended = self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP, endings.ended
        games.resting[:] = ended & rests
        self._games = games

        observations = games.batch.observations  # the caller's to keep, since the next step fills a copy's arrays
        if rests:
            for index in np.flatnonzero(ended):
                observations[index] = endings.observations[index]
            info = self._info(player=np.where(ended, before.seats, games.seats), illegal=illegal)
        else:
            info = self._info()
            if ended.any():
                last = {
                    "action_mask": np.zeros_like(info["action_mask"]),
                    "player": before.seats.copy(),
                    "illegal": illegal,
                }
                info |= _flagged({"final_obs": endings.observations, "final_info": _flagged(last, ended)}, ended)
        return observations, endings.rewards, ended & ~endings.truncated, endings.truncated, info

    def render(self) -> Any:
        return self.render_mode and tuple(str(self._started().batch.state(index)) for index in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """End the processes of outside engines."""
        if hasattr(self, "_contest"):  # Gymnasium 1.1 also closes one whose arguments were refused
            self._contest.close()

    def _started(self) -> _Games:
        if self._games is None:
            raise gymnasium.error.ResetNeeded("call reset() to start the games")
        return self._games

    def _forfeits(self, games: _Games, chosen: NDArray[np.int64]) -> NDArray[np.bool_]:
        """The games lost by these actions. The batch refuses whatever else is illegal."""
        judged = (chosen >= 0) & (chosen < self.game.num_actions) & ~games.resting & self._contest.forfeits
        legal: NDArray[np.bool_] = games.batch.masks[np.arange(self.num_envs), chosen * judged]
        return judged & ~legal

    def _forfeit(self, games: _Games, illegal: NDArray[np.bool_], endings: _Endings) -> None:
        for index in np.flatnonzero(illegal):
            endings.observations[index] = games.batch.observations[index].copy()
        endings.ended |= illegal
        endings.rewards[illegal] = contest.FORFEIT
        games.batch.reset(illegal)
        games.seats[illegal] = self._contest.draw_seats(int(illegal.sum()))

    def _let_opponents_move(self, games: _Games, endings: _Endings) -> None:
        batch, seats, _ = games
        restarts = np.zeros(self.num_envs, np.int32)
        try:
            while (waiting := batch.players != seats).any():
                actions = batch.random_actions()
                for index in np.flatnonzero(waiting & self._contest.need_asking(batch.players, seats)):
                    actions[index] = self._contest.opponents_move(batch.state(index), int(seats[index]))
                step = batch.step(actions, waiting)
                self._record(games, step, endings)
                restarts += step.done
                if restarts.max() > contest.MAX_FALSE_STARTS:
                    raise contest.never_moves(self.game)
        except Exception:
            self._games = None  # an opponent's error calls for a reset
            raise

    def _record(self, games: _Games, step: Step, endings: _Endings) -> None:
        """Note the episodes that `step` ended. A restarted game that ends before the learner's turn is none."""
        if not step.done.any():
            return
        ended = np.flatnonzero(step.done & ~endings.ended)
        seats = games.seats[ended]
        endings.ended[ended] = True
        endings.truncated[ended] = step.truncated[ended]
        endings.rewards[ended] = step.returns[ended, seats]
        for index, seat in zip(ended.tolist(), seats.tolist(), strict=True):
            final = games.batch._native.final_state(index)
            endings.observations[index] = final and final.observation(seat)
        games.seats[step.done] = self._contest.draw_seats(int(step.done.sum()))

    def _info(self, **changes: NDArray[Any]) -> dict[str, Any]:
        mask, everywhere = self.action_masks().view(np.int8), np.ones(self.num_envs, np.bool_)
        return _flagged(
            {"action_mask": mask, "player": self._started().seats.copy(), "illegal": ~everywhere} | changes, everywhere
        )


def _flagged(values: dict[str, Any], present: NDArray[np.bool_]) -> dict[str, Any]:
    """Gymnasium's form of infos: beside each key, one with an underscore says which games have it."""
    return values | {f"_{key}": present.copy() for key in values}
