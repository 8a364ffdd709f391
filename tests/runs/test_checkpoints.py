import json
import random
import resource
import shutil
import subprocess
import sys
import time
import warnings

import pytest

import playout
from support import DATA, run_cli

RELEASES = sorted(folder.name for folder in (DATA / "released").iterdir())


class CrashError(Exception):
    pass


def crash_after(games):
    def progress(done, total):
        if done >= games:
            raise CrashError

    return progress


def simulation(**options):
    return playout.simulate(**{"game_or_state": "connect_four", "games": 1000, "seed": 1, **options})


def stored_games(path):
    return sum(count for _, count in json.loads(path.read_text())["progress"]["totals"]["tally"]["by_winners"])


def without_seconds(output):
    return {**json.loads(output), "seconds": None}


def resumed_with_kills(arguments, checkpoint, games, kills):
    """Kills the command at random moments, each time after it has got further. Returns its last output."""
    command = [sys.executable, "-m", "playout", *map(str, arguments), "--checkpoint", str(checkpoint)]
    rng, reached = random.Random(0), 0
    for _ in range(kills):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (checkpoint.exists() and stored_games(checkpoint) > reached):
                time.sleep(0.01)
            time.sleep(rng.uniform(0, 0.3))
            process.kill()
        assert reached < stored_games(checkpoint) < games, "the run must be long enough to be killed every time"
        reached = stored_games(checkpoint)
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "games", "save"),
    [
        (["simulate", "checkers"], 30_000_000, False),
        (["simulate", "null_und_nichtig", "--bots", "greedy"], 20_000, True),
        (["tournament", "connect_four", "mcts:nodes=1000", "greedy", "random"], 6000, True),
    ],
)
def test_ten_kills_change_nothing(tmp_path, arguments, games, save):
    def command(name):
        return [*arguments, "-n", games, "--seed", 1, "--threads", 2, "--json", *(["--save", tmp_path / name] * save)]

    resumed = resumed_with_kills(command("killed.jsonl"), tmp_path / "run.json", games, kills=10)
    assert without_seconds(resumed) == without_seconds(run_cli(*command("whole.jsonl"), timeout=600).stdout)
    assert not save or (tmp_path / "killed.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


@pytest.mark.parametrize("suffix", ["jsonl", "pdn"])
def test_a_run_that_died_after_its_last_checkpoint_saves_each_game_once(tmp_path, suffix):
    checkpoint, save, asked = tmp_path / "run.json", tmp_path / f"games.{suffix}", []

    def mortal(state, rng):
        asked.append(1)
        if len(asked) == dies_at:
            raise CrashError
        return rng.choice(state.legal_actions())

    def run(**options):
        return playout.tournament("checkers", [mortal, "greedy"], 20, **options)

    dies_at = 130
    with pytest.raises(CrashError):
        run(checkpoint=checkpoint, save=save)
    assert 0 < stored_games(checkpoint) < 20
    save.write_bytes(save.read_bytes() + save.read_bytes()[:-40])  # games that it didn't count, and half a one

    dies_at, asked_before = None, len(asked)
    resumed = run(checkpoint=checkpoint, save=save)
    asked_again = len(asked) - asked_before
    assert resumed == run(seed=resumed.seed, save=tmp_path / f"whole.{suffix}")
    assert asked_again < len(asked) - asked_before - asked_again
    assert save.read_bytes() == (tmp_path / f"whole.{suffix}").read_bytes()


@pytest.mark.parametrize(
    "run",
    [
        lambda **options: playout.simulate("null_und_nichtig", 600_000, first_game=77, threads=1, **options),
        lambda **options: playout.simulate("connect_four", 12_000, bots=["greedy", "random"], threads=1, **options),
        lambda **options: playout.tournament(
            "connect_four:players=3", ["greedy", "random"], 12_000, threads=1, **options
        ),
        lambda **options: playout.tournament("tapatan", ["greedy", "greedy"], 6000, threads=1, sprt=(-1, 1), **options),
    ],
)
def test_a_run_goes_on_with_the_seed_that_it_drew(tmp_path, run):
    path = tmp_path / "run.json"
    with pytest.raises(CrashError):
        run(checkpoint=path, progress=crash_after(1))
    before, reports = stored_games(path), []
    resumed = run(checkpoint=path, progress=lambda done, total: reports.append(done))
    assert reports[0] >= before > 0
    assert resumed == run(seed=resumed.seed) == run(checkpoint=path)


def test_a_finished_run_is_not_played_again_and_its_games_are_left_alone(tmp_path):
    files = {"checkpoint": tmp_path / "run.json", "save": tmp_path / "games.jsonl"}
    first = simulation(games=5, **files)
    files["save"].write_text("mine now")
    with pytest.warns(UserWarning, match="no longer holds"):
        assert simulation(games=5, **files) == first
    assert files["save"].read_text() == "mine now"
    files["save"].unlink()
    with pytest.warns(UserWarning, match="no longer holds"):
        assert simulation(games=5, **files) == first


def test_two_runs_cannot_share_a_checkpoint(tmp_path):
    def second_run(done, total):
        with pytest.raises(playout.OptionError, match="another run"):
            simulation(checkpoint=tmp_path / "run.json")
        refused.append(done)

    refused = []
    assert simulation(checkpoint=tmp_path / "run.json", progress=second_run) == simulation()
    assert refused


def test_nesting_near_the_recursion_limit_is_damage_too(tmp_path):
    for depth in range(sys.getrecursionlimit() - 150, sys.getrecursionlimit() + 10):
        (tmp_path / "run.json").write_text('{"format":"playout-checkpoint","x":' + "[" * depth + "]" * depth + "}")
        with pytest.raises(playout.NotationError):
            simulation(checkpoint=tmp_path / "run.json")


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"seed": 2}, "seed"),
        ({"games": 999}, "games"),
        ({"first_game": 1}, "first_game"),
        ({"bots": "greedy"}, "bots"),
        ({"viewpoint": 0}, "viewpoint"),
        ({"game_or_state": "connect_four:width=8"}, "game"),
        ({"game_or_state": playout.load("connect_four").new_state()}, "position"),
        ({"save": "games.jsonl"}, "save"),
    ],
)
def test_other_settings_are_refused(tmp_path, monkeypatch, change, name):
    monkeypatch.chdir(tmp_path)
    simulation(checkpoint="run.json", threads=1)
    before = (tmp_path / "run.json").read_bytes()
    with pytest.raises(playout.OptionError, match=f"other settings: {name} differs"):
        simulation(checkpoint="run.json", **change)
    assert (tmp_path / "run.json").read_bytes() == before
    assert [path.name for path in tmp_path.iterdir()] == ["run.json"]
    assert simulation(checkpoint="run.json", threads=2) == simulation()


