"""How much faster two one-thread Dask workers are than one.

It starts a scheduler and its workers on 127.0.0.1. The job is random checkers, sized to take one worker about
SECONDS, 20 by default. It needs two idle cores, and exits with 1 if the speed-up is below 1.6.
"""

import argparse
import sys

from distributed import Client, LocalCluster

import playout

GAME = "checkers"
TARGET = 1.6


def run_on(workers: int, games: int) -> playout.Simulation:
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=workers, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        playout.simulate(GAME, 100_000, executor=client)  # so that every worker has imported playout
        return playout.simulate(GAME, games, seed=1, executor=client)


def main(seconds: float) -> int:
    trial = playout.simulate(GAME, 1_000_000, threads=1)
    games = int(trial.games * seconds / trial.seconds)
    here = playout.simulate(GAME, games, seed=1, threads=1)
    one, two = run_on(1, games), run_on(2, games)
    if not here == one == two:
        sys.exit("the results differ")

    print(f"{games:,} games of {GAME}")
    for label, run in (("no cluster, one thread", here), ("one worker", one), ("two workers", two)):
        print(f"{label:24}{run.seconds:6.1f} s")
    print(f"two workers are {one.seconds / two.seconds:.2f} times as fast as one (target {TARGET})")
    return 0 if one.seconds / two.seconds >= TARGET else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", nargs="?", type=float, default=20, metavar="SECONDS")
    sys.exit(main(parser.parse_args().seconds))
