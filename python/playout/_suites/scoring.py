"""Scoring a bot on a suite."""

import copy
import math
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import SupportsIndex

import numpy as np

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import PlayoutError
from playout._base.files import FilePath
from playout._players.entrants import BotLike, as_player
from playout._players.player import Choice, Forfeit, Player, Seat, Turn
from playout._suites.file import Problem, Suite, read_suite
from playout._suites.results import SuiteResult, SuiteRow

_TICK_SECONDS = 0.02


def suite(
    path: FilePath,
    bot: BotLike = "engine",
    *,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> SuiteResult:
    """Score `bot` on a file of positions with known best moves or values.

    The whole file is checked first. Each position is a new game to the bot, and an engine's fault costs only that one.

    >>> from pathlib import Path
    >>> _ = Path("corner.suite").write_text("game tic_tac_toe\\nmoves a1; bm b2; value draw\\n")
    >>> result = playout.suite("corner.suite", "engine")
    >>> result.solved, result.rows[0].move
    (1, 'b2')
    """
    return score(read_suite(path, encoding), as_player(bot), seed, threads, progress)


def unanswered(problem: Problem) -> SuiteRow:
    return SuiteRow(problem.line, problem.id, problem.state.position(), problem.best, problem.avoid, problem.value)


def score(
    suite: Suite, player: Player, seed: SupportsIndex | None, threads: SupportsIndex | None, progress: Progress | None
) -> SuiteResult:
    chosen_seed, cores, count = arguments.seed_or_fresh(seed), arguments.thread_count(threads), len(suite.problems)
    player.check_suits(suite.game)
    seeds = np.random.SeedSequence(chosen_seed).generate_state(count, np.uint64).tolist()
    waiting, stop, started = iter(range(count)), threading.Event(), time.perf_counter()
    rows: dict[int, SuiteRow] = {}

    def tick() -> None:
        if progress is not None:
            progress(len(rows), count)

    def work(slot: int, after_each: Callable[[], None] = lambda: None) -> None:
        while not stop.is_set() and (number := next(waiting, None)) is not None:
            rows[number] = _answer(session, suite.problems[number], seeds[number], slot, stop)
            after_each()

    def halt() -> None:
        stop.set()
        session.abort()

    with closing(player.session(suite.game)) as session:
        if player.cores:
            _side_by_side(work, min(max(cores // player.cores, 1), count), tick, halt)
        else:
            work(0, tick)
    ordered = tuple(rows[number] for number in range(count))
    return SuiteResult(suite.game, player.name, chosen_seed, ordered, time.perf_counter() - started)


def _side_by_side(work: Callable[[int], None], slots: int, tick: Callable[[], None], halt: Callable[[], None]) -> None:
    """The caller's thread only waits, and so is free for Ctrl-C and progress."""
    from concurrent.futures import ThreadPoolExecutor, wait  # slow to import

    with ThreadPoolExecutor(slots) as pool:
        running = set()
        try:
            for slot in range(slots):
                running.add(pool.submit(work, slot))
            while running:
                done, running = wait(running, _TICK_SECONDS)
                for future in done:
                    future.result()
                tick()
        except BaseException:
            halt()
            while wait(running, _TICK_SECONDS).not_done:
                halt()  # an engine may have been starting
            raise


def _answer(player: Player, problem: Problem, seed: int, slot: int, stop: threading.Event) -> SuiteRow:
    seat = Seat(seed, slot=slot, thinking_since=time.perf_counter())
    turn, row = Turn(problem.state, seed, seat), unanswered(problem)
    if player.spec and player.cores:  # one of our searches
        blank = copy.copy(player)
        blank.forget()
        found = blank.search(turn, stop, None)
        return replace(
            row, move=found.move, value=found.value, depth=found.depth, nodes=found.nodes, seconds=found.seconds
        )
    (answer,) = player.choose([turn])
    row = replace(row, seconds=time.perf_counter() - seat.thinking_since)
    if isinstance(answer, Forfeit):
        if not player.forfeits:
            raise answer.error or PlayoutError(f"{player.name} gave up")
        return replace(row, fault=answer.reason, error=answer.explanation())
    said = answer if isinstance(answer, Choice) else Choice(answer)
    depth, nodes = (None if math.isnan(number) else int(number) for number in (said.depth, said.nodes))
    value = None if math.isnan(said.value) else said.value
    return replace(row, move=problem.state.move_text(answer), value=value, depth=depth, nodes=nodes)
