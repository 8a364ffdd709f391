"""The module paths that released pickles name, kept importable for `pickle` after their code has moved."""

import sys
from types import ModuleType

from playout import _families
from playout._model import batch, game
from playout._players import bot, search_result
from playout._runs import plan, simulation, standings, worker
from playout._stats import intervals, sprt

_MOVED = {
    "_arena": {},
    "_arena.sprt": vars(sprt),
    "_arena.standings": vars(standings),
    "_arena.worker": vars(worker),
    "_batch": vars(batch),
    "_bots": vars(bot),
    "_game": {**vars(game), "_restore": game._restore_game},
    "_search": vars(search_result),
    "_simulation": {**vars(simulation), "Source": plan.Setup},
    "_state": {**vars(game), "_restore": game._restore_state},
    "_statistics": vars(intervals),
    "_views": vars(_families),
}

for _path, _names in _MOVED.items():
    _module = sys.modules[f"playout.{_path}"] = ModuleType(f"playout.{_path}")
    vars(_module).update({name: value for name, value in _names.items() if not name.startswith("__")})

# A worker of any release must find this function, in order to say that the versions differ.
worker.play_range.__module__ = "playout._arena.worker"
