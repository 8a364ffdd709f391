"""The pytest-benchmark suite: ./dev pytest bench

Each benchmark's `extra_info` holds its units of work, so that saved timings can be turned into rates.
"""

# ruff: noqa: ANN001, ANN201, ANN202

import random

import pytest

import playout
from playout._bench import suite
from playout._bench.positions import positions

BATCHED = ["tic_tac_toe", "connect_four", "checkers", "tic_tac_toe_3d", "null_und_nichtig"]


@pytest.mark.parametrize("row", [row for row in suite.ROWS if row.kind != "batch"], ids=lambda row: row.name)
def test_suite(benchmark, row):
    benchmark.group = row.kind
    work = benchmark(row.work, positions(row.game))
    benchmark.extra_info[row.unit] = work.units
    assert work.units > 0


@pytest.mark.parametrize("reuse", [True, False], ids=["reuse", "fresh"])
@pytest.mark.parametrize("size", [4096, 40_960])
@pytest.mark.parametrize("game", BATCHED)
def test_batch_step(benchmark, game, size, reuse):
    benchmark.group, benchmark.extra_info["steps"] = f"batch step: {game}", size
    batch = playout.Batch(game, size, seed=1, reuse=reuse)
    step = benchmark.pedantic(batch.step, setup=lambda: ((batch.random_actions(),), {}), rounds=52, warmup_rounds=2)
    assert len(step.done) == size


@pytest.mark.parametrize("game", BATCHED)
def test_python_loop(benchmark, game):
    loaded = playout.load(game)

    def play():
        rng, plies = random.Random(1), 0
        for seed in range(100):
            state = loaded.new_state(seed)
            while not state.is_over:
                state.apply(rng.choice(state.legal_actions()))
                plies += 1
        return plies

    benchmark.group = "Python loop"
    benchmark.extra_info["plies"] = plies = benchmark(play)
    assert plies >= 500


@pytest.mark.parametrize("game", BATCHED)
def test_vector_env_step(benchmark, game):
    envs = pytest.importorskip("playout.gymnasium").VectorEnv(game, 4096)
    envs.reset(seed=1)
    benchmark.group, benchmark.extra_info["steps"] = "Gymnasium VectorEnv step", envs.num_envs
    told = benchmark.pedantic(envs.step, setup=lambda: ((envs.action_masks().argmax(axis=1),), {}), rounds=52)
    assert len(told[0]) == envs.num_envs
