"""`review`: what each move of a game was worth, beside the best."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, SupportsIndex

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import LimitError, OptionError
from playout._model.game import State
from playout._players.entrants import BotLike, as_player
from playout._players.search import MOST_LINES, search_all
from playout._players.search_result import SearchResult
from playout._records.record import Record
from playout._review.reasons import reason
from playout._review.result import Judgement, Review, ReviewedMove
from playout._solving.solver import solve

_LEAST_LOSSES: dict[Judgement, float] = {"blunder": 0.7, "mistake": 0.35, "inaccuracy": 0.2}
_WEIGHT_WITH_CARDS = 3  # one card seldom decides a match
_RIVALS = 3
_SOLVER_MB = 256
_ALL_BUT_CERTAIN = 0.99


class _Line(NamedTuple):
    """Moves from a state on, and their value for whoever makes the first."""

    moves: tuple[str, ...]
    value: float
    proven: bool
    is_solved: bool = False
    """Whether both sides' moves are the best, so that its length is the distance."""

    @classmethod
    def of(cls, found: SearchResult) -> "_Line":
        return cls(found.pv, found.value, found.proven)

    def before(self, state: State, move: str, later: State) -> "_Line":
        """The same line, from one move earlier."""
        if later.is_over:
            return _Line((move,), later.returns[state._native.mover()], True)
        return _Line((move, *self.moves), self.value if later.player == state.player else 0 - self.value, self.proven)


_END = _Line((), 0.0, True)


@dataclass(frozen=True)
class _Analyst:
    bot: BotLike
    seed: int
    threads: int
    solve_time: float
    stop: threading.Event | None
    advance: Callable[[int], object]

    def search(self, states: Sequence[State], lines: int = 1, counted_from: int | None = None) -> list[SearchResult]:
        def tick(done: int, _total: int) -> None:
            if counted_from is not None:
                self.advance(counted_from + done)

        found = search_all(
            states, self.bot, lines=lines, seed=self.seed, threads=self.threads, stop=self.stop, progress=tick
        )
        if self.stop is not None and self.stop.is_set():
            raise LimitError("the review was stopped before it was finished")
        return found

    def solved(self, states: Sequence[State]) -> Iterator[tuple[int, _Line]]:
        """By their indices, from the last back for as long as the solver keeps up. Each helps with the next."""
        for ply, state in reversed(list(enumerate(states))) if self.solve_time else ():
            try:
                answer = solve(state, line=True, time=self.solve_time, memory_mb=_SOLVER_MB, stop=self.stop)
            except LimitError:
                return
            # The solver ignores the draw counter. A longer win counts if its own line restarts that in time.
            fits = state._native.draw_counter() + (answer.plies or 0) <= state.game.options.get("draw_after", math.inf)
            line, end = _within_the_game(state, answer.line or [answer.move or ""])
            if fits or end.winners:
                yield ply, _Line(line, answer.value * (1.0 if fits else _ALL_BUT_CERTAIN), fits, fits)

    def with_hindsight(self, record: Record, states: list[State]) -> Iterator[tuple[int, _Line, _Line]]:
        """For two players. A move is worth what the next state is, so this works back from the end."""
        unfinished = states[:-1] if states[-1].is_over or record.reason == "repetition" else states
        hopes: dict[int, _Line] = {}
        for ply, line in self.solved(unfinished):
            hopes[ply] = line
            self.advance(len(hopes))
        searched = {ply: state for ply, state in enumerate(unfinished) if ply not in hopes}
        hopes |= zip(searched, map(_Line.of, self.search([*searched.values()], counted_from=len(hopes))), strict=True)
        best = hopes.get(len(record.moves), _END)
        for ply, move in reversed(list(enumerate(record.moves))):
            played, hope = best.before(states[ply], move, states[ply + 1]), hopes[ply]
            is_slight = hope.value - played.value < _LEAST_LOSSES["inaccuracy"]
            if is_slight or ply not in searched or (hope.proven and hope.moves[0] != move):
                best = played if hope.moves[0] == move or played.value >= hope.value else hope
            else:
                best = max([played, *self._rivals(states[ply], move)], key=lambda line: line.value)
            # Short of a win, one move's proof says nothing of the others.
            is_certain = best.value == 1 or (hope.proven and hope.value == best.value)
            yield ply, played, (best := best._replace(proven=best.proven and is_certain))

    def _rivals(self, state: State, move: str) -> Iterator[_Line]:
        """The played move was searched a ply deeper than the others. So are these, before it is blamed."""
        (found,) = self.search([state], _RIVALS)
        for line in found.lines:
            if line.move != move:
                later = state.copy()
                later.play(line.move)
                reply = _END if later.is_over else _Line.of(self.search([later])[0])
                yield reply.before(state, line.move, later)

    def by_ranking(self, record: Record, states: list[State], plies: list[int]) -> Iterator[tuple[int, _Line, _Line]]:
        """For more players, of whom each knows and wants something else. A move is worth what its own line is."""
        for ply, found in zip(plies, self.search([states[ply] for ply in plies], MOST_LINES, 0), strict=True):
            played = next((line for line in found.lines if line.move == record.moves[ply]), None)
            if played is None:
                raise OptionError(
                    f"{found.bot} gave no value for move {ply + 1}; with more than two players, a review needs a "
                    "built-in bot with a budget for every legal move"
                )
            yield ply, _Line.of(played), _Line.of(max(played, found, key=lambda line: line.value))


