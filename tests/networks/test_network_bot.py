"""A network in a seat: it plays as a `Forest` searches, and is called on batches."""

import copy
import json
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import playout
from evaluators import Counted, network, uniform
from support import after, random_walk, run_cli

FOUR, CARDS = playout.load("connect_four"), playout.load("null_und_nichtig:deals=1")


def by_hand(game):
    """The policy's favourite, one position at a time."""
    evaluate = network(game)

    def play(state, rng):
        mask = state.legal_mask()
        return int((evaluate(state.observation(state.player)[None], mask[None])[0][0] * mask).argmax())

    return play


def prefers_the_left(observations, masks):
    return masks * [6, 3, 1, 0, 0, 0, 0], np.full((len(masks), 2), [0.25, -0.25])


@pytest.mark.parametrize("spec", ["connect_four:players=3", "checkers", "null_und_nichtig:deals=1"])
@pytest.mark.parametrize("method", ["gumbel", "puct"])
def test_without_nodes_it_plays_its_policy_alone(spec, method):
    game = playout.load(spec)
    runs = [
        playout.simulate(game, 12, bots=bot, opening_plies=4, seed=1, record=True)
        for bot in (playout.NetworkBot(network(game), method=method), by_hand(game))
    ]
    assert runs[0].actions.tolist() == runs[1].actions.tolist()


@pytest.mark.parametrize("method", ["gumbel", "puct"])
def test_with_nodes_it_plays_a_forests_move(method):
    states = [state for seed in range(3) for state in random_walk("connect_four", seed) if not state.is_over]
    found = playout.Forest(states, network(FOUR), method, noise=0).search(nodes=30)
    evaluate = Counted(network(FOUR))
    bot = playout.NetworkBot(evaluate, 30, method=method, batch_size=16)
    results = playout.search_all(states, bot, seed=1)
    assert [each.action for each in results] == found.actions.tolist()
    assert [each.value for each in results] == pytest.approx(found.values[:, 0])
    assert 8 < max(evaluate.sizes) <= 16
    assert results[5] == playout.search(states[5], bot, seed=1)


@pytest.mark.parametrize("method", ["gumbel", "puct"])
def test_noise_draws_from_the_policy(method):
    bot = playout.NetworkBot(prefers_the_left, noise=1, method=method)
    run = playout.simulate(FOUR, 3000, bots=bot, seed=1, record=True)
    assert np.bincount(run.actions[run.offsets[:-1]]) / 3000 == pytest.approx([0.6, 0.3, 0.1], abs=0.03)
    assert run.repeats == 0


def test_a_deterministic_network_is_said_to_repeat_itself():
    with pytest.warns(UserWarning, match="only repeat"):
        assert playout.simulate(FOUR, 10, bots=playout.NetworkBot(prefers_the_left)).distinct == 1


@pytest.mark.parametrize("game", [FOUR, CARDS])
def test_batches_threads_executors_and_the_cache_change_no_game(game, tmp_path):
    def games(batch_size, options={}, **how):  # noqa: B006
        bot = playout.NetworkBot(network(game), 6, batch_size=batch_size, noise=1, **options)
        playout.tournament(game, [bot, "mcts:nodes=10"], 24, seed=1, save=tmp_path / "g.jsonl", overwrite=True, **how)
        return (tmp_path / "g.jsonl").read_text()

    with ThreadPoolExecutor(2) as pool:
        assert games(1, threads=1) == games(7, threads=3) == games(5, executor=pool) == games(99, {"cache_mb": 0})


@pytest.mark.parametrize(("opponent", "least"), [("careful", 40), ("mcts:nodes=50", 20), (None, 40)])
def test_its_batches_stay_large_against_any_opponent(opponent, least):
    evaluate, options = Counted(network(FOUR)), {"batch_size": 64, "cache_mb": 0, "merge": False}
    bots = [playout.NetworkBot(evaluate, **options), opponent or playout.NetworkBot(network(FOUR), 2, **options)]
    result = playout.tournament(FOUR, bots, 600, seed=1, threads=2)
    assert np.mean(evaluate.sizes) > least
    assert max(evaluate.sizes) <= 64
    assert result.bot_stats[0].moves == sum(evaluate.sizes)


def test_it_sees_no_hidden_card():
    state = list(random_walk(CARDS, 1))[20]
    seen = []

    def evaluate(observations, masks):
        seen[-1].append(observations.tolist())
        return network(CARDS)(observations, masks)

    for seed in (1, 2):
        seen.append([])
        playout.search(state.resample(state.player, seed), playout.NetworkBot(evaluate, 20), seed=3)
    assert seen[0] == seen[1]


def test_a_fault_stops_the_run_or_costs_just_the_games_that_cause_it(tmp_path):
    def fails_late(observations, masks):
        return None if observations[:, :2].sum((1, 2, 3)).max() > 9 else uniform(FOUR)(observations, masks)

    bots = [playout.NetworkBot(fails_late, batch_size=4), "careful"]
    with pytest.raises(playout.OptionError, match="must return"):
        playout.tournament(FOUR, bots, 20, seed=1)
    result = playout.tournament(FOUR, bots, 20, seed=1, on_fault="forfeit", save=tmp_path / "g.jsonl")
    lost = [record for record in playout.read_games(tmp_path / "g.jsonl") if record.reason == "crash"]
    assert result.standings[0].faults == {"crash": len(lost)}
    assert all("must return" in record.comments[len(record.moves)] for record in lost)
    assert {len(record.moves) for record in lost} == {10, 11}
    with pytest.raises(playout.LimitError):
        playout.tournament(FOUR, [playout.NetworkBot(fails_late, 2**30), "careful"], 999, on_fault="forfeit")


