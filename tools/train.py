"""Train a network by self-play: `./dev python tools/train.py NETWORK FOLDER`. See docs/training.md."""

import argparse
import math
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow matrices this small

import playout
from playout._base.files import locked
from playout._families.checkers import VARIANTS
from training import cards, checkers, cubes
from training.generations import Training
from training.subject import Subject

SUBJECTS = {
    **{
        name: Subject(checkers.SHAPE, partial(checkers.play, variant.spec))
        for name, variant in VARIANTS.items()
        if variant.weights == name
    },
    "cubes_for_two": Subject(cubes.SHAPE, partial(cubes.play, cubes.FOR_TWO)),
    "cubes_for_more": Subject(cubes.SHAPE, partial(cubes.play, cubes.FOR_MORE)),
    "cards": Subject(cards.SHAPE, cards.play, draws_a_new_row=2, generations_a_fit=2),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("network", choices=SUBJECTS)
    parser.add_argument("folder", type=Path, help="each network's run has a folder in it, and goes on from that")
    parser.add_argument("--generations", type=int, default=20, help="the last one to make")
    parser.add_argument(
        "--start",
        type=Path,
        help="a .nnue file to begin from; a run that has begun ignores it",
    )
    parser.add_argument("--nodes", type=int, default=300, help="for a move; not used at cards")
    parser.add_argument("--games", type=int, default=4000, help="in a shard")
    parser.add_argument("--shards", type=int, default=30, help="the most in a generation")
    parser.add_argument("--rate", type=float, default=0.01, help="the learning rate at the start of each fit")
    parser.add_argument("--threads", type=int, default=2, help="for play")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    for flag in "generations", "nodes", "games", "shards", "rate", "threads":
        if not 0 < getattr(given, flag) < math.inf:
            parser.error(f"--{flag} must be above 0")
    if given.seed < 0:
        parser.error("--seed must be at least 0")

    settings = given.games, given.shards, given.nodes, given.rate, given.threads, given.seed
    training = Training(SUBJECTS[given.network], given.network, given.folder / given.network, *settings)
    training.folder.mkdir(parents=True, exist_ok=True)
    with locked(training.folder / "run", for_run=True):
        training.begin(given.start)
        for generation in range(1, given.generations + 1):
            if not training.weights_of(generation).exists():
                print(training.make(generation), flush=True)
    print(f"the network is {training.weights_of(given.generations)}")


if __name__ == "__main__":
    try:
        main()
    except (playout.PlayoutError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"train: {error}")
    except KeyboardInterrupt:
        sys.exit("train: stopped; the same command goes on from here")
