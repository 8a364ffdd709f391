"""What every search with the caller's network shares: its options, and the calls of the network."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playout import _core
from playout._base import arguments
from playout._base.caller import warn_caller
from playout._base.errors import OptionError
from playout._model.game import Game

Evaluate: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]
"""From observations and masks to priors, as (n, num_actions), and values, as (n, players) with the mover first."""

Method: TypeAlias = Literal["gumbel", "puct"]

MAX_NODES = 2**30
MAX_BATCH_SIZE = 2**20
_MAX_CACHE_MB = 2**24
_FAR_OUTSIDE = 2.0  # a linear value head overshoots a little


class Options(TypedDict, total=False):
    """The keywords that `self_play` and `NetworkBot` share with `Forest`."""

    method: Method
    cache_mb: SupportsIndex
    noise: float | None
    noise_alpha: float
    exploration: float
    considered: SupportsIndex
    value_scale: float
    samples: SupportsIndex
    proofs: bool
    skip_forced: bool
    merge: bool
    threads: SupportsIndex | None


@dataclass(frozen=True)
class Settings:
    """`Options`, with their defaults."""

    method: Method = "gumbel"
    cache_mb: SupportsIndex = 64
    noise: float | None = None
    noise_alpha: float = 0.3
    exploration: float = 1.5
    considered: SupportsIndex = 16
    value_scale: float = 0.1
    samples: SupportsIndex = 4
    proofs: bool = True
    skip_forced: bool = True
    merge: bool = True
    threads: SupportsIndex | None = 1

    @classmethod
    def of(cls, options: Options) -> Settings:
        known = Options.__annotations__
        if unknown := sorted(options.keys() - known):
            raise TypeError(f"unknown option {unknown[0]!r}; those of the search are {', '.join(known)}")
        return cls(**options)

    def native(self, *, gumbel_noise: float, puct_noise: float) -> _core.ForestSettings:
        """Checks them. The arguments stand in for a `noise` of None."""
        if self.method not in ("gumbel", "puct"):
            raise OptionError(f"method must be 'gumbel' or 'puct', not {self.method!r}")
        gumbel = self.method == "gumbel"
        noise = (gumbel_noise if gumbel else puct_noise) if self.noise is None else self.noise
        return _core.ForestSettings(
            gumbel=gumbel,
            noise=arguments.real_number("noise", noise, 0, 1000 if gumbel else 1),
            noise_alpha=arguments.real_number("noise_alpha", self.noise_alpha, 0.001, 1000),
            exploration=arguments.real_number("exploration", self.exploration, 0, 1000),
            considered=arguments.size("considered", self.considered, 1, MAX_NODES),
            value_scale=arguments.real_number("value_scale", self.value_scale, 0, 1000),
            samples=arguments.size("samples", self.samples, 1, MAX_NODES),
            proofs=bool(self.proofs),
            skip_forced=bool(self.skip_forced),
            cache_bytes=arguments.size("cache_mb", self.cache_mb, 0, _MAX_CACHE_MB) << 20,
            merge=bool(self.merge),
            threads=arguments.thread_count(self.threads),
        )


def check_callable(evaluate: Evaluate) -> None:
    if not callable(evaluate):
        raise TypeError(
            f"evaluate must be a callable (observations, masks) -> (priors, values), not {type(evaluate).__name__}"
        )


class Evaluator:
    """Answers the core's leaves with the caller's function."""

    def __init__(self, evaluate: Evaluate, game: Game) -> None:
        check_callable(evaluate)
        self._evaluate, self._actions, self._players = evaluate, game.num_actions, game.num_players
        self._warned = False

    def answer(self, trees: _core.Forest | _core.SelfPlay) -> None:
        """One batch. If it fails, the trees ask for the same again."""
        if (leaves := trees.gather()) is None:
            return
        rows = len(leaves[0])
        try:
            answer = self._evaluate(*leaves)
        except Exception as error:
            error.add_note(f"raised by evaluate, on observations of shape {leaves[0].shape}")
            raise
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise OptionError(f"evaluate must return (priors, values), not a {type(answer).__name__}")
        priors = _as_floats("priors", answer[0], (rows, self._actions))
        largest = trees.absorb(priors, _as_floats("values", answer[1], (rows, self._players)))
        if largest > _FAR_OUTSIDE and not self._warned:
            self._warned = True
            warn_caller(f"evaluate returned a value of size {largest:.3g}, but a win is worth 1 and a loss -1")


def _as_floats(name: str, values: ArrayLike, shape: tuple[int, int]) -> NDArray[np.float32]:
    try:
        array = np.asarray(values, dtype=np.float32, order="C")
    except (TypeError, ValueError, OverflowError, RuntimeError) as error:  # the last for a tensor that needs gradients
        raise OptionError(f"evaluate returned {name} that are not an array of numbers: {error}") from None
    if array.shape != shape:
        raise OptionError(f"evaluate returned {name} of shape {array.shape}, but {shape} is needed")
    return array if array.flags.aligned else array.copy()
