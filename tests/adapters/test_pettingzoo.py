"""The PettingZoo environment."""

import copy
import pickle
from functools import partial

import numpy as np
import pytest

import playout
from support import SPECS

pytest.importorskip("pettingzoo")
from pettingzoo.test import api_test, render_test, seed_test

from playout.pettingzoo import env as make

CARDS = "null_und_nichtig:players=3,deals=2"


def started(spec, *moves, **settings):
    env = make(spec, **settings)
    env.reset(seed=1)
    for move in moves:
        env.step(env.game_state.action_of(move))
    return env


def finish(env):
    """Plays the lowest actions to the end, and returns all that the agents were told."""
    told = []
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        told.append((agent, seen["observation"].tobytes(), reward, terminated, truncated))
        env.step(None if terminated or truncated else seen["action_mask"].argmax())
    return told


# PettingZoo remarks on an empty board, a finished game's empty mask and the three dimensions of a cube game.
@pytest.mark.filterwarnings("ignore:(Observation|Action mask) numpy array is all zeros", "ignore:Observation has more")
@pytest.mark.parametrize("spec", SPECS)
def test_pettingzoos_own_tests(spec):
    api_test(make(spec), num_cycles=150)
    seed_test(partial(make, spec), num_cycles=40)


@pytest.mark.filterwarnings("ignore:(Observation|Action mask) numpy array is all zeros", "ignore:Observation has more")
@pytest.mark.parametrize("name", playout.games())
def test_pettingzoos_own_tests_of_version_1(name):
    api_test(make(name, version=1), num_cycles=60)


class TestVersion1:
    @pytest.mark.parametrize(
        ("spec", "moves", "order"),
        [
            ("tic_tac_toe", "a1 a2 b1 b2 c1", [1, 0]),
            ("tic_tac_toe", "a1 a2 b1 b2 c3 c2", [0, 1]),
            ("connect_four:players=3,line=2", "a c e g c", [2, 0, 1]),
        ],
    )
    def test_the_turn_moves_on_after_a_win(self, spec, moves, order):
        env = started(spec, *moves.split(), version=1)
        returns = env.game_state.returns
        assert [told[:1] + told[2:3] for told in finish(env)] == [(f"player_{seat}", returns[seat]) for seat in order]

    def test_draw_after_terminates(self):
        endings = finish(started("pong_hau_ki", draw_after=1, version=1))[-2:]
        assert [ending[2:] for ending in endings] == [(0, True, False)] * 2

    def test_its_name_and_bounds(self):
        env = make("connect_four", version=1)
        assert env.metadata["name"] == "playout_connect_four_v1"
        assert env.observation_space("player_0")["observation"].high.max() == 1

    def test_a_position_to_start_from(self):
        env = make("tic_tac_toe", version=1)
        env.reset(options={"position": "b2//1"})
        with pytest.raises(playout.OptionError, match="over"):
            env.reset(options={"position": "a3 b3 c3/a1 b1/1"})
        assert (env.agent_selection, env.game_state.position()) == ("player_1", "b2//1")

    def test_rendering(self, capsys):
        render_test(partial(make, "tic_tac_toe", version=1))
        assert started("tapatan", render_mode="rgb_array", version=1).render().shape[2] == 3


def test_rendering(capsys):
    render_test(partial(make, "connect_four"))
    capsys.readouterr()
    env = started("tic_tac_toe", "b2", render_mode="ansi")
    assert env.render() == str(env.game_state)
    assert started("tic_tac_toe", "b2").render() is None
    assert not capsys.readouterr().out
    assert str(started("tic_tac_toe", "b2", render_mode="human").game_state) in capsys.readouterr().out


@pytest.mark.parametrize("spec", SPECS)
def test_follows_the_game(spec):
    env, rng = started(spec), np.random.default_rng(1)
    state = env.game_state
    while not state.is_over:
        assert env.agent_selection == f"player_{state.player}"
        for player, agent in enumerate(env.agents):
            seen = env.observe(agent)
            assert seen["action_mask"].dtype == np.int8
            assert np.flatnonzero(seen["action_mask"]).tolist() == state.legal_actions() * (player == state.player)
            assert np.array_equal(seen["observation"], state.observation(player))
        state.apply(action := rng.choice(state.legal_actions()))
        env.step(action)
    cut_short = state.outcome == "draw_after"
    assert [(agent, *ending) for agent, _, *ending in finish(env)] == [
        (f"player_{player}", paid, not cut_short, cut_short) for player, paid in enumerate(state.returns)
    ]


def test_draw_after_is_a_truncation():
    assert [ending[2:] for ending in finish(started("pong_hau_ki", draw_after=1))[-2:]] == [(0, False, True)] * 2


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("spec", playout.games())
def test_copies_are_independent_and_alike(spec, duplicate):
    env = started(spec)
    env.step(env.game_state.legal_actions()[-1])
    twin = duplicate(env)
    assert finish(twin) == finish(env)
    twin.reset()
    env.reset()
    assert twin.game_state == env.game_state


def test_a_seed_fixes_later_games_too():
    def deals(seed):
        env = make(CARDS)
        return [env.reset(seed=given) or env.game_state.position() for given in (seed, None, None)]

    assert deals(0) == deals(0)
    assert len({*deals(0), *deals(1), *deals(None)}) == 9


@pytest.mark.parametrize(
    ("action", "error"), [(4, playout.IllegalMoveError), (9, playout.IllegalMoveError), (None, TypeError)]
)
def test_a_bad_action_changes_nothing(action, error):
    env = started("tic_tac_toe", "b2")
    with pytest.raises(error):
        env.step(action)
    assert finish(env) == finish(started("tic_tac_toe", "b2"))


def test_misuse_is_named():
    with pytest.raises(playout.PlayoutError, match="reset"):
        make("tapatan").step(0)
    with pytest.raises(playout.OptionError, match="render_mode"):
        make("tapatan", render_mode="rgb_array")
    with pytest.raises(playout.OptionError, match="no agent 'player_2'"):
        started("tapatan").observe("player_2")
    finish(env := started("tic_tac_toe"))
    with pytest.raises(playout.IllegalMoveError):
        env.step(0)
