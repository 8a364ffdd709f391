"""A batch is many separate states, stepped together."""

import copy
import pickle
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import playout
from support import SPECS, random_walk

CARDS = "null_und_nichtig:players=3,deals=2"


def shown(batch):
    return batch.observations.tobytes(), batch.masks.tobytes(), batch.players.tobytes(), batch.scores.tobytes()


def told(step):
    return step.returns.tobytes(), step.done.tobytes(), step.truncated.tobytes()


def positions(batch):
    return [batch.state(index).position() for index in range(len(batch))]


def advanced(batch, steps):
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


def assert_shows(batch, states):
    assert [batch.state(index) for index in range(len(batch))] == states
    assert batch.players.tolist() == [state.player for state in states]
    assert np.array_equal(batch.observations, [state.observation(state.player) for state in states])
    assert np.array_equal(batch.masks, [state.legal_mask() for state in states])
    assert np.array_equal(batch.scores, [state.scores for state in states])


def assert_is_a_start(state):
    new = state.game.new_state()
    assert state.view() == new.view()
    assert state.game.hides_information or state == new


@pytest.mark.parametrize("reuse", [False, True])
@pytest.mark.parametrize("spec", SPECS)
def test_equals_separate_states_across_restarts(spec, reuse):
    batch = playout.Batch(spec, 5, seed=1, reuse=reuse)
    states, restarts = [batch.state(index) for index in range(5)], np.zeros(5, int)
    while restarts.min() < 2:
        assert_shows(batch, states)
        actions = batch.random_actions()
        step = batch.step(actions)
        for index, state in enumerate(states):
            state.apply(actions[index])
            assert step.done[index] == state.is_over
            assert step.truncated[index] == (state.outcome == "draw_after")
            assert step.returns[index].tolist() == np.float32(state.returns).tolist()
            assert batch.final_state(index) == (state if state.is_over else None)
            if state.is_over:
                states[index] = batch.state(index)
                assert_is_a_start(states[index])
        restarts += step.done


@pytest.mark.parametrize("spec", SPECS)
def test_threads_change_nothing(spec):
    game = playout.load(spec)
    # Large enough to be split, and begun from all through a game, so that some restart at once.
    size = 2**21 // (np.prod(game.observation_shape) + game.num_actions) + 1
    walk = list(random_walk(spec, 2))[:-1]
    starts = [walk[-1 - index % len(walk)] for index in range(size)]
    one, *others = (playout.Batch.from_states(starts, seed=3, threads=threads) for threads in (1, 2, 7))
    restarts = 0
    for _ in range(8):
        actions = one.random_actions()
        step = one.step(actions)
        restarts += step.done.sum()
        for other in others:
            assert np.array_equal(other.random_actions(), actions)
            assert told(other.step(actions)) == told(step)
            assert shown(other) == shown(one)
    assert restarts > 0


@pytest.mark.parametrize("reuse", [False, True])
@pytest.mark.parametrize("spec", SPECS)
def test_games_left_out_of_a_step_stand_still(spec, reuse):
    states = list(random_walk(spec, 1))[-7:-1]
    batch, rng, restarts = playout.Batch.from_states(states, seed=1, reuse=reuse), np.random.default_rng(1), 0
    while restarts < 4:
        moving = rng.random(len(states)) < 0.5
        actions = np.where(moving, batch.random_actions(), -1)
        step = batch.step(actions, moving if moving[0] else np.flatnonzero(moving))
        for index in np.flatnonzero(moving):
            states[index].apply(actions[index])
        assert step.done.tolist() == [state.is_over for state in states]
        assert np.array_equal(step.returns, np.float32([state.returns for state in states]))
        states = [batch.state(index) if state.is_over else state for index, state in enumerate(states)]
        assert_shows(batch, states)
        restarts += step.done.sum()