def test_no_call_is_larger_than_its_own_batch_size_and_progress_goes_on_within_a_move():
    small, reports = Counted(network(FOUR)), []

    def slow(observations, masks):
        time.sleep(0.01)
        return small(observations, masks)

    bots = [playout.NetworkBot(slow, 30, batch_size=3), playout.NetworkBot(network(FOUR))]
    with pytest.raises(ZeroDivisionError):
        playout.tournament(FOUR, bots, 40, progress=lambda *_: reports.append(1 / (len(small.sizes) < 9)))
    assert max(small.sizes) == 3
    assert len(small.sizes) < 25


def test_an_executor_keeps_the_batches_large(monkeypatch):
    monkeypatch.setattr("playout._runs.executors._TASK_SECONDS", 0)
    evaluate = Counted(network(FOUR))
    with ThreadPoolExecutor(1) as pool:
        bot = playout.NetworkBot(evaluate, noise=1, batch_size=300, cache_mb=0, merge=False)
        playout.simulate(FOUR, 1500, bots=bot, seed=1, executor=pool)
    assert evaluate.sizes.count(300) >= 5 * 7  # no game ends sooner


def test_ctrl_c_keeps_the_games_behind_an_unfinished_one():
    calls = Counted(uniform(FOUR))

    def evaluate(observations, masks):
        if len(calls.sizes) == 12:
            raise KeyboardInterrupt
        return calls(observations, masks)

    with pytest.raises(playout.Interrupted) as stop:
        playout.tournament(FOUR, [playout.NetworkBot(evaluate, noise=1, batch_size=200), "random"], 10**6, seed=1)
    assert stop.value.result.games > 50


def test_a_checkpoint_tells_other_settings_apart(tmp_path):
    def run(games, **options):
        bots = [playout.NetworkBot(prefers_the_left, 4, **options), "random"]
        return playout.tournament(FOUR, bots, games, seed=1, checkpoint=tmp_path / "c.json")

    run(10)
    assert run(20, batch_size=3, threads=2, cache_mb=1).games == 20
    with pytest.raises(playout.OptionError, match="prefers_the_left"):
        run(30, noise=1)


def test_a_study_doubles_its_nodes():
    bot = playout.NetworkBot(uniform(playout.load("tic_tac_toe")), 8, noise=1)
    study = playout.study("tic_tac_toe", 40, bot=bot, seed=1, sample=2, doublings=2)
    assert [each.opponent for each in study.rows[0].doublings] == ["<lambda>:nodes=2", "<lambda>:nodes=4"]
    assert "nodes 4 to 8" in str(study)


@pytest.mark.parametrize("version", [0, 1])
def test_a_vector_environment_calls_it_once_a_step_and_lets_it_learn(version):
    pytest.importorskip("gymnasium")
    weights = np.array([1, 0, 0, 0, 0, 0, 0])
    evaluate = Counted(lambda observations, masks: (masks * weights, np.zeros((len(masks), 2))))
    envs = playout.gymnasium.VectorEnv(FOUR, 7, playout.NetworkBot(evaluate), version=version)
    for column in (0, 3):
        weights[:] = np.arange(7) == column
        envs.reset(seed=1)
        assert (envs.step(np.arange(7))[0][:, 1, :, column].sum(1) == 1).all()
    assert evaluate.sizes == [7, 7]
    assert copy.deepcopy(envs).step(np.arange(7))[0].tolist() == envs.step(np.arange(7))[0].tolist()


def test_stop_ends_a_search_with_a_move():
    stop, bot = threading.Event(), playout.NetworkBot(uniform(FOUR), 10**5)
    stop.set()
    found = playout.search(FOUR, bot, stop=stop)
    assert (found.action, found.nodes) == (0, 0)
    assert playout.search_all([FOUR.new_state()], bot, stop=stop) == []


def test_it_pickles_and_scores_on_a_suite(tmp_path):
    bot = pickle.loads(pickle.dumps(playout.NetworkBot(prefers_the_left)))
    assert playout.search(after(FOUR.new_state(), *"aaaaaa"), bot).move == "b"
    (tmp_path / "s").write_text("game connect_four\nstart; bm a\nmoves a; bm d\n")
    assert [(row.solved, row.value) for row in playout.suite(tmp_path / "s", bot).rows] == [(True, 0.25), (False, 0.25)]


def test_the_command_line_imports_one(tmp_path):
    source = "import playout\nbot = playout.NetworkBot(lambda _, masks: (masks, [(0, 0)] * len(masks)), 200)\n"
    (tmp_path / "mine.py").write_text(source)
    done = run_cli("tournament", "connect_four", "mine:bot", "random", "-n", 10, "--seed", 1, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["standings"][0]["wins"] >= 9


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"evaluate": 3}, TypeError),
        ({"nodes": -1}, playout.OptionError),
        ({"batch_size": 0}, playout.OptionError),
        ({"method": "uct"}, playout.OptionError),
        ({"temperature": 1}, TypeError),
    ],
)
def test_unsuitable_arguments(arguments, error):
    with pytest.raises(error, match=next(iter(arguments))):
        playout.NetworkBot(**{"evaluate": prefers_the_left, **arguments})
