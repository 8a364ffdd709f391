"""Many games at a time for Gymnasium, on a Batch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from playout._adapters import contest, episodes
from playout._adapters.vector_games import VectorGames
from playout._base import arguments
from playout._base.errors import IllegalMoveError, OptionError
from playout._model.batch import MAX_SIZE, Batch, as_actions, as_flags
from playout._model.game import Game, load

_RENDER_MODES = ["ansi", "rgb_array"]
_AUTORESET_MODES = (  # by version, with the default first
    (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP),
    (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP, AutoresetMode.DISABLED),
)


class VectorEnv(gymnasium.vector.VectorEnv[NDArray[np.int8], Any, NDArray[Any]]):
    """`num_envs` of `Env`, stepped natively. Each opponent moves in all games at once.

    By default an episode that ends restarts in the same step, or with `version=1` in the next. `threads` step the
    games, and opponents search on `search_threads`, by default all cores. An opponent's error calls for a `reset`.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": _RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str,
        num_envs: SupportsIndex,
        opponents: contest.Opponents = "random",
        *,
        player: SupportsIndex | None = 0,
        on_illegal: contest.OnIllegal = "lose",
        autoreset_mode: AutoresetMode | str | None = None,
        threads: SupportsIndex | None = 1,
        search_threads: SupportsIndex | None = None,
        render_mode: str | None = None,
        version: SupportsIndex = 0,
        **options: object,
    ) -> None:
        self.version = episodes.checked_version(version)
        self.metadata = {
            "autoreset_mode": _checked_autoreset_mode(autoreset_mode, self.version),
            "render_modes": episodes.render_modes(self.version, _RENDER_MODES),
            **({"render_fps": 1} if self.version else {}),
        }
        self.render_mode = episodes.checked_render_mode(render_mode, self.metadata["render_modes"])
        self.game = load(game, **options)
        self.num_envs = arguments.size("num_envs", num_envs, 1, MAX_SIZE)
        self._threads, self._search_threads = arguments.thread_count(threads), arguments.thread_count(search_threads)
        self._contest = contest.Contest(self.game, opponents, player, on_illegal, self.version)
        Batch(self.game, self.num_envs)  # refuses a size beyond memory, before the spaces take it
        self._games: VectorGames | None = None
        self.single_observation_space = episodes.observation_box(self.game, self.version)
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
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        """Restart every game, or those that `options["reset_mask"]` flags.

        Version 1 also takes a seed for each game, and `options["position"]`, which is one or a list of them.
        """
        which = (options or {}).get("reset_mask")
        flags = np.ones(self.num_envs, np.bool_) if which is None else as_flags(which, self.num_envs)
        positions = self._positions(episodes.position_option(options, self.version), flags)
        seeds = self._take_seeds(seed, flags)
        if which is not None or (self.version and self._games):
            games = self._started().copy()
            if self.version == 0:
                games.batch.reset(flags)
        else:
            games = self._new_games()
        if seed is not None or self._games is None:
            self._contest.reseed(self.np_random, self.num_envs, seeds)
        begun = games.resting & bool(self.version)  # their next episodes, which need only be shown
        begun[[*seeds, *positions]] = False
        games.resting[flags] = False
        self._publish(games, lambda: games.begin(np.flatnonzero(flags & ~begun), positions))
        if self.version == 0:
            return games.batch.observations, self._info(games.seats.copy())
        return self._shown(games), self._info(np.where(games.resting, games.endings.seats, games.seats))

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int8], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        before, chosen, mode = self._started(), as_actions(actions, self.num_envs), self.metadata["autoreset_mode"]
        if mode is AutoresetMode.DISABLED and before.resting.any():
            raise IllegalMoveError(
                f"the episode of game {before.resting.argmax()} has ended: call reset(options={{'reset_mask': ...}})"
            )
        illegal = self._forfeits(before, chosen)
        if illegal.any():
            contest.warn_of_forfeit()
        games = before.copy()
        games.step(chosen, illegal)
        endings, ended, rests = games.endings, games.endings.ended, mode is not AutoresetMode.SAME_STEP

        def finish() -> None:
            games.reply()
            games.resting[:] = ended & rests

        self._publish(games, finish)
        if rests:
            info = self._info(np.where(ended, endings.seats, games.seats), illegal)
        else:
            info = self._info(games.seats.copy()) | (self._final_info(games, illegal) if ended.any() else {})
        return self._shown(games), endings.rewards, ended & ~endings.truncated, endings.truncated, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        games = self._started()
        last = {env: state for env, state in (games.endings.states or {}).items() if games.resting[env]}
        states = (last.get(env) or games.batch.state(env) for env in range(self.num_envs))
        return tuple(episodes.render(state, self.render_mode) for state in states)

    def close_extras(self, **kwargs: Any) -> None:
        """End the processes of outside engines."""
        if hasattr(self, "_contest"):  # Gymnasium 1.1 also closes one whose arguments were refused
            self._contest.close()

    def _started(self) -> VectorGames:
        if self._games is None:
            raise gymnasium.error.ResetNeeded("call reset() to start the games")
        return self._games

    def _new_games(self) -> VectorGames:
        batch = Batch(self.game, self.num_envs, seed=episodes.next_seed(self.np_random), threads=self._threads)
        return VectorGames(self._contest, batch, self._search_threads, bool(self.version and self.render_mode))

    def _publish(self, games: VectorGames, let_opponents_move: Callable[[], None]) -> None:
        try:
            let_opponents_move()
        except Exception:
            self._games = None  # an opponent's error calls for a reset
            raise
        self._games = games

    def _take_seeds(self, seed: Any, flags: NDArray[np.bool_]) -> dict[int, int]:
        """By game. One seed also seeds `np_random`, and stands for consecutive ones, as in Gymnasium's own."""
        if seed is None:
            return {}
        if self.version and isinstance(seed, Sequence | np.ndarray):
            return {env: arguments.seed_or_fresh(one) for env, one in self._by_game("seed", seed, flags).items()}
        super().reset(seed=(first := arguments.seed_or_fresh(seed)))
        return {env: (first + env) % 2**64 for env in np.flatnonzero(flags).tolist()} if self.version else {}

    def _positions(self, given: Any, flags: NDArray[np.bool_]) -> dict[int, episodes.Position]:
        """By game, and checked, so that a bad one changes nothing."""
        if given is None:
            return {}
        is_list = isinstance(given, Sequence | np.ndarray) and not isinstance(given, str | bytes)
        positions = self._by_game("position", given if is_list else [given] * self.num_envs, flags)
        for position in positions.values() if is_list else [given]:
            episodes.first_state(self.game, position, 0)
        return positions

    def _by_game(self, name: str, values: Sequence[Any] | NDArray[Any], flags: NDArray[np.bool_]) -> dict[int, Any]:
        if len(values) != self.num_envs:
            raise OptionError(f"expected one {name}, or one for each of {self.num_envs} games, not {len(values)}")
        return {env: values[env] for env in np.flatnonzero(flags).tolist() if values[env] is not None}

    def _forfeits(self, games: VectorGames, chosen: NDArray[np.int64]) -> NDArray[np.bool_]:
        """The games lost by these actions. The batch refuses whatever else is illegal."""
        judged = (chosen >= 0) & (chosen < self.game.num_actions) & ~games.resting & self._contest.forfeits
        legal: NDArray[np.bool_] = games.batch.masks[np.arange(self.num_envs), chosen * judged]
        return judged & ~legal

    def _shown(self, games: VectorGames) -> NDArray[np.int8]:
        """The caller's to keep, since the next step fills a copy's arrays."""
        observations = games.batch.observations
        for envs, last in games.endings.rows if games.resting.any() else ():
            rests = games.resting[envs]
            observations[envs[rests]] = last[rests]
        return observations

    def _info(self, seats: NDArray[np.int64], illegal: NDArray[np.bool_] | None = None) -> dict[str, Any]:
        mask, everywhere = self.action_masks().view(np.int8), np.ones(self.num_envs, np.bool_)
        values = {"action_mask": mask, "player": seats, "illegal": ~everywhere if illegal is None else illegal}
        return _flagged(values, everywhere)

    def _final_info(self, games: VectorGames, illegal: NDArray[np.bool_]) -> dict[str, Any]:
        endings, observations = games.endings, np.full(self.num_envs, None, object)
        for envs, last in endings.rows:
            observations[envs] = np.fromiter(last, object, len(last))
        mask = np.zeros((self.num_envs, self.game.num_actions), np.int8)
        info = _flagged({"action_mask": mask, "player": endings.seats, "illegal": illegal}, endings.ended)
        return _flagged({"final_obs": observations, "final_info": info}, endings.ended)


def _checked_autoreset_mode(mode: AutoresetMode | str | None, version: int) -> AutoresetMode:
    modes = _AUTORESET_MODES[version]
    for known in modes:
        if mode in (None, known, known.value):
            return known
    raise OptionError(f"autoreset_mode must be one of {[m.value for m in modes]} in version {version}, not {mode!r}")


def _flagged(values: dict[str, Any], present: NDArray[np.bool_]) -> dict[str, Any]:
    """Gymnasium's form of infos: beside each key, one with an underscore says which games have it."""
    return values | {f"_{key}": present.copy() for key in values}
