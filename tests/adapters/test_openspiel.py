"""Our games inside OpenSpiel."""

import copy
import pickle
import random
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import playout
from support import SPECS

pyspiel = pytest.importorskip("pyspiel")
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import get_all_states, ismcts, mcts, minimax  # noqa: E402

from playout.openspiel import load_game, register  # noqa: E402

CARDS = "null_und_nichtig:players=3,deals=2"


def walk(spec, seed):
    rng, state = random.Random(seed), load_game(spec).new_initial_state()
    while not state.is_terminal():
        yield state.clone()
        state.apply_action(rng.choice(state.legal_actions()))
    yield state


def replayed(spec, actions):
    state = load_game(spec).new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def known_to(player, state):
    return state.information_state_string(player), state.observation_string(player), state.observation_tensor(player)


def mcts_bot(game, simulations):
    rng = np.random.RandomState(1)
    return mcts.MCTSBot(game, 2, simulations, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)


def test_every_game_is_registered_once():
    assert register() == register() == [f"playout_{name}" for name in playout.games()]
    assert all(pyspiel.registered_names().count(name) == 1 for name in register())


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        *((f"playout_{name}", name) for name in playout.games()),
        ("playout_checkers(variant=english,huffing=true)", "checkers:variant=english,huffing=true"),
        ("playout_tic_tac_toe_3d(players=3)", "tic_tac_toe_3d:players=3,line=4"),
        ("playout_null_und_nichtig(players=5)", "null_und_nichtig:players=5,deals=5"),
    ],
)
def test_parameters_are_options_with_our_defaults(text, spec):
    register()
    assert pyspiel.load_game(text).get_parameters() == playout.load(spec).options


def test_a_bad_parameter_is_refused():
    register()
    with pytest.raises(playout.OptionError, match="draw_after"):
        pyspiel.load_game("playout_checkers(draw_after=0)")


@pytest.mark.parametrize("spec", SPECS)
def test_openspiels_random_simulation(spec):
    game = load_game(spec)
    assert game.get_type().min_num_players <= game.num_players() <= game.get_type().max_num_players
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("spec", SPECS)
def test_follows_the_game(spec):
    for state in walk(spec, 1):
        if state.is_chance_node():
            continue
        ours = state.game_state
        assert ours.game == playout.load(spec)
        assert state.legal_actions() == ours.legal_actions()
        assert [state.action_to_string(action) for action in state.legal_actions()[:3]] == ours.legal_moves()[:3]
        assert state.observation_tensor(1) == ours.observation(1).ravel().tolist()
        assert state.returns() == list(ours.returns)
        assert list(ours.history) == state.history()[len(state.history()) - len(ours.history) :]
    assert ours.is_over


def test_the_tree_of_tic_tac_toe():
    game = load_game("tic_tac_toe")
    assert len(get_all_states.get_all_states(game, to_string=str, stop_if_encountered=True)) == 5478
    assert minimax.alpha_beta_search(game, state=replayed("tic_tac_toe", [4, 1]))[0] == 1
    assert (game.max_game_length(), load_game("connect_four").max_game_length()) == (9, 42)


@pytest.mark.parametrize("spec", playout.games())
def test_python_mcts_moves(spec):
    state = next(state for state in walk(spec, 1) if not state.is_chance_node())
    before = str(state)
    assert mcts_bot(state.get_game(), 6).step(state) in state.legal_actions()
    assert str(state) == before


def test_python_mcts_finds_a_win():
    game, state = load_game("connect_four"), replayed("connect_four", [5, 0, 5, 0, 5, 1])
    assert mcts_bot(game, 100).step(state) == 5


def test_the_rl_environment_runs():
    env = rl_environment.Environment(load_game(CARDS), observation_type=rl_environment.ObservationType.OBSERVATION)
    step, plies = env.reset(), 0
    while not step.last():
        step, plies = env.step(step.observations["legal_actions"][step.current_player()][:1]), plies + 1
    assert plies == 2 * 39
    assert sum(step.rewards) == pytest.approx(0)


def test_a_position_to_start_from():
    assert load_game("tic_tac_toe").new_initial_state("a3 b3/a1 b1/0").child(2).returns() == [1, -1]
    with pytest.raises(playout.OptionError, match="deals the cards"):
        load_game(CARDS).new_initial_state(playout.load(CARDS).new_state().position())