@pytest.mark.parametrize(("change", "name"), [({"sprt": (0, 5)}, "sprt"), ({"opening_plies": 0}, "opening_plies")])
def test_other_tournament_settings_are_refused(tmp_path, change, name):
    playout.tournament("tapatan", ["random", "random"], 2, checkpoint=tmp_path / "run.json")
    with pytest.raises(playout.OptionError, match=f"{name} differs"):
        playout.tournament("tapatan", ["random", "random"], 2, checkpoint=tmp_path / "run.json", **change)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text.replace('"seconds": ', '"seconds": 1'), "checksum"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer playout"),
        (lambda text: "my notes", "not a playout checkpoint"),
        (lambda text: "[" * 100_000, "not a playout checkpoint"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_kept(tmp_path, spoil, words):
    path = tmp_path / "run.json"
    simulation(checkpoint=path)
    path.write_text(spoiled := spoil(path.read_text()))
    with pytest.raises(playout.NotationError, match=words):
        simulation(checkpoint=path)
    assert path.read_text() == spoiled


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_checkpoint_survives_an_editor(tmp_path, encoding):
    path = tmp_path / "run.json"
    path.touch()
    first = simulation(checkpoint=path, seed=None)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True), encoding, newline="\r\n")
    assert simulation(checkpoint=path, seed=None) == first


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_text("x" * 10**6)])
def test_a_run_whose_saved_games_are_gone_is_refused(tmp_path, lose):
    files = {"checkpoint": tmp_path / "run.json", "save": tmp_path / "games.jsonl"}
    with pytest.raises(CrashError):
        simulation(games=10**6, progress=crash_after(1), **files)
    lose(files["save"])
    with pytest.raises(playout.OptionError, match="no longer holds"):
        simulation(games=10**6, **files)
    assert not files["save"].exists() or files["save"].stat().st_size == 10**6


@pytest.mark.parametrize("name", ["games.jsonl", "games.pdn"])
def test_a_run_that_died_before_it_counted_a_game_replaces_only_its_own_games(tmp_path, name):
    def mortal(state, rng):
        if dying:
            raise CrashError
        return state.legal_actions()[0]

    def run(**options):
        return playout.simulate("checkers", 3, **{"bots": mortal, "seed": 1, "save": save, **options})

    save, checkpoint, dying = tmp_path / name, tmp_path / "run.json", True
    with pytest.raises(CrashError):
        run(checkpoint=checkpoint)
    dying = False
    for fill in (lambda: run(seed=2), lambda: save.write_text("my notes")):
        fill()
        theirs = save.read_bytes()
        with pytest.raises(FileExistsError, match="overwrite"):
            run(checkpoint=checkpoint)
        assert save.read_bytes() == theirs
    whole, own = run(overwrite=True), save.read_bytes()
    assert run(checkpoint=checkpoint) == whole
    assert save.read_bytes() == own


