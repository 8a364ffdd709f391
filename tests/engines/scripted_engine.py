"""A tic-tac-toe engine for the tests: `scripted_engine.py FOLDER HABIT`. It logs what it is sent, in FOLDER/PID.

It takes the first free point, and shows its habit whenever it is asked for the fourth move of a game.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

POINTS = [file + rank for rank in "321" for file in "abc"]


def misbehave(habit):
    match habit:
        case "crash":
            print("out of cheese", file=sys.stderr, flush=True)
            os._exit(3)
        case "hang":
            time.sleep(1000)
        case "slow":
            time.sleep(0.002)
            return False
        case "hang_up":
            os.close(1)
            time.sleep(1000)
        case "nonsense":
            sys.stdout.buffer.write(b"\xff\x1b[2J\nbestmove banana\n")
        case "taken" | "empty":
            print("bestmove", "a3" if habit == "taken" else "")
        case "flood" | "flood_errors" | "endless_line":
            text = "x" * 999 + ("" if habit == "endless_line" else "\n")
            while True:
                print(text * 64, end="", file=sys.stderr if habit == "flood_errors" else sys.stdout)
        case _:
            return False
    return True


def main(folder, habit):
    if habit == "stubborn":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(1000)"])
        (Path(folder) / str(child.pid)).touch()
    moves = []
    with (Path(folder) / str(os.getpid())).open("w", buffering=1) as log:
        for line in sys.stdin:
            log.write(line)
            match line.split():
                case ["ugi"] if habit != "mute":
                    print("option name Move Overhead type spin default 1\r\noption name Game type string\r\nugiok\r")
                case ["isready"]:
                    print("readyok")
                case ["position", _, *rest]:
                    moves = rest[1:]
                case ["go", *_] if len(moves) != 3 or not misbehave(habit):
                    move = next(point for point in POINTS if point not in moves)
                    print(f"info depth 2 score cp 256 nodes 7 pv {move} zz\nbestmove {move} ponder a1")
                case ["quit"] if habit != "stubborn":
                    return
            sys.stdout.flush()
    time.sleep(1000 * (habit == "stubborn"))


if __name__ == "__main__":
    main(*sys.argv[1:])
