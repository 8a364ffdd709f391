"""`study`: each measure against a slow computation or a known answer, and the sweep as a run."""

import gc
import json
import math
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import playout
from interrupts import interrupted
from playout._cli.study import sweep_of
from playout._runs.distinct import DistinctGames
from playout._runs.studies.course import lead_changes
from playout._stats.measures import largest_gap, mean_of_counts, share_between_groups
from support import SPECS, run_cli

CARDS = "null_und_nichtig:players=3,deals=1"


def first_move(state, rng):
    return state.legal_actions()[0]


def never(state, rng):
    raise AssertionError("a game was played")


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def recorded(row, bot, seed):
    """Every state of each of the row's games."""
    run = playout.simulate(
        row.game, row.games, bots=bot, opening_plies=row.opening_plies, epsilon=row.epsilon, seed=seed, record=True
    )
    for index in range(run.games):
        states = [run.start(index)]
        for action in run.actions[run.offsets[index] : run.offsets[index + 1]]:
            states.append(states[-1].copy())
            states[-1].apply(action)
        yield states


class TestMeasures:
    @pytest.mark.parametrize("spec", SPECS)
    def test_results_and_branching_are_those_of_the_replayed_games(self, spec):
        (row,) = playout.study(spec, 40, "random", sample=2, seed=1).rows
        games = list(recorded(row, "random", 1))
        ends, seats = [states[-1] for states in games], range(row.game.num_players)
        assert row.wins == tuple(sum(end.winners == (seat,) for end in ends) for seat in seats)
        assert row.draw_causes == Counter(end.outcome for end in ends if not end.winners)
        assert row.lengths == Counter(len(states) - 1 for states in games)
        shares = [np.mean([(s in (e.winners or seats)) / len(e.winners or seats) for e in ends]) for s in seats]
        assert row.shares == pytest.approx(shares)
        assert row.gap.value == pytest.approx(max(shares) - min(shares))
        moves = [np.mean([len(state.legal_moves()) for state in states[:-1]]) for states in games[:2]]
        assert (row.sample, row.branching.value) == (2, pytest.approx(np.mean(moves)))

    def test_draws_by_equal_points_are_told_from_shared_wins(self):
        (row,) = playout.study(CARDS, 4000, "random", sample=0, seed=1).rows
        assert row.draw_causes == {"points": row.draws}
        assert row.shared > row.draws > 0

    def test_random_tic_tac_toe_has_its_known_odds(self):
        study = playout.study("tic_tac_toe", 100_000, "random", sample=0, seed=2)
        (row,) = study.rows
        assert holds(row.gap, (737 - 363) / 1260)
        assert holds(row.draw_rate, 160 / 1260)
        assert (row.fairness, row.branching, row.deal_share, row.doublings) == ("unfair", None, None, ())
        assert study.verdict.startswith("Unfair by more than 3")
        assert "Player 0 (X) did best" in study.verdict
        assert "random has no budget" in " ".join(str(study).split())

    @pytest.mark.parametrize(
        ("standings", "winners", "sigmas", "changes"),
        [
            ([(64, 64), (70, 58), (58, 70)], (0,), 2, 0),  # noise
            ([(90, 38), (58, 70), (90, 38)], (0,), 2, 0),
            ([(90, 38), (38, 90), (90, 38)], (1,), 2, 3),
            ([(90, 38)], (), 2, 0),
            ([(80, 20, 28), (10, 59, 59)], (1, 2), 2, 1),  # the holder is passed, though by two at once
            ([(0, 0, 0), (3, 3, 1), (3, 4, 1), (4, 4, 1), (5, 4, 1)], (0,), 0, 1),
        ],
    )
    def test_the_lead_changes_only_by_a_clear_margin(self, standings, winners, sigmas, changes):
        assert lead_changes(standings, winners, sigmas) == changes

    def test_with_cards_the_lead_follows_the_points(self):
        (row,) = playout.study("null_und_nichtig:players=3", 90, "careful", seed=3).rows
        changes = 0
        for states in recorded(row, "careful", 3):
            leaders = []
            for scores in dict.fromkeys(state.scores for state in states):
                best = [seat for seat in range(3) if scores[seat] == max(scores)]
                if (leaders and leaders[-1] not in best) or (not leaders and len(best) == 1):
                    leaders.append(best[0])
            changes += len(leaders) - 1
        assert row.lead_changes.value == pytest.approx(changes / 90)
        assert changes > 10

    @pytest.mark.parametrize(("script", "changes"), [("b2 b1 a1 c3 a3 c1 a2", 0), ("b2 b1 a1 c3 a3 c1 b3 c2", 1)])
    def test_a_thrown_win_is_a_change_of_lead(self, script, changes):
        """X leads throughout. At its last move it takes the win, or lets O have a row."""

        def scripted(state, rng):
            return script.split()[len(state.history)]

        (row,) = playout.study("tic_tac_toe", 1, scripted, opening_plies=0, epsilon=0, seed=1).rows
        assert (row.wins, row.lead_changes.value) == ((1 - changes, changes), changes)

    @pytest.mark.parametrize("spec", ["connect_four", "connect_four:players=3"])
    def test_each_doubling_is_a_tournament_against_half_the_budget(self, spec):
        (row,) = playout.study(spec, 25, "mcts:nodes=40", sample=0, doublings=2, seed=4).rows
        for step, nodes in zip(row.doublings, (20, 40), strict=True):
            bots = [f"mcts:nodes={nodes}", f"mcts:nodes={nodes // 2}"]
            standing = playout.tournament(spec, bots, 25, seed=4).standings[0]
            assert step == playout.Doubling(*bots, standing.games, standing.score, standing.elo)

    @pytest.mark.parametrize(
        ("bot", "opponents"),
        [
            ("mcts:nodes=3", ["mcts:nodes=1"]),
            ("mcts:time=0.0002", ["mcts:time=0.0001"]),
            ("alphabeta:depth=1", []),
            (first_move, []),
        ],
    )
    def test_a_budget_is_halved_as_far_as_it_goes(self, bot, opponents):
        (row,) = playout.study("tic_tac_toe", 2, bot, sample=0, seed=1).rows
        assert [step.opponent for step in row.doublings] == opponents

    def test_the_deal_decides_all_for_a_bot_without_chance(self):
        (row,) = playout.study(CARDS, 200, first_move, sample=0, seed=5).rows
        assert (row.deals, row.deal_share.value) == (50, pytest.approx(1))
        assert 0.9 < row.deal_share.low < 0.95

    def test_replays_can_be_fewer_or_none(self):
        few, none = (playout.study(CARDS, 50, "random", sample=0, replays=replays) for replays in (6, 0))
        assert (few.games, few.rows[0].deals, none.games, none.rows[0].deal_share) == (58, 2, 50, None)

    def test_the_share_of_the_deal_is_that_of_deals_played_very_often(self):
        (row,) = playout.study(CARDS, 10_000, "careful", epsilon=0.2, sample=0, seed=6).rows
        starts = [playout.load(CARDS).new_state(seed) for seed in range(400)]
        runs = [playout.simulate(s, 200, bots="careful", epsilon=0.2, seed=1, threads=1, record=True) for s in starts]
        won = np.array([run.returns >= 0 for run in runs])
        points = won / won.sum(axis=2, keepdims=True)
        slow = points.mean(axis=1).var(axis=0).sum() / points.var(axis=(0, 1)).sum()
        assert 0.1 < slow < 0.9
        assert row.deal_share.value == pytest.approx(slow, abs=0.04)

    def test_repeated_games_claim_no_more_than_one(self):
        with pytest.warns(UserWarning, match="199 of the 200 games only repeat") as caught:
            study = playout.study("connect_four", 200, "engine:nodes=20", opening_plies=0, epsilon=0, sample=9, seed=1)
        once = playout.study("connect_four", 1, "engine:nodes=20", opening_plies=0, epsilon=0, seed=1)
        for name in ("win_rates", "gap", "branching", "fairness"):
            assert getattr(study.rows[0], name) == getattr(once.rows[0], name)
        assert study.rows[0].lead_changes[1:] == once.rows[0].lead_changes[1:]  # the judge's playouts differ
        assert [step.elo for step in study.rows[0].doublings] == [step.elo for step in once.rows[0].doublings]
        assert study.verdict.startswith("Too few games")
        assert caught[0].filename == __file__

    def test_play_is_varied_by_default(self):
        def variety(spec, bot):
            (row,) = playout.study(spec, 1, bot, sample=0).rows
            return row.opening_plies, row.epsilon

        assert variety("checkers", first_move) == (4, 0)
        assert variety("tapatan", first_move) == (1, 0.05)
        assert variety("tapatan", "careful") == (1, 0)
        assert variety(CARDS, first_move) == (0, 0)

    def test_all_the_settings_get_one_epsilon(self):
        rows = playout.study("connect_four", 1, first_move, {"width": [7, 3]}, sample=0).rows
        assert [row.epsilon for row in rows] == [0.05, 0.05]


