"""Self-play: its rows replay by the rules, and depend on nothing but the seed."""

import itertools

import numpy as np
import pytest

import playout
from evaluators import Counted, network, uniform
from interrupts import interrupted
from support import after

FOUR = playout.load("connect_four")


def joined(chunks):
    parts = [chunk.to_dict() for chunk in chunks]
    arrays = [name for name, value in parts[0].items() if isinstance(value, list)]
    return parts[0] | {name: [row for part in parts for row in part[name]] for name in arrays}


@pytest.mark.parametrize("method", ["gumbel", "puct"])
@pytest.mark.parametrize("spec", ["connect_four:players=3", "checkers:draw_after=6", "null_und_nichtig:deals=2"])
def test_the_rows_are_whole_games(spec, method):
    game = playout.load(spec)
    samples = playout.self_play(game, network(game), 3, nodes=4, seed=5, method=method, batch_size=2)
    starts = playout.simulate(game, 3, seed=5, record=True)
    assert samples.game_numbers.tolist() == sorted(samples.game_numbers)
    for number in range(3):
        state, rows = starts.start(number), np.flatnonzero(samples.game_numbers == number)
        for row in rows:
            assert samples.players[row] == state.player
            assert np.array_equal(samples.observations[row], state.observation(state.player))
            assert np.array_equal(samples.masks[row], state.legal_mask())
            state.apply(samples.actions[row])
        assert state.is_over
        for row in rows:
            assert np.roll(samples.returns[row], samples.players[row]) == pytest.approx(state.returns)
        assert samples.values[rows[-1]] == pytest.approx(samples.returns[rows[-1]]) or game.hides_information
    assert samples.policies.sum(axis=1) == pytest.approx(1)
    assert not samples.policies[~samples.masks].any()


@pytest.mark.parametrize("method", ["gumbel", "puct"])
def test_the_targets_are_those_of_a_forest(method):
    options = {"method": method, "noise": 0}
    samples = playout.self_play(FOUR, network(FOUR), 1, nodes=40, temperature=0, **options)
    forest, kept = playout.Forest([FOUR.new_state()], network(FOUR), **options), 0
    for action, policy, values in zip(samples.actions, samples.policies, samples.values, strict=True):
        found = forest.search(nodes=max(40 - kept, 0))
        assert (found.actions[0], *found.policies[0], *found.values[0]) == (action, *policy, *values)
        forest.advance([action])
        kept = forest.search(nodes=0).visits.sum()


def test_batches_chunks_threads_and_the_cache_change_nothing():
    def run(games=30, **options):
        return playout.self_play("tic_tac_toe", network(playout.load("tic_tac_toe")), games, 8, seed=1, **options)

    whole = run().to_dict()
    assert whole == run(batch_size=7).to_dict() == run(cache_mb=0, merge=False).to_dict()
    chunks = list(run(chunk=8, batch_size=5))
    assert [len(set(chunk.game_numbers)) for chunk in chunks] == [8, 8, 8, 6]
    assert whole == joined(chunks)
    assert run(700, batch_size=600).to_dict() == run(700, batch_size=600, threads=2).to_dict()


def test_a_fresh_seed_is_reported():
    samples = playout.self_play(FOUR, uniform(FOUR), 3)
    assert samples.to_dict() == playout.self_play(FOUR, uniform(FOUR), 3, seed=samples.seed).to_dict()


def test_the_batch_stays_full():
    evaluate, reports = Counted(network(FOUR)), []
    options = {"cache_mb": 0, "merge": False, "progress": lambda *report: reports.append(report)}
    playout.self_play(FOUR, evaluate, 400, seed=1, batch_size=20, **options)
    assert np.mean(evaluate.sizes) > 18
    assert reports == sorted(reports)
    assert reports[-1] == (400, 400)


def test_it_sends_at_most_half_the_rows_of_a_loop_of_search_many():
    ours, loop = Counted(network(FOUR)), Counted(network(FOUR))
    samples = playout.self_play(FOUR, ours, 100, nodes=32, seed=1, method="puct")
    states = []
    for number in range(100):
        moves = ["abcdefg"[action] for action in samples.actions[samples.game_numbers == number]]
        states += [after(FOUR.new_state(), *moves[:ply]) for ply in range(len(moves))]
    playout.search_many(states, loop, nodes=32, noise=0.25, seed=1)
    assert sum(ours.sizes) <= sum(loop.sizes) / 2


@pytest.mark.parametrize(
    ("options", "shares"),
    [
        ({}, [0, 1]),
        ({"temperature": 1}, [1 / 4, 3 / 4]),
        ({"temperature": 0.5}, [1 / 10, 9 / 10]),
        ({"temperature": 1, "temperature_plies": 0}, [0, 1]),
        ({"opening_plies": 1}, [1 / 7, 1 / 7]),
        ({"epsilon": 0.7}, [0.1, 0.4]),
    ],
)
def test_exploration(options, shares):
    def evaluate(observations, masks):
        return masks * [1, 3, 0, 0, 0, 0, 0], uniform(FOUR)(observations, masks)[1]

    samples = playout.self_play(FOUR, evaluate, 2000, nodes=0, seed=1, noise=0, **options)
    first_moves = samples.actions[np.unique(samples.game_numbers, return_index=True)[1]]
    assert np.bincount(first_moves)[:2] / 2000 == pytest.approx(shares, abs=0.03)


def test_it_starts_from_a_state():
    state = after(FOUR.new_state(), *"gagaga")
    assert playout.self_play(state, uniform(FOUR), 2).actions.tolist() == [6, 6]
    with pytest.raises(playout.IllegalMoveError, match="over"):
        playout.self_play(after(state, "g"), uniform(FOUR), 2)


def test_chunks_go_on_after_the_evaluator_fails():
    calls = itertools.count()

    def evaluate(observations, masks):
        return None if next(calls) == 9 else network(FOUR)(observations, masks)

    chunks = playout.self_play(FOUR, evaluate, 4, seed=1, chunk=2)
    with pytest.raises(playout.OptionError, match="must return"):
        next(chunks)
    assert joined(chunks) == playout.self_play(FOUR, network(FOUR), 4, seed=1).to_dict()


def test_chunks_go_on_after_ctrl_c():
    game = playout.load("connect_four:width=2,height=2,line=2")

    def make():
        return playout.self_play(game, uniform(game), 4, nodes=1, seed=1, chunk=2, cache_mb=0)

    last = list(make())[-1].to_dict()
    for chunks in interrupted(make, next, every=3):
        assert list(chunks)[-1].to_dict() == last


def test_unsuitable_arguments():
    with pytest.raises(TypeError, match="unknown option 'proof'"):
        playout.self_play(FOUR, uniform(FOUR), 1, proof=False)
    with pytest.raises(TypeError, match="evaluate must be a callable"):
        playout.self_play(FOUR, 100, 1)
    with pytest.raises(playout.OptionError, match="chunk"):
        playout.self_play(FOUR, uniform(FOUR), 1, chunk=0)
    for games, nodes in [(10**12, 1), (1000, 2**30)]:
        with pytest.raises(playout.LimitError):
            playout.self_play(FOUR, uniform(FOUR), games, nodes)
