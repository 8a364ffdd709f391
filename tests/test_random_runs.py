"""What `simulate` promises of random play."""

import dataclasses
import json
import pickle
from collections import Counter

import numpy as np
import pytest

import playout
from support import SPECS, random_walk


def recorded(run):
    return [run.actions[start:end].tolist() for start, end in zip(run.offsets, run.offsets[1:], strict=False)]


@pytest.mark.parametrize("spec", playout.games())
def test_neither_threads_nor_recording_change_a_run(spec):
    one = playout.simulate(spec, 2500, seed=7, threads=1)
    assert all(playout.simulate(spec, 2500, seed=7, threads=threads) == one for threads in (2, 7, None))
    first, second = (playout.simulate(spec, 2500, seed=7, threads=threads, record=True) for threads in (1, 3))
    assert first == second == one
    assert np.array_equal(first.actions, second.actions)
    assert playout.simulate(spec, 2500, seed=8).lengths != one.lengths or len(one.lengths) == 1


@pytest.mark.parametrize("base", [0, 1000, 2**32 - 30, 2**62])
@pytest.mark.parametrize("spec", ["checkers", "connect_four", "null_und_nichtig:deals=1"])
def test_a_run_split_by_hand_is_the_same_run(spec, base):
    whole = playout.simulate(spec, 100, seed=1, first_game=base, record=True)
    head, tail = (playout.simulate(spec, n, seed=1, first_game=base + at, record=True) for at, n in [(0, 37), (37, 63)])
    assert recorded(head) + recorded(tail) == recorded(whole)
    assert tail.start(5) == whole.start(42)


@pytest.mark.parametrize("spec", SPECS)
def test_the_summary_is_that_of_the_recorded_games(spec):
    run = playout.simulate(spec, 60, seed=3, record=True)
    ends = [run.start(index) for index in range(run.games)]
    for state, actions in zip(ends, recorded(run), strict=True):
        for action in actions:
            state.apply(action)
    winners = Counter(state.winners for state in ends)
    assert run.wins == tuple(winners[player,] for player in range(run.game.num_players))
    assert (run.draws, run.shared) == (winners[()], sum(count for who, count in winners.items() if len(who) > 1))
    assert run.lengths == Counter(len(state.history) for state in ends)
    assert run.outcomes == Counter(state.outcome for state in ends)
    assert run.plies == len(run.actions) == run.offsets[-1]
    assert np.allclose(run.returns, [state.returns for state in ends])
    assert np.allclose(run.mean_returns, run.returns.mean(axis=0), atol=1e-6)
    assert np.allclose(run.mean_scores, np.mean([state.scores for state in ends], axis=0))


def test_a_fresh_seed_is_reported():
    first, second = (playout.simulate("checkers", 200) for _ in range(2))
    assert first.seed != second.seed
    assert playout.simulate("checkers", 200, seed=first.seed) == first


def test_a_run_keeps_its_own_copy_of_the_start():
    state = list(random_walk("checkers", 1))[10]
    before = state.copy()
    run = playout.simulate(state, 10, seed=1)
    assert (state, state.history) == (before, before.history)
    state.undo()
    assert run.start(9) == before


@pytest.mark.parametrize("spec", playout.games())
def test_a_finished_game_is_its_own_result(spec):
    *_, end = random_walk(spec, 1)
    run = playout.simulate(end, 50, seed=1)
    assert (run.lengths, run.outcomes) == ({0: 50}, {end.outcome: 50})
    assert run.mean_returns == pytest.approx(end.returns)


def test_a_viewpoint_uses_only_what_that_player_knows():
    state = list(random_walk("null_und_nichtig", 1))[20]
    twin = state.resample(2, seed=5)
    run, same = (playout.simulate(start, 300, seed=1, viewpoint=2) for start in (state, twin))
    assert (run.wins, run.mean_scores) == (same.wins, same.mean_scores)
    starts = [run.start(index) for index in range(30)]
    assert {start.view(2) for start in starts} == {state.view(2)}
    assert len({start.view(0).hand for start in starts}) == 30

    true_hands = playout.simulate(state, 300, seed=1)
    assert true_hands.start(0) == true_hands.start(299) == state


def test_the_intervals_cover_the_truth_19_times_in_20():
    rates = [playout.simulate("tic_tac_toe", 400, seed=seed, threads=1).win_rates[0] for seed in range(1000)]
    assert 925 <= sum(rate.low <= 737 / 1260 <= rate.high for rate in rates) <= 975


def test_a_result_is_a_frozen_value():
    run = playout.simulate("null_und_nichtig", 100, seed=1, record=True)
    restored = pickle.loads(pickle.dumps(run))
    assert (restored, recorded(restored), restored.start(3)) == (run, recorded(run), run.start(3))
    assert json.loads(json.dumps(run.to_dict()))["wins"] == list(run.wins)
    assert "player 3 wins" in str(run)
    with pytest.raises(dataclasses.FrozenInstanceError):
        run.games = 1


def test_progress_rises_to_the_total():
    calls = []
    playout.simulate("checkers", 300_000, seed=1, progress=lambda done, total: calls.append((done, total)))
    assert calls == sorted(calls)
    assert calls[-1] == (300_000, 300_000)


def test_an_error_in_progress_ends_the_run():
    with pytest.raises(ZeroDivisionError):
        playout.simulate("checkers", 10**14, progress=lambda done, total: 1 / 0)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"games": 0}, playout.OptionError, "games"),
        ({"games": 10**30}, playout.LimitError, "games"),
        ({"games": 1.5}, TypeError, "games"),
        ({"seed": -1}, playout.OptionError, "seed"),
        ({"seed": 2**64}, playout.OptionError, "seed"),
        ({"threads": 0}, playout.OptionError, "threads"),
        ({"threads": 10**6}, playout.LimitError, "threads"),
        ({"viewpoint": 2}, playout.OptionError, "viewpoint"),
        ({"first_game": -1}, playout.OptionError, "first_game"),
        ({"first_game": 2**64}, playout.LimitError, "first_game"),
    ],
)
def test_bad_arguments(arguments, error, cause):
    with pytest.raises(error, match=cause):
        playout.simulate("checkers", **{"games": 10, **arguments})


def test_asking_a_run_for_what_it_lacks():
    run = playout.simulate("checkers", 10)
    with pytest.raises(playout.OptionError, match="record=True"):
        _ = run.actions
    with pytest.raises(playout.OptionError, match="from 0 to 9"):
        run.start(10)


def test_a_mistyped_instruction_set(monkeypatch):
    monkeypatch.setenv("PLAYOUT_SIMD", "avx3")
    with pytest.raises(playout.OptionError, match="scalar, avx2 or avx512"):
        playout.simulate("checkers", 10)
