"""Scoring a bot on a suite."""

import copy
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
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
        while not stop.is_set() and (numbers := list(islice(waiting, player.batch_size))):
            problems = [suite.problems[number] for number in numbers]
            turns = [Turn(suite.problems[n].state, seeds[n], Seat(seeds[n], slot=slot)) for n in numbers]
            answered = _searched if player.spec and player.cores else _chosen
            rows.update(zip(numbers, answered(session, problems, turns, stop), strict=True))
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


def _searched(player: Player, problems: list[Problem], turns: list[Turn], stop: threading.Event) -> Iterator[SuiteRow]:
    """By one of our own searches, with empty tables."""
    for problem, turn in zip(problems, turns, strict=True):
        blank = copy.copy(player)
        blank.forget()
        found = blank.search(turn, stop, None)
        said = {name: getattr(found, name) for name in ("move", "value", "depth", "nodes", "seconds")}
        yield replace(unanswered(problem), **said)


def _chosen(player: Player, problems: list[Problem], turns: list[Turn], stop: threading.Event) -> list[SuiteRow]:
    """The positions share the time."""
    turns[0].seat.thinking_since = time.perf_counter()
    answers = list(player.choose(turns))
    seconds, rows = (time.perf_counter() - turns[0].seat.thinking_since) / len(turns), []
    for problem, answer in zip(problems, answers, strict=True):
        row = replace(unanswered(problem), seconds=seconds)
        if not isinstance(answer, Forfeit):
            said = answer if isinstance(answer, Choice) else Choice(answer)
            depth, nodes = (None if math.isnan(number) else int(number) for number in (said.depth, said.nodes))
            value = None if math.isnan(said.value) else said.value
            rows.append(replace(row, move=problem.state.move_text(answer), value=value, depth=depth, nodes=nodes))
        elif player.forfeits:
            rows.append(replace(row, fault=answer.reason, error=answer.explanation()))
        else:
            raise answer.error or PlayoutError(f"{player.name} gave up")
    return rows