def test_shapes_and_types():
    batch = playout.Batch(CARDS, 6, seed=1)
    step = batch.step(batch.random_actions())
    arrays = [batch.observations, batch.masks, batch.players, batch.scores, step.returns, step.done, step.truncated]
    assert [(array.shape, array.dtype.name) for array in arrays] == [
        ((6, 9, 5, 12), "int8"),
        ((6, 60), "bool"),
        ((6,), "int8"),
        ((6, 3), "float32"),
        ((6, 3), "float32"),
        ((6,), "bool"),
        ((6,), "bool"),
    ]


class TestSeeds:
    def test_a_seed_fixes_deals_and_random_actions(self):
        first = advanced(playout.Batch(CARDS, 4), 100)
        assert positions(advanced(playout.Batch(CARDS, 4, seed=first.seed), 100)) == positions(first)
        assert positions(advanced(playout.Batch(CARDS, 4, seed=first.seed + 1), 100)) != positions(first)

    def test_no_deal_comes_twice(self):
        batch, hands = playout.Batch("null_und_nichtig:players=3,deals=1", 20, seed=1), []
        for restart in (batch.reset, lambda: advanced(batch, 39)) * 3:
            hands += [batch.state(index).view(0).hand for index in range(20)]
            restart()
        assert len(set(hands)) == 120

    def test_random_actions_are_uniform_and_fresh(self):
        batch = playout.Batch("tic_tac_toe", 9000, seed=1)
        first, second = batch.random_actions(), batch.random_actions()
        pairs = np.bincount(first * 9 + second, minlength=81)
        assert ((pairs - 9000 / 81) ** 2 / (9000 / 81)).sum() < 140  # chi-squared with 80 degrees: p = 0.00004


class TestActions:
    @pytest.mark.parametrize("threads", [1, 3])
    @pytest.mark.parametrize("bad", [4, 9, -1, 2**32, 2**32 + 1, 2**63 - 1, -(2**63), 2**63, 10**30, -(10**30)])
    def test_one_bad_action_names_its_game_and_moves_none(self, bad, threads):
        batch = playout.Batch("tic_tac_toe", 40_000, threads=threads, reuse=True)
        batch.step(np.full(40_000, 4))
        before, actions = shown(batch), [0] * 40_000
        actions[39_998] = bad
        with pytest.raises(playout.IllegalMoveError, match=r"game 39998\b"):
            batch.step(actions)
        assert shown(batch) == before
        assert batch.state(0).position() == "b2//1"

    @pytest.mark.parametrize("spec", SPECS)
    def test_just_the_masked_actions_are_refused(self, spec):
        for state in list(random_walk(spec, 1))[:-1][::-37][:3]:
            batch, legal = playout.Batch.from_states([state]), state.legal_actions()
            for action in set(range(-1, state.game.num_actions + 1)) - set(legal):
                with pytest.raises(playout.IllegalMoveError):
                    batch.step([action])
            assert batch.state(0) == state
            playout.Batch.from_states([state] * len(legal)).step(legal)

    def test_the_first_bad_action_is_the_one_named(self):
        with pytest.raises(playout.IllegalMoveError, match=r"game 1\b"):
            playout.Batch("connect_four", 4).step([0, 7, 0, 8])

    def test_a_refused_step_keeps_the_last_results(self):
        batch = playout.Batch.from_states([playout.load("tic_tac_toe").parse("a3 b3/a1 b1/0")], reuse=True)
        step = batch.step([2])
        with pytest.raises(playout.IllegalMoveError):
            batch.step([9])
        assert step.to_dict() == {"returns": [[1, -1]], "done": [True], "truncated": [False]}
        assert batch.final_state(0).winners == (0,)

    def test_a_refusal_shows_no_hidden_card(self):
        batch = playout.Batch(CARDS, 1, seed=1)
        with pytest.raises(playout.IllegalMoveError) as refusal:
            batch.step([60])
        held = {card for player in range(3) for card in batch.state(0).view(player).hand}
        assert not [card for card in held if card in str(refusal.value)]

    @pytest.mark.parametrize(
        "actions",
        [
            *(np.array([3, 0, 6], kind) for kind in [*np.typecodes["AllInteger"], ">i2", ">u8", object]),
            [3, 0, 6],
            (3, 0, 6),
            [np.int8(3), 0, np.uint64(6)],
            np.array([3, 9, 0, 9, 6])[::2],
            np.array([6, 0, 3])[::-1],
            np.array([[3, 9], [0, 9], [6, 9]], np.int32)[:, 0],
            np.frombuffer(b"\0" + np.array([3, 0, 6]).tobytes(), np.int64, offset=1),
            memoryview(bytes([3, 0, 6])),
        ],
    )
    def test_any_integers_will_do(self, actions):
        batch = playout.Batch("connect_four", 3)
        batch.step(actions)
        assert batch.observations[:, 1, 0].argmax(axis=1).tolist() == [3, 0, 6]

    def test_unsigned_numbers_do_not_wrap(self):
        with pytest.raises(playout.IllegalMoveError, match=r"game 1\b"):
            playout.Batch("connect_four", 2).step(np.array([0, 2**64 - 1], np.uint64))

    @pytest.mark.parametrize("actions", [[0.0, 1.0], [0, 1.5], ["0", "1"], [0, None], [True, False], np.zeros(2)])
    def test_other_things_will_not(self, actions):
        with pytest.raises(TypeError, match="integer"):
            playout.Batch("connect_four", 2).step(actions)

    @pytest.mark.parametrize("actions", [0, [], [0], [0, 1, 2], [[0], [1]], [[0], [1, 2]], None])
    def test_each_game_needs_one(self, actions):
        with pytest.raises(playout.OptionError, match="action"):
            playout.Batch("connect_four", 2).step(actions)


