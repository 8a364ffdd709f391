"""The Gymnasium environments."""

import copy
import pickle
from functools import partial

import numpy as np
import pytest

import playout
from support import SPECS

gymnasium = pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode, SyncVectorEnv  # noqa: E402

from playout.gymnasium import Env, VectorEnv  # noqa: E402

CARDS = "null_und_nichtig:players=3,deals=1"
TOO_SHORT = "connect_four:width=2,height=1,line=2,players=3"  # over before the third player's turn
forfeits = pytest.mark.filterwarnings("ignore:an illegal action lost")
both_kinds = pytest.mark.parametrize("make", [Env, partial(VectorEnv, num_envs=3)], ids=["single", "vector"])


def lowest(state, rng):
    return state.legal_actions()[0]


def highest(state, rng):
    return state.legal_actions()[-1]


def any_of(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(axis=-1)


def history(env, seed, steps=25):
    told, rng = [env.reset(seed=seed)], np.random.default_rng(1)
    for _ in range(steps):
        told.append(env.step(any_of(env.action_masks(), rng)))
        if isinstance(env, Env) and any(told[-1][2:4]):
            told.append(env.reset())
    return told


@forfeits
@pytest.mark.filterwarnings("error:.*WARN", "ignore:.*out of date")
@pytest.mark.parametrize("spec", SPECS)
def test_gymnasiums_own_check(spec):
    name = playout.load(spec).name
    check_env(gymnasium.make(f"playout/{name}-v0", game=spec, player=None).unwrapped)


@pytest.mark.filterwarnings("ignore:.*out of date")
def test_make_and_make_vec():
    assert gymnasium.make("playout/checkers-v0", variant="english").unwrapped.game.options["variant"] == "english"
    envs = gymnasium.make_vec("playout/tapatan-v0", 5, opponents="greedy")
    assert (type(envs), envs.num_envs, envs.metadata["autoreset_mode"]) == (VectorEnv, 5, AutoresetMode.SAME_STEP)


@pytest.mark.parametrize("spec", SPECS)
def test_an_episode_is_a_game_from_the_learners_side(spec):
    env, rng = Env(spec, player=None), np.random.default_rng(1)
    for seed in range(3):
        (observation, info), reward, terminated, truncated = env.reset(seed=seed), 0, False, False
        while not (terminated or truncated):
            state = env.game_state
            assert (state.player, reward) == (info["player"], 0)
            assert np.array_equal(observation, state.observation(state.player))
            assert np.array_equal(info["action_mask"], state.legal_mask())
            observation, reward, terminated, truncated, info = env.step(any_of(env.action_masks(), rng))
        end = env.game_state
        assert (reward, truncated) == (end.returns[info["player"]], end.outcome == "draw_after")
        assert terminated != truncated
        assert np.array_equal(observation, end.observation(info["player"]))
    with pytest.raises(playout.IllegalMoveError, match="reset"):
        env.step(0)


@forfeits
@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
@pytest.mark.parametrize("spec", [spec for spec in SPECS if not playout.load(spec).hides_information])
def test_the_vector_env_equals_gymnasiums_own_over_single_ones(spec, mode):
    settings = {"opponents": [lowest, highest, lowest][: playout.load(spec).num_players - 1], "player": len(spec) % 2}
    ours = VectorEnv(spec, 4, autoreset_mode=mode, **settings)
    theirs = SyncVectorEnv([partial(Env, spec, **settings)] * 4, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert data_equivalence(ours.reset(seed=1), theirs.reset(seed=1))
    rng, endings = np.random.default_rng(1), 0
    while endings < 8:
        actions = any_of(ours.action_masks(), rng)
        actions[0] = ours.action_space.sample()[0] if rng.random() < 0.1 else actions[0]
        got, expected = ours.step(actions), theirs.step(actions)
        if "final_info" in got[4]:
            got[4]["final_info"]["player"] *= got[4]["_final_info"]  # it means nothing in the other games
        assert data_equivalence(got, expected)
        endings += (got[2] | got[3]).sum()


def test_the_vector_env_plays_cards_from_the_learners_side():
    envs, rng = VectorEnv(CARDS, 300, player=None), np.random.default_rng(1)
    observations, info = envs.reset(seed=1)
    assert set(info["player"]) == {0, 1, 2}
    for cards_left in range(13, 0, -1):
        assert (observations[:, 0].sum(axis=(1, 2)) == cards_left).all()
        assert np.array_equal(observations[:, 0].reshape(300, 60) > 0, envs.action_masks())
        observations, rewards, terminated, _, info = envs.step(any_of(envs.action_masks(), rng))
        assert (terminated == (cards_left == 1)).all()
    totals = np.stack(info["final_obs"])[:, -1, 1, :3]
    assert np.array_equal(rewards > 0, (totals[:, 0] == totals.max(axis=1)) & (np.ptp(totals, axis=1) > 0))


@pytest.mark.parametrize(("player", "mean"), [(0, 374 / 1260), (1, -374 / 1260), (None, 0)])
def test_random_opponents_give_the_known_odds(player, mean):
    envs, rng = VectorEnv("tic_tac_toe", 20_000, player=player), np.random.default_rng(1)
    envs.reset(seed=1)
    first_returns, playing = np.zeros(20_000), np.ones(20_000, bool)
    while playing.any():
        _, rewards, terminated, *_ = envs.step(any_of(envs.action_masks(), rng))
        first_returns += rewards * playing
        playing &= ~terminated
    assert first_returns.mean() == pytest.approx(mean, abs=0.025)


@both_kinds
@pytest.mark.parametrize(
    ("spec", "opponents"),
    [
        (CARDS, "random"),
        (CARDS, ["greedy", "random"]),
        (CARDS, lambda state, rng: rng.choice(state.legal_actions())),
        ("connect_four", "mcts:nodes=30"),
        ("checkers", "alphabeta:nodes=300"),
    ],
)
def test_a_seed_fixes_everything(make, spec, opponents):
    env = make(spec, opponents=opponents, player=None)
    first = history(env, seed=1)
    assert data_equivalence(history(env, seed=1), first)
    assert not data_equivalence(history(env, seed=2), first)


@both_kinds
def test_a_strong_opponent_is_really_played(make):
    told = history(make("tic_tac_toe", opponents=playout.Bot("alphabeta:depth=9")), seed=1, steps=60)
    rewards = np.concatenate([np.ravel(step[1]) for step in told if len(step) == 5])
    assert (rewards.min(), rewards.max()) == (-1, 0)


@both_kinds
def test_opponents_sit_in_turn_order_after_the_learner(make):
    asked = set()

    def bot(name):
        return lambda state, rng: asked.add((name, state.player)) or lowest(state, rng)

    history(make("null_und_nichtig", opponents=[bot("next"), "random", bot("last")], player=2), seed=1, steps=5)
    assert asked == {("next", 3), ("last", 1)}


def test_an_opponent_does_not_see_the_learners_hand():
    seen = []
    env = Env(CARDS, lambda state, rng: seen.append(state.view(2).hand) or lowest(state, rng), player=2)
    env.reset(seed=1)
    assert len(seen) == 6
    assert env.game_state.view(2).hand not in seen


@both_kinds
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_go_on_alike(make, duplicate):
    env = make(CARDS, opponents=["greedy", "random"])
    history(env, seed=1, steps=4)
    twin = duplicate(env)
    for _ in range(5):
        actions = env.action_masks().argmax(axis=-1)
        assert data_equivalence(twin.step(actions), env.step(actions))


class TestIllegalActions:
    def test_by_default_one_loses_and_says_so(self):
        env = Env("tic_tac_toe", lowest)
        env.reset()
        env.step(4)
        with pytest.warns(RuntimeWarning, match="illegal action"):
            _, reward, terminated, _, info = env.step(0)
        assert (reward, terminated, info["illegal"], env.action_masks().any()) == (-1, True, True, False)

    def test_in_a_vector_it_loses_that_game_alone(self):
        envs = VectorEnv("tic_tac_toe", 2, lowest)
        envs.reset()
        envs.step([4, 4])
        with pytest.warns(RuntimeWarning, match="illegal action"):
            _, rewards, terminated, _, info = envs.step([8, 4])
        assert (rewards.tolist(), terminated.tolist()) == ([0, -1], [False, True])
        assert info["final_info"]["illegal"].tolist() == [False, True]
        assert envs.action_masks().sum(axis=1).tolist() == [5, 9]

    @both_kinds
    @pytest.mark.parametrize(("on_illegal", "action"), [("raise", 0), ("lose", 9), ("lose", -1)])
    def test_a_refusal_changes_nothing(self, make, on_illegal, action):
        env = make("tic_tac_toe", opponents=lowest, player=1, on_illegal=on_illegal)
        env.reset()
        before = env.action_masks()
        with pytest.raises(playout.IllegalMoveError):
            env.step(action if make is Env else [4, action, 4])
        assert np.array_equal(env.action_masks(), before)


def test_an_opponents_error_reaches_the_caller():
    env, envs = Env("tic_tac_toe", lambda state, rng: 4), VectorEnv("tic_tac_toe", 2, lambda state, rng: 4)
    env.reset()
    envs.reset()
    with pytest.raises(playout.IllegalMoveError):
        env.step(4)
    assert env.game_state.history == ()
    with pytest.raises(playout.IllegalMoveError):
        envs.step([0, 4])
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([1, 1])


def test_resetting_some_games():
    envs = VectorEnv("connect_four", 3, player=1)
    envs.reset(seed=1)
    envs.step([0, 0, 0])
    observations, _ = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert observations[:, :2].sum(axis=(1, 2, 3)).tolist() == [3, 1, 3]


def test_gymnasiums_wrappers_count_episodes():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(VectorEnv(CARDS, 2, autoreset_mode="NextStep"))
    _, info = envs.reset(seed=1)
    for _ in range(13 + 1 + 13):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
    assert list(envs.length_queue) == [13] * 4


@both_kinds
def test_games_that_end_before_the_learners_turn_are_skipped(make):
    told = history(make(TOO_SHORT, player=None), seed=1)
    assert {int(seat) for step in told for seat in np.ravel(step[-1]["player"])} == {0, 1}
    with pytest.raises(playout.OptionError, match="before the learner's first turn"):
        make(TOO_SHORT, player=2).reset()


@both_kinds
def test_rendering(make):
    env = make("tapatan", render_mode="ansi")
    env.reset()
    assert set(np.ravel(env.render())) == {str(env.game.new_state())}


@both_kinds
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"player": 3}, "player"),
        ({"opponents": ["random"] * 3}, "opponents"),
        ({"opponents": "randon"}, "random"),
        ({"opponents": "alphabeta"}, "alphabeta"),
        ({"on_illegal": "ignore"}, "on_illegal"),
        ({"render_mode": "rgb_array"}, "render_mode"),
        ({"autoreset_mode": "Disabled"}, "autoreset_mode"),
    ],
)
def test_bad_settings(make, settings, cause):
    with pytest.raises(playout.OptionError, match=cause):
        make(CARDS, **settings)


@both_kinds
def test_a_step_before_reset(make):
    with pytest.raises(gymnasium.error.ResetNeeded):
        make("tapatan").step(0)
