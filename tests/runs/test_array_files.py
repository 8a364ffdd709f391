"""Reading a run back from its .npz file."""

import io
import os
import pickle
import random
import zipfile

import numpy as np
import pytest

import playout
from support import DATA, SPECS, random_walk

RELEASED = DATA / "released" / "0.1.0"
CARDS = "null_und_nichtig:players=3,deals=2"


def assert_same_games(read, run):
    assert read.to_dict() | {"seconds": 0} == run.to_dict() | {"seconds": 0}
    for name in ("actions", "offsets", "returns"):
        assert np.array_equal(getattr(read, name), getattr(run, name))
    for game in range(run.games):
        assert read.start(game).position() == run.start(game).position()
    ours, theirs = read.samples(), run.samples()
    assert np.array_equal(ours.observations, theirs.observations)
    assert np.array_equal(ours.returns, theirs.returns)


def edited(tmp_path, **changes):
    """The released card games, with arrays changed by a function, replaced, or left out for None."""
    with np.load(RELEASED / "cards.npz") as file:
        arrays = dict(file)
    arrays |= {name: change(arrays[name]) if callable(change) else change for name, change in changes.items()}
    np.savez(tmp_path / "edited.npz", **{name: array for name, array in arrays.items() if array is not None})
    return tmp_path / "edited.npz"


@pytest.mark.parametrize("spec", SPECS)
def test_a_run_reads_back(spec, tmp_path):
    run = playout.simulate(spec, 7, seed=2**64 - 1, first_game=2**63, save=tmp_path / "games.npz")
    read = playout.read_simulation(tmp_path / "games.npz")
    assert read == run
    assert_same_games(pickle.loads(pickle.dumps(read)), run)


@pytest.mark.parametrize("spec", [CARDS, "checkers:huffing=true"])
@pytest.mark.parametrize("ply", [13, -1])
def test_a_run_from_a_state_with_a_viewpoint(spec, ply, tmp_path):
    state = list(random_walk(spec, 1))[ply]
    run = playout.simulate(state, 5, viewpoint=1, seed=1, save=tmp_path / "games.npz")
    assert_same_games(playout.read_simulation(tmp_path / "games.npz"), run)


def test_variety_and_repeats_are_kept(tmp_path):
    options = {"bots": "alphabeta:depth=1", "seed": 1, "save": tmp_path / "games.npz", "overwrite": True}
    with pytest.warns(UserWarning, match="opening_plies"):
        repeating = playout.simulate("tic_tac_toe", 30, opening_plies=1, **options)
    assert repeating.repeats > 0
    assert playout.read_simulation(options["save"]) == repeating
    varied = playout.simulate("tic_tac_toe", 30, epsilon=0.3, **options)
    read = playout.read_simulation(options["save"])
    assert read == varied
    assert 0 < read.seconds < 60


def test_many_card_games_each_have_their_start(tmp_path):
    run, reports = playout.simulate(CARDS, 9000, seed=1, first_game=3, save=tmp_path / "games.npz"), []
    with np.load(tmp_path / "games.npz") as file:
        assert [start.decode() for start in file["starts"]] == [run.start(game).position() for game in range(9000)]
    assert playout.read_simulation(tmp_path / "games.npz", threads=3, progress=lambda *at: reports.append(at)) == run
    assert reports[-1] == (9000, 9000)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("0.1.0/cards", {"first_game": 5, "wins": [2, 1, 0], "plies": 234, "bots": ["greedy", "random", "random"]}),
        ("0.1.0/cards", {"mean_scores": [55, 130 / 3, 127 / 3], "distinct": None, "epsilon": 0}),
        ("0.1.0/checkers", {"seed": 2, "outcomes": {"no_move": 4}, "lengths": {"47": 1, "48": 1, "73": 1, "88": 1}}),
        ("0.2.0/cards", {"mean_scores": [48, 34, 148 / 3], "distinct": 3, "opening_plies": 2, "epsilon": 0.25}),
    ],
)
def test_the_files_of_every_release(name, expected):
    run = playout.read_simulation(path := DATA / "released" / f"{name}.npz")
    assert run.to_dict().items() >= expected.items()
    with np.load(path) as file:
        assert run.game.parse(file["starts"][-1]) == run.start(run.games - 1)
        assert np.array_equal(run.samples().actions, file["actions"])


