"""Training rows, against a plain replay through `State`."""

import dataclasses
import json
import pickle

import numpy as np
import pytest

import playout
from support import SPECS, random_walk

FIELDS = ("observations", "masks", "players", "actions", "returns")
CARDS = "null_und_nichtig:players=3,deals=2"


def assert_replays(run, samples):
    row = 0
    for game in range(run.games):
        state, first = run.start(game), row
        for action in run.actions[run.offsets[game] : run.offsets[game + 1]]:
            assert (samples.players[row], samples.actions[row]) == (state.player, action)
            assert np.array_equal(samples.observations[row], state.observation(state.player))
            assert np.flatnonzero(samples.masks[row]).tolist() == state.legal_actions()
            state.apply(action)
            row += 1
        for mover, returns in zip(samples.players[first:row], samples.returns[first:row], strict=True):
            assert np.array_equal(returns, np.roll(np.float32(state.returns), -mover))
    assert {len(getattr(samples, name)) for name in FIELDS} == {row} == {len(samples)} == {run.plies}


def assert_same_rows(chunks, whole):
    for name in FIELDS:
        assert np.array_equal(np.concatenate([getattr(chunk, name) for chunk in chunks]), getattr(whole, name))


@pytest.mark.parametrize("spec", SPECS)
def test_every_row_is_what_the_mover_saw(spec):
    run = playout.simulate(spec, 5, seed=1, first_game=2**32 - 2, record=True)
    samples = run.samples()
    assert_replays(run, samples)
    assert [getattr(samples, name).dtype for name in FIELDS] == ["int8", "bool", "int8", "int16", "float32"]
    assert samples.masks.view(np.uint8).max() == 1


@pytest.mark.parametrize("spec", [CARDS, "checkers:huffing=true"])
@pytest.mark.parametrize("viewpoint", [None, 1])
@pytest.mark.parametrize("bot", ["careful", "mcts:nodes=5", lambda state, rng: state.legal_actions()[-1]])
def test_runs_from_a_state_with_any_bots(spec, viewpoint, bot):
    state = list(random_walk(spec, 1))[13]
    run = playout.simulate(state, 4, bots=bot, viewpoint=viewpoint, epsilon=0.2, seed=1, record=True)
    assert_replays(run, run.samples())


def test_a_row_does_not_depend_on_the_cards_that_the_mover_cannot_see():
    state = list(random_walk(CARDS, 1))[13]
    run = playout.simulate(state, 50, viewpoint=state.player, seed=1, record=True)
    samples, first_rows = run.samples(), run.offsets[:-1]
    assert len({run.start(game).position() for game in range(50)}) == 50
    assert (samples.observations[first_rows] == samples.observations[0]).all()
    assert (samples.masks[first_rows] == samples.masks[0]).all()


def test_games_of_no_moves_have_no_rows():
    run = playout.simulate(list(random_walk("tic_tac_toe", 1))[-1], 3, record=True)
    assert (run.samples().observations.shape, run.samples().returns.shape) == ((0, 3, 3, 3), (0, 2))
    assert list(run.sample_chunks(10)) == []


def test_threads_and_their_pieces_change_nothing():
    run = playout.simulate("tic_tac_toe_3d:players=3", 20, seed=1, record=True)
    samples = run.samples(threads=3)
    assert samples.masks.nbytes > 2**23
    assert_replays(run, samples)


@pytest.mark.parametrize("rows", [1, 77, 78, 10**18])
def test_chunks_are_the_same_rows(rows):
    run, reports = playout.simulate(CARDS, 5, seed=1, record=True), []
    chunks = list(run.sample_chunks(rows, progress=lambda *report: reports.append(report)))
    assert_same_rows(chunks, run.samples())
    assert {len(chunk) for chunk in chunks[:-1]} <= {rows}
    assert reports == sorted(reports)
    assert reports[-1] == (run.plies, run.plies)


def test_samples_are_frozen_plain_values_of_their_own():
    run = playout.simulate("tic_tac_toe", 3, seed=1, record=True)
    samples = run.samples()
    with pytest.raises(dataclasses.FrozenInstanceError):
        samples.actions = None
    assert not np.shares_memory(samples.actions, run.actions)
    assert_same_rows([pickle.loads(pickle.dumps(samples))], pickle.loads(pickle.dumps(run)).samples())
    assert json.loads(json.dumps(samples.to_dict()))["actions"] == run.actions.tolist()
    assert str(samples).splitlines()[2].split()[:3] == ["observations", "int8", f"({run.plies},"]


def test_rows_beyond_memory_are_refused_with_the_remedy():
    run = playout.simulate("tic_tac_toe_3d", 1, seed=1, record=True)
    endless = dataclasses.replace(run._recording, actions=np.broadcast_to(np.int16(0), 10**12))
    run = dataclasses.replace(run, _recording=endless)
    with pytest.raises(playout.LimitError, match="sample_chunks"):
        run.samples()
    with pytest.raises(playout.LimitError, match="fewer rows"):
        run.sample_chunks(10**11)


def test_bad_requests():
    with pytest.raises(playout.OptionError, match="record=True"):
        playout.simulate("tapatan", 1).samples()
    with pytest.raises(playout.OptionError, match="rows"):
        playout.simulate("tapatan", 1, record=True).sample_chunks(0)


def test_what_progress_raises_stops_the_work():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        playout.simulate("checkers", 3000, record=True).samples(progress=stop)


@pytest.mark.parametrize("spec", ["connect_four", "checkers", CARDS])
@pytest.mark.parametrize(
    ("name", "index", "value"),
    [
        *(("actions", 5, value) for value in (-1, 2**15 - 1)),
        *(("offsets", index, value) for index in (0, 1, -1) for value in (-1, 2**63 - 1, 1)),
    ],
)
def test_arrays_that_the_caller_spoiled_are_an_error(spec, name, index, value):
    run = playout.simulate(spec, 3, seed=1, record=True)
    getattr(run, name)[index] = value
    with pytest.raises(playout.PlayoutError, match=r"illegal action|offsets"):
        run.samples()
