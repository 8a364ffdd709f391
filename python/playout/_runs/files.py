"""The files that a run will write are checked before it starts, so that no work is lost."""

import warnings
from contextlib import AbstractContextManager
from pathlib import Path

from playout._records import writing


def check_writable(path: Path, overwrite: bool) -> None:
    writing.check_writable(path, overwrite=overwrite or not _holds_anything(path))


def last_draft(path: Path, overwrite: bool) -> AbstractContextManager[Path]:
    """For a file that is written when the run ends. If its name has been taken since the check, both files are kept."""
    target, number = path, 1
    while not overwrite and _holds_anything(target):
        number += 1
        target = path.with_stem(f"{path.stem}-{number}")
    if target != path:
        warnings.warn(f"{path} appeared during the run, so this run's file is {target}", stacklevel=4)
    return writing.replacing(target, overwrite=True)


def _holds_anything(path: Path) -> bool:
    """An empty file has nothing to lose, so it counts as missing."""
    return path.is_file() and path.stat().st_size > 0