class TestIntervals:
    @pytest.mark.parametrize("odds", [(0.25,) * 4, (0.2, 0.26, 0.27, 0.27), (0.5, 0.5), (0.97, 0.03)])
    @pytest.mark.parametrize("games", [10, 400])
    def test_the_gap(self, odds, games):
        wins = [tuple(row) for row in np.eye(len(odds)).tolist()]
        counts = np.random.default_rng(1).multinomial(games, odds, 500).tolist()
        found = [largest_gap(dict(zip(wins, each, strict=True)), games) for each in counts]
        assert np.mean([holds(gap, max(odds) - min(odds)) for gap in found]) > 0.93
        assert max(gap.high - gap.low for gap in found) < 6 / math.sqrt(games)

    @pytest.mark.parametrize("truth", [0, 0.3, 0.98])
    @pytest.mark.parametrize("deals", [12, 100])
    def test_the_share_between_groups(self, truth, deals):
        """A game goes to its deal's favourite with the chance √truth, and otherwise by lot. The seats are unequal."""
        rng, wins, odds = np.random.default_rng(2), np.eye(3).tolist(), (0.5, 0.3, 0.2)
        found = []
        for _ in range(200):
            favoured = rng.random((deals, 4)) < math.sqrt(truth)
            winners = np.where(favoured, rng.choice(3, (deals, 1), p=odds), rng.choice(3, (deals, 4), p=odds))
            found.append(share_between_groups(Counter(tuple(tuple(wins[w]) for w in sorted(g)) for g in winners)))
        assert np.mean([holds(share, truth) for share in found]) > 0.92
        assert np.mean([share.value for share in found]) == pytest.approx(truth, abs=0.5 / deals + 0.015)
        assert np.mean([share.high - share.low for share in found]) < 3 / math.sqrt(deals)

    @pytest.mark.parametrize(("mean", "games"), [(0.02, 30), (2, 5), (2, 100)])
    def test_a_mean(self, mean, games):
        found = [
            mean_of_counts(row, games, 50) for row in np.random.default_rng(3).poisson(mean, (500, games)).tolist()
        ]
        assert np.mean([holds(each, mean) for each in found]) > 0.93
        assert np.mean([each.high - each.low for each in found]) < 7 * math.sqrt((mean + 0.1) / games)


