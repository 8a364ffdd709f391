"""The file from which a killed run goes on. docs/simulation.md describes it."""

from __future__ import annotations

import json
import os
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, SupportsIndex

from playout import _core
from playout._base import arguments, files
from playout._base.caller import warn_caller
from playout._base.errors import NotationError, OptionError
from playout._base.files import FilePath
from playout._players import fingerprints
from playout._records.writing import Mark, check_holds
from playout._runs.plan import Plan
from playout._runs.sinks.records import RecordFile
from playout._runs.sinks.sink import Sink, Status

FORMAT = "playout-checkpoint"
VERSION = 1
_LARGEST = 64 << 20
_SECONDS = 0.25


class Stored(NamedTuple):
    """How far a run had come."""

    totals: dict[str, Any]
    saved: Mark
    seconds: float


class Checkpoint(Sink):
    def __init__(
        self, path: FilePath, plan: Plan, settings: dict[str, Any], save: FilePath | None, clock: Callable[[], float]
    ) -> None:
        """`settings` decide the result, besides the plan. `clock` gives the run's seconds so far."""
        self._path, self._plan, self._save, self._clock = Path(path), plan, save, clock
        self._settings = {**plan.settings(), **settings, "save": self._relative(save)}
        self._fingerprints = [player.fingerprint() for player in plan.players]
        self._saved: RecordFile | None = None
        self._due = 0.0

    def resume(self, extensible: bool = False) -> Stored | None:
        """The stored progress, if there is any. Other settings are refused, but more games are `extensible`."""
        if (content := _read(self._path)) is None:
            files.check_writable(self._path, overwrite=False)
            return None
        for name, wanted in self._settings.items():
            found = content["settings"].get(name)
            if found != wanted and not (extensible and name == "games" and isinstance(found, int) and found < wanted):
                values = "" if name == "position" else f" ({found!r}, not {wanted!r})"  # it may show hidden cards
                raise self._refusal(f"{name} differs{values}; repeat its settings")
        self._compare_players(content.get("fingerprints", []))
        if content["playout"] != _core.VERSION:
            warn_caller(
                f"the checkpoint {self._path} is from playout {content['playout']}; "
                f"the games that remain may differ from those that it would have played, as this is {_core.VERSION}"
            )
        progress = content["progress"]
        return Stored(progress["totals"], Mark(*progress["saved"]), progress["seconds"])

    def warn_of_lost_games(self, stored: Stored) -> None:
        """A finished run has nothing to add to its file, so its result still stands."""
        try:
            if self._save is not None:
                check_holds(self._save, stored.saved)
        except OptionError as error:
            warn_caller(str(error))

    def begin(self, totals: Status, saved: RecordFile | None) -> None:
        self._saved = saved
        self.flush(totals)

    def tick(self, totals: Status) -> None:
        if time.monotonic() >= self._due:
            self.flush(totals)

    def flush(self, totals: Status) -> None:
        began = time.monotonic()
        saved = self._saved.synced(totals) if self._saved else Mark()
        content = {
            "format": FORMAT,
            "version": VERSION,
            "playout": _core.VERSION,
            "settings": self._settings,
            "fingerprints": self._fingerprints,
            "progress": {"totals": totals.to_json(), "saved": saved, "seconds": self._clock()},
        }
        with files.replacing(self._path, overwrite=True, lock=False) as draft:
            draft.write(json.dumps({**content, "checksum": _checksum(content)}).encode() + b"\n")
        # On a slow disk, write less often.
        self._due = time.monotonic() + max(_SECONDS, 20 * (time.monotonic() - began))

    def _relative(self, save: FilePath | None) -> str | None:
        if save is None:
            return None
        here, there = self._path.resolve(), Path(save).resolve()
        if here == there:
            raise OptionError("the checkpoint and the saved games need a file each")
        return os.path.relpath(there, here.parent)

    def _compare_players(self, earlier: list[dict[str, str] | None]) -> None:
        for index, (then, now) in enumerate(zip(earlier, self._fingerprints, strict=False)):
            if then is None or now is None:
                continue
            if not fingerprints.differ(then, now):
                self._fingerprints[index] = {**then, "object": now["object"]}  # as it was before it had played
                continue
            other = f"the bot {self._plan.names[index]} has other code or values"
            if not self._plan.players[index].was_named:
                raise self._refusal(f"{other}; if it is the same bot, pass bots as a dict that gives it this name")
            warn_caller(f"{other} than in the checkpoint {self._path}, whose games count for it all the same")

    def _refusal(self, reason: str) -> OptionError:
        return OptionError(
            f"the checkpoint {self._path} is from a run with other settings: {reason}, or name another file"
        )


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
        is_ours = isinstance(content, dict) and content.get("format") == FORMAT
        is_sound = is_ours and content.pop("checksum", None) == _checksum(content)
    except (ValueError, RecursionError):
        is_ours = is_sound = False
    if not is_ours:
        raise NotationError(f"{path} is not a playout checkpoint, or is damaged; {remedy}")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise NotationError(f"the checkpoint {path} has format {version}, which needs a newer playout than this one")
    if not is_sound:
        raise NotationError(f"the checkpoint {path} is damaged or was edited: its checksum is wrong; {remedy}")
    return dict(content)
