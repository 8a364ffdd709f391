"""The file from which a killed run goes on. docs/simulation.md describes it."""

from __future__ import annotations

import json
import warnings
import zlib
from pathlib import Path
from typing import Any, SupportsIndex

from playout import _core
from playout._base import arguments
from playout._base.errors import NotationError, OptionError
from playout._base.files import FilePath, check_writable, replacing

FORMAT = "playout-checkpoint"
VERSION = 1
_LARGEST = 64 << 20


class Checkpoint:
    """One run's settings, and how far it has come."""

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)
        self._stored = _read(self.path)
        if self._stored is None:
            check_writable(self.path, overwrite=False)

    def resume(self, settings: dict[str, Any]) -> dict[str, Any] | None:
        """The stored progress, if there is any. Progress under other settings is refused."""
        if self._stored is None:
            return None
        for name, wanted in settings.items():
            if (found := self._stored["settings"].get(name)) != wanted:
                values = "" if name == "position" else f" ({found!r}, not {wanted!r})"  # it may show hidden cards
                raise OptionError(
                    f"the checkpoint {self.path} is from a run with other settings: {name} differs{values}; "
                    "repeat its settings, or name another file"
                )
        if self._stored["playout"] != _core.VERSION:
            warnings.warn(
                f"the checkpoint {self.path} is from playout {self._stored['playout']}; "
                f"the games that remain may differ from those that it would have played, as this is {_core.VERSION}",
                stacklevel=5,
            )
        return dict(self._stored["progress"])

    def write(self, settings: dict[str, Any], progress: dict[str, Any]) -> None:
        content = {
            "format": FORMAT,
            "version": VERSION,
            "playout": _core.VERSION,
            "settings": settings,
            "progress": progress,
        }
        with replacing(self.path, overwrite=True) as draft:
            draft.write(json.dumps({**content, "checksum": _checksum(content)}).encode() + b"\n")


def seed_of_run(seed: SupportsIndex | None, checkpoint: FilePath | None) -> int:
    """With no seed given, a run that resumes keeps the one that it drew."""
    if seed is None and checkpoint is not None and (stored := _read(Path(checkpoint))):
        seed = stored["settings"]["seed"]
    return arguments.seed_or_fresh(seed)


def _checksum(content: dict[str, Any]) -> int:
    """Of the values and not their spelling, so that it survives an editor or another system's line ends."""
    return zlib.crc32(json.dumps(content, sort_keys=True, separators=(",", ":")).encode())


def _read(path: Path) -> dict[str, Any] | None:
    """None for a file that is missing or empty."""
    if not path.exists():
        return None
    if not path.is_file():
        raise OptionError(f"the checkpoint {path} must be an ordinary file")
    with path.open("rb") as file:
        data = file.read(_LARGEST)
    if not data:
        return None
    remedy = "it is left as it is; remove it to start afresh, or name another file"
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise NotationError(f"{path} is not a playout checkpoint, or is damaged; {remedy}")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise NotationError(f"the checkpoint {path} has format {version}, which needs a newer playout than this one")
    if content.pop("checksum", None) != _checksum(content):
        raise NotationError(f"the checkpoint {path} is damaged or was edited: its checksum is wrong; {remedy}")
    return content
