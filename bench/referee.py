"""What the referee costs an outside engine: `./dev python bench/referee.py`.

An engine that answers at once plays itself through `simulate`. The same commands are then sent down the same kind of
pipes by a loop that does nothing else. All runs on one core, where a round trip is shortest.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import playout

GAMES, ROUNDS = 1000, 5
# It fills the columns from the left, which needs no board.
ENGINE = r"""
import os, sys
log = open(sys.argv[1], "wb") if sys.argv[1:] else None
for line in sys.stdin.buffer:
    if log: log.write(line)
    if line.startswith(b"position"): plies = max(line.count(b" ") - 2, 0)
    elif line.startswith(b"go"): os.write(1, b"bestmove %c\n" % (97 + plies // 6))
    elif line == b"isready\n": os.write(1, b"readyok\n")
    elif line == b"ugi\n": os.write(1, b"ugiok\n")
    elif line == b"quit\n": break
"""
COMMAND = [sys.executable, "-S", "-c", ENGINE]


def refereed(games: int, *arguments: str) -> float:
    """Seconds a move, with the start of the process and of each game."""
    engine = playout.ExternalEngine([*COMMAND, *arguments], nodes=1)
    started = time.perf_counter()
    run = playout.simulate("connect_four", games, bots=engine, threads=1)
    return (time.perf_counter() - started) / run.plies


def bare(questions: list[bytes], moves: int) -> float:
    started = time.perf_counter()
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin
        assert child.stdout
        to_engine, from_engine = child.stdin.fileno(), child.stdout.fileno()
        for _ in range(moves // len(questions)):
            for question in questions:
                os.write(to_engine, question)
                os.read(from_engine, 4096)
    return (time.perf_counter() - started) / moves


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        refereed(1, str(log := Path(folder) / "log"))
        questions = [line + b"\ngo nodes 1\n" for line in log.read_bytes().splitlines() if line.startswith(b"position")]
    pairs = [(refereed(GAMES), bare(questions, GAMES * 2 * len(questions))) for _ in range(ROUNDS)]
    ratios = sorted(ours / theirs for ours, theirs in pairs)
    ours, theirs = (1e6 * statistics.median(column) for column in zip(*pairs, strict=True))
    print(
        f"{ours:.1f} µs a move against a round trip of {theirs:.1f} µs: {statistics.median(ratios):.2f} times", end=""
    )
    print(f" ({ratios[0]:.2f} to {ratios[-1]:.2f})")


if __name__ == "__main__":
    warnings.filterwarnings("ignore", ".*only repeat")
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    main()
