"""One game at the server: its record, which is on disk before anyone sees it, and its bots' turns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from starlette.exceptions import HTTPException

import playout
from playout._web.engines import Engines
from playout._web.seats import PERSON, PRACTICE

_LONGEST_WAIT = 1  # seconds, so that a server that is told to stop has no request left open
_WORST_ACCEPTED_OFFER = -0.05


def _version_of(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (status := path.stat()).st_ino, status.st_mtime_ns
    return None


class Match:
    def __init__(self, path: Path, record: playout.Record, holders: list[str], engines: Engines, pace: float) -> None:
        self.path, self.record, self.state, self.holders = path, record, record.end(), holders
        self.people = [seat for seat, holder in enumerate(holders) if holder == PERSON]
        self.pause: str | None = None
        """Why the bots have stopped, if they have."""
        self._engines, self._pace = engines, pace
        self._changing, self._changed = asyncio.Lock(), asyncio.Event()
        self._is_closed, self._version = False, _version_of(path)
        self._bots: asyncio.Task[None] | None = None

    @property
    def mover(self) -> int | None:
        return self.state.player if self.record.winners is None else None

    @property
    def is_thinking(self) -> bool:
        return self.mover is not None and self.mover not in self.people and self.pause is None

    @property
    def has_secrets(self) -> bool:
        """By the end of a match, every card has been played."""
        return self.state.game.hides_information and not self.state.is_over

    def viewer(self, seat: int | None) -> int | None:
        """Whose side a page sees if it asks as `seat`. On a shared screen a hand waits for its turn, or the end."""
        if len(self.people) == 1:
            return self.people[0]
        is_theirs = seat in self.people and self.mover in (seat, None)
        return seat if is_theirs or (not self.has_secrets and seat in range(len(self.holders))) else None

    def was_changed_elsewhere(self) -> bool:
        """Another server may keep its games in the same folder."""
        return not self._changing.locked() and _version_of(self.path) not in (None, self._version)

    def wake(self) -> None:
        """Sets the bots going, if it is their turn."""
        if self.is_thinking and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    async def wait_for_move(self, plies: int) -> None:
        if self.is_thinking and plies == len(self.record.moves):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _LONGEST_WAIT)

    async def begin(self) -> None:
        async with self._interrupted():
            await self._keep(self.state, self.record)

    async def play(self, move: str, plies: int) -> None:
        async with self._changing:
            self.persons_turn(plies)
            await self._move(move)
        self.wake()

    async def undo(self, plies: int | None) -> None:
        """Takes back the last move that a person made, and all since; or a resignation or an agreed draw."""
        async with self._interrupted():
            self._check_up_to_date(plies)
            state = self.state.copy()
            if self.record.reason not in ("resignation", "agreement") or state.is_over:
                movers = [move.player for move in reversed(state.moves())]
                own = next((count for count, mover in enumerate(movers, 1) if mover in (self.people or [mover])), 0)
                if not own:
                    raise HTTPException(409, "there is no move to take back")
                for _ in range(own):
                    state.undo()
            await self._keep(state)
            self.pause = None if self.people else "The bots wait."

    async def resign(self, plies: int | None) -> None:
        async with self._interrupted():
            self._check_up_to_date(plies)
            loser = self.people[0] if len(self.people) == 1 and self.mover is not None else self.persons_turn()
            others = [seat for seat in range(len(self.holders)) if seat != loser]
            await self._keep(self.state, self.record.continued(self.state, winners=others, reason="resignation"))

    async def offer_draw(self, plies: int) -> bool:
        """The page has asked the other people. The bots accept unless the engine finds the mover worse off."""
        self.persons_turn(plies)
        state = self.state
        if len(self.people) < len(self.holders) and (await self._engines.search(state)).value < _WORST_ACCEPTED_OFFER:
            return False
        async with self._changing:
            self.persons_turn(plies if state is self.state else -1)
            await self._keep(state, self.record.continued(state, winners=(), reason="agreement"))
        return True

    async def set_pause(self, reason: str | None) -> None:
        async with self._interrupted():
            self.pause = reason if self.mover not in (None, *self.people) else None

    async def close(self) -> None:
        """Deletes its file."""
        async with self._interrupted():
            self.pause, self._is_closed = "The game was deleted.", True
            self.path.unlink(missing_ok=True)

    def persons_turn(self, plies: int | None = None) -> int:
        """The mover, who must be a person. `plies` tells a page that is out of date, or a second click."""
        if self.mover is None:
            raise HTTPException(409, "the game is over")
        if plies not in (None, len(self.record.moves)):
            raise HTTPException(409, "the game has moved on")
        if self.mover not in self.people:
            raise HTTPException(409, "it is a bot's turn")
        return self.mover

    def _check_up_to_date(self, plies: int | None) -> None:
        """A lone person means the same whatever the bots have played meanwhile."""
        if len(self.people) > 1 and plies not in (None, len(self.record.moves)):
            raise HTTPException(409, "the game has moved on")

    @asynccontextmanager
    async def _interrupted(self) -> AsyncIterator[None]:
        """A bot holds the lock while it moves, so it is never cancelled between the disk and the memory."""
        async with self._changing:
            if self._bots is not None:
                self._bots.cancel()
                self._bots = None
            try:
                yield
            finally:
                self.wake()

    async def _play_bots(self) -> None:
        try:
            while self.is_thinking and (mover := self.mover) is not None:
                state = self.state
                found, _ = await asyncio.gather(
                    self._engines.search(state, self.holders[mover]), asyncio.sleep(self._pace)
                )
                async with self._changing:
                    if state is self.state and self.is_thinking:
                        await self._move(found.move)
        except (playout.PlayoutError, OSError, HTTPException) as error:
            self.pause = f"The bot could not move: {error}"

    async def _move(self, move: str) -> None:
        state = self.state.copy()
        state.play(move)
        await self._keep(state)

    async def _keep(self, state: playout.State, record: playout.Record | None = None) -> None:
        def write() -> playout.Record:
            kept = record or self.record.continued(state)
            if kept.winners is None and (draw := playout.called_draw(state, tables=PRACTICE not in kept.tags)):
                kept = kept.continued(state, winners=(), reason=draw)
            if _version_of(self.path) not in (None, self._version):
                raise HTTPException(409, "another server has moved in this game")
            playout.write_games(self.path, [kept])
            self._version = _version_of(self.path)
            return kept

        if self._is_closed:
            raise HTTPException(404, "this game was deleted")
        self.record, self.state = await asyncio.to_thread(write), state
        self._changed.set()
        self._changed = asyncio.Event()
