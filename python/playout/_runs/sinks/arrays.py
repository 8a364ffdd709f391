"""A simulation's games as NumPy arrays in one file, for training. docs/simulation.md lists the arrays."""

from pathlib import Path
from typing import Any

import numpy as np

from playout._base.files import FilePath, check_writable, last_draft
from playout._runs.plan import Plan
from playout._runs.sinks.recorder import Recorder
from playout._runs.sinks.sink import Totals

VERSION = 1


def is_array_file(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".npz"


class ArrayFile(Recorder):
    def __init__(self, path: FilePath, overwrite: bool, plan: Plan, numbers: range) -> None:
        check_writable(Path(path), overwrite)
        super().__init__(len(numbers), plan.game)
        self._path, self._overwrite, self._plan, self._numbers = Path(path), overwrite, plan, numbers
        self._written = 0

    def flush(self, totals: Totals) -> None:
        if totals.games == self._written:
            return
        plan = self._plan
        numbers = self._numbers[: totals.games if plan.game._facts.has_deals else 1]
        arrays: dict[str, Any] = {
            "version": VERSION,
            "game": plan.game._full_spec,
            "bots": plan.names,
            "seed": np.uint64(plan.seed),
            "first_game": np.uint64(numbers.start),
            "starts": np.array([plan.start(number).position().encode() for number in numbers]),
            **vars(self.recording(totals.games)),
        }
        with last_draft(self._path, self._overwrite) as file:
            try:
                np.savez(file, **arrays)
            except ValueError as error:  # what zipfile makes of a Ctrl-C as it opens an entry
                raise error.__context__ if isinstance(error.__context__, KeyboardInterrupt) else error from None
        self._written = totals.games
