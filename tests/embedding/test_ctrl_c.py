"""Wherever Ctrl-C falls in a call, its object is as it was before the call or as it would be after."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import playout
from interrupts import interrupted
from playout import gymnasium, pettingzoo
from support import random_walk

pytestmark = pytest.mark.filterwarnings("ignore:an illegal action lost")


def assert_all_or_nothing(make, act, look):
    before, finished = look(make()), make()
    act(finished)
    after = look(finished)
    seen = [look(made) for made in interrupted(make, act, anywhere=True)]
    assert before != after
    assert [one for one in seen if one not in (before, after)] == []
    assert (seen[0], seen[-1]) == (before, after)


def first_legal(state, rng):
    return state.legal_actions()[0]


@pytest.mark.parametrize("act", [lambda state: state.play("c3"), lambda state: state.undo()])
def test_a_state(act):
    def make():
        state = playout.load("tic_tac_toe").parse("a3/a1 b1/0")
        state.play("a2")
        return state

    assert_all_or_nothing(make, act, lambda state: (state.position(), state.history, state.player))


@pytest.mark.parametrize("reuse", [False, True])
@pytest.mark.parametrize(
    "act",
    [
        lambda batch: batch.step([2, 2, 2]),
        lambda batch: batch.step([2, 2, 2], which=[1]),
        lambda batch: batch.reset(),
        lambda batch: batch.reset([0]),
        lambda batch: (batch.final_state(0), batch.state(1), batch.scores, copy.copy(batch), batch.random_actions()),
    ],
)
def test_a_batch(act, reuse):
    game = playout.load("tic_tac_toe")

    def make():
        batch = playout.Batch.from_states([game.parse("a3 b3/a1 b1/0")] * 3, seed=1, reuse=reuse)
        batch.step([2, 3, 4])
        return batch

    def look(batch):
        states = [batch.state(index) for index in range(3)]
        assert np.array_equal(batch.masks, [state.legal_mask() for state in states])
        assert np.array_equal(batch.observations, [state.observation(state.player) for state in states])
        assert batch.players.tolist() == [state.player for state in states]
        return pickle.dumps(batch)

    with ThreadPoolExecutor(1) as other:  # which a lock that stayed taken would stop
        assert_all_or_nothing(make, act, lambda batch: other.submit(look, batch).result(60))


def test_search_many_changes_no_state():
    def search(states):
        return playout.search_many(states, lambda _, masks: (masks, np.zeros((len(masks), 4))), nodes=2, seed=1)

    walk = list(random_walk("null_und_nichtig:players=4", 1))[:20:10]
    expected = search(walk)
    for states in interrupted(lambda: [state.copy() for state in walk], search, every=3):
        assert [(state, state.history) for state in states] == [(state, state.history) for state in walk]
        assert np.array_equal(search(states), expected)


@pytest.mark.parametrize("act", [lambda env: env.step(8), lambda env: env.step(0), lambda env: env.reset()])
def test_a_gymnasium_env(act):
    def make():
        env = gymnasium.Env("tic_tac_toe", first_legal)
        env.reset(seed=1)
        env.step(4)
        return env

    assert_all_or_nothing(make, act, lambda env: (env.game_state.history, env.action_masks().tolist()))


@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
@pytest.mark.parametrize(
    "act",
    [
        lambda envs: envs.step([5, 8, 0]),  # a win, a plain move and a forfeit
        lambda envs: envs.reset(options={"reset_mask": np.array([True, False, False])}),
    ],
)
def test_a_gymnasium_vector_env(act, mode):
    def make():
        envs = gymnasium.VectorEnv("tic_tac_toe", 3, first_legal, autoreset_mode=mode)
        envs.reset(seed=1)
        envs.step([4, 4, 4])
        envs.step([3, 2, 2])
        return envs

    def look(envs):
        masks = envs.action_masks()
        observations, rewards, *_ = envs.step(masks.argmax(axis=1))
        return masks.tolist(), observations.tolist(), rewards.tolist()

    before, finished = look(make()), make()
    act(finished)
    seen = {repr(look(envs)) for envs in interrupted(make, act, anywhere=True, every=5)}
    assert seen == {repr(before), repr(look(finished))}


@pytest.mark.parametrize(
    ("played", "act"),
    [
        ([0, 3, 1], lambda env: env.step(4)),
        ([0, 3, 1, 4], lambda env: env.step(2)),
        ([0, 3, 1, 4, 2], lambda env: env.step(None)),
        ([0, 3, 1, 4, 2, None], lambda env: env.step(None)),
        ([0, 3, 1, 4, 2, None], lambda env: env.reset()),
    ],
)
def test_a_pettingzoo_env(played, act):
    def make():
        env = pettingzoo.env("tic_tac_toe")
        env.reset(seed=1)
        for action in played:
            env.step(action)
        return env

    def look(env):
        by_agent = env.rewards, env._cumulative_rewards, env.terminations, env.truncations, env.infos
        return env.game_state.history, env.agents, env.agent_selection, by_agent

    assert_all_or_nothing(make, act, look)


def test_the_interrupts_find_a_change_in_two_parts():
    def move(pair):
        pair.append(1)
        pair.append(2)

    for anywhere in (False, True):
        assert {len(pair) for pair in interrupted(list, move, anywhere=anywhere)} == {0, 1, 2}
