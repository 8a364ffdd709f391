"""Comparing saved runs."""

import json

import numpy as np
import pytest

import playout
from playout._stats.differences import correlation, difference
from playout._stats.intervals import wilson
from support import DATA, run_cli


def compared(*arguments):
    done = run_cli("compare", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_newcombes_worked_example():
    assert difference(wilson(48, 80), wilson(56, 70)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_a_paired_interval_holds_the_truth_and_is_narrower():
    rng, hits, ratios = np.random.default_rng(1), [], []
    for _ in range(1000):
        ease = rng.random(100)
        before, after = (dict(enumerate(ease + rng.normal(0, 0.1, 100) < level)) for level in (0.45, 0.55))
        scores = [wilson(sum(marks.values()), 100) for marks in (before, after)]
        paired, apart = difference(*scores, correlation(before, after)), difference(*scores)
        hits.append(paired.low <= 0.1 <= paired.high)
        ratios.append((paired.high - paired.low) / (apart.high - apart.low))
    assert 0.93 < np.mean(hits) < 0.98
    assert np.mean(ratios) < 0.7


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder, scores = tmp_path_factory.mktemp("runs"), {}
    for name, bot in (("old", "greedy"), ("new", "alphabeta:depth=4")):
        bots = {name: bot, "careful": "careful", "random": "random"}
        result = playout.tournament("connect_four", bots, 200, gauntlet=True, seed=1, save=folder / f"{name}.jsonl")
        (folder / f"{name}.json").write_text(json.dumps(result.to_dict()))
        scores[name] = result.standings[0].score.value
    return folder, scores


@pytest.mark.parametrize(("suffix", "pairs"), [("json", 0), ("jsonl", 100)])
def test_two_tournaments(suffix, pairs, runs):
    folder, scores = runs
    found = compared(folder / f"old.{suffix}", folder / f"new.{suffix}")
    whole = found["changes"][0]
    assert (found["bots"], [each["name"] for each in found["changes"]]) == (
        ["old", "new"],
        ["score", "v careful", "v random"],
    )
    assert (whole["before"], whole["after"]) == pytest.approx((scores["old"], scores["new"]))
    assert (whole["verdict"], whole["pairs"]) == ("better", pairs)
    text = run_cli("compare", folder / f"old.{suffix}", folder / f"old.{suffix}").stdout
    assert "no clear change" in text
    assert max(map(len, text.splitlines())) <= 80


def test_two_suite_runs(tmp_path):
    (tmp_path / "t.suite").write_text(
        "game tic_tac_toe\n" + "".join(f"moves {a}; bm b2\n" for a in ("a1", "a3", "c1", "c3"))
    )
    before = playout.suite(tmp_path / "t.suite", lambda state, rng: state.legal_actions()[0])
    (tmp_path / "old.json").write_text(json.dumps(before.to_dict(), indent=2), "utf-16")
    (tmp_path / "new.json").write_text(
        run_cli("suite", "t.suite", "--compare", "old.json", "--json", cwd=tmp_path).stdout
    )
    found = compared(tmp_path / "old.json", tmp_path / "new.json")
    assert found == json.loads((tmp_path / "new.json").read_text())["comparison"]
    assert (found["changes"][0]["change"]["value"], found["changes"][0]["verdict"]) == (1, "better")
    assert "gained 4, at lines 2, 3, 4, 5" in found["notes"]


def test_what_the_release_stored_is_read():
    folder = DATA / "released" / "0.2.0"
    again = playout.suite(folder / "positions.suite", "engine")
    assert again.solved == len(again.rows) > 0
    assert compared(folder / "suite_run.json", folder / "suite_run.json")["changes"][0]["pairs"] == len(again.rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ('{"standings": 3', "not JSON"),
        ('{"game": "tapatan"}', "not from suite"),
        ('{"format": "playout-suite-run", "version": 2}', "format 2"),
        ((DATA / "bench" / "format_1.json").read_text(), "the other a bench run"),
    ],
    ids=range(5),
)
def test_a_file_that_does_not_fit_is_refused(text, message, runs, tmp_path):
    (tmp_path / "b").write_text(text)
    done = run_cli("compare", runs[0] / "old.json", tmp_path / "b")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
