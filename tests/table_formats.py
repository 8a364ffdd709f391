"""For the tests of endgame tables: positions, and the files as docs/solving.md describes them."""

import struct
from itertools import combinations

SQUARES = [f"{'abcdefgh'[file]}{rank + 1}" for rank in range(8) for file in range(rank % 2, 8, 2)]
UNBROKEN_RUNS = [36, 72, 108, 144, 180, 216, 252, 288, 576, 1152, 4608, 18432, 147456]


def random_ending(game, pieces, rng):
    squares, own = rng.sample(SQUARES, pieces), rng.randrange(1, pieces)
    names = [
        "K" * (rng.random() < 0.4 or square[1] == ("8" if i < own else "1")) + square
        for i, square in enumerate(squares)
    ]
    return game.parse(f"{rng.choice('WB')}:W{','.join(names[:own])}:B{','.join(names[own:])}")


def contents(cache):
    return {path.name: path.read_bytes() for path in sorted((cache / "tables" / "czech").iterdir())}


def mix(x):
    x = (x + 0x9E3779B97F4A7C15) % 2**64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


def write_with_right_checksums(path, data):
    salt = 0
    for letter in data[:60]:
        salt = mix(salt ^ letter) | 1
    for at in range(64, len(data), 64):
        words = struct.unpack("<7QI", data[at : at + 60])
        checksum = sum(mix(word + (at // 8 + i + 1) * salt) for i, word in enumerate(words)) % 2**64 >> 32
        struct.pack_into("<I", data, at + 60, checksum)
    path.write_bytes(data)


def wdl_cells(data):
    """The value of each cell in turn, read without the directory."""
    (first_block,) = struct.unpack_from("<I", data, 64 + 16)
    cells = []
    for at in range(64 * (1 + first_block), len(data), 64):
        assert struct.unpack_from("<I", data, at) == (len(cells),)
        for code in data[at + 4 : at + 60]:
            if code < 216:
                value = code % 6 // 2 - 1
                cells += [value] * (code // 6 + 1) + [(value + code % 2 + 2) % 3 - 1]
            else:
                cells += [code % 3 - 1] * UNBROKEN_RUNS[(code - 216) // 3]
    return cells


def armies(letters):
    """The men and kings of each army such as "KM", as its own side names the squares, in the order of their numbers."""

    def bit(square):
        file, rank = "abcdefgh".index(square[0]), int(square[1]) - 1
        return ((file + rank) // 2 + 7 * ((rank - file) // 2)) % 32

    def subsets(squares, count):
        return sorted(combinations(squares, count), key=lambda subset: sum(1 << bit(square) for square in subset))

    return [
        (men, kings)
        for men in subsets(SQUARES[:-4], letters.count("M"))
        for kings in subsets([square for square in SQUARES if square not in men], letters.count("K"))
    ]
