import math
from collections import Counter

import numpy as np
import pytest

import playout
from playout._runs.schedule import Schedule
from playout._stats.intervals import share_in_groups, wilson
from playout._stats.ratings import Match, expected_share, normalized_elo, rate
from playout._stats.sprt import weigh

SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)


def elo_of(score):
    return 400 * math.log10(score / (1 - score))


def shown(label, hits):
    """Their share, printed for docs/tournaments.md."""
    print(f"{label}: {np.mean(hits):.1%} of {len(hits):,}")
    return np.mean(hits)


def of_pairs(pairs):
    """The first bot's score and Elo, from the numbers of pairs in which it took 0, ½, 1, 1½ and 2 points."""
    points = {2 * score: int(count) for score, count in zip(SCORES, pairs, strict=True) if count}
    score = share_in_groups({(total, 2): count for total, count in points.items()})
    return score, rate([(0, 1)], {Match((0, 1), 2, (total, 2 - total)): count for total, count in points.items()})[0]


def test_three_points_in_four_are_191_elo():
    score, elo = of_pairs([0, 0, 50, 0, 50])
    assert score.value == 0.75
    assert elo.value == pytest.approx(190.8485, abs=1e-4)
    # The pairs' variance is 1/16, a third of the worst 3/16. Trust is 18.75 / 19.25, so the ratio is 27/77.
    trials = 100 * 77 / 27
    assert score == pytest.approx(wilson(0.75 * trials, trials))
    assert elo == pytest.approx([elo_of(end) for end in score], abs=1e-3)


# These figures, and those of the next test, are the ones that fastchess gives.
@pytest.mark.parametrize(
    ("pairs", "elo", "error"),
    [
        ([34, 54, 63, 64, 75], 55.58, 27.65),
        ([332, 433, 498, 333, 334], -8.64, 10.33),
        ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
    ],
)
def test_elo_matches_known_figures(pairs, elo, error):
    found = of_pairs(pairs)[1]
    assert found.value == pytest.approx(elo, abs=0.005)
    assert (found.high - found.low) / 2 == pytest.approx(error, rel=0.01)


@pytest.mark.parametrize(
    ("pairs", "elos", "llr"),
    [([223, 9863, 21279, 10037, 246], (0.5, 2.5), -3.07), ([871, 26175, 55983, 26678, 821], (0, 2), -4.98)],
)
def test_sprt_matches_known_figures(pairs, elos, llr):
    result = weigh(playout.Sprt(*elos), dict(zip(SCORES, pairs, strict=True)))
    assert result.llr == pytest.approx(llr, abs=0.006)
    assert result.bounds == pytest.approx((-math.log(19), math.log(19)))
    assert result.accepted == "H0"


@pytest.mark.parametrize(
    ("pairs", "elo", "error"), [([34, 54, 63, 64, 75], 57.94, 28.28), ([332, 433, 498, 333, 334], -9.17, 10.96)]
)
def test_normalized_elo_matches_the_figures_of_fastchess(pairs, elo, error):
    found = normalized_elo(dict(zip(SCORES, pairs, strict=True)))
    assert found == pytest.approx((elo, elo - error, elo + error), abs=0.011)


@pytest.mark.parametrize(
    ("pairs", "elos", "llr"),
    [([365, 16618, 36229, 16974, 390], (0, 2), 2.25), ([127, 4883, 10712, 5150, 104], (-1.75, 0.25), 3.01)],
)
def test_a_normalized_sprt_matches_the_figures_of_fastchess(pairs, elos, llr):
    result = weigh(playout.Sprt(*elos, normalized=True), dict(zip(SCORES, pairs, strict=True)))
    assert result.llr == pytest.approx(llr, abs=0.006)


