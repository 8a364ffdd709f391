"""PUCT over many states, against a plain one written here."""

import math

import numpy as np
import pytest

import playout
from evaluators import Counted, network, uniform
from support import SPECS, after, random_walk


def plain_puct(root, evaluate, nodes):
    players, priors, visits, totals = root.game.num_players, {}, {}, {}
    for _ in range(nodes + 1):
        state, path, movers = root.copy(), (), [0]
        while path in priors:
            bounds = {}
            for action, prior in priors[path].items():
                count = visits.get((*path, action), 0)
                mean = totals.get((*path, action), 0) / max(count, 1)
                bounds[action] = mean + 1.5 * math.sqrt(visits[path]) * prior / (1 + count)
            path = (*path, max(bounds, key=bounds.get))
            movers.append(state.player)
            state.apply(path[-1])
        values = state.returns
        if not state.is_over:
            (weights,), (from_mover,) = evaluate(state.observation(state.player)[None], None)
            legal = state.legal_actions()
            priors[path] = {action: weights[action] / weights[legal].sum() for action in legal}
            values = [from_mover[(player - state.player) % players] for player in range(players)]
        for length, mover in enumerate(movers):
            visits[path[:length]] = visits.get(path[:length], 0) + 1
            totals[path[:length]] = totals.get(path[:length], 0) + values[mover]
    return [visits.get((action,), 0) for action in range(root.game.num_actions)]


@pytest.mark.parametrize("spec", ["tic_tac_toe", "connect_four:players=3", "checkers:huffing=true"])
def test_it_equals_a_plain_puct(spec):
    walk, evaluate = list(random_walk(spec, 1))[:-1], network(playout.load(spec))
    states = [walk[0], walk[len(walk) // 2], walk[-2], walk[-1]]
    expected = [plain_puct(state, evaluate, 120) for state in states]
    assert playout.search_many(states, evaluate, nodes=120).tolist() == expected


@pytest.mark.parametrize("spec", SPECS)
def test_every_node_goes_to_a_legal_action_and_leaves_come_in_batches(spec):
    game, states, sizes = playout.load(spec), list(random_walk(spec, 1))[:-1][:5], []

    def evaluate(observations, masks):
        sizes.append(len(masks))
        assert (observations.shape, observations.dtype) == ((len(masks), *game.observation_shape), np.int8)
        return uniform(game)(observations, masks)

    visits = playout.search_many(states, evaluate, nodes=30, seed=1)
    assert visits.sum(axis=1).tolist() == [30] * len(states)
    assert not visits[~np.array([state.legal_mask() for state in states])].any()
    assert sizes[0] == len(states)
    assert len(sizes) <= 34


def test_the_rules_alone_lead_it_to_a_win():
    state = after(playout.load("connect_four").new_state(), *"cacbcb")
    assert playout.search_many([state], uniform(state.game), nodes=200).argmax() == state.action_of("c")


def test_noise_follows_the_seed_and_differs_between_states():
    game = playout.load("connect_four")

    def visits(**options):
        return playout.search_many([game.new_state()] * 2, uniform(game), nodes=50, **options).tolist()

    assert visits(seed=1) == visits(seed=2)
    assert visits(seed=1, noise=0.5) == visits(seed=1, noise=0.5) != visits(seed=2, noise=0.5)
    assert visits(seed=1, noise=0.5)[0] != visits(seed=1, noise=0.5)[1]


def test_hidden_cards_change_nothing():
    state = list(random_walk("null_und_nichtig", 1))[20]
    twins = [state, state.resample(state.player, seed=2)]
    first, second = (playout.search_many([twin], network(state.game), nodes=80, seed=1) for twin in twins)
    assert np.array_equal(first, second)


def test_equal_states_keep_their_own_rows():
    """An evaluator may be random, as a rollout is."""
    evaluate = Counted(uniform(playout.load("connect_four")))
    playout.search_many([playout.load("connect_four").new_state()] * 3, evaluate, nodes=10)
    assert evaluate.sizes == [3] * 11


def test_a_card_that_the_evaluator_says_wins_gets_the_most_visits():
    state = playout.load("null_und_nichtig").new_state(seed=1)
    for card in state.legal_actions():

        def evaluate(observations, masks, card=card):
            planes = observations.reshape(len(masks), -1, state.game.num_actions)
            values = np.zeros((len(masks), state.game.num_players))
            seen = planes[:, 1]
            first_player = -(seen.sum(axis=1) // 3) % state.game.num_players  # each lays three cards
            values[np.arange(len(masks)), first_player] = seen[:, card] > 0
            return masks, values

        assert playout.search_many([state], evaluate, nodes=32, seed=1).argmax() == card


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ((np.ones((2, 8)), np.zeros((2, 2))), r"priors of shape \(2, 8\), but \(2, 9\)"),
        ((np.ones((2, 9)), np.zeros(2)), r"values of shape \(2,\), but \(2, 2\)"),
        ((np.full((2, 9), np.nan), np.zeros((2, 2))), "priors with a NaN"),
        ((np.ones((2, 9)), [[0, 0], [0, np.inf]]), "values with a NaN or infinity, in row 1"),
        ((-np.ones((2, 9)), np.zeros((2, 2))), "not logits"),
        (("priors", "values"), "not an array of numbers"),
        (None, r"must return \(priors, values\)"),
    ],
)
def test_a_wrong_answer_is_an_error(answer, complaint):
    with pytest.raises(playout.OptionError, match=complaint):
        playout.search_many([playout.load("tic_tac_toe").new_state()] * 2, lambda *_: answer, nodes=5)


def test_unsuitable_arguments():
    walk, evaluate = list(random_walk("tapatan", 1)), uniform(playout.load("tapatan"))
    with pytest.raises(playout.IllegalMoveError, match=r"state 1 .* over"):
        playout.search_many([walk[0], walk[-1]], evaluate, nodes=5)
    for states, options in [
        ([], {}),
        ([walk[0], playout.load("tic_tac_toe").new_state()], {}),
        (walk[:1], {"nodes": 0}),
        (walk[:1], {"noise": 1.5}),
        (walk[:1], {"exploration": math.nan}),
    ]:
        with pytest.raises(playout.OptionError):
            playout.search_many(states, evaluate, **{"nodes": 5} | options)
