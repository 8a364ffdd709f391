"""What version 1 of the Gymnasium environments adds, and how vector opponents move."""

import copy
import pickle
from functools import partial

import numpy as np
import pytest

import playout
from playout._players.callables import CallablePlayer
from support import SPECS, random_walk

gymnasium = pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode, SyncVectorEnv  # noqa: E402

import playout.gymnasium  # noqa: E402

Env, VectorEnv = partial(playout.gymnasium.Env, version=1), partial(playout.gymnasium.VectorEnv, version=1)

CARDS = "null_und_nichtig:players=3,deals=1"
THREAT = "a3 b3/a1 b1/0"  # in tic-tac-toe, the mover wins with action 2
pytestmark = pytest.mark.filterwarnings("ignore:an illegal action lost")
both_kinds = pytest.mark.parametrize("make", [Env, partial(VectorEnv, num_envs=3)], ids=["single", "vector"])


def any_of(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(axis=-1)


def dice(state, rng):
    return rng.choice(state.legal_actions())


@pytest.mark.filterwarnings("error:.*WARN")
@pytest.mark.parametrize("name", playout.games())
def test_gymnasiums_own_check(name, capsys):
    check_env(gymnasium.make(f"playout/{name}-v1", player=None).unwrapped)


def test_the_defaults_of_each_version():
    envs = gymnasium.make_vec("playout/tapatan-v1", 5)
    assert (envs.version, envs.metadata["autoreset_mode"]) == (1, AutoresetMode.NEXT_STEP)
    old = playout.gymnasium.Env("tapatan")
    assert (old.version, old.observation_space.high.min(), old.metadata["render_modes"]) == (0, 127, ["ansi", "human"])
    assert not old.reset(options={"position": "b2//1"})[0].any()


def assert_equals_gymnasiums_own(spec, mode, opponents, episodes=6):
    settings = {"opponents": opponents, "player": None, "render_mode": "ansi"}
    ours = VectorEnv(spec, 3, autoreset_mode=mode, **settings)
    theirs = SyncVectorEnv([partial(Env, spec, **settings)] * 3, autoreset_mode=mode)
    assert ours.observation_space == theirs.observation_space
    assert data_equivalence(ours.reset(seed=7), theirs.reset(seed=7))
    rng = np.random.default_rng(1)
    while episodes > 0:
        actions = any_of(ours.action_masks(), rng)
        actions[0] = rng.integers(ours.game.num_actions) if rng.random() < 0.05 else actions[0]
        got, expected = ours.step(actions), theirs.step(actions)
        if "final_info" in got[4]:
            got[4]["final_info"]["player"] *= got[4]["_final_info"]  # it means nothing in the other games
        assert data_equivalence(got, expected)
        episodes -= (ended := got[2]).sum()
        if ended.any():  # only Env knows the last move
            assert [len(text.splitlines()) for text in ours.render()] == [len(t.splitlines()) for t in theirs.render()]
        while mode == "Disabled" and ended.any():  # one at a time, while the others go on showing their end
            one, seed = np.arange(3) == ended.argmax(), [None, 11][episodes % 2]
            shown = [envs.reset(seed=seed, options={"reset_mask": one})[0] for envs in (ours, theirs)]
            assert np.array_equal(*shown)
            ended = ended & ~one


@pytest.mark.parametrize(("number", "spec"), list(enumerate(SPECS)))
def test_native_opponents_play_as_they_do_one_by_one(number, spec):
    opponents = (["careful", "random", "greedy"] * 3)[number % 3 :][: playout.load(spec).num_players - 1]
    assert_equals_gymnasiums_own(spec, ["NextStep", "SameStep", "Disabled"][number // 3 % 3], opponents, episodes=3)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize(
    ("spec", "opponents"),
    [
        ("tic_tac_toe", "careful"),
        ("tapatan:draw_after=3", dice),
        ("connect_four", "mcts:nodes=20"),
        (CARDS, ["mcts:nodes=5", dice]),
        ("connect_four:width=2,height=1,line=2,players=3", "random"),  # the third player never moves
    ],
)
def test_each_autoreset_mode_equals_gymnasiums_own(spec, opponents, mode):
    assert_equals_gymnasiums_own(spec, mode, opponents)


def told(envs, seed, steps=15):
    seen = [envs.reset(seed=seed)[0]]
    return np.array(seen + [envs.step(envs.action_masks().argmax(axis=1))[0] for _ in range(steps)])


def test_a_game_depends_on_its_own_seed_alone():
    three, two = (
        told(VectorEnv(CARDS, 3, "careful"), [5, 2**64 - 1, 9]),
        told(VectorEnv(CARDS, 2, "careful"), [9, None]),
    )
    assert np.array_equal(three[:, 2], two[:, 0])
    assert not np.array_equal(three[:, 0], three[:, 2])
    assert np.array_equal(told(VectorEnv(CARDS, 2), 4), told(VectorEnv(CARDS, 2), np.array([4, 5])))
    assert not np.array_equal(told(VectorEnv(CARDS, 2), None), told(VectorEnv(CARDS, 2), None))


@pytest.mark.parametrize("version", [0, 1])
@pytest.mark.parametrize(("opponents", "size"), [("careful", 600), ("engine:nodes=100", 6), ("mcts:nodes=10", 6)])
def test_threads_change_nothing(opponents, size, version):
    make = partial(VectorEnv, "checkers", size, opponents, version=version)
    assert np.array_equal(told(make(search_threads=1), 1, 6), told(make(threads=3, search_threads=3), 1, 6))


@pytest.mark.parametrize("version", [0, 1])
@pytest.mark.parametrize("opponents", ["random", "greedy", "careful", "mcts:nodes=10", "alphabeta:depth=1"])
def test_built_in_bots_are_not_asked_one_by_one(opponents, version, monkeypatch):
    monkeypatch.delattr(playout.Bot, "_search")
    assert len(told(VectorEnv("connect_four", 8, opponents, version=version), 1)) == 16


@pytest.mark.parametrize("version", [0, 1])
def test_any_other_player_gets_all_its_games_in_one_call(version, monkeypatch):
    sizes, choose = [], CallablePlayer.choose
    monkeypatch.setattr(CallablePlayer, "choose", lambda self, turns: sizes.append(len(turns)) or choose(self, turns))
    told(VectorEnv("connect_four", 50, dice, player=1, version=version), 1, steps=2)
    assert sizes == [50, 50, 50]


def test_without_autoreset_a_finished_game_needs_a_reset():
    envs = VectorEnv("tic_tac_toe", 2, autoreset_mode="Disabled")
    envs.reset(seed=1, options={"position": [None, THREAT]})
    assert envs.step([2, 2])[2].tolist() == [False, True]
    with pytest.raises(playout.IllegalMoveError, match=r"game 1 has ended.*reset_mask"):
        envs.step(envs.action_masks().argmax(axis=1))
    envs.reset(options={"reset_mask": np.array([False, True]), "position": THREAT})
    assert envs.action_masks().sum(axis=1).tolist() == [7, 5]


class TestPositions:
    @both_kinds
    @pytest.mark.parametrize("position", [THREAT, THREAT.encode(), playout.load("tic_tac_toe").parse(THREAT)])
    def test_an_episode_starts_there(self, make, position):
        env = make("tic_tac_toe")
        env.reset(options={"position": position})
        assert np.all(env.step(2 if make is Env else [2] * 3)[1] == 1)
        assert not env.reset()[0].any()

    @both_kinds
    def test_opponents_move_first_and_a_game_that_they_end_starts_there_again(self, make):
        env = make("tic_tac_toe", player=1)
        for seed in range(20):
            observation = env.reset(seed=seed, options={"position": THREAT})[0]
            assert (observation[..., 1, 0, :] == [1, 1, 0]).all()
            assert (observation[..., 1, :, :].sum(axis=(-1, -2)) == 3).all()

    def test_each_game_has_its_own_later_deals(self):
        spec = "null_und_nichtig:players=3,deals=2"
        envs = VectorEnv(spec, 2)
        position = playout.load(spec).new_state(1).position().split("/seed")[0]
        assert np.array_equal(*envs.reset(seed=1, options={"position": position})[0])
        for _ in range(13):
            observations = envs.step(envs.action_masks().argmax(axis=1))[0]
        assert not np.array_equal(*observations[:, 0])

    @both_kinds
    @pytest.mark.parametrize(
        ("position", "error", "cause"),
        [
            ("a3 b3 c3/a1 b1/1", playout.OptionError, "over"),
            ("z9//1", playout.NotationError, "z9"),
            (playout.load("tapatan").new_state(), playout.OptionError, "tapatan"),
            (3, TypeError, "position"),
        ],
    )
    def test_a_bad_one_changes_nothing(self, make, position, error, cause):
        env = make("tic_tac_toe", player=1)
        env.reset(seed=1)
        twin = copy.deepcopy(env)
        with pytest.raises(error, match=cause):
            env.reset(seed=2, options={"position": position})
        actions = env.action_masks().argmax(axis=-1)
        assert data_equivalence(env.step(actions), twin.step(actions))


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"seed": [1, 2]}, playout.OptionError),
        ({"seed": [1, -2, 3]}, playout.OptionError),
        ({"seed": [1, 2.0, 3]}, TypeError),
        ({"options": {"position": [THREAT]}}, playout.OptionError),
    ],
)
def test_a_bad_list_is_refused(arguments, error):
    with pytest.raises(error, match=r"seed|position"):
        VectorEnv("tic_tac_toe", 3).reset(**arguments)


