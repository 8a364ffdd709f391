"""Random moves and deals are uniform. Seeds are fixed, and a sound generator passes each bound 99.99% of the time."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import playout
from reference.cards import DECK
from support import SPECS, after, random_walk

LIMIT = 4  # standard deviations


def assert_fits(counts, chances):
    """A chi-squared test, made normal by the Wilson-Hilferty cube root."""
    counts = np.ravel(counts)
    expected = counts.sum() * np.ravel(chances) / np.sum(chances)
    freedom = len(counts) - 1
    spread = 2 / (9 * freedom)
    ratio = ((counts - expected) ** 2 / expected).sum() / freedom
    assert (ratio ** (1 / 3) - 1 + spread) / math.sqrt(spread) < LIMIT


def assert_uniform(counts):
    assert_fits(counts, np.ones_like(counts))


def test_the_check_notices_a_small_bias():
    with pytest.raises(AssertionError):
        assert_uniform([10_000, 10_000, 10_700])


def test_the_odds_of_random_tic_tac_toe():
    games = 20_000_000
    run = playout.simulate("tic_tac_toe", games, seed=1)
    for count, chance in zip((*run.wins, run.draws), (737 / 1260, 363 / 1260, 160 / 1260), strict=True):
        assert abs(count / games - chance) < LIMIT * math.sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize(
    "spec",
    [
        "tic_tac_toe",
        "tapatan:draw_after=2",
        "einsperren:draw_after=20",
        "connect_four:width=3,height=3,line=3,players=3",
        "tic_tac_toe_3d:width=3,depth=1,height=3,line=3,cubes=3,draw_after=6",
    ],
)
def test_game_lengths_have_their_exact_distribution(spec):
    game = playout.load(spec)

    @cache
    def lengths(position):
        state, chances = game.parse(position), Counter()
        moves = state.legal_moves()
        for move in moves:
            for length, chance in lengths(after(state, move).position()).items():
                chances[length + 1] += chance / len(moves)
        return chances or {0: Fraction(1)}

    exact = lengths(game.new_state().position())
    seen = playout.simulate(game, 1_000_000, seed=2).lengths
    assert seen.keys() == exact.keys()
    assert_fits([seen[length] for length in exact], [float(chance) for chance in exact.values()])


@pytest.mark.parametrize("spec", SPECS)
def test_every_legal_move_is_as_likely(spec):
    open_states = [state for state in random_walk(spec, 4) if len(state.legal_actions()) > 1]
    for state in open_states[:: -max(len(open_states) // 3, 1)]:
        actions = state.legal_actions()
        run = playout.simulate(state, max(1000, 10 * len(actions)), seed=3, record=True)
        counts = Counter(run.actions[run.offsets[:-1]].tolist())
        assert counts.keys() <= set(actions)
        assert_uniform([counts[action] for action in actions])


def first_moves(seed, games, ply=0):
    run = playout.simulate("connect_four:height=8,width=8", games, seed=seed, record=True)
    return run.actions[run.offsets[:-1] + ply]


def test_neighbouring_plies_games_and_seeds_are_independent():
    games = 40_000
    first = first_moves(0, games)
    by_seed = np.array([first_moves(seed, 1)[0] for seed in range(2000)])
    for one, other in [
        (first, first_moves(0, games, ply=1)),
        (first, first_moves(1, games)),
        (first[0::2], first[1::2]),
        (first[: games // 2], first[games // 2 :]),
        (by_seed[0::2], by_seed[1::2]),
    ]:
        assert_uniform(np.bincount(8 * one + other, minlength=64))


def assert_fair_deals(states, seats, unseen):
    """Each unseen card is as likely in each of these hands, and two given cards meet as often as they should."""
    kinds = Counter(unseen)
    hands = [[state.view(seat).hand for state in states] for seat in seats]
    for dealt in hands:
        counts = Counter(card for hand in dealt for card in hand)
        assert counts.keys() == kinds.keys()
        assert_fits([counts[card] for card in kinds], list(kinds.values()))
    pair = {*[card for card in kinds if kinds[card] == 1][:2]}
    size = len(hands[0][0])
    chance = size * (size - 1) / (len(unseen) * (len(unseen) - 1))
    together = sum(pair <= set(hand) for hand in hands[0])
    assert_fits([together, len(states) - together], [chance, 1 - chance])


@pytest.mark.parametrize("players", [3, 5])
def test_first_deals_are_fair(players):
    game = playout.load("null_und_nichtig", players=players)
    run = playout.simulate(game, 1500, seed=1)
    assert_fair_deals([game.new_state(seed) for seed in range(1500)], range(players), DECK)
    assert_fair_deals([run.start(index) for index in range(1500)], range(players), DECK)


def test_later_deals_are_fair():
    game = playout.load("null_und_nichtig:players=3,deals=100")
    starts = []
    for seed in range(15):
        state = game.new_state(seed)
        while not state.is_over:
            starts += [game.parse(state.position())] if len(state.history) % 39 == 0 else []
            state.apply(state.legal_actions()[0])
    assert_fair_deals(starts, range(3), DECK)


def test_resampled_hands_are_fair():
    state = list(random_walk("null_und_nichtig", 1))[22]
    view = state.view(1)
    unseen = list((Counter(DECK) - Counter(view.hand + view.seen)).elements())
    assert_fair_deals([state.resample(1, seed) for seed in range(1500)], (0, 2, 3), unseen)
