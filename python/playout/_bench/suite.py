"""The rows of the benchmark. Each does the same work on every machine, on one thread."""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from playout._base.errors import OptionError
from playout._bench.positions import positions
from playout._model.batch import Batch
from playout._model.game import State
from playout._model.perft import perft
from playout._players.bot import Bot
from playout._players.search import search
from playout._runs.simulate import simulate

# Raise this when rows are added. Other work or other positions need a new name, so that older runs still compare.
VERSION = 2

BATCH_SIZE = 4096


class Work(NamedTuple):
    units: int
    seconds: float
    """CPU time, without the setting up."""
    counts: list[int]
    """What was found, for the signature."""


@dataclass(frozen=True)
class Row:
    kind: str
    game: str
    unit: str
    work: Callable[[list[State]], Work]

    @property
    def name(self) -> str:
        return f"{self.kind}/{self.game}"

    @property
    def signature(self) -> str:
        """The signature that this row's counts belong to."""
        return "search" if self.unit == "nodes" else "play" if self.kind in ("record", "careful") else "rules"

    def run(self) -> Work:
        return self.work(positions(self.game))


def _simulate(games: int, states: list[State], bot: str = "random", record: bool = False) -> Work:
    started = time.process_time()
    runs = [simulate(state, games, bots=bot, seed=1, threads=1, record=record) for state in states]
    seconds = time.process_time() - started
    counts = [count for run in runs for count in (run.plies, *run.wins)]
    counts += [zlib.crc32(run.actions.data) for run in runs if record]
    return Work(sum(run.plies for run in runs), seconds, counts)


def _perft(depths: Sequence[int], states: list[State]) -> Work:
    started = time.process_time()
    leaves = [perft(state, depth) for state, depth in zip(states, depths, strict=True)]
    return Work(sum(leaves), time.process_time() - started, leaves)


def _step(steps: int, states: list[State]) -> Work:
    batch = Batch.from_states((states[index % len(states)] for index in range(BATCH_SIZE)), seed=1, reuse=True)
    seconds, ended = 0.0, 0
    for _ in range(steps):
        actions, started = batch.random_actions(), time.process_time()
        step = batch.step(actions)
        seconds += time.process_time() - started
        ended += int(np.count_nonzero(step.done))
    shown = [int(np.count_nonzero(array)) for array in (batch.masks, batch.observations)]
    return Work(BATCH_SIZE * steps, seconds, [ended, *shown])


def _search(spec: str, states: list[State]) -> Work:
    seconds, found = 0.0, []
    for state in states:
        bot, started = Bot(spec), time.process_time()
        found.append(search(state, bot, seed=1))
        seconds += time.process_time() - started
    # A budget fixes the number of nodes, so the line chosen is what shows a change.
    counts = [count for one in found for count in (one.nodes, *" ".join(one.pv).encode())]
    return Work(sum(one.nodes for one in found), seconds, counts)


_SIMULATED_GAMES = {
    "tic_tac_toe": 1_000_000,
    "tapatan": 100_000,
    "pong_hau_ki": 50_000,
    "einsperren": 50_000,
    "connect_four": 300_000,
    "tic_tac_toe_3d": 5000,
    "czech": 30_000,
    "english": 20_000,
    "cards": 30_000,
}
_PLAYED_GAMES = {"connect_four": 100_000, "tic_tac_toe_3d": 2000, "czech": 10_000, "english": 10_000, "cards": 10_000}
_PERFT_DEPTHS = {"connect_four": (8, 8, 8), "tic_tac_toe_3d": (4, 4, 3), "czech": (9, 9, 9), "english": (9, 9, 9)}
_BATCH_STEPS = {"tic_tac_toe": 200, "connect_four": 200, "tic_tac_toe_3d": 12, "czech": 50, "cards": 60}
_SEARCHES = [
    ("alphabeta", "connect_four", "nodes=100000"),
    ("alphabeta", "czech", "nodes=100000"),
    ("alphabeta", "english", "nodes=100000"),
    ("mcts", "connect_four", "nodes=20000"),
    ("mcts", "english", "nodes=5000"),
    ("engine", "tic_tac_toe_3d", "nodes=10000"),
    ("engine", "cards", "nodes=50000"),
]

ROWS = [
    *(Row("simulate", game, "plies", partial(_simulate, games)) for game, games in _SIMULATED_GAMES.items()),
    *(Row("record", game, "plies", partial(_simulate, games, record=True)) for game, games in _PLAYED_GAMES.items()),
    *(Row("careful", game, "plies", partial(_simulate, games, bot="careful")) for game, games in _PLAYED_GAMES.items()),
    *(Row("perft", game, "leaves", partial(_perft, depths)) for game, depths in _PERFT_DEPTHS.items()),
    *(Row("batch", game, "steps", partial(_step, steps)) for game, steps in _BATCH_STEPS.items()),
    *(Row(bot, game, "nodes", partial(_search, f"{bot}:{budget}")) for bot, game, budget in _SEARCHES),
]


def select(wanted: Sequence[str]) -> list[Row]:
    """The rows named by kind, game, signature or in full; all of them if none is named."""

    def names(row: Row) -> tuple[str, ...]:
        return row.kind, row.game, row.name, row.signature, positions(row.game)[0].game.name

    words = {word.strip().lower().replace("-", "_"): word for word in wanted}
    for word, typed in words.items():
        if word.endswith(".json"):
            raise OptionError(f"to save a run, redirect it: playout bench --json > {typed}")
        if not any(word in names(row) for row in ROWS):
            known = dict.fromkeys(
                [*(row.kind for row in ROWS), *(row.signature for row in ROWS), *(row.game for row in ROWS)]
            )
            raise OptionError(f"no row is named {typed!r}; choose from {', '.join(known)}, or one like perft/czech")
    return [row for row in ROWS if not words or not words.keys().isdisjoint(names(row))]
