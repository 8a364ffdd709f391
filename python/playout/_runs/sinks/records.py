"""Writes a run's games as records while it goes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from playout import _core
from playout._base.errors import PlayoutError
from playout._base.files import FilePath
from playout._records.move_stats import MoveStats
from playout._records.reading import read_games
from playout._records.record import Record
from playout._records.writing import GameLog, Mark
from playout._runs.parts import Part
from playout._runs.plan import Plan
from playout._runs.sinks.sink import Sink, Status, Totals


class RecordFile(Sink):
    needs_actions = True
    largest_part = 256

    def __init__(self, path: FilePath, plan: Plan, overwrite: bool, games: int, resume_at: Mark | None) -> None:
        """`resume_at` is the end of the `games` that a checkpoint counts. Any after it are played again."""
        self._plan, self._tags = plan, {"Event": f"playout {plan.event}", "Seed": str(plan.seed)}
        self._tags |= {"TimeControl": str(plan.clock)} if plan.clock else {}
        # A checkpoint that counts no games yet has no mark to know its file by.
        overwrite = overwrite or (resume_at is not None and not games and self._began(Path(path)))
        self._log = GameLog(path, plan.game, resume_at=resume_at, overwrite=overwrite)
        self._marks = {games: resume_at or Mark()}  # by the games before them

    def add(self, part: Part, before: int, after: int) -> None:
        start = self._marks[before]
        self._log.cut_back(start)
        self._marks = {before: start, after: self._log.append(self._records(part, after - before))}

    def flush(self, totals: Totals) -> None:
        self._log.cut_back(self._marks[totals.games])

    def synced(self, totals: Status) -> Mark:
        """The end of these games, which a power cut can no longer lose."""
        self._log.sync()
        return self._marks[totals.games]

    def close(self) -> None:
        self._log.close()

    def _began(self, path: Path) -> bool:
        with suppress(PlayoutError, OSError):
            for first in read_games(path) if path.is_file() else ():
                return self._tags.items() <= first.tags.items()
        return False

    def _records(self, part: Part, games: int) -> Iterator[Record]:
        assert part.results is not None
        assert part.actions is not None
        plan, end = self._plan, 0
        stats: defaultdict[int, dict[int, MoveStats]] = defaultdict(dict)
        for number, ply, each in part.move_stats(plan.saves_times):
            stats[number][ply] = each
        for number, (winners, ending, plies) in enumerate(part.results.rows()[:games], part.first):
            state, end = plan.start(number), end + plies
            for action in part.actions[end - plies : end].tolist():
                state.apply(action)
            record = Record.from_state(
                state,
                {**self._tags, "GameNumber": number},
                players=[plan.names[player] for player in plan.seating(number)],
                winners=[seat for seat in range(plan.game.num_players) if winners >> seat & 1],
                reason=_core.OUTCOMES[ending],
            )
            if fault := part.faults.get(number):
                record = replace(record, comments={len(record.moves): fault})
            yield replace(record, move_stats=stats[number]) if number in stats else record
