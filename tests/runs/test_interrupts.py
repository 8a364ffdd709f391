"""Ctrl-C at any instant of a run."""

import itertools
import json
import pickle
import threading
from types import SimpleNamespace

import numpy as np
import pytest

import playout
from interrupts import interrupted


def any_move(state, rng):
    return rng.choice(state.legal_actions())


def stopped_runs(tmp_path, run, every):
    """For each instant, the run's folder, the games that it had reported, and its Interrupted if it had begun."""

    def make():
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        return SimpleNamespace(folder=folder, reported=0, stop=None, result=None)

    def act(trial):
        try:
            trial.result = run(trial.folder, lambda done, total: setattr(trial, "reported", done))
        except playout.Interrupted as stop:
            trial.stop = stop
            raise

    numbers, threads = itertools.count(), threading.active_count()
    for trial in interrupted(make, act, every=every):
        assert threading.active_count() == threads
        yield trial


def test_the_file_the_checkpoint_and_the_result_agree_and_the_run_goes_on(tmp_path):
    def run(folder, progress=None):
        files = {"save": folder / "games.jsonl", "checkpoint": folder / "run.json"}
        return playout.tournament("tic_tac_toe", [any_move, "greedy"], 4, seed=1, progress=progress, **files)

    whole, counts = run(tmp_path), set()
    for trial in stopped_runs(tmp_path, run, every=61):
        if trial.stop is not None:
            games = trial.stop.result.games
            tally = json.loads((trial.folder / "run.json").read_text())["progress"]["totals"]["tally"]
            assert len(list(playout.read_games(trial.folder / "games.jsonl"))) == games >= trial.reported
            assert sum(count for _, count in tally["by_winners"]) == games
            counts.add(games)
        assert run(trial.folder) == whole
        assert (trial.folder / "games.jsonl").read_bytes() == (tmp_path / "games.jsonl").read_bytes()
    assert counts == {0, 1, 2, 3, 4}


def test_finished_games_reach_the_array_file_and_the_result(tmp_path):
    def run(folder, progress=None):
        spec = "null_und_nichtig:players=3,deals=1"
        return playout.simulate(spec, 3, seed=1, save=folder / "games.npz", overwrite=True, progress=progress)

    whole, kept = run(tmp_path), 0
    for trial in stopped_runs(tmp_path, run, every=7):
        if trial.reported:
            kept += 1
            with np.load(trial.folder / "games.npz") as file:
                assert file["actions"].tolist() == whole.actions.tolist()
            assert trial.stop is None or trial.stop.result.actions.tolist() == whole.actions.tolist()
    assert kept > 10


def test_a_plain_random_run_keeps_its_games_too():
    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(playout.Interrupted) as caught:
        playout.simulate("checkers", 10**12, seed=1, progress=stop)
    result = pickle.loads(pickle.dumps(caught.value)).result
    assert result == playout.simulate("checkers", result.games, seed=1)


def test_ctrl_c_does_not_wait_for_the_ratings(monkeypatch):
    def stop(done, total):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(playout.Interrupted) as caught:  # noqa: PT012
        patch.delattr("playout._runs.standings.rate")
        playout.tournament("connect_four", ["random"] * 64, 10**8, progress=stop)
    assert len(caught.value.result.pairings) == 2016
