"""Writes a run's games as records while it goes."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from playout._base.errors import PlayoutError
from playout._base.files import FilePath
from playout._records.reading import read_games
from playout._records.record import Record
from playout._records.writing import GameLog, Mark
from playout._runs.plan import Part, Plan


class RecordFile(GameLog):
    def __init__(self, path: FilePath, plan: Plan, resume_at: Mark | None, overwrite: bool) -> None:
        self._path, self._plan = Path(path), plan
        # A checkpoint that counts no games yet has no mark to know its file by.
        overwrite = overwrite or (resume_at == Mark() and self._is_of_this_run())
        super().__init__(path, plan.setup.game, resume_at=resume_at, overwrite=overwrite)

    def append_part(self, part: Part, games: int) -> Mark:
        """Write the first `games` games of `part`."""
        return self.append(self._record(part, index) for index in range(games))

    def _is_of_this_run(self) -> bool:
        with suppress(PlayoutError, OSError):
            for first in read_games(self._path) if self._path.is_file() else ():
                return self._tags().items() <= first.tags.items()
        return False

    def _tags(self) -> dict[str, str]:
        return {"Event": f"playout {self._plan.kind}", "Seed": str(self._plan.seed)}

    def _record(self, part: Part, index: int) -> Record:
        assert part.recording is not None
        plan, number = self._plan, part.first + index
        state = plan.start(number)
        for action in part.recording.actions[slice(*part.recording.offsets[index : index + 2])].tolist():
            state.apply(action)
        tags = {**self._tags(), "GameNumber": number}
        players = [plan.names[bot] for bot in plan.seating(number)]
        if part.results is None or state.is_over:
            return Record.from_state(state, tags, players=players)
        return Record.from_state(state, tags, players=players, winners=(), reason=part.results[index][1])
