"""What every registered game must do, at every state of random play. A new game is tested here by being registered."""

import copy
import json
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import playout
from support import SPECS, random_walk


@pytest.fixture(scope="module", params=SPECS)
def walks(request):
    return [list(random_walk(request.param, seed)) for seed in range(3)]


@pytest.fixture(scope="module")
def states(walks):
    return [state for walk in walks for state in walk]


@pytest.fixture(scope="module")
def game(states):
    return states[0].game


def spread(items, most):
    """At most about that many, evenly, with the last."""
    return items[:: -max(len(items) // most, 1)]


def test_a_game_is_a_value(game):
    twins = [playout.load(game.spec), playout.load(game.name, **game.options), copy.copy(game), copy.deepcopy(game)]
    twins += [pickle.loads(pickle.dumps(game, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    assert {game, *twins} == {game}
    assert sum(game == playout.load(spec) for spec in SPECS) == 1


def test_actions_masks_and_moves_agree(states, game):
    for state in spread(states, 60):
        actions, moves = state.legal_actions(), state.legal_moves()
        assert state.legal_mask().shape == (game.num_actions,)
        assert np.flatnonzero(state.legal_mask()).tolist() == actions
        assert len(set(moves)) == len(actions)
        assert [state.action_of(move) for move in moves] == actions
        assert [state.move_text(action) for action in actions] == moves


def test_every_other_action_is_refused(states, game):
    rng = random.Random(1)
    for state in spread(states, 10):
        others = sorted(set(range(-1, game.num_actions + 1)) - set(state.legal_actions()))
        tried = state.copy()
        for action in rng.sample(others, min(len(others), 60)):
            with pytest.raises(playout.IllegalMoveError):
                tried.apply(action)
        assert (tried, tried.history) == (state, state.history)


def test_positions_round_trip(states, game):
    for state in states:
        parsed = game.parse(state.position())
        assert (parsed, parsed.key, parsed.position(), parsed.history) == (state, state.key, state.position(), ())
        assert (parsed.legal_actions(), parsed.outcome) == (state.legal_actions(), state.outcome)


def test_a_parsed_position_has_the_same_future(walks, game):
    for walk in walks:
        middle = len(walk) // 3
        state = game.parse(walk[middle].position())
        for action in walk[-1].history[middle:]:
            state.apply(action)
        assert (state, state.returns, state.scores) == (walk[-1], walk[-1].returns, walk[-1].scores)


def test_copies_and_pickles_are_whole_and_independent(states):
    for state in spread(states, 8):
        text = state.position()
        twins = [state.copy(), copy.copy(state), copy.deepcopy(state)]
        twins += [pickle.loads(pickle.dumps(state, protocol)) for protocol in (0, pickle.HIGHEST_PROTOCOL)]
        for twin in twins:
            assert (twin, twin.history, twin.repetitions) == (state, state.history, state.repetitions)
            if twin.history:
                twin.undo()
                assert twin != state
        assert state.position() == text


def test_undo_restores_everything(walks):
    for walk in walks:
        state = walk[-1].copy()
        for earlier in reversed(walk[:-1]):
            state.undo()
            assert (state, state.history, state.key) == (earlier, earlier.history, earlier.key)
            assert (state.player, state.outcome, state.scores) == (earlier.player, None, earlier.scores)
        with pytest.raises(playout.IllegalMoveError, match="no move to undo"):
            state.undo()


def test_keys_and_repetitions_ignore_the_draw_counter_alone(walks):
    for walk in walks:
        seen = Counter()
        for state in walk:
            seen[state.key] += 1
            assert state.repetitions == seen[state.key]


def test_results(states, game):
    for state in states:
        assert state.is_over == (state.player is None) == (state.outcome is not None) == (not state.legal_actions())
        assert state.is_over or (state.player in range(game.num_players) and not state.winners)
        assert len(state.returns) == len(state.scores) == game.num_players
        assert sum(state.returns) == pytest.approx(0)
        assert tuple(player for player, value in enumerate(state.returns) if value > 0) == state.winners
        assert sum(map(abs, state.returns)) == pytest.approx(2 if state.winners else 0)


def test_observations_and_views(states, game):
    shown = {}
    for state in spread(states, 40):
        for player in range(game.num_players):
            observation = state.observation(player)
            assert (observation.dtype, observation.shape) == (np.int8, game.observation_shape)
            assert observation.min() >= 0
            json.dumps(state.view(player).to_dict())
        # Where nothing is hidden, an observation tells positions apart.
        if not game.hides_information:
            assert shown.setdefault(state.observation(0).tobytes(), state) == state


def test_nothing_hidden_shows(states, game):
    for seed, state in enumerate(spread(states, 40)):
        for player in range(game.num_players):
            twin = state.resample(player, seed)
            assert (twin.view(player), twin.view()) == (state.view(player), state.view())
            assert np.array_equal(twin.observation(player), state.observation(player))
            assert (str(twin), repr(twin), twin.player) == (str(state), repr(state), state.player)
            # The draw depends on what the player knows, and on nothing else.
            assert twin.resample(player, 99) == state.resample(player, 99)
            if player == state.player:
                assert twin.legal_actions() == state.legal_actions()
            assert game.hides_information or (twin, twin.history) == (state, state.history)


def test_a_resampled_past_is_playable_and_shows_nothing_hidden(states):
    for state in spread(states, 12):
        twin, again = state.resample(1, 5), state.resample(1, 6).resample(1, 5)
        last, history = twin.copy(), twin.history
        assert history == state.history[len(state.history) - len(history) :]
        while twin.history:
            twin.undo()
            again.undo()
            assert twin == again
        for action in history:
            twin.apply(action)
        assert twin == last


def test_resampling_draws_hidden_cards_afresh():
    state = playout.load("null_und_nichtig").new_state(1)
    twins = [state.resample(2, seed) for seed in range(20)]
    for other in (0, 1, 3):
        assert len({each.view(other).hand for each in [state, *twins]}) == 21
    assert len({each.position().partition("seed=")[2] for each in [state, *twins]}) == 21
