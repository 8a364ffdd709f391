"""Symmetries and the bounds of observations, against games that are really played."""

import itertools
import pickle

import numpy as np
import pytest

import playout
from playout._families.cards import CARD_NAMES
from support import SPECS, random_walk

COUNTS = {
    "tic_tac_toe_3d": 8,
    "tic_tac_toe_3d:width=3,depth=2,height=3,line=3,cubes=3,draw_after=20": 4,
    "tic_tac_toe_3d:width=1,depth=1,height=4,line=3,cubes=1,draw_after=4": 1,  # it has passes
    "connect_four": 2,
    "connect_four:width=4,height=4": 2,
    "connect_four:width=4,height=4,gravity=false,cubes=4,draw_after=20": 8,
    "score_four": 8,
    "qubic": 48,
    "qubic:height=2": 16,
    "qubic:depth=3,height=2": 8,
    "tic_tac_toe": 8,
    "tapatan": 8,
    "pong_hau_ki": 2,
    "einsperren": 2,
    "einsperren:start=a1 a2/c1": 2,
    "einsperren:edges=a1-b1 b1-c1 c1-c2 c2-b2 b2-a2 a2-a1,start=a1 b1/b2 c2": 1,
    "checkers": 1,
    "null_und_nichtig:players=3,deals=1": 120,
}


def image_of_start(start, symmetry):
    """Made from the position's text, and not from an observation."""
    game, view = start.game, start.view()
    if game.hides_information:
        images = dict(zip(CARD_NAMES, np.take(CARD_NAMES, symmetry.actions(range(60))), strict=True))
        hands = (" ".join(images[card] for card in start.view(seat).hand) for seat in range(game.num_players))
        return game.parse("/".join([*hands, "0"]))
    if "start" in game.options and symmetry is not game.symmetries[0]:
        return game.parse("/".join([*map(" ".join, view.cubes), "0"]).translate(str.maketrans("ac", "ca")))
    return start.copy()


@pytest.mark.parametrize(("spec", "count"), COUNTS.items())
def test_how_many_there_are(spec, count):
    game = playout.load(spec)
    entries = np.arange(np.prod(game.observation_shape)).reshape(game.observation_shape)
    images = [symmetry.observations(entries) for symmetry in game.symmetries]
    assert len(images) == len({image.tobytes() for image in images}) == count
    assert len({symmetry.name for symmetry in game.symmetries}) == count
    assert np.array_equal(images[0], entries)
    twice = {symmetry.observations(images[-1]).tobytes() for symmetry in game.symmetries}
    assert twice == {image.tobytes() for image in images}


@pytest.mark.parametrize("spec", [spec for spec in dict.fromkeys([*COUNTS, *SPECS]) if "deals=2" not in spec])
def test_the_image_of_a_game_is_a_game(spec):
    game = playout.load(spec, **({"deals": 1} if spec == "null_und_nichtig" else {}))

    def shown(states):
        observations = [[state.observation(seat) for seat in range(game.num_players)] for state in states]
        return np.array(observations), np.array([state.legal_mask() for state in states])

    for seed, symmetry in enumerate(game.symmetries):
        walk = list(random_walk(game, seed))
        images = [image_of_start(walk[0], symmetry)]
        for action in symmetry.actions(walk[-1].history):
            images.append(images[-1].copy())
            images[-1].apply(action)
        (observations, masks), expected = shown(walk), shown(images)
        assert np.array_equal(symmetry.observations(observations), expected[0])
        assert np.array_equal(symmetry.policies(masks), expected[1])
        assert (images[-1].outcome, images[-1].scores) == (walk[-1].outcome, walk[-1].scores)


def test_arrays_keep_their_type_and_are_new():
    identity, mirror = playout.load("connect_four").symmetries
    policies = np.arange(42, dtype=np.float16).reshape(2, 3, 7)
    assert np.array_equal(mirror.policies(policies), policies[..., ::-1])
    assert (mirror.policies(policies).dtype, mirror.policies(policies[0, :0]).shape) == (np.float16, (0, 7))
    assert not np.shares_memory(identity.policies(policies), policies)
    assert mirror.actions(np.int16([[0, -1]])).tolist() == [[6, -1]]
    assert (mirror.actions(np.int16([1])).dtype, mirror.actions(2), mirror.actions([]).size) == (np.int16, 4, 0)
    assert pickle.loads(pickle.dumps(mirror)).actions(1) == 5
    assert repr(mirror) == "Symmetry(name='-x, y')"


def test_an_image_too_large_for_the_type_is_not_cut():
    assert max(turn.actions(np.int8(65)) for turn in playout.load("tic_tac_toe_3d").symmetries) == 64 * 64 + 62


@pytest.mark.parametrize(
    ("method", "array", "error"),
    [
        ("observations", np.zeros((3, 7, 6)), playout.OptionError),
        ("observations", np.zeros(126), playout.OptionError),
        ("policies", np.zeros((7, 2)), playout.OptionError),
        ("policies", 1, playout.OptionError),
        ("actions", [7], playout.OptionError),
        ("actions", [-2], playout.OptionError),
        ("actions", [1.0], TypeError),
    ],
)
def test_a_wrong_array_is_refused(method, array, error):
    with pytest.raises(error, match=method):
        getattr(playout.load("connect_four").symmetries[1], method)(array)


@pytest.mark.parametrize("spec", [*SPECS, "pong_hau_ki:draw_after=1", "null_und_nichtig:deals=20"])
def test_observations_stay_within_their_bounds(spec):
    game = playout.load(spec)
    bounds, states = game._layout().upper_bounds(), itertools.chain(*(random_walk(game, seed) for seed in range(3)))
    highest = np.max([state.observation(seat) for state in states for seat in range(game.num_players)], axis=0)
    assert (bounds.shape, bounds.dtype) == (game.observation_shape, np.int8)
    assert (np.maximum(highest, 1) <= bounds).all()


@pytest.mark.parametrize(
    ("spec", "planes"),
    [
        ("connect_four", [1, 1, 1]),
        ("tic_tac_toe_3d:players=3", [1, 1, 1, 2, 2, 99]),
        ("tapatan:draw_after=5", [1, 1, 1, 1, 5]),
        ("checkers:huffing=true,draw_after=350", [1, 1, 1, 1, 1, 3, 99, 1, 1, 1, 1, 1, 1, 3, 99]),
        ("null_und_nichtig:players=3,deals=1", [2, 2, 1, 1, 1, 1, 1, 1, 55]),
    ],
)
def test_the_bounds_are_tight(spec, planes):
    assert [plane.max() for plane in playout.load(spec)._layout().upper_bounds()] == planes
