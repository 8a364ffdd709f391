"""What a Forest saves, that saving changes no result, and that it outlives errors."""

import json
import threading

import numpy as np
import pytest

import playout
from evaluators import Counted, network, uniform
from interrupts import interrupted
from support import SPECS, after, random_walk

METHODS = ["gumbel", "puct"]
FOUR = playout.load("connect_four")


def unfinished(spec, walks=1):
    return [state for seed in range(walks) for state in list(random_walk(spec, seed))[:-1]]


def play(forest, nodes, moves):
    results = []
    for _ in range(moves):
        found = forest.search(nodes)
        forest.advance(found.actions)
        results.append(found.to_dict())
    return results


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("spec", SPECS)
def test_it_plays_any_game_to_the_end(spec, method):
    game, states = playout.load(spec), unfinished(spec)[-12::4]
    evaluate = network(game)
    forest = playout.Forest(states, evaluate, method, seed=1)
    for _ in range(12):
        states, live, found = forest.states, ~forest.done, forest.search(nodes=12)
        masks = np.array([state.legal_mask() for state in states])
        assert masks[live, found.actions[live]].all()
        assert (found.actions[~live] == -1).all()
        assert found.policies.sum(axis=1) == pytest.approx(live.astype(float))
        assert not any(array[~masks].any() for array in (found.visits, found.q, found.policies))
        assert (abs(found.values) <= 1).all()
        forest.advance(found.actions)
        assert [len(new.history) - len(old.history) for new, old in zip(forest.states, states, strict=True)] == list(
            live
        )

    def check_leaf(observations, masks):
        assert np.array_equal(observations, [state.observation(state.player)])
        assert np.array_equal(masks, [state.legal_mask()])
        return evaluate(observations, masks)

    state = unfinished(spec)[1]
    assert playout.Forest([state], check_leaf, method, skip_forced=False).search(nodes=0).policies.any()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("spec", ["connect_four", "tapatan:draw_after=5", "checkers", "null_und_nichtig:deals=1"])
def test_the_cache_and_merging_save_rows_and_change_nothing(spec, method):
    def run(**options):
        evaluate = Counted(network(playout.load(spec)))
        forest = playout.Forest(unfinished(spec)[:4] * 3, evaluate, method, seed=1, **options)
        return play(forest, 20, 3), sum(evaluate.sizes)

    plain, merged, cached = run(cache_mb=0, merge=False), run(cache_mb=0), run()
    assert plain[0] == merged[0] == cached[0]
    assert plain[1] > merged[1] > cached[1]


def test_a_cache_that_overflows_and_threads_change_nothing():
    def run(**options):
        evaluate = Counted(network(FOUR))
        return play(playout.Forest(unfinished(FOUR, 30), evaluate, seed=1, **options), 40, 3), evaluate.sizes

    assert len(unfinished(FOUR, 30)) > 512  # or no thread would start
    small = run(cache_mb=1)
    assert sum(small[1]) * 9 * 4 > 2**20
    assert small[0] == run(cache_mb=0)[0]
    assert small == run(cache_mb=1, threads=2)


def test_the_cache_can_be_cleared():
    evaluate = Counted(uniform(FOUR))
    forest, rows = playout.Forest([FOUR.new_state()], evaluate, noise=0), []
    for clear in (False, False, True):
        forest.replace(0, FOUR.new_state())
        if clear:
            forest.clear_cache()
        forest.search(nodes=7)
        rows.append(sum(evaluate.sizes))
    assert rows == [8, 8, 16]


