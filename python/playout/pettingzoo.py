"""Any game as a PettingZoo environment, in which the agents take turns."""

from __future__ import annotations

import copy
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from playout._base import arguments
from playout._base.errors import OptionError, PlayoutError
from playout._base.extras import needs_extra
from playout._model.game import Game, State, load

with needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]

    from playout._adapters import episodes

__all__ = ["Env", "env"]

_BY_AGENT = ("agents", "terminations", "truncations", "rewards", "_cumulative_rewards", "infos")


class Env(AECEnv):  # type: ignore[misc]
    """The agents are "player_0", "player_1" and so on. Their rewards are the game's returns, given at its end.

    An illegal action raises IllegalMoveError and changes nothing.

    With `version=1` observations have true bounds, a draw by `draw_after` terminates and does not truncate, the turn
    moves on after the last move too, "rgb_array" renders, and `reset` takes `options={"position": ...}`.
    """

    version = 0  # of those that were pickled before there was another

    def __init__(
        self, game: Game | str, *, render_mode: str | None = None, version: SupportsIndex = 0, **options: object
    ) -> None:
        self.game = load(game, **options)
        self.version = episodes.checked_version(version)
        self.render_mode = episodes.checked_render_mode(render_mode, episodes.render_modes(self.version))
        self.metadata = {
            "name": f"playout_{self.game.name}_v{self.version}",
            "render_modes": episodes.render_modes(self.version),
            "is_parallelizable": False,
            **({"render_fps": 1} if self.version else {}),
        }
        self.possible_agents = [f"player_{player}" for player in range(self.game.num_players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(self.game.num_actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._rng = np.random.default_rng()
        self._state: State | None = None

    @property
    def game_state(self) -> State:
        """A copy of the game in progress, for a search or a record. It knows the hidden cards."""
        return self._started().copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. A seed fixes its deals, and those of the games after it."""
        rng = self._rng if seed is None else np.random.default_rng(arguments.seed_or_fresh(seed))
        state = episodes.first_state(
            self.game, episodes.position_option(options, self.version), episodes.next_seed(rng)
        )
        infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.possible_agents}
        self._publish(state, agents=list(infos), infos=infos, _rng=rng)

    def step(self, action: SupportsIndex | None) -> None:
        state = self._started().copy()
        if state.is_over and self.agents:
            self._retire_agent(action)
            return
        state.apply(action)  # type: ignore[arg-type]  # it refuses None
        self._publish(state)

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """What `agent` may know. The mask is empty unless it is their turn."""
        if agent not in self.possible_agents:
            raise OptionError(f"there is no agent {agent!r}; the agents are {', '.join(self.possible_agents)}")
        state, player = self._started(), self.possible_agents.index(agent)
        mask = state.legal_mask() & (player == state.player)
        return {"observation": state.observation(player), "action_mask": mask.astype(np.int8)}

    def render(self) -> str | NDArray[np.uint8] | None:
        return episodes.render(self._started(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _new_observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (self.game.num_actions,), np.int8)
        return spaces.Dict(observation=episodes.observation_box(self.game, self.version), action_mask=mask)

    def _started(self) -> State:
        if self._state is None:
            raise PlayoutError("call reset() to start a game")
        return self._state

    def _retire_agent(self, action: SupportsIndex | None) -> None:
        """PettingZoo's step for an agent whose game is over. It changes one thing after another, so it gets a twin."""
        twin = copy.copy(self)
        twin.__dict__.update({name: getattr(self, name).copy() for name in _BY_AGENT})
        twin._was_dead_step(action)
        self.__dict__.update(vars(twin))

    def _publish(self, state: State, **others: object) -> None:
        """Everything changes in one call, which Ctrl-C can't split."""
        agents = self.possible_agents
        terminated, truncated = episodes.terminated_and_truncated(state, self.version)
        selected = state.player or 0
        if state.is_over and self.version:
            selected = (agents.index(self.agent_selection) + 1) % len(agents)
        rewards = dict(zip(agents, state.returns, strict=True))
        self.__dict__.update(
            _state=state,
            terminations=dict.fromkeys(agents, terminated),
            truncations=dict.fromkeys(agents, truncated),
            rewards=rewards,
            _cumulative_rewards=rewards.copy(),  # nothing is paid before the end
            agent_selection=agents[selected],
            **others,
        )
        if self.render_mode == "human":
            self.render()


def env(game: Game | str, *, render_mode: str | None = None, version: SupportsIndex = 0, **options: object) -> Env:
    """The environment of a game. Keywords set its options, as in `playout.load`."""
    return Env(game, render_mode=render_mode, version=version, **options)
