"""One package for each family of games, named as in the core. It holds the view, and its `picture` module draws it."""

from collections.abc import Mapping
from typing import Any, TypeAlias, get_args

from playout._families.cards import CardsView
from playout._families.checkers import CheckersView
from playout._families.cubes import CubesView
from playout._families.points import PointsView

View: TypeAlias = CubesView | CheckersView | PointsView | CardsView
"""The one list of the families."""

_VIEWS: dict[str, type[View]] = {view.__module__.rpartition(".")[2]: view for view in get_args(View)}


def make_view(family: str, native: Mapping[str, Any]) -> View:
    return _VIEWS[family]._from_native({name: _frozen(value) for name, value in native.items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
