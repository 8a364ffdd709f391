"""Threads, the hash table and dividing change no count. The published counts are in tests/games/test_vectors.py."""

import pytest

import playout
from support import SPECS, after, random_walk


def counted_by_hand(state, depth):
    if depth == 0:
        return 1
    leaves = 0
    for action in state.legal_actions():
        state.apply(action)
        leaves += counted_by_hand(state, depth - 1)
        state.undo()
    return leaves


def deepest_within(state, leaves):
    return next((depth for depth in range(1, 12) if playout.perft(state, depth + 1) > leaves), 12)


@pytest.mark.parametrize("spec", SPECS)
def test_every_way_of_counting_agrees(spec):
    walk = list(random_walk(spec, 2))
    for state in (walk[0], walk[len(walk) // 2], walk[-4:][0]):
        shallow, deep = deepest_within(state, 2000), deepest_within(state, 100_000)
        assert playout.perft(state, shallow) == counted_by_hand(state, shallow)
        plain = playout.perft(state, deep)
        assert playout.perft(state, deep, threads=3) == playout.perft(state, deep, threads=3, hash_mb=1) == plain
        divided = playout.perft_divide(state, deep, threads=2, hash_mb=1)
        assert list(divided) == state.legal_moves()
        assert sum(divided.values()) == plain


def test_dividing_credits_each_move():
    state = playout.load("checkers").new_state()
    assert playout.perft_divide(state, 5) == {
        move: playout.perft(after(state, move), 4) for move in state.legal_moves()
    }


@pytest.mark.parametrize(
    ("spec", "position", "depth"),
    [
        ("checkers:variant=english,draw_after=5", "W:WK29,22:BK4,11", 11),
        ("checkers:variant=english,draw_after=4,huffing=true", "W:WK18,22:BK10,11", 10),
        ("tapatan:draw_after=6", "//0", 12),
        ("tic_tac_toe_3d:width=3,depth=1,height=3,line=3,cubes=2,draw_after=9", "//0", 13),
    ],
)
def test_the_table_tells_draw_counters_apart(spec, position, depth):
    state = playout.load(spec).parse(position)
    assert playout.perft(state, depth, hash_mb=1) == playout.perft(state, depth) > 0


def test_depth_zero_and_finished_games():
    *_, end = random_walk("connect_four", 1)
    assert (playout.perft(end, 0), playout.perft(end, 1), playout.perft_divide(end, 3)) == (1, 0, {})


def test_a_count_beyond_64_bits_is_refused():
    with pytest.raises(playout.LimitError, match="64 bits"):
        playout.perft("tapatan", 60, hash_mb=16)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"depth": -1}, playout.OptionError),
        ({"depth": 10**6}, playout.LimitError),
        ({"threads": 0}, playout.OptionError),
        ({"hash_mb": -1}, playout.OptionError),
        ({"hash_mb": 10**30}, playout.LimitError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error, match=next(iter(arguments))):
        playout.perft("checkers", **{"depth": 2, **arguments})