@both_kinds
def test_an_unknown_version_is_refused(make):
    with pytest.raises(playout.OptionError, match="version must be from 0 to 1"):
        make("tapatan", version=2)


@both_kinds
def test_a_pickle_goes_on_alike(make):
    env = make(CARDS, opponents=["careful", "mcts:nodes=5"])
    env.reset()
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(5):
        actions = env.action_masks().argmax(axis=-1)
        assert data_equivalence(twin.step(actions), env.step(actions))


@both_kinds
def test_a_draw_by_draw_after_terminates(make):
    env = make("pong_hau_ki:draw_after=2")
    env.reset(seed=1)
    _, reward, terminated, truncated, _ = env.step(env.action_masks().argmax(axis=-1))
    assert (np.any(reward), np.all(terminated), np.any(truncated)) == (False, True, False)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", playout.games())
def test_rescaling_keeps_the_board(name):
    wrappers, env = gymnasium.wrappers, Env(name)
    rescaled = wrappers.RescaleObservation(env, -1, 1)
    exact = wrappers.RescaleObservation(wrappers.DtypeObservation(env, np.float32), np.float32(0), np.float32(1))
    observation = list(random_walk(name, 1))[-2].observation(0)
    assert np.array_equal(rescaled.observation(observation)[:2] > -1, observation[:2] > 0)
    assert np.allclose(exact.observation(observation) * env.observation_space.high, observation)


