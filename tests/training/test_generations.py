"""tools/train.py, as it is run."""

import subprocess
import sys
import time

import numpy as np
import pytest

import playout
from playout._base.weights import PACKAGED_WEIGHTS
from support import ROOT
from table_formats import SQUARES
from training import checkers
from training.self_play import Style, self_play


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path / "cache"))
    playout.build_tables("checkers", 2)


def command(folder, *flags):
    return [sys.executable, ROOT / "tools" / "train.py", "czech", folder.parent, "--games=40", "--nodes=20", *flags]


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.glob("*/[0-9a-z]*")}


def test_a_killed_run_ends_as_one_that_was_left_alone(tmp_path):
    whole, killed = tmp_path / "whole" / "czech", tmp_path / "killed" / "czech"
    with subprocess.Popen(command(killed, "--generations=99", "--threads=1"), stdout=subprocess.DEVNULL) as run:
        while not (killed / "002" / "000.npy").exists() and run.poll() is None:
            time.sleep(0.002)
        run.kill()
    last = max(int(folder.name) for folder in killed.glob("0*")) + 2
    kept = (killed / "002" / "000.npy").stat().st_mtime_ns
    for folder in whole, killed:
        subprocess.run(command(folder, f"--generations={last}"), check=True, stdout=subprocess.DEVNULL)
    assert (killed / "002" / "000.npy").stat().st_mtime_ns == kept
    assert contents(killed) == contents(whole)
    assert len({file.read_bytes() for file in killed.glob("*/czech.nnue")}) == last + 1


def test_a_damaged_start_is_a_plain_error_and_leaves_nothing_behind(tmp_path):
    start = tmp_path / "start.nnue"
    start.write_bytes((PACKAGED_WEIGHTS / "english.nnue").read_bytes()[:-1])
    done = subprocess.run(command(tmp_path / "czech", f"--start={start}"), capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), contents(tmp_path / "czech")) == (1, 1, {})
    assert "damaged" in done.stderr


@pytest.mark.parametrize("flag", ["--generations=0", "--shards=0", "--rate=nan", "--seed=-1"])
def test_a_number_out_of_range_is_named(flag, tmp_path):
    done = subprocess.run(command(tmp_path / "czech", flag), capture_output=True, text=True)
    assert done.returncode == 2
    assert f"error: {flag.partition('=')[0]} must be" in done.stderr


def test_rows_are_quiet_positions_with_the_movers_value():
    game, style = playout.load("checkers"), Style(12, 0.05, playout.Adjudication(draw=0.01))
    rows = checkers.training_rows(game, self_play(game, "engine:nodes=50,hash_mb=1", style, 40, seed=1, threads=1))
    planes = np.unpackbits(rows["inputs"], axis=1, bitorder="little").reshape(-1, 4, 32)
    assert np.corrcoef(planes.sum(2) @ [1, 2, -1, -2], rows["target"])[0, 1] > 0.6

    names = np.array(SQUARES)
    for men, kings, enemy_men, enemy_kings in planes.astype(bool):
        sides = [
            ",".join([*names[m], *(f"K{k}" for k in names[ks])]) for m, ks in ((men, kings), (enemy_men, enemy_kings))
        ]
        assert "x" not in game.parse("W:W{}:B{}".format(*sides)).legal_moves()[0]