def test_sprt_of_all_or_nothing_results_is_walds():
    p0, p1 = 0.5, 1 / (1 + 10 ** (-50 / 400))
    wald = 620 * math.log(p1 / p0) + 480 * math.log((1 - p1) / (1 - p0))
    result = weigh(playout.Sprt(0, 50, alpha=0.01, beta=0.1), {1.0: 620, 0.0: 480})
    assert result.llr == pytest.approx(wald, abs=1e-3)
    assert result.bounds == pytest.approx((math.log(0.1 / 0.99), math.log(90)))
    assert result.accepted == "H1"


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("count", [1, 1000, 10**14])
def test_sprt_copes_with_results_that_never_vary(score, count):
    result = weigh(playout.Sprt(0, 10), {score: count})
    assert (result.llr > 0) == (score > 0.5)
    assert result.accepted == (None if count == 1 else "H1" if score > 0.5 else "H0")


@pytest.mark.parametrize("pairs", [1, 50, 10**14])
def test_a_clean_sweep_stays_finite(pairs):
    score, elo = of_pairs([0, 0, 0, 0, pairs])
    assert score == pytest.approx(wilson(pairs, pairs))
    assert -math.inf < elo.low < elo.value < elo.high < math.inf
    if pairs < 1000:
        assert elo.value == pytest.approx(elo_of((2 * pairs + 0.5) / (2 * pairs + 1)), abs=1e-3)
        assert elo.value > of_pairs([0, 0, 0, 1, pairs - 1])[1].value


def test_nothing_but_draws_still_has_an_interval():
    score, elo = of_pairs([0, 0, 50, 0, 0])
    assert (score.value, elo.value) == (0.5, 0)
    assert 10 < elo.high == -elo.low < 30


def test_ratings_add_up_along_a_chain():
    odds = {(0, 1): (2, 1), (1, 2): (3, 1), (0, 2): (6, 1)}
    matches = {Match(lineup, 1, (1.0 - i, float(i))): 100 * wins[i] for lineup, wins in odds.items() for i in (0, 1)}
    found = [elo.value for elo in rate(list(odds), matches)]
    assert found == pytest.approx([400 * math.log10(6), 400 * math.log10(3), 0], abs=1e-3)


def test_half_the_wins_against_three_copies_is_three_times_their_strength():
    lineup = (0, 1, 1, 1)
    assert rate([lineup], {Match(lineup, 4, (2, 2 / 3, 2 / 3, 2 / 3)): 10})[0].value == pytest.approx(190.8485)
    assert expected_share(190.8485, players=4) == pytest.approx(0.5)


def test_a_ladder_of_sweeps_keeps_its_order():
    lineups = Schedule(12, 2).lineups
    elos = rate(lineups, {Match(lineup, 2, (2.0, 0.0)): 500 for lineup in lineups})
    assert np.isfinite(elos).all()
    assert (np.diff([elo.value for elo in elos]) < -400).all()


def pair_odds(elo, bias, draws):
    """The chances of a pair's five results, where an opening favours one side by `bias`."""

    def game(lead):
        score = expected_share(lead)
        drawn = 2 * draws * min(score, 1 - score)
        return [1 - score - drawn / 2, drawn, score - drawn / 2]

    return np.convolve(game(elo + bias), game(elo - bias))


@pytest.mark.parametrize(
    ("elo", "bias", "draws", "pairs"),
    [(0, 0, 0, 50), (40, 300, 0.2, 200), (150, 100, 0.6, 50), (400, 0, 0.1, 200), (60, 0, 0.3, 15)],
)
def test_intervals_cover_the_truth_95_times_in_100(elo, bias, draws, pairs):
    odds = pair_odds(elo, bias, draws)
    truth = odds @ SCORES
    found = [of_pairs(counts) for counts in np.random.default_rng(1).multinomial(pairs, odds, 1000)]
    assert 0.93 <= shown("score", [score.low <= truth <= score.high for score, _ in found]) <= 0.975
    assert 0.93 <= shown("Elo", [elo.low <= elo_of(truth) <= elo.high for _, elo in found]) <= 0.975


