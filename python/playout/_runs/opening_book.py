"""Makes a set of openings that differ and are not lopsided."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import OptionError
from playout._model.game import Game, State
from playout._players.bot import Bot
from playout._players.search import search_all
from playout._records.record import Record
from playout._runs.openings import MAX_OPENINGS
from playout._runs.plan import MAX_OPENING_PLIES, Plan, Setup

_AT_ONCE = 64
_FEWEST_TRIES, _TRIES_AN_OPENING = 1000, 50


class OpeningBook(NamedTuple):
    records: list[Record]
    tried: int
    is_complete: bool
    """Whether the game has no other opening of this length."""


def make_book(
    game: Game, size: int, plies: int, bot: Bot, margin: float, seed: int, threads: int, progress: Progress | None
) -> OpeningBook:
    """Random openings, up to `size`, in which `bot` gives the mover a value within `margin` of zero."""
    arguments.size("the number of openings", size, 1, MAX_OPENINGS)
    arguments.size("plies", plies, 0, MAX_OPENING_PLIES)
    arguments.real_number("margin", margin, 0, 1)
    if bot._native.instant:
        raise OptionError(f"{bot.name} gives no values, so it can't judge an opening; name a bot that searches")
    bot._check_suits(game)
    candidates, most = _different_openings(game, plies, seed), max(_FEWEST_TRIES, _TRIES_AN_OPENING * size)
    records: list[Record] = []
    tried = 0
    while len(records) < size and tried < most:
        if not (states := list(islice(candidates, min(_AT_ONCE, size - len(records))))):
            return OpeningBook(records, tried, is_complete=True)
        results = search_all(states, bot, seed=seed, threads=threads)
        for state, found in zip(states, results, strict=True):
            if abs(found.value) <= margin:
                records.append(Record.from_state(state, {"Event": "playout openings", "Value": f"{found.value:+z.2f}"}))
        tried += len(states)
        if progress is not None:
            progress(len(records), size)
    return OpeningBook(records, tried, is_complete=False)


def _different_openings(game: Game, plies: int, seed: int) -> Iterator[State]:
    """No two lead to the same position, or to its mirror image."""
    seats = [(0,) * game.num_players]
    drawn = _core.Openings(Plan("openings", Setup(game), seed, [], (), seats, opening_plies=plies).native())
    keys, images, repeats = set(), set(), 0
    for number in count():
        state = State(drawn.of_game(number), game)
        repeats = repeats + 1 if state.key in keys else 0
        if repeats > _FEWEST_TRIES:
            return
        keys.add(state.key)
        if not repeats and (image := _least_image(state)) not in images:
            images.add(image)
            yield state


def _least_image(state: State) -> int:
    if state.game.hides_information:  # an observation shows only part of a deal
        return state.key
    seen = state.observation(0)
    return min(hash(symmetry.observations(seen).tobytes()) for symmetry in state.game.symmetries)