def test_a_subtree_is_kept_whole():
    """PUCT goes on below a move just as a search from there would."""
    options = {"method": "puct", "proofs": False, "cache_mb": 0}
    forest = playout.Forest([FOUR.new_state()], network(FOUR), **options)
    first = forest.search(nodes=300)
    forest.advance(first.actions)
    second = forest.search(nodes=0)
    assert second.visits.sum() == first.visits.max() - 1
    forest.advance(second.actions)
    third = forest.search(nodes=100)
    fresh = playout.Forest(forest.states, network(FOUR), **options).search(second.visits.max() - 1 + 100)
    assert third.to_dict() == fresh.to_dict()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "spec", ["tic_tac_toe", "connect_four:width=5,height=3", "connect_four:width=4,height=4,line=3"]
)
def test_proofs_agree_with_the_solver_whatever_the_network_says(spec, method):
    states = unfinished(spec, 8)
    found = playout.Forest(states, network(playout.load(spec)), method, seed=1).search(nodes=300)
    assert found.proven.sum() >= 10
    for index in np.flatnonzero(found.proven):
        state, value = states[index], playout.solve(states[index]).value
        assert found.values[index].tolist() == [value, -value]
        assert found.visits[index].sum() == 300 or len(state.legal_actions()) == 1
        for action in {found.actions[index], *np.flatnonzero(found.policies[index])}:
            moved = after(state, state.move_text(action))
            assert (moved.returns[state.player] if moved.is_over else -playout.solve(moved).value) == value


def outcomes(state):
    """Every way that the game can end if each player does the best for themselves."""
    if state.is_over:
        return {tuple(state.returns)}
    options = [outcomes(after(state, move)) for move in state.legal_moves()]
    assured = max(min(end[state.player] for end in ends) for ends in options)
    return {end for ends in options for end in ends if end[state.player] >= assured}


def test_three_players_have_a_proof_only_where_no_choice_of_a_loser_matters():
    game = playout.load("connect_four:players=3,width=4,height=3,line=3")
    states = [state for state in unfinished(game, 40) if len(state.history) >= 7]
    found = playout.Forest(states, uniform(game), "puct", seed=1).search(nodes=500)
    assert 0.5 < found.proven.mean() < 1
    for index in np.flatnonzero(found.proven):
        assert outcomes(states[index]) == {tuple(np.roll(found.values[index], states[index].player))}


@pytest.mark.parametrize("method", METHODS)
def test_a_move_that_is_proven_to_lose_is_left_out(method):
    state = after(FOUR.new_state(), *"agaga")
    found = playout.Forest([state] * 20, uniform(FOUR), method, seed=1).search(nodes=8)
    assert (found.actions == 0).all()
    assert found.policies[0].tolist() == [1, 0, 0, 0, 0, 0, 0]
    assert found.q[0, 1:].tolist() == [-1] * 6


def test_a_win_in_one_needs_no_network():
    found = playout.Forest([after(FOUR.new_state(), *"gagaga")], pytest.fail).search(nodes=50)
    assert (found.actions[0], found.visits[0, 6], found.values[0].tolist(), found.proven[0]) == (6, 50, [1, -1], True)


def test_a_forced_move_is_not_searched():
    state = next(state for state in unfinished("checkers") if len(state.legal_actions()) == 1)
    for skip_forced, visits in [(True, 1), (False, 30)]:
        evaluate = Counted(network(state.game))
        found = playout.Forest([state], evaluate, skip_forced=skip_forced, cache_mb=0).search(nodes=30)
        assert (found.visits.sum(), len(evaluate.sizes)) == (visits, visits + (not skip_forced))
        assert found.policies[0, found.actions[0]] == 1
        assert found.values[0, 0] == found.q[0, found.actions[0]] != 0


@pytest.mark.parametrize("method", METHODS)
def test_no_player_learns_from_hidden_cards_or_from_an_earlier_search(method):
    game = playout.load("null_und_nichtig:deals=2")
    for state in unfinished(game)[3:60:8]:
        twin = state.resample(state.player, seed=2)
        first, second = (playout.Forest([root], network(game), method, seed=1) for root in (state, twin))
        found = first.search(nodes=40)
        assert found.to_dict() == second.search(nodes=40).to_dict()
        assert not found.proven.any()
        first.advance(found.actions)
        assert first.search(nodes=0).visits.sum() <= 1


def test_dirichlet_noise_has_its_mean_and_variance():
    """With a huge constant, PUCT's visits follow the priors."""
    forest = playout.Forest([FOUR.new_state()] * 5000, uniform(FOUR), "puct", seed=2, noise=1, exploration=1000)
    policies = forest.search(nodes=100).policies
    assert policies.mean(axis=0) == pytest.approx(1 / 7, abs=0.012)
    assert policies.var() == pytest.approx((1 / 7) * (6 / 7) / (7 * 0.3 + 1), rel=0.1)