class TestArrays:
    def test_by_default_they_are_the_callers_to_keep(self):
        batch = playout.Batch("tic_tac_toe", 50, seed=1)
        step = advanced(batch, 6).step(batch.random_actions())
        kept = [batch.observations, batch.masks, batch.players, step.returns, step.done]
        copies = copy.deepcopy(kept)
        advanced(batch, 3).reset()
        assert all(map(np.array_equal, kept, copies))

    def test_reuse_overwrites_them(self):
        batch = playout.Batch("tic_tac_toe", 3, reuse=True)
        observations, masks, first = batch.observations, batch.masks, batch.step([0, 0, 0])
        assert batch.step([1, 1, 1]).done is first.done
        assert batch.observations is observations
        assert masks.sum() == 3 * 7

    @pytest.mark.parametrize("reuse", [False, True])
    def test_writing_to_them_changes_no_game(self, reuse):
        clean, spoiled = (playout.Batch("tic_tac_toe", 30, seed=1, reuse=reuse) for _ in range(2))
        for _ in range(12):
            step = spoiled.step(spoiled.random_actions())
            assert told(step) == told(clean.step(clean.random_actions()))
            assert shown(spoiled) == shown(clean)
            for array in (spoiled.observations, spoiled.masks, spoiled.players, step.returns, step.done):
                array[...] = 1
            assert list(map(spoiled.final_state, range(30))) == list(map(clean.final_state, range(30)))

    def test_they_outlive_the_batch(self):
        masks = playout.Batch("connect_four", 1000, reuse=True).masks
        playout.Batch("checkers", 1000)
        assert masks.all()


