"""Where a game is saved. No file is replaced unless the person has said so."""

import itertools
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from playout._base.errors import PlayoutError
from playout._records import writing
from playout._records.record import Record


class Saver:
    def __init__(self, replaceable: list[Path], path: Path | None = None) -> None:
        self.path = path
        self._replaceable = {os.path.realpath(one) for one in replaceable}

    def save(self, record: Record, path: Path | None = None) -> Path:
        """Without a path: where it was last saved, or else under a new name."""
        path = path or self.path or _free_name(Path(), record)
        writing.write_games(path, [record], overwrite=os.path.realpath(path) in self._replaceable)
        self._replaceable.add(os.path.realpath(path))
        self.path = path
        return path

    def save_somewhere(self, record: Record, warn: Callable[[str], object]) -> Path:
        """For when nobody can be asked for a better place."""
        try:
            return self.save(record)
        except (OSError, PlayoutError) as error:
            warn(f"the game goes to a temporary folder: {error}")
            return self.save(record, _free_name(Path(tempfile.mkdtemp(prefix="playout-")), record))


def _free_name(folder: Path, record: Record) -> Path:
    names = (folder / f"{record.game.name}-{number}.jsonl" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))
