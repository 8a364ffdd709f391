"""A Connect Four engine that speaks UGI and knows nothing of playout. It wins or blocks, and else plays centrally."""

import sys

FILES = "abcdefg"
HEIGHT = 6


def wins(columns: list[list[int]], file: int, player: int) -> bool:
    """Whether dropping a disc in this column makes four in a row."""

    def run(across: int, up: int) -> int:
        x, y, length = file + across, len(columns[file]) + up, 0
        while 0 <= x < len(FILES) and 0 <= y < len(columns[x]) and columns[x][y] == player:
            x, y, length = x + across, y + up, length + 1
        return length

    return any(run(x, y) + run(-x, -y) >= 3 for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)))


def best_move(moves: list[str]) -> str:
    columns: list[list[int]] = [[] for _ in FILES]
    for ply, move in enumerate(moves):
        columns[FILES.index(move)].append(ply % 2)
    me = len(moves) % 2
    legal = [file for file, column in enumerate(columns) if len(column) < HEIGHT]
    return FILES[max(legal, key=lambda file: (wins(columns, file, me), wins(columns, file, 1 - me), -abs(file - 3)))]


def main() -> None:
    moves: list[str] = []
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("id name Example\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", "startpos", *rest]:
                moves = rest[1:]
            case ["go", *_]:
                print("bestmove", best_move(moves), flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