class TestVerdict:
    def study(self, games, **vary):
        return playout.study("connect_four", games, "random", vary, sample=0, seed=1)

    def test_few_games_name_no_winner(self):
        study = self.study(30, width=[6, 7])
        assert [row.fairness for row in study.rows] == ["unsettled"] * 2
        assert len(study.fairest) == 2
        assert "None is clearly the fairest" in study.verdict

    @pytest.mark.parametrize(("games", "fairness"), [(50, "unsettled"), (410, "uneven"), (5000, "unfair")])
    def test_it_grows_firmer_with_the_games(self, games, fairness):
        assert self.study(games).rows[0].fairness == fairness

    def test_many_games_name_one(self):
        study = self.study(50_000, line=[3, 5])
        assert study.fairest == study.rows[1:]
        assert "The fairest is line=5" in study.verdict

    def test_a_setting_of_draws_is_not_the_best(self):
        study = self.study(20_000, line=[4, 7])
        assert [row.fairness for row in study.rows] == ["unfair", "fair"]
        assert study.fairest == study.rows[:1]
        assert "not ranked: line=7" in study.verdict

    def test_more_settings_widen_the_gap_and_change_nothing_else(self):
        (alone,), (among, _) = self.study(500, width=[6]).rows, self.study(500, width=[6, 7]).rows
        assert (alone.win_rates, alone.gap.value) == (among.win_rates, among.gap.value)
        assert alone.gap.high < among.gap.high


