"""`playout bench`: what it counts, and how it saves and compares runs. Nothing here asserts a speed."""

import dataclasses
import json
import re
import sys

import numpy as np
import pytest

import playout
from playout._bench import suite
from playout._bench.comparison import change_of, compare
from playout._bench.positions import positions
from playout._bench.run import measure, short
from playout._bench.saved import read_run
from support import DATA, run_cli

# A refactoring or a speed-up changes neither. After a change that is meant to, copy the new one from the failure.
RULES_SIGNATURE = "9860e75d"
SEARCH_SIGNATURE = "e7266e97"

SAVED = DATA / "bench" / "format_1.json"


def signatures(*names):
    return measure(suite.select(names), rounds=1).signatures


@pytest.mark.parametrize("instruction_set", ["scalar", "avx512"])
def test_the_rules_signature(instruction_set, monkeypatch):
    monkeypatch.setenv("PLAYOUT_SIMD", instruction_set)
    assert signatures("rules") == {"rules": RULES_SIGNATURE}


def test_the_play_signature_is_the_same_in_the_lanes(monkeypatch):
    in_lanes = signatures("play")
    monkeypatch.setenv("PLAYOUT_SIMD", "scalar")
    assert signatures("play") == {"play": in_lanes["play"]}


def test_the_search_signature():
    assert signatures("search") == {"search": SEARCH_SIGNATURE}


def test_part_of_the_suite_has_no_signature():
    assert signatures("batch/tic_tac_toe") == {}


@pytest.mark.parametrize("game", sorted({row.game for row in suite.ROWS}))
def test_each_game_has_three_positions_with_play_left(game):
    states = positions(game)
    assert len({state.position() for state in states}) == 3
    assert all(playout.simulate(state, 100, seed=1).plies > 300 for state in states)


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["Perft/Connect-Four "], ["perft/connect_four"]),
        (["tapatan", "mcts"], ["simulate/tapatan", "mcts/connect_four", "mcts/english"]),
        (["null_und_nichtig"], ["simulate/cards", "record/cards", "careful/cards", "batch/cards", "engine/cards"]),
    ],
)
def test_choosing_rows(words, names):
    assert [row.name for row in suite.select(words)] == names


@pytest.mark.parametrize(
    ("rate", "text"), [(7, "7.00"), (999.4, "999"), (999.6, "1.00k"), (12_345_678, "12.3M"), (2.5e9, "2.50G")]
)
def test_short_rates(rate, text):
    assert short(rate) == text


class TestChanges:
    def test_a_worked_example(self):
        # For 7 rounds against 7, tables of the rank-sum test leave 8 of the 49 ratios out at each end.
        before, after = [100, 101, 102, 103, 104, 105, 10], [110, 112, 114, 116, 118, 120, 122]
        ratios, change = sorted(new / old for new in after for old in before), change_of("row", before, after)
        assert (change.ratio, change.interval) == (ratios[24], (ratios[8], ratios[40]))
        assert (change.verdict, change_of("row", after, before).verdict) == ("faster", "slower")
        assert change_of("row", after, after).verdict == "no clear change"

    @pytest.mark.parametrize("rounds", [(4, 4), (7, 7), (5, 20)])
    def test_the_interval_covers_the_truth(self, rounds):
        rng = np.random.default_rng(1)
        changes = [
            change_of("row", rng.lognormal(0, 0.1, rounds[0]), 1.2 * rng.lognormal(0, 0.1, rounds[1]))
            for _ in range(1500)
        ]
        assert 0.935 < np.mean([change.interval[0] < 1.2 < change.interval[1] for change in changes]) < 0.985

    def test_few_rounds_claim_nothing(self):
        assert change_of("row", [1, 1, 1], [9, 9, 9]).verdict == "too few rounds"

    def test_other_differences_are_noted_and_stay_text(self):
        run = read_run(SAVED)
        assert compare(run, run).notes == ()
        first = dataclasses.replace(run.rows[0], count=5)
        before = dataclasses.replace(run, cpu="old\x1b[2J", signatures={"rules": "abc"}, rows=(first,))
        text = str(compare(before, run))
        assert re.findall(r"note: the (.*) was", text) == ["CPU", "rules signature", f"count of {first.name}"]
        assert text.count("not saved") == len(run.rows) - 1
        assert "\x1b" not in text


