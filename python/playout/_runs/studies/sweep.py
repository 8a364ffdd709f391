"""The settings of a study: every combination of the options that it varies."""

import itertools
import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from playout._base import arguments
from playout._base.errors import LimitError, OptionError
from playout._model.game import Game, load

MAX_SETTINGS = 256

Vary: TypeAlias = Mapping[str, Iterable[object]]


class Setting(NamedTuple):
    game: Game
    options: dict[str, Any]
    """The options that vary, as the game names and reads them."""


def spelled(options: Mapping[str, object]) -> str:
    """As in a spec."""
    return ",".join(f"{key}={str(value).lower()}" for key, value in arguments.settings(options))


def settings_of(game: Game | str, vary: Vary | None) -> list[Setting]:
    """The last option changes fastest."""
    if not isinstance(vary, Mapping | None):
        raise TypeError(f"vary must be a dict of options and their values, not {type(vary).__name__}")
    choices = {arguments.text("an option's name", key): _values(key, values) for key, values in (vary or {}).items()}
    if math.prod(map(len, choices.values())) > MAX_SETTINGS:
        raise LimitError(f"a study is limited to {MAX_SETTINGS} settings, and this sweep has more; split it")
    asked: dict[Game, dict[str, object]] = {}
    for values in itertools.product(*choices.values()):
        options = dict(zip(choices, values, strict=True))
        try:
            loaded = load(game, **options)
        except OptionError as error:
            raise OptionError(f"with {spelled(options)}: {error}" if options else str(error)) from None
        if asked.setdefault(loaded, options) is not options:
            raise OptionError(f"the sweep has {loaded} twice, as {spelled(asked[loaded])} and as {spelled(options)}")
    keys = [_squashed(key) for key in choices]
    if len(set(keys)) < len(keys):
        raise OptionError(f"vary names one option twice, among {', '.join(choices)}")
    return [
        Setting(each, {name: value for key in keys for name, value in each.options.items() if _squashed(name) == key})
        for each in asked
    ]


def _values(key: str, values: Iterable[object]) -> list[object]:
    if isinstance(values, str | bytes | set | frozenset | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"the values of {key} must be a list, not {type(values).__name__}")
    if listed := list(itertools.islice(values, MAX_SETTINGS + 1)):
        return listed
    raise OptionError(f"vary gives no values for {key}")


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
