"""Checks the bots that a caller names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from playout._base import arguments
from playout._model.game import Game
from playout._players.bot import Bot, BotLike, as_bot, bot_name
from playout._runs.plan import Player


def enter(bots: BotLike | Iterable[BotLike], game: Game) -> tuple[tuple[Player, ...], tuple[str, ...]]:
    """The bots as a plan holds them, and their names. A `Bot` gives only its spec, and is left untouched."""
    if isinstance(bots, str | Bot) or callable(bots):
        given = [as_bot(bots)]
    elif isinstance(bots, Iterable) and not isinstance(bots, set | frozenset | dict | bytes):
        given = [as_bot(bot) for bot in bots]
    else:
        raise TypeError(f"bots must be a list of bots, not {type(bots).__name__}")
    for bot in given:
        if isinstance(bot, Bot):
            bot._check_suits(game)
    return tuple(bot.spec if isinstance(bot, Bot) else bot for bot in given), tuple(map(bot_name, given))


def distinct(names: Sequence[str]) -> tuple[str, ...]:
    """The names, with repeats numbered."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return tuple(numbered)


def games_at_once(threads: SupportsIndex | None, bots: Sequence[Player], on_executor: bool) -> int:
    """By default, as many as leave every searching thread a core. An executor's own workers fill its cores."""
    if threads is not None:
        return arguments.thread_count(threads)
    if on_executor:
        return 1
    widest = max((Bot(bot).options.get("threads", 1) for bot in bots if isinstance(bot, str)), default=1)
    return max(arguments.thread_count(None) // int(widest), 1)