class TestReset:
    @pytest.mark.parametrize("reuse", [False, True])
    @pytest.mark.parametrize(
        ("which", "restarted"),
        [
            (None, [0, 1, 2, 3]),
            ([1, 3], [1, 3]),
            ([3, -1], [3]),
            (2, [2]),
            ([], []),
            ([True, False, True, False], [0, 2]),
        ],
    )
    def test_restarts_just_the_named_games(self, which, restarted, reuse):
        batch = advanced(playout.Batch("checkers", 4, seed=1, reuse=reuse), 5)
        expected = [batch.game.new_state() if index in restarted else batch.state(index) for index in range(4)]
        batch.reset(which)
        assert_shows(batch, expected)

    @pytest.mark.parametrize("which", [[0, 4], [-5], [True, False], [0, 10**30]])
    def test_a_bad_choice_restarts_none(self, which):
        batch = advanced(playout.Batch("checkers", 4, seed=1), 5)
        before = positions(batch)
        with pytest.raises(playout.OptionError):
            batch.reset(which)
        assert positions(batch) == before

    def test_forgets_the_final_state(self):
        batch = playout.Batch.from_states([playout.load("tic_tac_toe").parse("a3 b3/a1 b1/0")] * 2)
        batch.step([2, 2])
        batch.reset([0])
        assert batch.final_state(0) is None
        assert batch.final_state(1).is_over


class TestStates:
    @pytest.mark.parametrize("spec", SPECS)
    def test_a_batch_goes_on_from_any_states(self, spec):
        states = list(random_walk(spec, 4))[:-1]
        assert_shows(playout.Batch.from_states(iter(states)), states)

    def test_states_going_in_and_out_are_copies(self):
        state = playout.load("tic_tac_toe").new_state()
        batch = playout.Batch.from_states([state])
        state.apply(0)
        batch.state(0).apply(1)
        batch.step([4])
        assert (state.position(), batch.state(-1).position()) == ("a3//1", "b2//1")

    def test_unsuitable_states(self):
        *_, last, finished = random_walk("tic_tac_toe", 1)
        for states, reason in [
            ([], "at least one"),
            ([last, finished], "state 1 is a finished game"),
            ([last, playout.load("tapatan").new_state()], "state 1 is of tapatan"),
        ]:
            with pytest.raises(playout.OptionError, match=reason):
                playout.Batch.from_states(states)

    @pytest.mark.parametrize("index", [2, -3, 10**30])
    def test_no_such_game(self, index):
        batch = playout.Batch("tic_tac_toe", 2)
        for read in (batch.state, batch.final_state):
            with pytest.raises(playout.OptionError, match="index"):
                read(index)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"size": 0}, playout.OptionError),
        ({"size": 2.0}, TypeError),
        ({"size": 10**30}, playout.LimitError),
        ({"size": 2**31 - 1}, (playout.LimitError, MemoryError)),
        ({"size": 1, "threads": 0}, playout.OptionError),
        ({"size": 1, "seed": -1}, playout.OptionError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error):
        playout.Batch("checkers", **arguments)


@pytest.mark.parametrize("spec", SPECS)
def test_pickles_and_copies_go_on_alike(spec):
    batch = playout.Batch(spec, 6, seed=8, reuse=True)
    while not batch.step(batch.random_actions()).done.any():
        pass
    twins = [copy.copy(batch), copy.deepcopy(batch), *(pickle.loads(pickle.dumps(batch, p)) for p in (0, 5))]

    def future(games):
        finals = list(map(games.final_state, range(6)))
        games.reset([0])
        return finals, [(told(games.step(games.random_actions())), shown(games)) for _ in range(20)], positions(games)

    expected = future(batch)
    assert all(future(twin) == expected for twin in twins)


@pytest.mark.parametrize("reuse", [False, True])
def test_two_threads_take_turns(reuse):
    # In a column too tall to win in, every step is legal, and each game's height counts the steps.
    batch = playout.Batch("connect_four:width=1,height=8,line=8", 20_000, threads=2, reuse=reuse)
    together, zeros = threading.Barrier(2), np.zeros(20_000, int)

    def work(_):
        together.wait()
        for _ in range(41):
            batch.step(zeros)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))
    assert Counter(batch.observations[:, :2].sum(axis=(1, 2, 3)).tolist()) == {82 % 8: 20_000}
