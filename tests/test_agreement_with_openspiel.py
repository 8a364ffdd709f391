"""Where OpenSpiel has the same game, the two agree move for move."""

import random

import numpy as np
import pytest

import playout

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize(
    ("spec", "peer", "plane_of_player"),
    [
        ("tic_tac_toe", "tic_tac_toe", (2, 1)),
        ("connect_four", "connect_four", (0, 1)),
        ("connect_four:width=5,height=4", "connect_four(columns=5,rows=4)", (0, 1)),
    ],
)
def test_random_games_agree(spec, peer, plane_of_player):
    game, other, rng, endings = playout.load(spec), pyspiel.load_game(peer), random.Random(1), set()
    assert game.num_actions == other.num_distinct_actions()
    for _ in range(1000):
        ours, theirs = game.new_state(), other.new_initial_state()
        while not theirs.is_terminal():
            assert (ours.player, ours.legal_actions()) == (theirs.current_player(), theirs.legal_actions())
            action = rng.choice(ours.legal_actions())
            ours.apply(action)
            theirs.apply_action(action)
        assert ours.is_over
        assert list(ours.returns) == theirs.returns()
        board = np.reshape(theirs.observation_tensor(0), other.observation_tensor_shape())
        assert np.array_equal(ours.observation(0)[:2], board[list(plane_of_player)])
        endings.add(ours.winners)
    assert endings == {(), (0,), (1,)}
