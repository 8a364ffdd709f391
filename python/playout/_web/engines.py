"""The bots' thinking, within limits that keep the server answering."""

import asyncio
import threading

import playout

MAX_SECONDS = 30
MAX_REVIEWED_MOVES = 2000

_LIMITS = {"time": MAX_SECONDS, "nodes": 100_000_000, "depth": 30, "hash_mb": 64, "memory_mb": 256, "threads": 2}
_SEARCHES_AT_ONCE = 8
_REVIEWER, _REVIEWER_OF_CARDS = "engine:nodes=30000", "engine:nodes=1500"


def checked(spec: str, game: playout.Game) -> str:
    """The bot's shortest spec, if it is within the limits and suits the game."""
    bot = playout.Bot(spec)
    for name, limit in _LIMITS.items():
        if (bot.options.get(name) or 0) > limit:
            raise playout.LimitError(f"on this server a bot's {name} is limited to {limit:,}")
    at_once = threading.Event()
    at_once.set()
    if not (start := game.new_state()).is_over:
        playout.search(start, bot, stop=at_once)
    return bot.spec


class Engines:
    """Searches beyond a few wait their turn. Cancelling a call ends its work."""

    def __init__(self) -> None:
        self._searching, self._reviewing = asyncio.Semaphore(_SEARCHES_AT_ONCE), asyncio.Lock()

    async def search(self, state: playout.State, spec: str = "engine") -> playout.SearchResult:
        async with self._searching:
            stop = threading.Event()
            timer = asyncio.get_running_loop().call_later(MAX_SECONDS, stop.set)  # for budgets in depth or nodes
            try:
                return await playout.search_async(state, spec, stop=stop)
            finally:
                timer.cancel()

    async def review(self, record: playout.Record, players: list[int]) -> playout.Review:
        if len(record.moves) > MAX_REVIEWED_MOVES:
            raise playout.LimitError(f"on this server a review is limited to {MAX_REVIEWED_MOVES:,} moves")
        bot = _REVIEWER_OF_CARDS if record.game.hides_information else _REVIEWER
        async with self._reviewing:
            stop = threading.Event()
            try:
                return await asyncio.to_thread(playout.review, record, bot, players=players, stop=stop)
            finally:
                stop.set()
