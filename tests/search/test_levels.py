"""`engine:level=1` to `6`. bench/strength.py measures them on more games."""

import pytest

import playout
from support import SPECS, random_walk

SEVEN = ["tic_tac_toe_3d", "checkers", "tic_tac_toe", "tapatan", "pong_hau_ki", "einsperren", "null_und_nichtig"]


def first_standing(game, first, second, games):
    result = playout.tournament(game, {"first": first, "second": second}, games, seed=1, opening_plies=0)
    return next(standing for standing in result.standings if standing.bot == "first")


@pytest.mark.parametrize("game", ["checkers", "connect_four"])
@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_each_level_beats_the_one_below_but_not_always(game, level):
    assert 0.6 <= first_standing(game, f"engine:level={level}", f"engine:level={level - 1}", 200).score.value <= 0.95


def test_at_cards_the_third_level_is_above_par_though_it_has_no_threats_to_follow():
    assert first_standing("null_und_nichtig", "engine:level=3", "engine:level=2", 80).score.value > 0.3


@pytest.mark.parametrize("game", SEVEN)
def test_careful_beats_the_first_level_now_and_then(game):
    assert 0 < first_standing(game, "careful", "engine:level=1", 60).wins < 60


def test_the_sixth_is_the_engine():
    assert playout.Bot("engine:level=6").spec == "engine"
    with pytest.raises(playout.OptionError, match="level"):
        playout.Bot("engine:level=7")
    with pytest.warns(UserWarning, match="ignores the option threads"):
        playout.search("checkers", "engine:level=5,threads=2")


@pytest.mark.parametrize("spec", SPECS)
def test_a_low_level_varies_its_play_by_the_seed_alone(spec):
    state = max(list(random_walk(spec, 1))[:3], key=lambda state: len(state.legal_actions()))
    bot = playout.Bot("engine:level=1")
    moves = [playout.search(state, bot, seed=seed).move for seed in range(12)]
    assert moves == [playout.search(state, bot.spec, seed=seed).move for seed in range(12)]
    assert len(set(moves)) > 1


def test_a_low_level_sometimes_overlooks_a_threat_but_never_its_own_win():
    game = playout.load("connect_four")
    blocks = [
        sum(
            playout.search(game.parse("4141563"), f"engine:level={level}", seed=seed).move == "b" for seed in range(100)
        )
        for level in (1, 5)
    ]
    assert 40 < blocks[0] < 85 < blocks[1]
    assert {playout.search(game.parse("414142"), "engine:level=1", seed=seed).move for seed in range(50)} == {"d"}


def test_a_level_gives_the_lines_that_were_asked_for():
    found = playout.search("checkers", "engine:level=2", lines=3, seed=1)
    assert len({line.move for line in found.lines}) == 3
    assert len(playout.search("checkers", "engine:level=2").lines) == 1
