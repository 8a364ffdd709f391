"""What the PettingZoo and Gymnasium environments share, and how their versions differ."""

from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from playout._adapters import frames
from playout._base import arguments
from playout._base.errors import OptionError
from playout._model.game import Game, Outcome, State

VERSIONS = (0, 1)
RENDER_MODES = ["ansi", "human", "rgb_array"]

Position: TypeAlias = State | str | bytes


def checked_version(version: SupportsIndex) -> int:
    return arguments.whole_number("version", version, VERSIONS[0], VERSIONS[-1])


def observation_box(game: Game, version: int) -> spaces.Space[Any]:
    highest = game._layout().upper_bounds() if version else np.iinfo(np.int8).max
    return spaces.Box(0, highest, game.observation_shape, np.int8)


def next_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))


def position_option(options: dict[str, Any] | None, version: int) -> Any:
    return options.get("position") if options and version else None


def first_state(game: Game, position: Position | None, seed: int) -> State:
    if position is None:
        return game.new_state(seed)
    state = position.copy() if isinstance(position, State) else game.parse(position, seed)
    if state.game != game:
        raise OptionError(f"the position is of {state.game}, but the environment plays {game}")
    if state.is_over:
        raise OptionError(f"an episode can't start from {state._native.public_text()!r}: the game is over")
    return state


def terminated_and_truncated(state: State, version: int) -> tuple[bool, bool]:
    truncated = state.outcome is Outcome.DRAW_AFTER and version == 0
    return state.is_over and not truncated, truncated


def render_modes(version: int, modes: list[str] = RENDER_MODES) -> list[str]:
    return [mode for mode in modes if version or mode != "rgb_array"]


def checked_render_mode(mode: str | None, modes: list[str]) -> str | None:
    if mode is not None and mode not in modes:
        advice = "; version 1 has it" if mode == "rgb_array" else ""
        raise OptionError(f"render_mode must be None or one of {modes}, not {mode!r}{advice}")
    return mode


def render(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "human":
        print(state)
    if mode == "rgb_array":
        return frames.frame(state)
    return str(state) if mode == "ansi" else None