@pytest.mark.parametrize(
    ("spec", "actions"), [("tic_tac_toe", [4, 4]), (CARDS, [1, 1]), (CARDS, [0, 0, 0]), (CARDS, [60])]
)
def test_an_illegal_action_changes_nothing(spec, actions):
    state = replayed(spec, actions[:-1])
    with pytest.raises(playout.IllegalMoveError):
        state.apply_action(actions[-1])
    assert state.history() == actions[:-1]
    assert known_to(0, state) == known_to(0, replayed(spec, actions[:-1]))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
@pytest.mark.parametrize("spec", ["checkers:variant=english", CARDS])
def test_games_and_states_copy(spec, duplicate):
    state = list(walk(spec, 1))[45]
    assert str(duplicate(state.get_game())) == str(state.get_game())
    twin, action = duplicate(state), state.legal_actions()[0]
    assert twin.history() == state.history()
    assert known_to(0, twin.child(action)) == known_to(0, state.child(action))


def test_states_unpickle_in_a_fresh_process():
    states = [list(walk(spec, 1))[ply] for spec, ply in [("checkers:variant=english", 9), (CARDS, 20), (CARDS, 45)]]
    program = """import pickle, sys
for state in pickle.load(sys.stdin.buffer): print(repr(state.child(state.legal_actions()[0]).observation_string(0)))"""
    done = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(states), capture_output=True)
    expected = [repr(state.child(state.legal_actions()[0]).observation_string(0)) for state in states]
    assert done.stdout.decode().splitlines() == expected, done.stderr


def test_the_interpreter_ends_cleanly():
    program = "import playout.openspiel as ours; state = ours.load_game('checkers').new_initial_state()"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


class TestHiddenCards:
    def test_chance_deals_from_one_deck(self):
        odds = dict(replayed(CARDS, []).chance_outcomes())
        assert odds == {card: (1 if card % 12 else 2) / 65 for card in range(60)}
        odds = dict(replayed(CARDS, [0, 1, 12, 12]).chance_outcomes())
        assert (odds[0], odds[24], odds[2], {1, 12} & set(odds)) == (1 / 61, 2 / 61, 1 / 61, set())

    def test_only_whoever_moves_has_actions(self):
        for state in list(walk(CARDS, 1))[::6]:
            for player in {state.current_player(), 0, 1, 2}:  # OpenSpiel refuses chance where it isn't to move
                expected = state.legal_actions() if int(player) == state.current_player() else []
                assert state.legal_actions(player) == expected
                assert np.flatnonzero(state.legal_actions_mask(player)).tolist() == expected

    def test_the_hands_played_are_the_hands_dealt(self):
        *_, end = walk(CARDS, 2)
        history = end.full_history()
        for deal in (history[:78], history[78:]):
            for player in range(3):
                dealt = [move.action for move in deal[13 * player : 13 * player + 13]]
                assert Counter(dealt) == Counter(move.action for move in deal[39:] if move.player == player)

    def test_no_text_names_a_card_that_the_player_has_not_seen(self):
        for state in list(walk(CARDS, 3))[:78]:
            history = state.history()
            names = [state.action_to_string(0, card) for card in history]
            assert set(re.findall(r"[BGPRY]\d+", str(state))) <= set(names[39:])
            for player in range(3):
                past, present, planes = known_to(player, state)
                own = names[:39][13 * player : 13 * player + 13]
                assert set(re.findall(r"[BGPRY]\d+", past)) == {*own, *names[39:]}
                assert set(re.findall(r"[BGPRY]\d+", present)) == {*own, *names[39:]}
                assert len(history) > 39 or sum(planes[:60]) == len(own)

    def test_a_resampled_state_looks_the_same_to_that_player_alone(self):
        sampler, changed = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0), []
        for state in list(walk(CARDS, 4))[::4]:
            for player in range(3):
                other = state.resample_from_infostate(player, sampler)
                assert known_to(player, other) == known_to(player, state)
                assert other.current_player() == state.current_player()
                changed.append(known_to((player + 1) % 3, other) != known_to((player + 1) % 3, state))
        assert np.mean(changed) > 0.7

    def test_a_public_observer_shows_no_hand(self):
        kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
        observer, state = observation.make_observation(load_game(CARDS), kind), list(walk(CARDS, 1))[39]
        assert observer.tensor is None
        assert not re.search(r"[BGPRY]\d", observer.string_from(state, 0))

    def test_information_set_mcts_moves(self):
        state = list(walk("null_und_nichtig:players=3,deals=1", 1))[60]
        bot = ismcts.ISMCTSBot(state.get_game(), mcts.RandomRolloutEvaluator(), 2, 20)
        assert bot.step(state) in state.legal_actions()
