"""Plays a range of a plan's games in this process.

The core keeps the games going, adjudicates them, and moves for the built-in bots on its own threads. Every other
player is asked here, on the caller's thread, for a batch of moves.
"""

from collections.abc import Callable

from playout import _core
from playout._model.game import State
from playout._players.player import Forfeit, Seat, Turn
from playout._runs.parts import Assignment, Part
from playout._runs.plan import Plan


def play(plan: Plan, assignment: Assignment, deliver: Callable[[Part], None], tick: Callable[[], None]) -> None:
    """Hands the games to `deliver` as they finish, and calls `tick` every 20 ms and after each batch of moves.

    The games may come out of order. At Ctrl-C all that have finished are delivered, and one part may come twice.
    """
    run = _core.Run(
        plan.native(),
        [player.spec for player in plan.players],
        assignment.numbers.start,
        len(assignment.numbers),
        _games_at_once(plan, assignment),
        assignment.largest_part,
        assignment.with_results or assignment.with_actions,
    )
    finished: list[_core.Part] = []
    seats: dict[tuple[int, int], Seat] = {}

    def turn_of(game: _core.LiveGame) -> Turn:
        (slot, number, mover), (state, seed) = game.seat(), game.turn()
        if (seat := seats.get((slot, mover))) is None or seat.game_number != number:
            seat = seats[slot, mover] = Seat(number, [game.seed(), mover])
        return Turn(State(state, plan.game), seed, seat)

    def collect() -> bool:
        over = run.collect(finished)
        while finished:
            deliver(Part.of(finished[-1], assignment))
            finished.pop()
        return over

    try:
        over = False
        while not over:
            if batch := run.next_batch():
                answers = plan.players[batch[0].player_to_move()].choose([turn_of(game) for game in batch])
                for game, answer in zip(batch, answers, strict=True):
                    if isinstance(answer, Forfeit):
                        run.forfeit(game, _core.OUTCOMES.index(answer))
                    else:
                        run.play(game, answer)
            over = collect()  # before the tick, so that they are counted even if the next player fails
            tick()
    finally:
        run.stop()
        collect()


def _games_at_once(plan: Plan, assignment: Assignment) -> int:
    """A callable sees its games one after another, unless a bot could think meanwhile."""
    in_core = all(player.spec for player in plan.players)
    return assignment.games_at_once if in_core or any(player.cores for player in plan.players) else 1
