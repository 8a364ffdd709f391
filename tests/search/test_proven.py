"""A certain value must hold against exact search, with the pruning on."""

import random
from functools import cache

import pytest

import playout
from support import after, random_walk

SHIFTING = "tic_tac_toe_3d:width={},depth={},height={},line={},cubes={},draw_after={}"


def exact_value(game):
    """For the mover. The solver ignores the draw counter, so it settles only what the counter can't change."""

    @cache
    def value(position):
        state, best = game.parse(position), -1
        solution = playout.solve(state)
        if solution.value == 0 or counter_of(state) + solution.plies <= game.options["draw_after"]:
            return solution.value
        for moved in (after(state, move) for move in state.legal_moves()):
            best = max(best, moved.returns[state.player] if moved.is_over else -value(moved.position()))
        return best

    return value


def counter_of(state):
    return getattr(state.view(), "draw_counter", 0)


@pytest.mark.parametrize(
    "bot", ["engine:nodes=60", "engine:nodes=3000", "alphabeta:depth=4", "mcts:nodes=300", "greedy"]
)
@pytest.mark.parametrize(
    "spec",
    [
        SHIFTING.format(4, 3, 1, 3, 4, 3),
        SHIFTING.format(5, 4, 1, 3, 3, 30),
        SHIFTING.format(3, 2, 3, 3, 4, 4),
        SHIFTING.format(3, 3, 8, 3, 3, 2),
        SHIFTING.format(3, 2, 2, 3, 3, 4) + ",gravity=false",
        "qubic:width=5,depth=4,height=1,line=3",
        "connect_four:width=5,height=4",
        "tapatan:draw_after=4",
    ],
)
def test_what_is_proven_is_true(spec, bot):
    game, rng, proven = _game(spec), random.Random(spec), 0
    value, searcher = _values(spec), playout.Bot(bot)
    for seed in range(40):
        state = rng.choice(list(random_walk(game, seed))[:-1])
        found = playout.search(state, searcher, seed=1, lines=1 + seed % 2 * 2)
        assert not found.proven or found.value == value(state.position()), state.position()
        for line in found.lines:
            moved = after(state, line.move)
            assert line.proven or abs(line.value) <= 0.99
            if line.proven:
                assert line.value == (moved.returns[state.player] if moved.is_over else -value(moved.position()))
        proven += found.proven
    assert proven > 0


_game = cache(playout.load)


@cache
def _values(spec):
    if "draw_after" in spec:
        playout.solve(_game(spec))
    return exact_value(_game(spec))


def test_a_win_that_rests_on_a_defence_left_out_is_not_announced():
    game = playout.load(SHIFTING.format(4, 4, 2, 4, 5, 60))
    state = game.parse("a4.1 b1.1 b3.1 c1.1 c4.1/a2.1 b2.1 b4.1 c1.2 c4.2/0/4")
    found = playout.search(state, "engine:nodes=50000")
    assert not (found.proven and len(found.pv) <= 5)


def test_a_search_that_is_cut_short_does_not_take_one_lost_move_for_all():
    game, rng = playout.load("connect_four:width=5,height=4"), random.Random(1)
    for seed in range(30):
        state = rng.choice(list(random_walk(game, seed))[:-1])
        truth = playout.solve(state).value
        for nodes in range(2, 150):
            found = playout.search(state, f"alphabeta:nodes={nodes},hash_mb=1,eval=none,quiescence=false")
            assert not found.proven or found.value == truth, (state.position(), nodes)


@pytest.mark.parametrize("bot", ["engine:nodes=100", "mcts:nodes=300"])
def test_with_more_players_only_a_win_at_once_is_proven(bot):
    game = playout.load("tic_tac_toe_3d:players=3,width=4,depth=4,height=1,line=3,cubes=4")
    found = playout.search(game.parse("a1.1 b1.1/a3.1 d4.1/d2.1 b4.1/0"), bot, seed=1)
    assert (found.move, found.value, found.proven) == ("c1", 1, True)
    assert not playout.search(game, bot, seed=1).proven
