"""What a family knows of its arrays: how large an observation's numbers get, and which symmetries keep the rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playout._base.errors import OptionError
from playout._families.view import BaseView

ViewT = TypeVar("ViewT", bound=BaseView)

Sources: TypeAlias = NDArray[np.intp]
"""A permutation: for each place, the flat index that its content comes from."""


@dataclass(frozen=True, eq=False)
class Symmetry:
    """A way to turn, mirror or recolour a game that keeps its rules. `Game.symmetries` lists them.

    Each method takes one item, or an array of them with any leading axes, and returns a new array of the same type.

    >>> identity, mirror = playout.load("connect_four").symmetries
    >>> mirror.policies([0.7, 0.3, 0, 0, 0, 0, 0]).tolist()
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 0.7]
    >>> mirror.actions([0, 3]).tolist()
    [6, 3]
    """

    name: str
    """What the files (x), ranks (y) and levels (z) are taken from, or the colours."""
    _entries: Sources = field(repr=False)
    _actions: Sources = field(repr=False)

    def observations(self, array: ArrayLike) -> NDArray[Any]:
        """Of shape (..., *observation_shape)."""
        return _permuted("observations", array, self._entries)

    def policies(self, array: ArrayLike) -> NDArray[Any]:
        """Of shape (..., num_actions): probabilities, visits, Q values or masks."""
        return _permuted("policies", array, self._actions)

    def actions(self, array: ArrayLike) -> NDArray[Any]:
        """Action numbers, in any shape. The padding of `Batch.legal_actions`, -1, stays as it is."""
        given, count = np.asarray(array), len(self._actions)
        if given.size and given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if (outside := given[(given < -1) | (given >= count)]).size:
            raise OptionError(f"actions must be from -1 to {count - 1}, not {outside[0]}")
        images = np.append(np.argsort(self._actions), -1)
        fits = given.size and np.iinfo(given.dtype).max >= count - 1
        return images.astype(given.dtype if fits else np.int64)[given.astype(np.intp)]


def _permuted(name: str, array: ArrayLike, sources: Sources) -> NDArray[Any]:
    given = np.asarray(array)
    if given.shape[-sources.ndim :] != sources.shape:
        raise OptionError(f"the shape of {name} must end in {sources.shape}, but it is {given.shape}")
    return given.reshape(*given.shape[: -sources.ndim], sources.size).take(sources, axis=-1)


class _Planes(Protocol):
    """A family's `planes` module."""

    def highest(self, layout: Layout[Any]) -> ArrayLike: ...
    def symmetries(self, layout: Layout[Any]) -> Iterator[Symmetry]: ...


@dataclass(frozen=True)
class Layout(Generic[ViewT]):
    options: Mapping[str, Any]
    changed: Set[str]
    """The options that aren't at their default."""
    start: ViewT
    shape: tuple[int, ...]
    num_actions: int

    def upper_bounds(self) -> NDArray[np.int8]:
        """For each entry of an observation. None is below 1, so that rescaling never divides by 0."""
        highest = np.maximum(self._planes().highest(self), 1).astype(np.int8)
        return np.broadcast_to(highest.T, self.shape[::-1]).T.copy()  # a family may give one number for each plane

    def symmetries(self) -> tuple[Symmetry, ...]:
        """Without those that repeat an earlier one, as the mirror of a side of length 1 does."""
        distinct: dict[bytes, Symmetry] = {}
        for symmetry in (self.symmetry("identity"), *self._planes().symmetries(self)):
            distinct.setdefault(symmetry._entries.tobytes(), symmetry)
        return tuple(distinct.values())

    def symmetry(
        self, name: str, cells: Sources | None = None, actions: Sources | None = None, planes: slice = slice(None)
    ) -> Symmetry:
        """One that permutes the cells within each of `planes`."""
        entries = np.arange(np.prod(self.shape)).reshape(self.shape[0], -1)
        if cells is not None:
            entries[planes] = entries[planes, cells]
        return Symmetry(name, entries.reshape(self.shape), np.arange(self.num_actions) if actions is None else actions)

    def counter_planes(self) -> list[int]:
        """The most that the draw counter's two planes hold."""
        return [self.options["draw_after"] // 100, min(self.options["draw_after"], 99)]

    def _planes(self) -> _Planes:
        return import_module(".planes", type(self.start).__module__)


def pairs(places: Sources) -> Sources:
    """The permutation of moves that are numbered `from * len(places) + to`."""
    return np.add.outer(places * len(places), places).ravel()
