"""The rows that the cube and card networks learn from."""

import numpy as np
import pytest

from playout._base.weights import PACKAGED_WEIGHTS
from train import SUBJECTS
from training import gradient
from training.network import Network
from training.subject import Shard

CARD_VALUE_HEADS = [36, 85, 146]


@pytest.mark.parametrize(
    ("name", "heads"),
    [
        ("cubes_for_two", range(6)),
        ("cubes_for_more", range(7)),
        ("cards", [head for head in range(147) if head not in CARD_VALUE_HEADS]),
        ("cards", CARD_VALUE_HEADS),
    ],
)
def test_a_packaged_network_foresees_the_targets_of_new_games(name, heads):
    subject = SUBJECTS[name]
    network = Network.from_file(subject.shape, (PACKAGED_WEIGHTS / f"{name}.nnue").read_bytes())
    rows = subject.play(Shard(100, 40, 1, np.random.default_rng(1), network))
    rows = rows[np.isin(rows["head"], heads)]
    assert set(rows["head"]) == set(heads)
    assert np.abs(rows["target"]).max() <= 1
    assert np.corrcoef(gradient.run(network, rows), rows["target"])[0, 1] > 0.3