@pytest.mark.parametrize("calls", [0, 5])
def test_stop_leaves_an_answer(calls):
    stop, states = threading.Event(), unfinished("checkers")[:20]
    evaluate = Counted(uniform(states[0].game))

    def progress(done, total):
        assert 0 <= done <= total == 20 * 10_000
        if len(evaluate.sizes) >= calls:
            stop.set()

    progress(0, 200_000)
    found = playout.Forest(states, evaluate, seed=1).search(nodes=10_000, stop=stop, progress=progress)
    assert len(evaluate.sizes) <= calls + 1
    assert all(action in state.legal_actions() for action, state in zip(found.actions, states, strict=True))


def boom(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (boom, ZeroDivisionError),
        (lambda priors, values: (priors[:, 1:], values), playout.OptionError),
        (lambda priors, values: (priors, np.vstack([values[1:], [0, np.nan]])), playout.OptionError),
        (lambda priors, values: (-priors, values), playout.OptionError),
    ],
)
def test_an_evaluators_fault_loses_nothing(fault, error):
    good = Counted(network(FOUR))

    def evaluate(observations, masks):
        answer = good(observations, masks)
        return fault(*answer) if len(good.sizes) == 6 else answer

    options = {"states": unfinished(FOUR)[:3], "method": "puct", "cache_mb": 0, "proofs": False}
    forest = playout.Forest(evaluate=evaluate, **options)
    with pytest.raises(error):
        forest.search(nodes=20)
    assert forest.search(nodes=16).to_dict() == playout.Forest(evaluate=good, **options).search(nodes=20).to_dict()


def test_values_far_outside_the_range_give_one_warning():
    with pytest.warns(UserWarning, match="a value of size 40") as caught:
        playout.Forest([FOUR.new_state()], lambda _, masks: (masks, [[40, -40]])).search(nodes=5)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("meddle", [lambda forest: forest.advance([0]), lambda forest: forest.search(1)])
def test_an_evaluator_that_uses_its_own_forest_is_refused(meddle):
    meddling = [meddle]

    def evaluate(observations, masks):
        if meddling:
            meddling.pop()(forest)
        return uniform(FOUR)(observations, masks)

    forest = playout.Forest([FOUR.new_state()], evaluate)
    with pytest.raises(playout.PlayoutError, match="changed during its search"):
        forest.search(nodes=5)
    assert forest.search(nodes=5).visits.sum() >= 5


def test_ctrl_c_leaves_it_usable():
    def act(forest):
        forest.advance(forest.search(nodes=2).actions)

    for forest in interrupted(lambda: playout.Forest([FOUR.new_state()] * 2, uniform(FOUR), cache_mb=1), act):
        assert len({len(state.history) for state in forest.states}) == 1
        assert (forest.search(nodes=5).visits.sum(axis=1) >= 5).all()


def test_an_illegal_action_moves_no_game():
    forest = playout.Forest([FOUR.new_state()] * 2, uniform(FOUR))
    with pytest.raises(playout.IllegalMoveError, match="state 1: illegal action 7"):
        forest.advance([0, 7])
    with pytest.raises(playout.OptionError, match="one action for each of 2"):
        forest.advance([0])
    with pytest.raises(playout.OptionError, match="the forest is of connect_four"):
        forest.replace(0, playout.load("qubic").new_state())
    assert forest.states == [FOUR.new_state()] * 2


@pytest.mark.parametrize(
    "options", [{"method": "uct"}, {"cache_mb": -1}, {"considered": 0}, {"noise": 2, "method": "puct"}, {"threads": 0}]
)
def test_unsuitable_options(options):
    with pytest.raises(playout.OptionError, match=next(iter(options))):
        playout.Forest([FOUR.new_state()], uniform(FOUR), **options)


def test_the_result_prints():
    found = playout.Forest([FOUR.new_state()] * 2, uniform(FOUR)).search(nodes=8)
    assert str(found).startswith("connect_four: 2 roots, 16 visits, 0 proven\narray ")
    assert json.loads(json.dumps(found.to_dict()))["actions"] == found.actions.tolist()
