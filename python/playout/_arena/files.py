"""The files that a run will write are checked before it starts, so that no work is lost."""

import os
from pathlib import Path

from playout._errors import OptionError


def check_writable(path: Path, overwrite: bool) -> None:
    """An empty file holds nothing to lose, so it counts as missing."""
    if not path.parent.is_dir():
        raise FileNotFoundError(f"can't write {path}: there is no folder {path.parent}")
    if path.exists() and not path.is_file():
        raise OptionError(f"can't write {path}: it is not an ordinary file")
    if path.exists() and path.stat().st_size and not overwrite:
        raise FileExistsError(f"{path} exists; name another file, or replace it with --overwrite (overwrite=True)")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise PermissionError(f"can't write {path}: permission denied")
