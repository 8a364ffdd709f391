"""What training knows of the card game. The core plays and labels, in cpp/games/cards/engine/practice.cpp."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

import playout
from playout import _core
from training.network import LinearShape
from training.subject import Rows, Shard, rows_of

SHAPE = LinearShape(21, 147)

_SHARES = {3: 1, 4: 2, 5: 1}


def play(shard: Shard) -> Rows:
    def practise(players: int, seed: int) -> Rows:
        game = playout.load("null_und_nichtig", players=players)
        matches = -(-shard.games * _SHARES[players] // sum(_SHARES.values()))
        inputs, heads, targets = _core.practise(game._native, matches, seed)
        return rows_of(SHAPE, inputs, heads, targets.clip(-1, 1))

    with ThreadPoolExecutor(shard.threads) as pool:
        return np.concatenate(list(pool.map(practise, _SHARES, [shard.seed() for _ in _SHARES])))
