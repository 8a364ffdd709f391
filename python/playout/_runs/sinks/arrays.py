"""A simulation's games as NumPy arrays in one file, for training. docs/simulation.md lists the arrays."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from playout import _core
from playout._base.files import FilePath, check_writable, last_draft
from playout._runs.counts import Counts
from playout._runs.plan import Plan
from playout._runs.sinks.recorder import Recorder
from playout._runs.sinks.sink import Totals

VERSION = 1  # more arrays need no new one

_BYTES_AT_ONCE = 1 << 20
_STARTS_AT_ONCE = 4096


def is_array_file(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".npz"


class ArrayFile(Recorder):
    """Writes in pieces. `numpy.savez` would copy 16 MB at a time, and need all the starts at once."""

    def __init__(self, path: FilePath, overwrite: bool, plan: Plan, numbers: range) -> None:
        check_writable(Path(path), overwrite)
        super().__init__(len(numbers), plan.game)
        self._path, self._overwrite, self._plan, self._numbers = Path(path), overwrite, plan, numbers
        self._written, self._started = 0, time.perf_counter()

    def flush(self, totals: Totals) -> None:
        assert isinstance(totals, Counts)
        if totals.games == self._written:
            return
        arrays = self._arrays(totals)
        with last_draft(self._path, self._overwrite) as file:
            try:
                with _Zip(file, "w") as archive:
                    for name, array in arrays.items():
                        _write_array(archive, name, np.asarray(array))
                    self._write_starts(archive, self._numbers[: totals.games if self._plan.game._has_deals else 1])
            except ValueError as error:  # what zipfile makes of a Ctrl-C as it opens an entry
                raise error.__context__ if isinstance(error.__context__, KeyboardInterrupt) else error from None
        self._written = totals.games

    def _arrays(self, counts: Counts) -> dict[str, Any]:
        plan, games = self._plan, self.recording(counts.games)
        distinct = counts.distinct and counts.distinct.count
        return {
            "version": VERSION,
            "game": plan.game._full_spec,
            "bots": plan.names,
            "seed": np.uint64(plan.seed),
            "first_game": np.uint64(self._numbers.start),
            "opening_plies": plan.variety.opening_plies,
            "epsilon": plan.variety.epsilon,
            **({} if distinct is None else {"distinct": distinct}),
            "repeats": counts.repeats,
            "seconds": time.perf_counter() - self._started,
            "actions": games.actions,
            "offsets": games.offsets,
            "returns": games.returns,
        }

    def _write_starts(self, archive: ZipFile, numbers: range) -> None:
        """They outweigh the other arrays, so they are made twice rather than kept: first to find the longest."""

        def positions() -> Iterator[list[bytes]]:
            for first in numbers[::_STARTS_AT_ONCE]:
                count = min(_STARTS_AT_ONCE, numbers.stop - first)
                yield _core.start_positions(self._plan.setup.native, self._plan.seed, first, count).splitlines()

        dtype = np.dtype(f"S{max(max(map(len, some)) for some in positions())}")
        _write_entry(archive, "starts", dtype, (len(numbers),), (np.array(some, dtype) for some in positions()))


class _Zip(ZipFile):
    def __del__(self) -> None:
        """One that Ctrl-C cut short is thrown away. ZipFile would try to finish it, and complain."""


def _write_array(archive: ZipFile, name: str, array: NDArray[Any]) -> None:
    raw = array.reshape(-1).view(np.uint8)
    pieces = (raw[at : at + _BYTES_AT_ONCE] for at in range(0, len(raw), _BYTES_AT_ONCE))
    _write_entry(archive, name, array.dtype, array.shape, pieces)


def _write_entry(
    archive: ZipFile, name: str, dtype: np.dtype[Any], shape: tuple[int, ...], pieces: Iterable[NDArray[Any]]
) -> None:
    with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
        npy.write_array_header_1_0(entry, {"descr": dtype.str, "fortran_order": False, "shape": shape})
        for piece in pieces:
            entry.write(piece.data)