def review(
    record: Record | State,
    bot: BotLike = "engine",
    *,
    players: Iterable[SupportsIndex] | None = None,
    solve_time: float = 2.0,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
) -> Review:
    """Each move of a game with its value, the best move and what was lost. A state stands for its history.

    `players` picks whose moves count. In a game of two, the solver judges the end, back to the first position that
    takes it more than `solve_time` seconds; 0 leaves all to `bot`. Setting `stop` raises LimitError.

    >>> state = playout.load("tic_tac_toe").new_state()
    >>> for move in ["b2", "b1", "a1", "c3", "a3", "a2", "c1"]:
    ...     state.play(move)
    >>> [(mistake.move, mistake.loss, mistake.why) for mistake in playout.review(state).mistakes]
    [('b1', 1.0, 'holds the draw')]
    """
    if not isinstance(record, Record | State):
        raise TypeError(f"a review is of a Record or a State, not {type(record).__name__}")
    record = record if isinstance(record, Record) else Record.from_state(record)
    states, name, seats = list(record.states()), as_player(bot).name, record.game.num_players
    chosen = set(range(seats)) if players is None else {states[0]._seat(player) for player in players}
    plies = [ply for ply, state in enumerate(states[:-1]) if state.player in chosen]
    total = len(states) - states[-1].is_over if seats == 2 else len(plies)
    analyst = _Analyst(
        bot,
        arguments.seed_or_fresh(seed),
        arguments.thread_count(threads),
        arguments.real_number("solve_time", solve_time, 0, 1e7),
        stop,
        lambda done: progress and progress(done, total),
    )
    if not plies:
        return Review(record, name, analyst.seed, ())
    judged = analyst.with_hindsight(record, states) if seats == 2 else analyst.by_ranking(record, states, plies)
    moves = [_reviewed(ply, states[ply], *lines) for ply, *lines in judged if states[ply].player in chosen]
    return Review(record, name, analyst.seed, tuple(sorted(moves, key=lambda move: move.ply)))


def _within_the_game(state: State, moves: Sequence[str]) -> tuple[tuple[str, ...], State]:
    """The moves that can be played before it ends, and where they lead."""
    later, played = state.copy(), []
    for move in moves:
        if not later.is_over:
            later.play(move)
            played.append(move)
    return tuple(played), later


def _reviewed(ply: int, state: State, played: _Line, best: _Line) -> ReviewedMove:
    loss = best.value - played.value
    weighted = loss * (_WEIGHT_WITH_CARDS if state.game.hides_information else 1)
    judgement = next((word for word, least in _LEAST_LOSSES.items() if weighted >= least), None)
    return ReviewedMove(
        ply=ply,
        player=state._native.mover(),
        move=played.moves[0],
        value=played.value,
        best=best.moves[0],
        best_value=best.value,
        loss=loss,
        judgement=judgement,
        line=best.moves,
        why=reason(state, *best) if judgement else "",
        proven=played.proven and best.proven,
    )