class TestSavedRuns:
    def test_a_run_reads_back(self, tmp_path):
        run = measure(suite.select(["perft/czech"]), rounds=2)
        (tmp_path / "run").write_text(json.dumps(run.to_dict()))
        assert read_run(tmp_path / "run") == run

    def test_a_run_of_the_first_suite_compares_on_the_rows_that_it_has(self):
        before = read_run(SAVED)
        comparison = compare(before, measure(suite.select(["batch/tic_tac_toe", "careful/cards"]), rounds=1))
        assert before.suite == 1 < comparison.run.suite
        assert [change.name for change in comparison.changes] == ["batch/tic_tac_toe"]
        assert re.search(r"careful/cards .* not saved", str(comparison))

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
    def test_as_windows_saves_it(self, encoding, tmp_path):
        (tmp_path / "run").write_text(SAVED.read_text(), encoding=encoding, newline="\r\n")
        assert read_run(tmp_path / "run") == read_run(SAVED)

    @pytest.mark.parametrize(
        ("spoil", "cause"),
        [
            (lambda run: "", "empty"),
            (lambda run: "row  unit", "not JSON"),
            (lambda run: "[" * 100_000, "not JSON"),
            (lambda run: "0" + " " * 2**22, "too large"),
            (lambda run: [run], "not written by"),
            (lambda run: run | {"version": 2}, "format 2"),
            (lambda run: run | {"suite": 0}, "suite 0"),
            (lambda run: run | {"suite": 3}, "suite 3"),
            (lambda run: run | {"cpu": None}, r"`str`.*`null`.*\.cpu"),
            (lambda run: run | {"rows": [7]}, r"`object`.*rows\[0\]"),
            (lambda run: run | {"rows": run["rows"] * 2}, "twice"),
            *(
                (
                    lambda run, rates=rates: run | {"rows": [run["rows"][0] | {"rates": rates}]},
                    r"rates of simulate/|rows\[0\]\.rates",
                )
                for rates in ([], [0], [-1], ["1"], [True], [float("nan")], [10**400], [1] * 101)
            ),
        ],
    )
    def test_a_bad_file_is_refused(self, spoil, cause, tmp_path):
        spoiled = spoil(json.loads(SAVED.read_text()))
        (tmp_path / "run").write_text(spoiled if isinstance(spoiled, str) else json.dumps(spoiled))
        with pytest.raises(playout.NotationError, match=cause):
            read_run(tmp_path / "run")

    def test_whole_numbers_may_have_a_point(self, tmp_path):
        (tmp_path / "run").write_text(json.dumps(json.loads(SAVED.read_text(), parse_int=float)))
        assert read_run(tmp_path / "run") == read_run(SAVED)

    @pytest.mark.parametrize("field", ["format", "version", "rows", "\\ud800"])
    def test_no_depth_of_nesting_gives_a_recursion_error(self, field, tmp_path):
        start = json.dumps(json.loads(SAVED.read_text()) | {"cpu": None})[:-1]
        for depth in range(sys.getrecursionlimit() - 150, sys.getrecursionlimit() + 10):
            (tmp_path / "run").write_text(f'{start},"{field}":{"[" * depth}{"]" * depth}}}')
            with pytest.raises(playout.NotationError):
                read_run(tmp_path / "run")


class TestCommand:
    def test_names_the_machine_and_counts(self):
        heading, _, row = run_cli("bench", "perft/english", "--rounds", 1).stdout.splitlines()
        assert re.fullmatch(rf"playout .*, suite 2: one core of .+, {playout.instruction_set()}", heading)
        leaves = sum(playout.perft(state, 9) for state in positions("english"))
        assert row.split()[:3] == ["perft/english", "leaves", f"{leaves:,}"]

    def test_a_comparison_can_be_saved_and_compared_with(self, tmp_path):
        arguments = ["bench", "batch/tic_tac_toe", "--rounds", 4, "--compare"]
        (tmp_path / "run").write_text(run_cli(*arguments, SAVED, "--json").stdout)
        (change,) = json.loads((tmp_path / "run").read_text())["comparison"]["changes"]
        assert change["interval"][0] <= change["ratio"] <= change["interval"][1]
        assert re.search(r"batch/tic_tac_toe .*%  +\S+% to \S+%", run_cli(*arguments, tmp_path / "run").stdout)

    @pytest.mark.parametrize(
        ("arguments", "cause"),
        [
            (["chess"], "no row is named 'chess'"),
            (["--json", "run.json"], "--json > run.json"),
            (["--rounds", 0], "rounds"),
            (["--compare", "absent"], "absent"),
            (["--compare", SAVED, "mcts"], "none of the rows"),
        ],
    )
    def test_bad_input(self, arguments, cause):
        done = run_cli("bench", *arguments)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert cause in done.stderr
