"""The loop of play and fitting. Each step leaves one whole file, so a killed run goes on where it was."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import playout
from playout._base.files import replacing
from playout._base.weights import use_weights
from training import checkers, network
from training.fit import fit, squared_error
from training.self_play import self_play

_GROWTH = 1.2  # of the shards, from one generation to the next
_DRAWS_A_NEW_ROW = 5
_GENERATIONS_A_FIT = 5


@dataclass(frozen=True)
class Training:
    game: playout.Game
    name: str
    """Of the network, as the engine looks for it."""
    folder: Path
    games: int
    """In a shard."""
    most_shards: int
    nodes: int
    rate: float
    threads: int
    seed: int

    def weights_of(self, generation: int) -> Path:
        return self.folder / f"{generation:03}" / f"{self.name}.nnue"

    def make(self, generation: int) -> str:
        """Play with the generation before, if there is one, and fit the next network. Returns a report."""
        started, earlier, rng = time.process_time(), self.weights_of(generation - 1), self._rng(generation)
        if earlier.exists():
            use_weights(earlier.parent)
            bot, parameters = playout.Bot("engine:tables=true"), network.from_file(earlier.read_bytes())
        else:
            bot, parameters = playout.Bot("alphabeta:eval=material"), network.random(rng)
        spec = playout.Bot(bot.spec, nodes=self.nodes, hash_mb=1).spec

        made = self.weights_of(generation)
        made.parent.mkdir(parents=True, exist_ok=True)
        shards = range(min(math.floor(_GROWTH**generation), self.most_shards))
        new = [
            _kept(made.with_name(f"{shard:03}.npy"), partial(self._play, spec, generation, shard)) for shard in shards
        ]
        recent = range(generation - _GENERATIONS_A_FIT + 1, generation + 1)
        files = [file for number in recent for file in sorted(self.weights_of(number).parent.glob("*.npy"))]
        rows, count = np.concatenate([np.load(file, mmap_mode="r") for file in files]), sum(map(len, new))
        unseen_error = squared_error(parameters, new[0])
        parameters = fit(parameters, rows, _DRAWS_A_NEW_ROW * count, self.rate, rng)
        with replacing(made, overwrite=True) as draft:
            draft.write(network.to_file(parameters))
        return (
            f"{self.name} {generation}: {count:,} new rows of {len(rows):,}; squared error {unseen_error:.5f} before, "
            f"{squared_error(parameters, new[0]):.5f} after; {time.process_time() - started:.0f} CPU seconds"
        )

    def _rng(self, *keys: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, len(keys), *keys])

    def _play(self, bot: str, generation: int, shard: int) -> NDArray[np.void]:
        seeds = self._rng(generation, shard).integers(2**63, size=len(checkers.STYLES)).tolist()
        games = -(-self.games // len(seeds))
        return np.concatenate(
            [
                checkers.training_rows(self.game, self_play(self.game, bot, style, games, seed, self.threads))
                for style, seed in zip(checkers.STYLES, seeds, strict=True)
            ]
        )


def _kept(path: Path, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    if not path.exists():
        array = make()
        with replacing(path, overwrite=True) as draft:
            np.save(draft, array)
    return np.load(path, mmap_mode="r")
