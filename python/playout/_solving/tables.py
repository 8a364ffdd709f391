"""Building, listing, verifying and removing the checkers endgame tables."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, SupportsIndex

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.cache import cache_folder
from playout._base.errors import OptionError, PlayoutError
from playout._base.files import clear_drafts, locked, replacing, unlocking
from playout._model.game import Game, load
from playout._solving.results import EndgameTable

_SIX_PIECE_SAMPLE = 100_000
_DISTANCES_WITH_SIX = 4  # pieces. Without them the engine often fails to trap a last flying king in time.

_this_thread = threading.local()


class _File(NamedTuple):
    tables: _core.EndgameTables
    place: int  # in their list
    material: str
    path: Path
    pieces: int
    positions: int
    wdl: bool


class _Meter:
    """Reports the work on many files as one sum of positions."""

    def __init__(self, files: list[_File], progress: Progress | None) -> None:
        self._progress = progress
        self._total = sum(file.positions for file in files)
        self._finished = self._shown = 0

    def tick(self, done: int = 0, _total: int = 0) -> None:
        # Twins are built together and finished one by one, which must not move the count back.
        self._shown = min(max(self._shown, self._finished + done), self._total)
        if self._progress is not None:
            self._progress(self._shown, self._total)

    def finish(self, file: _File) -> None:
        self._finished += file.positions
        self.tick()


@contextmanager
def _explaining(action: str, path: Path) -> Iterator[None]:
    """Turn the system's refusal into an error that says what to do."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise PlayoutError(f"can't {action} {path}: {reason}; PLAYOUT_CACHE sets where tables are kept") from error


def _reentry_guard(folder: Path) -> threading.Lock:
    """Held while this thread changes `folder`, so that its progress callback is refused rather than left to wait.

    It is a plain lock because `with` releases one whenever Ctrl-C comes, which code in Python can't promise.
    """
    guard: threading.Lock = vars(_this_thread).setdefault(os.path.realpath(folder), threading.Lock())
    if guard.locked():
        raise OptionError(f"the tables in {folder} can't be changed from the progress callback of their own build")
    return guard


@unlocking
def build_tables(
    game: Game | str,
    pieces: SupportsIndex,
    *,
    wdl: bool = False,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> list[EndgameTable]:
    """Write the tables of a checkers variant for up to `pieces` pieces, and return them all.

    They hold distances, or with `wdl` only win, draw and loss. Six pieces imply `wdl`, and add the distances of
    four. Sound files are kept and damaged ones replaced, so a build that was cut short goes on where it stopped.

    >>> [table.material for table in playout.build_tables("checkers", 2)]
    ['K-K', 'K-M', 'M-K', 'M-M']
    """
    loaded = load(game)
    possible = _files(loaded)
    most = arguments.size("pieces", pieces, 2, possible[-1].pieces)
    if most == 6:
        files = [file for file in possible if file.wdl or file.pieces <= _DISTANCES_WITH_SIX]
    else:
        files = [file for file in possible if file.pieces <= most and file.wdl == bool(wdl)]
    workers = arguments.thread_count(threads)
    folder = files[0].path.parent
    with _explaining("create", folder):
        folder.mkdir(parents=True, exist_ok=True)

    meter = _Meter(files, progress)
    by_path = {os.fsencode(file.path): file for file in files}
    tables: dict[_File, EndgameTable] = {}
    with _reentry_guard(folder), locked(folder, waiting=meter.tick):
        clear_drafts(folder)
        for file in files:
            if file in tables:
                continue
            with suppress(PlayoutError):
                tables[file] = _summary(loaded, file)
            if file in tables:
                meter.finish(file)
                continue
            for path, contents in file.tables.build(file.place, workers, meter.tick):
                built = by_path[os.fsencode(Path(os.fsdecode(path)))]
                if built not in tables:
                    with _explaining("write", built.path), replacing(built.path, overwrite=True, lock=False) as draft:
                        draft.write(contents)
                    tables[built] = _summary(loaded, built)
                    meter.finish(built)
    return [tables[file] for file in files]


def list_tables(game: Game | str, *, progress: Progress | None = None) -> list[EndgameTable]:
    """The tables that exist for a checkers variant. It reads them whole, and raises PlayoutError at a damaged one."""
    return _survey(load(game), progress, lambda _file, _meter: None)


def verify_tables(
    game: Game | str,
    *,
    sample: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> list[EndgameTable]:
    """`list_tables`, after checking entries against those of their successors, and the two kinds against each other.

    Tables of distances are checked whole, which proves them. Of each win-draw-loss table, `seed` draws `sample`
    positions, or all if it has no more. By default that is all up to five pieces, and 100,000 for six.
    """
    loaded, workers = load(game), arguments.thread_count(threads)
    asked = None if sample is None else arguments.whole_number("sample", sample, 1, 2**64 - 1)
    key = arguments.whole_number("seed", seed, 0, 2**64 - 1)

    def check(file: _File, meter: _Meter) -> None:
        usual = _SIX_PIECE_SAMPLE if file.pieces == 6 else file.positions
        file.tables.verify(file.place, asked or usual, key, workers, meter.tick)

    return _survey(loaded, progress, check)


@unlocking
def remove_tables(game: Game | str, pieces: SupportsIndex = 2) -> list[str]:
    """Delete a variant's tables of `pieces` pieces or more, of both kinds, and return their paths. Other files stay."""
    files = _files(load(game))
    least = arguments.whole_number("pieces", pieces, 2, files[-1].pieces)
    folder = files[0].path.parent
    if not os.path.lexists(folder):
        return []
    with _reentry_guard(folder), locked(folder):
        clear_drafts(folder)
        # Largest first, so that whatever is left at any moment has all that it leads to.
        doomed = [file.path for file in reversed(files) if file.pieces >= least and os.path.lexists(file.path)]
        for path in doomed:
            with _explaining("remove", path):
                path.unlink()
    return [str(path) for path in reversed(doomed)]


def table_folder(game: Game | str) -> Path:
    return _files(load(game))[0].path.parent


def _files(game: Game) -> list[_File]:
    """Those that could exist, each after the ones that it is built from."""
    tables = _core.EndgameTables(game._native, cache_folder())
    return [
        _File(tables, place, material, Path(os.fsdecode(path)), pieces, positions, wdl)
        for place, (material, path, pieces, positions, wdl) in enumerate(tables.files())
    ]


def _survey(game: Game, progress: Progress | None, check: Callable[[_File, _Meter], None]) -> list[EndgameTable]:
    files = [file for file in _files(game) if file.path.exists()]
    meter = _Meter(files, progress)
    tables = []
    for file in files:
        tables.append(_summary(game, file))
        check(file, meter)
        meter.finish(file)
    return tables


def _summary(game: Game, file: _File) -> EndgameTable:
    size, won, drawn, lost, long_wins, longest_win, longest_from = file.tables.summarize(file.place)
    return EndgameTable(
        variant=game.options["variant"],
        material=file.material,
        pieces=file.pieces,
        path=str(file.path),
        size=size,
        positions=file.positions,
        won=won,
        drawn=drawn,
        lost=lost,
        long_wins=long_wins,
        longest_win=longest_win,
        longest_from=longest_from if longest_win else None,
    )
