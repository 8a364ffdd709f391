"""Gumbel search, against a plain one written here from the paper, and against mctx."""

import math

import numpy as np
import pytest

import playout
from evaluators import network, uniform
from support import random_walk

PLAIN = {"noise": 0, "proofs": False, "skip_forced": False}


class Node:
    def __init__(self, state, evaluate):
        self.state, self.children, self.backed_up = state, {}, []
        self.values = np.array(state.returns)
        if not state.is_over:
            (weights,), (values,) = evaluate(state.observation(state.player)[None], None)
            self.legal = state.legal_actions()
            self.priors = weights[self.legal] / weights[self.legal].sum()
            self.values = np.roll(values, state.player)

    def visits(self):
        return np.array([len(self.children[a].backed_up) if a in self.children else 0 for a in self.legal])

    def scores(self):
        """Logits plus sigma of the completed Q."""
        mover, visits = self.state.player, self.visits()
        q = np.array([np.mean(self.children[a].backed_up, 0)[mover] if a in self.children else 0.0 for a in self.legal])
        tried = np.average(q, weights=self.priors * (visits > 0)) if visits.any() else 0
        completed = np.full(
            self.state.game.num_actions, (self.values[mover] + visits.sum() * tried) / (visits.sum() + 1)
        )
        completed[self.legal] = np.where(visits > 0, q, completed[0])
        scaled = (completed - completed.min()) / max(np.ptp(completed), 1e-8)
        return np.log(self.priors) + (50 + visits.max()) * 0.1 * scaled[self.legal]

    def policy(self):
        weights = np.exp(self.scores() - self.scores().max())
        return weights / weights.sum()

    def visit(self, move, evaluate):
        action = self.legal[move]
        if is_new := action not in self.children:
            state = self.state.copy()
            state.apply(action)
            self.children[action] = Node(state, evaluate)
        child = self.children[action]
        if is_new or child.state.is_over:
            values = child.values
        else:
            values = child.visit(np.argmax(child.policy() - child.visits() / (1 + child.visits().sum())), evaluate)
        child.backed_up.append(values)
        return values


def plain_gumbel(state, evaluate, nodes, considered):
    root = Node(state, evaluate)
    width = min(considered, len(root.legal))
    phases, pool = max(math.ceil(math.log2(width)), 1), set(range(len(root.legal)))
    while True:
        for _ in range(max(nodes // (phases * width), 1)):
            waiting, pool = pool, set()
            for _ in range(width):
                if root.visits().sum() == nodes:
                    return root, root.legal[max(pool or waiting, key=lambda move: root.scores()[move])]
                best = max(waiting - pool, key=lambda move: root.scores()[move])
                pool.add(best)
                root.visit(best, evaluate)
        width = min(width, max(width // 2, 2))


def some_states(spec):
    walk = list(random_walk(spec, 1))[:-1]
    return [walk[0], walk[len(walk) // 2], walk[-2], walk[-1]]


@pytest.mark.parametrize(("nodes", "considered"), [(5, 16), (50, 16), (37, 3), (12, 1)])
@pytest.mark.parametrize("spec", ["tic_tac_toe", "connect_four:players=3", "checkers:huffing=true"])
def test_it_equals_a_plain_gumbel_search(spec, nodes, considered):
    states, evaluate = some_states(spec), network(playout.load(spec))
    found = playout.Forest(states, evaluate, considered=considered, **PLAIN).search(nodes)
    for index, state in enumerate(states):
        root, action = plain_gumbel(state, evaluate, nodes, considered)
        assert found.visits[index, root.legal].tolist() == root.visits().tolist()
        assert found.policies[index, root.legal] == pytest.approx(root.policy(), abs=1e-5)
        assert found.actions[index] == action
        means = [np.mean(child.backed_up, 0) for child in root.children.values()]
        assert found.q[index, list(root.children)] == pytest.approx([mean[state.player] for mean in means], abs=1e-6)
        shares = [root.policy()[root.legal.index(action)] for action in root.children]
        assert np.roll(found.values[index], state.player) == pytest.approx(np.average(means, 0, shares), abs=1e-5)


@pytest.mark.parametrize(("spec", "nodes"), [("connect_four", 64), ("tic_tac_toe", 20)])
def test_the_targets_agree_with_mctx(spec, nodes):
    mctx, jax = pytest.importorskip("mctx"), pytest.importorskip("jax")
    game = playout.load(spec)
    roots, arbitrary = [state for seed in range(4) for state in list(random_walk(spec, seed))[:-1]], network(game)
    states = list(roots)  # mctx knows each by its index

    def evaluate(observations, masks):
        """No two priors are so close that their logits would be equal in 32 bits."""
        weights, values = arbitrary(observations, masks)
        return weights + 400 * np.arange(game.num_actions), values

    def outputs(batch):
        weights, values = evaluate(np.array([state.observation(state.player or 0) for state in batch]), None)
        logits = np.where([state.legal_mask() for state in batch], np.log(weights), -1e9)
        return logits.astype(np.float32), (values[:, 0] * [not state.is_over for state in batch]).astype(np.float32)

    def step(actions, indices):
        batch, rewards = [states[index].copy() for index in indices], np.zeros(len(roots), np.float32)
        for row, state in enumerate(batch):
            if not state.is_over:
                mover = state.player
                state.apply(int(actions[row]))
                rewards[row] = state.returns[mover]
        states.extend(batch)
        discounts = np.array([0 if state.is_over else -1 for state in batch], np.float32)
        return rewards, discounts, *outputs(batch), np.arange(len(states) - len(batch), len(states), dtype=np.int32)

    def recurrent(_params, _key, actions, indices):
        rewards, discounts, logits, values, after = jax.pure_callback(
            step, (zeros, zeros, root.prior_logits, zeros, root.embedding), actions, indices
        )
        return mctx.RecurrentFnOutput(reward=rewards, discount=discounts, prior_logits=logits, value=values), after

    def zero_sum(observations, masks):
        priors, values = evaluate(observations, masks)
        return priors, values[:, :1] * [1, -1]

    (logits, values), zeros = outputs(roots), np.zeros(len(roots), np.float32)
    root = mctx.RootFnOutput(prior_logits=logits, value=values, embedding=np.arange(len(roots), dtype=np.int32))
    illegal = ~np.array([state.legal_mask() for state in roots])
    theirs = mctx.gumbel_muzero_policy(None, jax.random.key(0), root, recurrent, nodes, illegal, gumbel_scale=0.0)
    ours = playout.Forest(roots, zero_sum, **PLAIN).search(nodes)
    assert ours.visits.tolist() == theirs.search_tree.summary().visit_counts.tolist()
    assert ours.policies == pytest.approx(np.asarray(theirs.action_weights), abs=1e-4)
    assert ours.actions.tolist() == theirs.action.tolist()


def test_the_noise_draws_moves_by_their_priors():
    game, priors = playout.load("connect_four"), np.array([1, 2, 3, 4, 0, 0, 10]) / 20

    def evaluate(observations, masks):
        return masks * priors, uniform(game)(observations, masks)[1]

    found = playout.Forest([game.new_state()] * 10_000, evaluate, seed=1).search(nodes=0)
    assert np.bincount(found.actions) / 10_000 == pytest.approx(priors, abs=0.015)
    assert found.policies[0] == pytest.approx(priors)
