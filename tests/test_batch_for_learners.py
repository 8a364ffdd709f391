"""What a batch offers beside the mover's arrays: other seats, last observations and short lists of actions."""

import pickle

import numpy as np
import pytest

import playout
from support import SPECS, random_walk

CARDS = "null_und_nichtig:players=3,deals=1"


@pytest.mark.parametrize("spec", SPECS)
def test_it_agrees_with_the_states(spec):
    walks = [list(random_walk(spec, seed))[:-1] for seed in range(3)]
    states = [state for walk in walks for state in (walk[len(walk) // 2], walk[-1])]
    batch, rng, endings = playout.Batch.from_states(states, seed=1), np.random.default_rng(1), 0
    game, blank = batch.game, np.zeros(batch.game.observation_shape)
    while endings < 4:
        seats, lists = rng.integers(game.num_players, size=6), batch.legal_actions()
        states = [batch.state(index) for index in range(6)]
        assert np.array_equal(
            batch.observe(seats), [s.observation(seat) for s, seat in zip(states, seats, strict=True)]
        )
        assert lists.tolist() == [(state.legal_actions() + [-1] * 4096)[: lists.shape[1]] for state in states]
        assert lists.shape[1] == batch.masks.sum(axis=1).max()

        endings += batch.step(batch.random_actions()).done.sum()
        finals = [batch.final_state(index) for index in range(6)]
        last = [final.observation(seat) if final else blank for final, seat in zip(finals, seats, strict=True)]
        assert np.array_equal(batch.final_observations(seats), last)
        assert np.allclose(batch.final_scores, [final.scores if final else [0] * game.num_players for final in finals])


def test_the_scores_of_a_single_deal_outlast_its_restart_and_a_pickle():
    batch = playout.Batch(CARDS, 4, seed=1, reuse=True)
    for _ in range(39):
        step = batch.step(batch.random_actions())
    scores, twin = batch.final_scores, pickle.loads(pickle.dumps(batch))
    assert step.done.all()
    assert not batch.scores.any()
    assert np.array_equal(scores, batch.final_observations(0)[:, -1, 1, :3])
    assert np.array_equal(twin.final_scores, scores)
    assert np.array_equal(twin.final_observations(2), batch.final_observations([2] * 4))
    batch.reset([1])
    assert batch.final_scores.any(axis=1).tolist() == batch.final_observations(0).any(axis=(1, 2, 3)).tolist()
    assert batch.final_scores.any(axis=1).tolist() == [True, False, True, True]


def test_threads_see_the_same():
    one, many = (playout.Batch("checkers", 2000, seed=1, threads=threads) for threads in (1, 3))
    for batch in (one, many):
        batch.step(batch.random_actions())
    assert np.array_equal(one.observe(0), many.observe(0))
    assert np.array_equal(many.observe(many.players), many.observations)


def test_a_fixed_width():
    batch = playout.Batch("connect_four:width=4", 2)
    assert batch.legal_actions(4).dtype == np.int16
    assert playout.Batch("pong_hau_ki", 1).legal_actions(4).tolist() == [[2, 7, -1, -1]]
    with pytest.raises(playout.OptionError, match="game 0 of the batch has 4 legal actions"):
        batch.legal_actions(3)
    with pytest.raises(playout.OptionError, match="width must be from 1 to 4"):
        batch.legal_actions(2**40)


@pytest.mark.parametrize("method", ["observe", "final_observations"])
@pytest.mark.parametrize(
    ("player", "error"),
    [
        (2, playout.OptionError),
        ([0, -1, 0], playout.OptionError),
        ([0, 1], playout.OptionError),
        (np.uint64(2**64 - 1), playout.OptionError),
        (0.0, TypeError),
        (None, TypeError),
    ],
)
def test_a_bad_player_is_refused(method, player, error):
    with pytest.raises(error, match="player"):
        getattr(playout.Batch("tapatan", 3), method)(player)
