"""The server's games: a JSON Lines file for each, in one folder."""

import logging
import secrets
from pathlib import Path

from starlette.exceptions import HTTPException

import playout
from playout._web.engines import Engines
from playout._web.match import Match
from playout._web.seats import holders_of

MAX_GAMES = 200


class Lobby:
    def __init__(self, folder: Path, pace: float) -> None:
        self.engines, self._folder, self._pace = Engines(), folder, pace
        self.matches: dict[str, Match] = {}
        """By their files' names, the oldest first."""
        folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(folder.glob("game-*.jsonl"), key=lambda path: path.lstat().st_mtime):
            self._load(path)

    def _load(self, path: Path) -> None:
        try:
            (record,) = playout.read_games(path)  # one with more would lose them at the next move
            self.matches[path.stem] = Match(path, record, holders_of(record), self.engines, self._pace)
        except (playout.PlayoutError, OSError, ValueError) as error:
            logging.getLogger("playout").warning("%s is left alone: %s", path, error)

    def find(self, name: str) -> Match:
        if name not in self.matches:
            raise HTTPException(404, "there is no such game")
        if self.matches[name].was_changed_elsewhere():
            self._load(self.matches[name].path)
        return self.matches[name]

    def check_room(self) -> None:
        if len(self.matches) >= MAX_GAMES:
            raise HTTPException(429, f"this server is limited to {MAX_GAMES} games; delete one first")

    async def add(self, record: playout.Record, holders: list[str]) -> Match:
        self.check_room()
        name = f"game-{secrets.token_hex(6)}"
        self.matches[name] = match = Match(self._folder / f"{name}.jsonl", record, holders, self.engines, self._pace)
        try:
            await match.begin()
        except BaseException:
            await self.remove(name)
            raise
        return match

    async def remove(self, name: str) -> None:
        await self.find(name).close()
        self.matches.pop(name, None)
