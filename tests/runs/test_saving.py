import subprocess
import sys
import time

import numpy as np
import pytest

import playout


@pytest.mark.parametrize(
    ("spec", "bots", "name"),
    [
        ("checkers", None, "a.pdn"),
        ("checkers:huffing=true", "greedy", "a.jsonl"),
        ("null_und_nichtig:deals=2", None, "a.jsonl"),
    ],
)
def test_the_saved_games_are_the_games_of_the_run(tmp_path, spec, bots, name):
    saved = playout.simulate(spec, 300, bots=bots, seed=1, first_game=7, save=tmp_path / name)
    run = playout.simulate(spec, 300, bots=bots, seed=1, first_game=7, record=True)
    records = list(playout.read_games(tmp_path / name))
    assert saved == run
    assert [record.tags["GameNumber"] for record in records] == [str(number) for number in range(7, 307)]
    for index in (0, 255, 256, 299):
        state = run.start(index)
        assert records[index].start() == state
        for move in records[index].moves:
            state.play(move)
        assert list(state.history) == run.actions[run.offsets[index] : run.offsets[index + 1]].tolist()


@pytest.mark.parametrize("spec", ["connect_four", "null_und_nichtig:deals=2"])
def test_an_array_file_replays_by_itself(tmp_path, spec):
    playout.simulate(spec, 20, seed=2**64 - 1, save=tmp_path / "games.NPZ")
    with np.load(tmp_path / "games.NPZ", allow_pickle=False) as file:
        assert (file["version"], int(file["seed"])) == (1, 2**64 - 1)
        game, starts, offsets = playout.load(str(file["game"])), file["starts"], file["offsets"]
        assert (len(offsets), len(starts)) == (21, 20 if game.hides_information else 1)
        for index in range(20):
            state = game.parse(starts[index % len(starts)].decode())
            for action in file["actions"][offsets[index] : offsets[index + 1]]:
                state.apply(action)
            assert state.is_over
            assert state.returns == pytest.approx(file["returns"][index])


@pytest.mark.parametrize("name", ["games.jsonl", "games.pdn", "games.npz"])
def test_no_file_is_replaced_unasked(tmp_path, name):
    path = tmp_path / name
    path.write_text("mine")
    with pytest.raises(FileExistsError, match="overwrite"):
        playout.simulate("checkers", 10**6, save=path)
    with pytest.raises(playout.OptionError):
        playout.simulate("checkers", 2, bots="nobody", save=path, overwrite=True)
    assert path.read_text() == "mine"
    playout.simulate("checkers", 2, save=path, overwrite=True)
    assert not path.read_bytes().startswith(b"mine")


def test_arrays_go_beside_a_file_that_appeared_during_the_run(tmp_path):
    path = tmp_path / "games.npz"
    with pytest.warns(UserWarning, match=r"games-2\.npz") as caught:
        playout.simulate("tapatan", 5, save=path, progress=lambda done, total: path.write_text("mine"))
    assert caught[0].filename == __file__
    assert path.read_text() == "mine"
    assert len(np.load(tmp_path / "games-2.npz")["returns"]) == 5


@pytest.mark.parametrize("name", ["games.pdn", "games.txt", "games.npz"])
def test_an_unsuitable_file_is_refused_before_it_is_made(tmp_path, name):
    with pytest.raises(playout.OptionError, match="jsonl"):
        playout.tournament("tapatan", ["random", "random"], 2, save=tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["games.jsonl", "games.npz"])
def test_ctrl_c_leaves_the_games_that_it_reports(tmp_path, name):
    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(playout.Interrupted) as caught:
        playout.simulate("connect_four", 10**6, save=tmp_path / name, progress=stop)
    saved = np.load(tmp_path / name)["returns"] if name.endswith("npz") else list(playout.read_games(tmp_path / name))
    assert len(saved) == caught.value.result.games > 0


def test_a_killed_run_leaves_its_games_readable_and_no_other_run_shares_its_file(tmp_path):
    path = tmp_path / "games.pdn"
    command = [sys.executable, "-m", "playout", "tournament", "checkers", "mcts:nodes=50", "random", "-n", "1M"]
    with subprocess.Popen([*command, "--threads", "1", "--save", path]) as process:
        try:
            while process.poll() is None and not (path.exists() and path.stat().st_size > 3000):
                time.sleep(0.01)
            with pytest.raises(playout.OptionError, match="another run"):
                playout.simulate("checkers", 1, save=path, overwrite=True)
        finally:
            process.kill()
    records = list(playout.read_games(path))
    assert len(records) > 1
    assert all(record.winners is not None for record in records)


def test_the_game_before_a_callables_error_is_kept(tmp_path):
    def fails_in_its_second_game(state, rng):
        starts.append(len(state.history) < 2)
        if sum(starts) == 2:
            raise ZeroDivisionError
        return state.legal_actions()[0]

    for seed in range(8):  # in some, `random` makes the first game's last move
        starts, path = [], tmp_path / f"{seed}.jsonl"
        with pytest.raises(ZeroDivisionError):
            playout.simulate("tic_tac_toe", 9, bots=[fails_in_its_second_game, "random"], seed=seed, save=path)
        assert len(list(playout.read_games(path))) == 1