class TestSweep:
    def test_every_combination_in_order_with_the_defaults_that_follow(self):
        vary = {"Players": range(2, 4), "cubes": ("8", 12)}
        rows = playout.study(playout.load("tic_tac_toe_3d:height=4"), 5, "random", vary, sample=0).rows
        assert [row.options for row in rows] == [{"players": p, "cubes": c} for p in (2, 3) for c in (8, 12)]
        assert [(row.game.options["line"], row.game.options["height"]) for row in rows[1:3]] == [(5, 4), (4, 4)]

    @pytest.mark.parametrize(
        ("options", "error", "words"),
        [
            ({"vary": {"width": [7, 99]}}, playout.OptionError, "with width=99"),
            ({"vary": {"wdth": [7]}}, playout.OptionError, "wdth"),
            ({"vary": {"width": []}}, playout.OptionError, "no values"),
            ({"vary": {"width": [7, "7"]}}, playout.OptionError, "twice"),
            ({"vary": {"width": [6], "Width": [7]}}, playout.OptionError, "twice"),
            ({"vary": {"width": "67"}}, TypeError, "list"),
            ({"vary": {"width": 6}}, TypeError, "list"),
            ({"vary": ["width"]}, TypeError, "dict"),
            ({"vary": {"draw_after": range(1, 10**18)}}, playout.LimitError, "256"),
            ({"vary": {"players": [2, 3]}, "bot": "alphabeta"}, playout.OptionError, "two players"),
            ({"bot": ["random"]}, TypeError, "a bot is"),
            ({"sample": -1}, playout.OptionError, "sample"),
            ({"vary": {"draw_after": range(1, 201)}, "games": 5001, "sample": 5001}, playout.LimitError, "to 5,000"),
            ({"doublings": 17}, playout.LimitError, "doublings"),
            ({"epsilon": 2}, playout.OptionError, "epsilon"),
            ({"threads": 0}, playout.OptionError, "threads"),
            ({"executor": 3}, TypeError, "executor"),
            ({"save": "a.txt"}, playout.OptionError, ".html"),
            ({"save": ["a.csv", "taken.html"]}, FileExistsError, "taken.html"),
            ({"save": "nowhere/a.csv"}, FileNotFoundError, "nowhere"),
            ({"save": "run.json"}, playout.OptionError, "twice"),
        ],
    )
    def test_it_is_refused_whole_before_any_game(self, tmp_path, monkeypatch, options, error, words):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "taken.html").write_text("mine")
        options = {"games": 5, "bot": never, "checkpoint": "run.json", "progress": never, **options}
        with pytest.raises(error, match=words):
            playout.study("connect_four", **options)
        assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("taken.html", "mine")]


STUDIES = {
    "cards": {"game": CARDS, "games": 10, "bot": "engine:nodes=8", "vary": {"players": [3, 4]}},
    "board": {"game": "connect_four", "games": 12, "bot": "engine:nodes=30", "vary": {"width": [4, 5]}},
    "kernel": {"game": "tapatan", "games": 5000, "bot": "careful", "vary": {"draw_after": [9, 20]}},
}


@pytest.mark.filterwarnings("ignore:.*only repeat")
@pytest.mark.parametrize("kind", STUDIES)
class TestAsARun:
    def run(self, kind, **options):
        return playout.study(**{**STUDIES[kind], "sample": 3, "doublings": 1, "seed": 7, **options})

    def test_one_seed_gives_one_result(self, kind):
        whole = self.run(kind, threads=1)
        assert self.run(kind, threads=3) == whole == pickle.loads(pickle.dumps(whole))
        assert self.run(kind, seed=8).rows != whole.rows
        with ThreadPoolExecutor(2) if kind != "cards" else ProcessPoolExecutor(1, get_context("spawn")) as pool:
            assert self.run(kind, executor=pool) == whole

    def test_progress_counts_the_whole_study_from_nothing(self, kind):
        calls = []
        study = self.run(kind, progress=lambda *call: calls.append(call))
        assert (calls[0], calls[-1]) == ((0, study.games), (study.games, study.planned))
        assert calls == sorted(calls)

    def test_it_goes_on_after_any_number_of_interruptions(self, kind, tmp_path, monkeypatch):
        def stop(done, total):
            if done > (parts[-1].games if parts else -1):
                raise KeyboardInterrupt

        monkeypatch.setattr("playout._runs.sinks.progress._SECONDS", 0)
        parts, whole = [], self.run(kind)
        while not parts or parts[-1].games < whole.games:
            with pytest.raises(playout.Interrupted) as caught:
                self.run(kind, seed=None if parts else 7, checkpoint=tmp_path / "run.json", progress=stop)
            parts.append(part := caught.value.result)
            assert ("cut short" in str(part)) == (part.games < whole.games)
            for suffix in ("html", "csv", "json"):
                part.save(tmp_path / f"part.{suffix}", overwrite=True)
        assert (parts[0].rows, parts[0].verdict) == ((), "No game has finished.")
        assert {len(part.rows) for part in parts} == {0, 1, 2}
        assert parts[-1] == whole == self.run(kind, checkpoint=tmp_path / "run.json")


@pytest.mark.parametrize(
    "change",
    [{"vary": {"width": [5, 7]}}, {"games": 6}, {"sample": 1}, {"doublings": 0}, {"replays": 0}, {"epsilon": 0.5}],
)
def test_a_checkpoint_of_another_study_is_refused(tmp_path, change):
    options = {"games": 5, "bot": "random", "vary": {"width": [5, 6]}, "sample": 0, "checkpoint": tmp_path / "c.json"}
    playout.study("connect_four", **options)
    with pytest.raises(playout.OptionError, match=f"{next(iter(change))} differs"):
        playout.study("connect_four", **options | change)
    with pytest.raises(playout.OptionError, match="kind differs"):
        playout.simulate("connect_four", 5, checkpoint=tmp_path / "c.json")


