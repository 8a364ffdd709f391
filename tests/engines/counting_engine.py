"""A tic-tac-toe engine that knows only `go perft`, for the tests: `counting_engine.py FAULT`."""

import sys

POINTS = [file + rank for file in "abc" for rank in "123"]
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
FAULT = sys.argv[1]


def legal(moves):
    last_mover = set(moves[::-2])
    if any(all(POINTS[point] in last_mover for point in row) for row in ROWS[: -1 if FAULT == "diagonal" else None]):
        return []
    free = [point for point in POINTS if point not in moves]
    if moves == ["b2", "a1"]:
        return {"forgets": free[1:], "repeats": [*free, "c3"], "invents": [*free, "z9"]}.get(FAULT, free)
    return free


def count(moves, depth):
    if FAULT == "miscounts" and depth == 2 and moves == ["b2"]:
        return 1
    return sum(count([*moves, move], depth - 1) for move in legal(moves)) if depth else 1


played = []
for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("ugiok")
        case ["isready"]:
            print("readyok")
        case ["position", "startpos", *rest]:
            played = rest[1:]
        case ["go", *_] if FAULT == "searches":
            print("bestmove a1")
        case ["go", "perft", depth]:
            counts = [(move, count([*played, move], int(depth) - 1)) for move in legal(played)]
            print("info string counting: 1", *(f"{move}: {n}" for move, n in counts if FAULT != "terse"), sep="\r\n")
            print(f"\nNodes searched: {sum(n for _, n in counts)}\n")
    sys.stdout.flush()
