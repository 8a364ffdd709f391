"""What the PettingZoo and Gymnasium environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from playout._base.errors import OptionError
from playout._model.game import Game, Outcome, State

RENDER_MODES = ["ansi", "human"]


def observation_box(game: Game) -> spaces.Space[Any]:
    return spaces.Box(0, np.iinfo(np.int8).max, game.observation_shape, np.int8)


def next_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))


def terminated_and_truncated(state: State) -> tuple[bool, bool]:
    truncated = state.outcome is Outcome.DRAW_AFTER
    return state.is_over and not truncated, truncated


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise OptionError(f"render_mode must be None, 'ansi' or 'human', not {mode!r}")
    return mode


def render(state: State, mode: str | None) -> str | None:
    if mode == "human":
        print(state)
    return str(state) if mode == "ansi" else None
