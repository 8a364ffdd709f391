"""Reading back the .npz file of a simulation. docs/simulation.md lists its arrays."""

import math
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, SupportsIndex
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import IllegalMoveError, NotationError, OptionError
from playout._base.files import FilePath
from playout._model.game import load
from playout._runs.counts import Counts
from playout._runs.plan import MAX_OPENING_PLIES, Plan, Setup, Variety
from playout._runs.simulation import Simulation, summarize
from playout._runs.sinks.arrays import VERSION
from playout._runs.sinks.recorder import Recording
from playout._runs.tally import Tally


def read_simulation(
    path: FilePath, *, threads: SupportsIndex | None = None, progress: Progress | None = None
) -> Simulation:
    """The run that `simulate(..., save="games.npz")` wrote, with its games, as if it had been made with `record=True`.

    Every game is replayed, and `progress(done, total)` counts them. A file that is damaged, or whose games break the
    rules, raises `NotationError`. Nothing in it is unpickled.

    >>> run = playout.simulate("connect_four", 1000, seed=1, save="games.npz")
    >>> again = playout.read_simulation("games.npz")
    >>> again == run, len(again.samples()) == run.plies
    (True, True)
    """
    workers = arguments.thread_count(threads)
    with Path(path).open("rb") as file:
        try:
            return _simulation(_Archive(file), workers, progress)
        except (NotationError, OptionError, IllegalMoveError) as error:
            raise NotationError(f"can't read {path}: {error}") from None


def _simulation(archive: "_Archive", threads: int, progress: Progress | None) -> Simulation:
    if (version := archive.whole_number("version", 2**64)) != VERSION:
        raise NotationError(f"it has format {version}, and this playout reads format {VERSION}")
    game = load(archive.array("game", np.str_, 0).item())
    bots, players = archive.array("bots", np.str_, 1), game.num_players
    seed, first_game = archive.whole_number("seed", 2**64 - 1), archive.whole_number("first_game", 2**63)
    actions, offsets = archive.array("actions", np.int16, 1), archive.array("offsets", np.int64, 1)
    returns, starts = archive.array("returns", np.float32, 2), archive.array("starts", np.bytes_, 1)
    if (games := len(offsets) - 1) < 1:
        raise NotationError("it has no games")
    for name, array, shape in (
        ("bots", bots, (players,)),
        ("returns", returns, (games, players)),
        ("starts", starts, (games if game._has_deals else 1,)),
    ):
        if array.shape != shape:
            raise NotationError(f"'{name}' has the shape {array.shape}, but {games:,} games of {game} need {shape}")

    setup, first = Setup(game), game.parse(starts[0], seed=0)
    if first != setup.start(seed, first_game):
        setup = Setup(game, first)
    recording = Recording(actions, offsets, returns, starts if game._has_deals else None)
    tally = Tally.of(*recording.replay(setup, seed, first_game).recount(threads, progress))

    # Release 0.1.0 wrote none of the rest.
    opening_plies = archive.whole_number("opening_plies", MAX_OPENING_PLIES, default=0)
    variety = Variety.checked(opening_plies, archive.real_number("epsilon"))
    plan = Plan("simulation", setup, seed, (), tuple(bots.tolist()), seatings=(), variety=variety)
    return replace(
        summarize(plan, first_game, Counts(None, None, tally), archive.real_number("seconds"), recording),
        distinct=archive.whole_number("distinct", games) if "distinct" in archive else None,
        repeats=archive.whole_number("repeats", games - 1, default=0),
    )


class _Archive:
    """Unlike `numpy.load`, it checks an array's header before it makes room for it."""

    def __init__(self, file: BinaryIO) -> None:
        try:
            self._zip = ZipFile(file)
        except Exception as error:  # the errors of zipfile and its codecs have no common base
            raise NotationError(f"it is not a whole .npz file ({error})") from None
        size = sum(entry.file_size for entry in self._zip.infolist())
        _core.require_memory(size, "reading this file", "save fewer games to a file, with first_game")

    def __contains__(self, name: str) -> bool:
        return f"{name}.npy" in self._zip.namelist()

    def array(self, name: str, kind: Any, dimensions: int) -> NDArray[Any]:
        if name not in self:
            raise NotationError(f"it has no array '{name}', so it was not written by simulate")
        try:
            with self._zip.open(f"{name}.npy") as entry:
                read_header = (
                    npy.read_array_header_1_0 if npy.read_magic(entry) == (1, 0) else npy.read_array_header_2_0
                )
                shape, _, dtype = read_header(entry)
                is_duration = dtype.kind == "m"  # NumPy counts those among the integers
                if not np.issubdtype(dtype, kind) or is_duration or len(shape) != dimensions:
                    wanted = f"{kind.__name__.rstrip('_')} in {dimensions} dimensions"
                    raise NotationError(f"'{name}' must be {wanted}, not {dtype.name} in {len(shape)}")
                stored = self._zip.getinfo(f"{name}.npy").file_size - entry.tell()
                if math.prod(shape) * dtype.itemsize != stored or dtype.itemsize == 0:
                    raise NotationError(f"'{name}' claims the shape {shape}, but holds {stored:,} bytes")
                entry.seek(0)
                array = np.asarray(npy.read_array(entry, allow_pickle=False), dtype.newbyteorder("="), order="C")
                if kind is np.str_ and (array.reshape(-1).view(np.uint32) > sys.maxunicode).any():
                    raise NotationError(f"'{name}' is not text")
                return array
        except (NotationError, MemoryError):
            raise
        except Exception as error:
            raise NotationError(f"its array '{name}' is damaged ({error})") from None

    def whole_number(self, name: str, most: int, default: int | None = None) -> int:
        if default is not None and name not in self:
            return default
        return arguments.whole_number(name, self.array(name, np.integer, 0).item(), 0, most)

    def real_number(self, name: str) -> float:
        """0 if it is absent."""
        return arguments.real_number(name, self.array(name, np.floating, 0).item(), 0, 1e18) if name in self else 0.0