def test_a_run_that_ran_out_of_room_names_the_file_and_goes_on_later(tmp_path):
    def command(name):
        return ["simulate", "checkers", "-n", 600, "--seed", 1, "--save", f"{name}.pdn", "--checkpoint", f"{name}.json"]

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    full = run_cli(*command("a"), cwd=tmp_path, preexec_fn=little_room)
    assert (full.returncode, full.stderr.count("\n")) == (2, 1)
    assert "a.pdn" in full.stderr
    assert len(list(playout.read_games(tmp_path / "a.pdn"))) == stored_games(tmp_path / "a.json") > 0
    assert [run_cli(*command(name), cwd=tmp_path).returncode for name in "ab"] == [0, 0]
    assert (tmp_path / "a.pdn").read_bytes() == (tmp_path / "b.pdn").read_bytes()


def test_what_cannot_resume_is_refused(tmp_path):
    for options in ({"record": True}, {"save": tmp_path / "games.npz"}):
        with pytest.raises(playout.OptionError, match=r"\.jsonl"):
            simulation(checkpoint=tmp_path / "run.json", **options)
    with pytest.raises(playout.OptionError, match="a file each"):
        simulation(checkpoint=tmp_path / "run.json", save=tmp_path / "run.json")
    with pytest.raises(playout.OptionError, match="ordinary file"):
        simulation(checkpoint=tmp_path)
    with pytest.raises(FileNotFoundError, match="No such folder"):
        simulation(checkpoint=tmp_path / "missing" / "run.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("simulation", lambda **options: playout.simulate("null_und_nichtig:deals=1", 1_000_000, **options)),
        ("tournament", lambda **options: playout.tournament("checkers", ["random"] * 3, 12_000, threads=1, **options)),
    ],
)
@pytest.mark.parametrize("release", RELEASES)
def test_the_checkpoints_of_every_release_resume(tmp_path, name, run, release):
    path = shutil.copyfile(DATA / "released" / release / f"{name}_checkpoint.json", tmp_path / "run.json")
    before, reports = stored_games(path), []
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", f"the checkpoint .* is from playout {release}")
        resumed = run(checkpoint=path, progress=lambda done, total: reports.append(done))
    assert 0 < before < resumed.games == reports[-1]
    assert reports[0] >= before
    assert resumed.seed == 2026
    if playout.__version__ == release:
        assert resumed == run(seed=2026)


def test_the_study_of_the_second_release_resumes(tmp_path):
    """Only its last match is left to play, so the other figures are the stored ones, whatever the seed gives now."""
    path = shutil.copyfile(DATA / "released" / "0.2.0" / "study_checkpoint.json", tmp_path / "run.json")
    reports = []
    options = {"sample": 2, "doublings": 1, "checkpoint": path, "progress": lambda done, total: reports.append(done)}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the checkpoint .* is from playout 0.2.0")
        study = playout.study("null_und_nichtig:deals=1", 16, "mcts:nodes=2", {"players": [3, 4]}, **options)
    three, four = study.rows
    assert (study.seed, reports[0], study.games) == (2026, 82, 98)
    assert (three.wins, four.wins, four.distinct, four.deals) == ((7, 4, 4), (3, 2, 5, 4), 16, 4)
    measures = (three.branching, three.deal_share, three.doublings[0].score)
    assert [measure.value for measure in measures] == pytest.approx([181 / 26, 29 / 123, 5 / 18])


def test_a_checkpoint_of_another_release_resumes_with_a_warning(tmp_path, monkeypatch):
    simulation(checkpoint=tmp_path / "run.json")
    monkeypatch.setattr(playout._core, "VERSION", "99.0")
    with pytest.warns(UserWarning, match="may differ") as caught:
        assert simulation(checkpoint=tmp_path / "run.json") == simulation()
    assert caught[0].filename == __file__


def test_a_run_that_sys_exit_stops_keeps_its_finished_games(tmp_path):
    moves = iter(range(7 * 20))

    def leftmost(state, rng):
        if next(moves, None) is None:
            sys.exit(3)
        return state.legal_actions()[0]

    with pytest.raises(SystemExit):
        playout.simulate("tic_tac_toe", 100, bots=leftmost, save=tmp_path / "a.jsonl", checkpoint=tmp_path / "a.json")
    assert stored_games(tmp_path / "a.json") == len(list(playout.read_games(tmp_path / "a.jsonl"))) == 20


@pytest.mark.parametrize("command", [playout.simulate, playout.tournament])
def test_a_finished_run_can_be_extended(tmp_path, command):
    def run(games, name):
        files = {"checkpoint": tmp_path / f"{name}.json", "save": tmp_path / f"{name}.jsonl"}
        return command("tapatan", games=games, bots=["greedy", "mcts:nodes=5"], seed=1, **files)

    run(10, "extended")
    assert run(30, "extended") == run(30, "whole")
    assert (tmp_path / "extended.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()
