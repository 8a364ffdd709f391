"""Plays a range of a plan's games in this process.

The core keeps the games going, adjudicates them, and moves for the built-in bots on its own threads. Every other
player is asked here: on the caller's thread for a batch of moves or, if it only waits for a program, on a thread for
each game.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

from playout import _core
from playout._base.errors import LimitError
from playout._model.game import State
from playout._players.network import NetworkPlayer
from playout._players.player import Choice, Forfeit, Seat, Turn
from playout._runs.parts import Assignment, Part
from playout._runs.plan import Plan


@contextmanager
def seated(plan: Plan) -> Iterator[Plan]:
    """The plan with players that are ready to play. One that can't be is an error here, before any game."""
    with ExitStack() as sessions:
        # A player in several seats has one session, and so one cache.
        ready = {each: sessions.enter_context(closing(each.session(plan.game))) for each in dict.fromkeys(plan.players)}
        players = [ready[player] for player in plan.players]
        try:
            yield replace(plan, players=players)
        except BaseException:
            for player in players:
                player.abort()
            raise


def play(plan: Plan, assignment: Assignment, deliver: Callable[[Part], None], tick: Callable[[], None]) -> None:
    """Hands the games to `deliver` as they finish, and calls `tick` every 20 ms and after each batch of moves.

    The games may come out of order. At Ctrl-C all that have finished are delivered, and one part may come twice.
    """
    with seated(plan) as ready:
        if assignment.numbers:
            _Referee(ready, assignment, deliver, tick).play()


class _Referee:
    def __init__(
        self, plan: Plan, assignment: Assignment, deliver: Callable[[Part], None], tick: Callable[[], None]
    ) -> None:
        self._plan, self._assignment, self._deliver, self._tick = plan, assignment, deliver, tick
        games_at_once = min(plan.games_at_once(assignment.threads), len(assignment.numbers))
        threads = min(assignment.threads, games_at_once)
        aside = [index for index, player in enumerate(plan.players) if player.waits]
        self._run = _core.Run(
            plan.native(),
            [player.spec for player in plan.players],
            assignment.numbers.start,
            len(assignment.numbers),
            threads,
            games_at_once,
            assignment.largest_part,
            assignment.with_results or assignment.with_actions,
            aside,
        )
        self._threads = [threading.Thread(target=self._play_aside) for _ in range(threads if aside else 0)]
        self._finished: list[_core.Part] = []
        self._seats: dict[tuple[int, int], Seat] = {}
        self._faults: dict[int, str] = {}  # by their games
        self._errors: list[BaseException] = []  # from the threads
        self._stopping = False

    def play(self) -> None:
        run, over = self._run, False
        try:
            for thread in self._threads:
                thread.start()
            while not over:
                if games := run.next_batch():
                    player = self._plan.players[games[0].player()]
                    if isinstance(player, NetworkPlayer):
                        for first in range(0, len(games), player.batch_size):
                            self._move_together(games[first : first + player.batch_size], player)
                    else:
                        self._move(games, run.hand_back)
                over = self._collect(everything=False)  # first, so that they count even if the next player fails
                self._tick()
                if self._errors:
                    raise self._errors[0]
        finally:
            self._stopping = True
            run.stop()
            for thread in self._threads:
                while thread.is_alive():
                    for player in self._plan.players:
                        if not over:
                            player.abort()
                    thread.join(0.02)
            self._collect(everything=True)

    def _play_aside(self) -> None:
        run = self._run
        held: _core.LiveGame | None = None

        def keep(game: _core.LiveGame) -> None:
            nonlocal held
            held = game if run.stays_aside(game) else None

        try:
            while not self._stopping:
                if game := held or run.next_aside():
                    self._move([game], keep)
        except BaseException as error:
            self._errors.append(error)

    def _move(self, games: Sequence[_core.LiveGame], then: Callable[[_core.LiveGame], None]) -> None:
        """They wait for one player. This is no generator, which would disguise a callable's StopIteration."""
        index, turns = 0, []
        for game in games:
            index, slot, number, mover, state, seed, clocks = game.turn()
            if (seat := self._seats.get((slot, mover))) is None or seat.game_number != number:
                seat = self._seats[slot, mover] = Seat([game.seed(), mover], number, slot)
            turns.append(Turn(State(state, self._plan.game), seed, seat, clocks))
        answers = iter(self._plan.players[index].choose(turns))
        for game, turn in zip(games, turns, strict=True):
            turn.seat.thinking_since = time.perf_counter()
            answer = next(answers)
            if self._stopping:  # its engine was ended, which is no fault
                return
            if not isinstance(answer, Forfeit):
                said = answer if isinstance(answer, Choice) else Choice
                game.play(answer, time.perf_counter() - turn.seat.thinking_since, said.depth, said.nodes, said.value)
            else:
                self._forfeit(game, answer)
            then(game)

    def _move_together(self, games: Sequence[_core.LiveGame], player: NetworkPlayer) -> None:
        """A small network takes less time for a game than Python would for its turn. The games share the time."""
        started = time.perf_counter()
        try:
            actions, nodes, values = player.choose_all(self._plan.game, self._run.roots(games), self._tick_fails)
        except (LimitError, MemoryError):  # ours, and no fault of the network
            raise
        except Exception as error:
            if len(games) > 1 and games[0].player() in self._plan.forfeiting:  # to find the games that it fails in
                self._move_together(games[: len(games) // 2], player)
                self._move_together(games[len(games) // 2 :], player)
            else:
                self._forfeit(games[0], Forfeit("crash", error))
                self._run.hand_back(games[0])
            return
        if self._errors:
            raise self._errors[0]
        self._run.play_all(games, actions, (time.perf_counter() - started) / len(games), nodes, values)

    def _tick_fails(self) -> bool:
        """Within a network's move, where an error must not pass for the network's."""
        try:
            if not self._errors:
                self._tick()
        except Exception as error:
            self._errors.append(error)
        return bool(self._errors)

    def _forfeit(self, game: _core.LiveGame, forfeit: Forfeit) -> None:
        if forfeit.error is not None and game.player() not in self._plan.forfeiting:
            raise forfeit.error
        self._faults[game.number()] = forfeit.explanation()
        game.forfeit(_core.OUTCOMES.index(forfeit.reason))

    def _collect(self, everything: bool) -> bool:
        finished, faults = self._finished, self._faults
        over = self._run.collect(finished, everything)
        while finished:
            part = Part.of(finished[-1], self._assignment)
            numbers = [number for number in faults.copy() if 0 <= number - part.first < part.games]
            self._deliver(replace(part, faults={number: faults[number] for number in numbers}) if numbers else part)
            finished.pop()
            for number in numbers:
                del faults[number]
        return over
