"""A simulation's games as NumPy arrays in one file, for training. docs/simulation.md lists the arrays."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from playout._base.files import FilePath, check_writable, last_draft
from playout._runs.simulation import Simulation

VERSION = 1


def is_array_file(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".npz"


class ArrayFile:
    def __init__(self, path: FilePath, overwrite: bool) -> None:
        self._path, self._overwrite = Path(path), overwrite
        check_writable(self._path, overwrite)

    def write(self, run: Simulation) -> None:
        starts = run.games if run.game.hides_information else 1
        arrays: dict[str, Any] = {
            "version": VERSION,
            "game": run.game._full_spec,
            "bots": run.bots,
            "seed": np.uint64(run.seed),
            "first_game": np.uint64(run.first_game),
            "starts": np.array([run.start(index).position().encode() for index in range(starts)]),
            "actions": run.actions,
            "offsets": run.offsets,
            "returns": run.returns,
        }
        with last_draft(self._path, self._overwrite) as file:
            np.savez(file, **arrays)