def test_the_vector_wrappers_need_no_setting():
    vector = gymnasium.wrappers.vector
    envs = gymnasium.make_vec("playout/tic_tac_toe-v1", 4, opponents="careful")
    envs = vector.RecordEpisodeStatistics(
        vector.NormalizeReward(vector.NormalizeObservation(vector.FlattenObservation(envs)))
    )
    _, info = envs.reset(seed=1)
    for _ in range(12):
        observations, *_, info = envs.step(info["action_mask"].argmax(axis=1))
    assert observations.shape == (4, 27)
    assert set(envs.length_queue) <= {3, 4, 5}
    assert len(envs.length_queue) >= 8


@pytest.mark.parametrize("name", ["tic_tac_toe_3d", "checkers", "null_und_nichtig", "tapatan"])
def test_frames_show_the_game_and_keep_their_size(name):
    env, frames = Env(name, render_mode="rgb_array"), []
    for state in list(random_walk(name, 1))[:-1][::-40]:
        env = Env(name, render_mode="rgb_array", player=state.player)
        env.reset(options={"position": state})
        frames.append(env.render())
    env.reset(seed=1)
    frames.append(env.render())
    assert {(frame.shape, frame.dtype.name) for frame in frames} == {((*frames[0].shape[:2], 3), "uint8")}
    assert not np.array_equal(frames[0], frames[-1])


def test_a_vector_renders_a_frame_for_each_game():
    envs = VectorEnv("tic_tac_toe", 2, render_mode="rgb_array")
    envs.reset(options={"position": [None, THREAT]})
    cross = [(frame == (0xD4, 0x50, 0x2A)).all(axis=-1).sum() for frame in envs.render()]
    assert cross[1] - cross[0] == pytest.approx(2 * 60**2, rel=0.25)  # two tiles of player 0's colour
