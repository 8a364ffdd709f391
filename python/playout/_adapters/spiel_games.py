"""Each game's description and observer, in OpenSpiel's terms."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
import pyspiel  # type: ignore[import-not-found]

from playout._adapters.spiel_states import DealtState, OpenState
from playout._base.errors import OptionError
from playout._model.game import Game, games, load

# OpenSpiel fills in one fixed default for each parameter, but ours depend on each other. These stand for "not given".
_NOT_GIVEN: dict[type, object] = {int: -1, str: ""}


def register() -> list[str]:
    """Let `pyspiel.load_game` find each game as "playout_NAME", and return those names. It is safe to repeat."""
    known = set(pyspiel.registered_names())
    for name in games():
        if short_name(name) not in known:
            pyspiel.register_game(game_type(name), factory(name))
    return [short_name(name) for name in games()]


def load_game(game: Game | str, /, **options: object) -> pyspiel.Game:
    """The OpenSpiel game for one of our specs, such as "checkers:variant=english"."""
    register()
    loaded = load(game, **options)
    return pyspiel.load_game(short_name(loaded.name), loaded.options)


def short_name(name: str) -> str:
    return f"playout_{name}"


def game_type(name: str) -> pyspiel.GameType:
    game, kinds = load(name), pyspiel.GameType
    facts, hides = game._facts, game.hides_information
    return kinds(
        short_name=short_name(name),
        long_name=f"playout: {name}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC if facts.has_deals else kinds.ChanceMode.DETERMINISTIC,
        information=kinds.Information.IMPERFECT_INFORMATION if hides else kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        min_num_players=facts.fewest_players,
        max_num_players=facts.most_players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={key: _NOT_GIVEN.get(type(value), value) for key, value in game.options.items()},
    )


@functools.cache
def factory(name: str) -> type[SpielGame]:
    """A class, and no closure: OpenSpiel lets go of it after Python has shut down, when freeing it would crash."""
    return type(short_name(name), (SpielGame,), {"name": name})


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = {key: value for key, value in (params or {}).items() if value != _NOT_GIVEN.get(type(value))}
        game = load(self.name, **given)
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_actions,
            max_chance_outcomes=game.num_actions if game._facts.has_deals else 0,
            num_players=game.num_players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=game._facts.longest_game,
        )
        super().__init__(game_type(self.name), info, game.options)
        self.game = game

    def new_initial_state(self, position: str | None = None) -> OpenState:
        if not self.game._facts.has_deals:
            return OpenState(self, self.game.new_state() if position is None else self.game.parse(position))
        if position is not None:
            raise OptionError("OpenSpiel deals the cards itself, so the card game can't start from a position")
        return DealtState(self, self.game.new_state(0))

    def max_chance_nodes_in_history(self) -> int:
        return self.game._facts.longest_game if self.game._facts.has_deals else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # OpenSpiel passes the parameters first when it has no type
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise OptionError(f"observers take no parameters, but got {params}")
        return Observer(self.game, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[object, ...]:
        return load_game, (self.game,)


class Observer:
    """Every kind of observation has a string. The usual one, a player's own of the present, has a tensor too."""

    def __init__(self, game: Game, kind: pyspiel.IIGObservationType) -> None:
        self._players = game.num_players
        self._public, self._private, self._recall = kind.public_info, kind.private_info, kind.perfect_recall
        own = self._private == pyspiel.PrivateInfoType.SINGLE_PLAYER or not game.hides_information
        planes = np.zeros(game.observation_shape, np.float32) if own and self._public and not self._recall else None
        self.tensor = None if planes is None else planes.reshape(-1)
        self.dict = {} if planes is None else {"observation": planes}

    def set_from(self, state: OpenState, player: int) -> None:
        for planes in self.dict.values():
            planes[...] = state.planes(player)

    def string_from(self, state: OpenState, player: int) -> str:
        hands = {
            pyspiel.PrivateInfoType.SINGLE_PLAYER: [player],
            pyspiel.PrivateInfoType.ALL_PLAYERS: range(self._players),
        }
        parts = [state.secrets(seat, self._recall) for seat in hands.get(self._private, ())]
        if self._public:
            parts.append(state.public_past() if self._recall else str(state))
        return "\n".join([f"player {player}", *filter(None, parts)])