@pytest.mark.parametrize(("pairs", "most"), [(5, 1), (50, 1), (500, 0.97)])
def test_intervals_err_on_the_wide_side_where_nearly_all_is_drawn(pairs, most):
    odds = pair_odds(30, 0, 0.9)
    truth = elo_of(odds @ SCORES)
    found = [of_pairs(counts)[1] for counts in np.random.default_rng(5).multinomial(pairs, odds, 1000)]
    assert 0.93 <= shown("Elo", [elo.low <= truth <= elo.high for elo in found]) <= most


@pytest.mark.slow
@pytest.mark.parametrize(("game", "games"), [("tic_tac_toe", 200), ("null_und_nichtig:deals=1", 200)])
def test_intervals_of_real_tournaments_cover_the_figure_of_a_long_one(game, games):
    def measure(count, seed):
        return playout.tournament(game, ["greedy", "random"], count, seed=seed, threads=1).standings[0]

    truth, found = measure(400_000, 0), [measure(games, seed) for seed in range(1, 1001)]
    for name in ("elo", "score", "win_rate"):
        value, estimates = getattr(truth, name).value, [getattr(standing, name) for standing in found]
        assert 0.93 <= shown(name, [each.low <= value <= each.high for each in estimates]) <= 0.975


@pytest.mark.parametrize(
    ("elos", "players"), [([200, 120, -50, 0], 2), ([150, 0], 4), ([100, 50, -80, 0], 3), ([400, 0], 4)]
)
def test_intervals_cover_the_truth_with_more_bots_or_seats(elos, players):
    rng, lineups, covered = np.random.default_rng(2), Schedule(len(elos), players).lineups, []
    for _ in range(400):
        matches = Counter()
        for lineup in lineups:
            strengths = 10 ** (np.take(elos, lineup) / 400)
            for shares in rng.multinomial(players, strengths / strengths.sum(), 60).tolist():
                matches[Match(lineup, players, tuple(shares))] += 1
        covered += [
            found.low <= elo <= found.high for elo, found in zip(elos[:-1], rate(lineups, matches), strict=False)
        ]
    assert 0.925 <= shown("Elo", covered) <= 0.98


@pytest.mark.parametrize(("elos", "pairs"), [((500, -400), 100), ((900, 0, -900), 50), ((100, 50, 0, -200), 15)])
def test_a_score_against_unlike_opponents_is_covered_too(elos, pairs):
    rng, odds = np.random.default_rng(4), [pair_odds(elo, 100, 0.2) for elo in elos]
    truth, covered = np.mean(np.array(odds) @ SCORES), []
    for _ in range(1000):
        counts = [rng.multinomial(pairs, chances).tolist() for chances in odds]
        score = share_in_groups(*({(half / 2, 2): n for half, n in enumerate(each) if n} for each in counts))
        covered.append(score.low <= truth <= score.high)
    assert 0.93 <= shown("score", covered) <= 0.99


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (100, "H0")])
def test_sprt_errs_no_more_often_than_it_says(elo, wrong):
    rng, test, verdicts = np.random.default_rng(3), playout.Sprt(0, 100), []
    for _ in range(1000):
        scores, verdict = Counter(), None
        draws = iter(rng.choice(SCORES, 1000, p=pair_odds(elo, 0, 0.3)).tolist())
        while verdict is None:
            scores[next(draws)] += 1
            verdict = weigh(test, scores).accepted
        verdicts.append(verdict)
    assert 0.02 < shown("wrong", [verdict == wrong for verdict in verdicts]) <= 0.065


@pytest.mark.parametrize("settings", [(5, 5), (5, 0), (0, math.nan), (0, 1e9), (0, 5, 0), (0, 5, 0.05, 0.5)])
def test_a_senseless_sprt_is_refused(settings):
    with pytest.raises(playout.OptionError, match="an SPRT needs"):
        playout.Sprt(*settings)
