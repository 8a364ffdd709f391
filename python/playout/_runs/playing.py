"""Plays a range of a plan's games in this process."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playout import _core
from playout._model.game import State
from playout._players.bot import Bot, ask_callable
from playout._players.search import search
from playout._runs.plan import Part, Plan, Player
from playout._runs.simulation import Recording
from playout._runs.tally import Tally

_GAMES_A_THREAD = 4096  # bounds the finished games that can wait to be counted
_RANDOM_SECONDS = 0.1


@dataclass(frozen=True)
class Order:
    """Which games to play, and how to hand them back."""

    numbers: range
    threads: int
    record: bool
    largest_part: int


class Pace:
    """Sizes each range of games from the time that the last one took."""

    def __init__(self, first_size: int, seconds: float) -> None:
        self.size, self._seconds = first_size, seconds

    def note(self, games: int, seconds: float) -> None:
        self.size = max(int(games * min(self._seconds / max(seconds, 1e-9), 16)), 1)


def play(plan: Plan, order: Order, deliver: Callable[[Part], None], tick: Callable[[], None]) -> None:
    """Hands the games to `deliver` as they finish, not always in order, and calls `tick` at least every 20 ms."""
    if plan.is_random_simulation:
        _play_randomly(plan, order, deliver, tick)
        return

    finished, players = _core.FinishedGames(), plan.setup.game.num_players

    def collect(deadline: float = float("inf")) -> None:
        while time.monotonic() < deadline and (taken := finished.take(order.largest_part)):
            first, run, endings = taken
            tally, results = Tally.of(run), None
            actions, offsets, winners = run.take_recording()
            if plan.kind == "tournament":
                results = list(zip(winners.tolist(), endings, np.diff(offsets).tolist(), strict=True))
            recording = Recording.of(actions, offsets, winners, players) if order.record else None
            deliver(Part(first, tally, results, recording))

    def collect_and_tick() -> None:
        collect()
        tick()

    play_with = _play_natively if all(isinstance(bot, str) for bot in plan.bots) else _play_with_callables
    try:
        play_with(plan, order, finished, collect_and_tick)
    except KeyboardInterrupt:
        collect(deadline=time.monotonic() + 0.05)
        raise


def _play_randomly(plan: Plan, order: Order, deliver: Callable[[Part], None], tick: Callable[[], None]) -> None:
    setup, players = plan.setup.native(), plan.setup.game.num_players
    pace, rest = Pace(4096, _RANDOM_SECONDS), order.numbers
    while rest:
        count, started = min(pace.size, order.largest_part, len(rest)), time.perf_counter()
        run = _core.simulate(setup, plan.seed, rest.start, count, order.threads, order.record, lambda *_: tick())
        pace.note(count, time.perf_counter() - started)
        recording = Recording.of(*run.take_recording(), players) if order.record else None
        deliver(Part(rest.start, Tally.of(run), None, recording))
        rest = rest[count:]


def _play_natively(plan: Plan, order: Order, finished: _core.FinishedGames, tick: Callable[[], None]) -> None:
    referee, specs, size = plan.referee(), [str(bot) for bot in plan.bots], _GAMES_A_THREAD * order.threads
    for first in order.numbers[::size]:
        count = min(size, order.numbers.stop - first)
        _core.play_games(referee, specs, plan.seatings, first, count, order.threads, finished, tick)
        tick()


def _play_with_callables(plan: Plan, order: Order, finished: _core.FinishedGames, tick: Callable[[], None]) -> None:
    """One game at a time on the caller's thread, so that a callable needn't be safe for threads."""
    referee = plan.referee()
    for number in order.numbers:
        seated = [plan.bots[index] for index in plan.seating(number)]
        movers = [_mover(bot, referee, number, seat) for seat, bot in enumerate(seated)]
        state = State(referee.opening(number), plan.setup.game)
        ply = state._native.plies()
        while (player := state.player) is not None and not referee.call(state._native):
            state.apply(movers[player](state, ply))
            ply += 1
        finished.add(number, state._native, referee.call(state._native))
        tick()


def _mover(bot: Player, referee: _core.Referee, number: int, seat: int) -> Callable[[State, int], int]:
    """Chooses the actions of one seat in one game, given the state and its ply."""
    if isinstance(bot, str):
        native = Bot(bot)
        return lambda state, ply: search(state, native, seed=referee.seed_of_move(number, ply)).action
    rng = np.random.default_rng([referee.seed_of_bots(number), seat])
    return lambda state, _: ask_callable(bot, state, rng)
