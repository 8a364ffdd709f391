"""Measures this machine, then rewrites the tables of docs/performance.md and the README, and their chart.

usage: ./dev --with peers python bench/figures.py [--rounds N]
It takes about two minutes, and wants an idle machine with two cores or more.
"""

import argparse
import math
import os
import platform
import re
import statistics
import subprocess
import time
from importlib.metadata import version
from pathlib import Path

import numpy as np
import peers

import playout
from playout._base.machine import usable_cores
from playout._bench import suite
from playout._bench.run import BenchResult, cpu_name, measure, short

DOCS = Path(__file__).resolve().parent.parent / "docs"
BATCHED = ["tic_tac_toe", "connect_four", "checkers", "null_und_nichtig", "tic_tac_toe_3d"]


def markdown(table: list[list[str]], left: int = 1) -> str:
    rule = ["---" if column < left else "---:" for column in range(len(table[0]))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (table[0], rule, *table[1:]))


def machine() -> str:
    compiler = subprocess.check_output([os.environ.get("CXX", "c++"), "--version"], text=True).splitlines()[0]
    return (
        f"The machine: {usable_cores()} cores of {cpu_name()}, with `{playout.instruction_set()}`. "
        f"The software: playout {playout.__version__} built by `{compiler}`, Python {platform.python_version()}, "
        f"OpenSpiel {version('open-spiel')}, Pgx {version('pgx')} and JAX {version('jax')}."
    )


def suite_table(run: BenchResult) -> str:
    rates = {row.name: short(row.rate) for row in run.rows}
    kinds = {row.kind: row.unit for row in suite.ROWS}
    games = dict.fromkeys(row.game for row in suite.ROWS)
    heading = ["a second", *(f"`{kind}` ({unit})" for kind, unit in kinds.items())]
    return markdown([heading, *([f"`{game}`", *(rates.get(f"{kind}/{game}", "") for kind in kinds)] for game in games)])


def batch_row(name: str, rounds: int) -> list[str]:
    game, small, large = playout.load(name), peers.BATCH_SIZE, 10 * peers.BATCH_SIZE
    written = math.prod(game.observation_shape) + game.num_actions
    arrays = np.zeros((small, written), np.int8)
    rates = peers.median_rates(
        {
            "small": peers.our_steps(name, small),
            "large": peers.our_steps(name, large),
            "fill": peers.timed(lambda: arrays.fill(1) or small),
        },
        rounds,
    )
    cost = f"{rates['small'] / rates['large']:.2f}"
    return [f"`{name}`", f"{written:,}", short(rates["small"]), short(rates["large"]), cost, short(rates["fill"])]


def batch_table(rounds: int) -> str:
    heading = ["game", "bytes a step", "batch of 4,096", "batch of 40,960", "cost ratio", "filling the arrays alone"]
    return markdown([heading, *(batch_row(name, rounds) for name in BATCHED)])


def threads_table(rounds: int) -> str:
    """By the wall clock, unlike the other tables."""

    def simulated(threads: int) -> float:
        run = playout.simulate("checkers", 1_000_000, threads=threads)
        return run.plies / run.seconds

    def stepped(threads: int) -> float:
        batch, steps, seconds = playout.Batch("checkers", 10 * peers.BATCH_SIZE, threads=threads, reuse=True), 20, 0.0
        for _ in range(steps):
            actions, started = batch.random_actions(), time.perf_counter()
            batch.step(actions)
            seconds += time.perf_counter() - started
        return len(batch) * steps / seconds

    table = [["Czech checkers, a second", "one thread", "two threads", "ratio"]]
    for label, rate in (("`simulate` (plies)", simulated), ("batch of 40,960 (steps)", stepped)):
        pairs = [(rate(1), rate(2)) for _ in range(rounds)]
        one, two = map(statistics.median, zip(*pairs, strict=True))
        table.append([label, short(one), short(two), f"{two / one:.2f}"])
    return markdown(table)


def headline(races: list[peers.Race]) -> str:
    games = [peers.CONNECT_FOUR.title, peers.CHECKERS.title]
    cells = {(race.task, race.game): f"{short(race.rates['playout'])} ({race.lead})" for race in races}
    table = [["a second", *games], *([task, *(cells[task, game] for game in games)] for task in peers.TASKS)]
    return (
        f"On one core of {cpu_name()} with `{playout.instruction_set()}`, beside the faster of OpenSpiel and Pgx "
        f"([method and more](docs/performance.md)):\n\n{markdown(table)}"
    )


def rewrite(path: Path, sections: dict[str, str]) -> None:
    """Puts each section in place of what stood between its two markers."""
    page = path.read_text(encoding="utf-8")
    for name, text in sections.items():
        parts = re.split(f"<!-- /?figures: {name} -->", page)
        if len(parts) != 3:
            raise SystemExit(f"{path} needs one pair of markers for {name}")
        page = f"{parts[0]}<!-- figures: {name} -->\n\n{text}\n\n<!-- /figures: {name} -->{parts[2]}"
    path.write_text(page, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=peers.ROUNDS, metavar="N", help="how often to measure each rate")
    rounds = parser.parse_args().rounds
    sections = {"machine": machine(), "threads": threads_table(rounds)}
    with peers.on_one_core():
        sections |= {"suite": suite_table(measure(suite.ROWS, rounds)), "batch": batch_table(rounds)}
    races = peers.run_races(rounds)
    sections["peers"] = markdown(peers.table_of(races), left=2)
    print(*sections.values(), sep="\n\n")

    rewrite(DOCS / "performance.md", sections)
    rewrite(DOCS.parent / "README.md", {"headline": headline(races)})
    (DOCS / "images").mkdir(exist_ok=True)
    peers.draw_chart(races, DOCS / "images" / "peers.svg")


if __name__ == "__main__":
    main()