def test_ctrl_c_at_any_instant_leaves_a_checkpoint_that_ends_in_the_same_result(tmp_path):
    def run(path):
        return playout.study(CARDS, 3, "mcts:nodes=2", sample=1, seed=1, threads=1, checkpoint=path)

    whole, paths = run(None), (tmp_path / f"{number}.json" for number in range(10**6))
    for path in interrupted(paths.__next__, run, every=151):
        assert run(path) == whole


def test_a_sweep_keeps_the_hashes_of_one_setting_at_a_time():
    def hashes():
        gc.collect()
        return sum({id(it._games): len(it._games) for it in gc.get_objects() if type(it) is DistinctGames}.values())

    def counting(state, rng):
        if state.game.options["width"] == 8 and not kept:
            kept.append(hashes())
        return rng.choice(state.legal_actions())

    before, kept = hashes(), []
    playout.study("connect_four", 20, counting, {"width": [6, 7, 8]}, sample=0, seed=1)
    assert kept[0] <= before


def test_a_notebook_can_show_any_name_of_a_bot():
    def bot(state, rng):
        return rng.choice(state.legal_actions())

    bot.__name__ = bot.__qualname__ = "<i>\udcff\x1b"
    assert "&lt;i&gt;\\udcff\\x1b: 1 games" in playout.study("tapatan", 1, bot, sample=0)._repr_html_()


def test_a_bot_that_fails_loses_no_finished_setting(tmp_path):
    def fussy(state, rng):
        widths.append(state.game.options["width"])
        return rng.choice(state.legal_actions()) if widths[-1] in liked else 1 / 0

    options = {"vary": {"width": [5, 6]}, "sample": 0, "seed": 1, "checkpoint": tmp_path / "run.json"}
    widths, liked = [], {5}
    with pytest.raises(ZeroDivisionError):
        playout.study("connect_four", 5, fussy, **options)
    widths, liked = [], {5, 6}
    assert len(playout.study("connect_four", 5, fussy, **options).rows) == 2
    assert set(widths) == {6}


class TestCommand:
    def test_it_shows_the_size_and_gives_what_python_does(self, tmp_path):
        flags = "--vary width=4..6:2 --vary gravity=true,no -n 6 --bot mcts:nodes=8 --sample 2 --doublings 1 --seed 1"
        files = ["--save", "a.html", "--save", "a.json", "--plot", "a.png", "--checkpoint", "run.json"]
        done = run_cli("study", "connect_four", *flags.split(), *files, "--json", cwd=tmp_path)
        vary = {"width": [4, 6], "gravity": [True, False]}
        study = playout.study("connect_four", 6, "mcts:nodes=8", vary, sample=2, doublings=1, seed=1)
        assert done.stderr == "playout: 4 settings of 6 games, and 24 more for the budget or the deal: 48 in all\n"
        assert json.loads(done.stdout) == json.loads((tmp_path / "a.json").read_text())
        assert json.loads(done.stdout) | {"seconds": 0} == study.to_dict() | {"seconds": 0}
        assert {path.name for path in tmp_path.iterdir()} == set(files[1::2])

    @pytest.mark.parametrize(
        ("words", "expected"),
        [
            (["cubes = 8, 12", "cubes=1..3"], {"cubes": ["8", "12", 1, 2, 3]}),
            (["start=a1 a3/c1,a1/c1 c3"], {"start": ["a1 a3/c1", "a1/c1 c3"]}),
            (["edges=a1-a2,a2-a3;a1-a3", "n=1,000;"], {"edges": ["a1-a2,a2-a3", "a1-a3"], "n": ["1,000"]}),
        ],
    )
    def test_values(self, words, expected):
        assert sweep_of(words) == expected

    @pytest.mark.parametrize("word", ["cubes", "=1", "cubes=8,,9", "a=1,b=2", "a=9..8", "a=1..5:0", "a=1,000"])
    def test_malformed_values(self, word):
        with pytest.raises(playout.OptionError, match=r"--vary|range"):
            sweep_of([word])

    @pytest.mark.parametrize("flags", ["--vary draw_after=1..99999999999", "--vary width=7,0", "--threads 0"])
    def test_bad_input_is_one_line(self, flags):
        done = run_cli("study", "connect_four", *flags.split())
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert done.stderr.startswith("playout: error: ")
