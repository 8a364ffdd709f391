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

from playout._base.files import replacing
from playout._base.weights import use_weights
from training.fit import fit, squared_error
from training.network import Network
from training.subject import Shard, Subject

_GROWTH = 1.2  # of the shards, from one generation to the next


@dataclass(frozen=True)
class Training:
    subject: Subject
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

    def begin(self, start: Path | None) -> None:
        """Write the first generation's teacher, unless the run has begun."""
        if not any(self.folder.glob("*/*.nnue")):
            shape = self.subject.shape
            self._write(
                0, Network.from_file(shape, start.read_bytes()) if start else Network.untrained(shape, self._rng(0))
            )

    def make(self, generation: int) -> str:
        """Play with the generation before, and fit the next network. Returns a report."""
        started, earlier = time.process_time(), self.weights_of(generation - 1)
        network = Network.from_file(self.subject.shape, earlier.read_bytes())
        use_weights(earlier.parent)

        def play(number: int) -> NDArray[np.void]:
            rng = self._rng(generation, number)
            return self.subject.play(Shard(self.games, self.nodes, self.threads, rng, network))

        made = self.weights_of(generation)
        made.parent.mkdir(parents=True, exist_ok=True)
        shards = range(min(math.floor(_GROWTH**generation), self.most_shards))
        new = [_kept(made.with_name(f"{shard:03}.npy"), partial(play, shard)) for shard in shards]
        recent = range(generation - self.subject.generations_a_fit + 1, generation + 1)
        files = [file for number in recent for file in sorted(self.weights_of(number).parent.glob("*.npy"))]
        rows, count = np.concatenate([np.load(file, mmap_mode="r") for file in files]), sum(map(len, new))
        unseen_error = squared_error(network, new[0])
        fit(network, rows, self.subject.draws_a_new_row * count, self.rate, self._rng(generation))
        self._write(generation, network)
        for spent in self.weights_of(recent[0]).parent.glob("*.npy"):
            spent.unlink()
        return (
            f"{self.name} {generation}: {count:,} new rows of {len(rows):,}; squared error {unseen_error:.5f} before, "
            f"{squared_error(network, new[0]):.5f} after; {time.process_time() - started:.0f} CPU seconds"
        )

    def _rng(self, *keys: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, len(keys), *keys])

    def _write(self, generation: int, network: Network) -> None:
        self.weights_of(generation).parent.mkdir(exist_ok=True)
        with replacing(self.weights_of(generation), overwrite=True) as draft:
            draft.write(network.to_file())


def _kept(path: Path, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    if not path.exists():
        array = make()
        with replacing(path, overwrite=True) as draft:
            np.save(draft, array)
    return np.load(path, mmap_mode="r")