def test_the_stored_deals_count_and_not_the_seed(tmp_path):
    run, reseeded = playout.read_simulation(RELEASED / "cards.npz"), playout.read_simulation(edited(tmp_path, seed=9))
    assert reseeded.start(2) == run.start(2)
    assert np.array_equal(reseeded.samples().observations, run.samples().observations)


def test_a_file_that_numpy_saved_again_in_another_form(tmp_path):
    with np.load(RELEASED / "cards.npz") as file:
        arrays = {name: array.astype(array.dtype.newbyteorder(">"), order="F") for name, array in file.items()}
    np.savez_compressed(tmp_path / "again.npz", notes="mine", **arrays)
    assert_same_games(playout.read_simulation(tmp_path / "again.npz"), playout.read_simulation(RELEASED / "cards.npz"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"opening_plies": 1001}, "opening_plies must be"),
        ({"seed": np.timedelta64(1, "s")}, "'seed' must be integer"),
        ({"version": 2, "actions": None}, "format 2"),
        ({"version": None}, "no array 'version'"),
        ({"game": "chess"}, "chess"),
        ({"game": np.uint32([2**31]).view("U1").reshape(())}, "'game' is not text"),
        ({"bots": ["random"]}, "'bots' has the shape"),
        ({"seed": -1}, "seed must be from 0"),
        ({"seed": 1.5}, "'seed' must be integer"),
        ({"epsilon": np.nan}, "epsilon"),
        ({"repeats": 3}, "repeats"),
        ({"distinct": 4}, "distinct"),
        ({"actions": np.float32}, "'actions' must be int16"),
        ({"actions": lambda actions: actions[::-1]}, "game . has the illegal action"),
        ({"actions": lambda actions: actions - 100}, "illegal action -"),
        ({"actions": lambda actions: actions[:-1]}, "offsets"),
        ({"actions": lambda actions: actions[:-1], "offsets": [0, 78, 156, 233]}, "game 2 stops before its end"),
        ({"offsets": [0, 79, 156, 234]}, "game 0 has the illegal action .* at ply 78"),
        ({"offsets": [0, 2**62, 156, 234]}, "offsets"),
        ({"offsets": [0, 78, -1, 234]}, "offsets"),
        ({"offsets": [0]}, "no games"),
        ({"returns": np.negative}, "returns of game 0"),
        ({"returns": lambda returns: returns[:2]}, "'returns' has the shape"),
        ({"starts": lambda starts: starts[:1]}, "'starts' has the shape"),
        ({"starts": lambda starts: [starts[0], b"\xff\0/", starts[2]]}, "game 1 starts from a bad"),
        ({"starts": [b"\xff"] * 3}, "bad null_und_nichtig position"),
    ],
)
def test_an_edited_file_is_refused_with_the_cause(changes, cause, tmp_path):
    with pytest.raises(playout.NotationError, match=f"can't read .*edited.npz: .*{cause}"):
        playout.read_simulation(edited(tmp_path, **changes))


def test_nothing_is_unpickled(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    with pytest.raises(playout.NotationError, match="not object"):
        playout.read_simulation(edited(tmp_path, bots=np.array([Trap()] * 3)))
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(("name", "descr"), [("actions", "<i2"), ("bots", "<U0")])
def test_an_absurd_size_is_refused_before_room_is_made(name, descr, tmp_path):
    header, path = io.BytesIO(), edited(tmp_path, **{name: None})
    np.lib.format.write_array_header_1_0(header, {"descr": descr, "fortran_order": False, "shape": (10**15,)})
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(f"{name}.npy", header.getvalue())
    with pytest.raises(playout.NotationError, match="claims the shape"):
        playout.read_simulation(path)


def test_damage_anywhere_is_an_error_or_changes_nothing(tmp_path):
    whole, rng, refused = (RELEASED / "cards.npz").read_bytes(), random.Random(1), 0
    run = playout.read_simulation(RELEASED / "cards.npz")
    for at in range(0, len(whole), 11):
        for damaged in (whole[:at], whole[:at] + rng.randbytes(2) + whole[at + 2 :]):
            (tmp_path / "games.npz").write_bytes(damaged)
            try:
                assert_same_games(playout.read_simulation(tmp_path / "games.npz"), run)
            except playout.PlayoutError:
                refused += 1
    assert refused > 500
