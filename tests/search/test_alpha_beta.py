"""Alpha-beta, against plain minimax and against proven values."""

import math
import random

import pytest

import playout
from support import after, random_walk

WIN = 30_000
EXACT = "alphabeta:reductions=false,quiescence=false"


def material(state):
    view, king = state.view(), 130 if state.game.options["variant"] == "english" else 300
    worth = [100 * len(view.men[player]) + king * len(view.kings[player]) for player in (0, 1)]
    return worth[state.player] - worth[1 - state.player]


def minimax(state, depth, evaluate, player, ply=0):
    """The score for `player`. A quicker win scores higher."""
    if state.is_over:
        return round(state.returns[player]) * (WIN - ply)
    sign = 1 if state.player == player else -1
    if depth == 0:
        return sign * evaluate(state)
    scores = []
    for action in state.legal_actions():
        state.apply(action)
        scores.append(sign * minimax(state, depth - 1, evaluate, player, ply + 1))
        state.undo()
    return sign * max(scores)


def value_of(score):
    return math.copysign(1, score) if abs(score) > WIN / 2 else max(-0.99, min(0.99, math.tanh(score / 256)))


def some_positions(spec, count):
    """From all through random games, with the last plies well represented."""
    rng = random.Random(spec)
    for seed in range(count):
        states = list(random_walk(spec, seed))[:-1]
        yield rng.choice(states if seed % 2 else states[-6:])


@pytest.mark.parametrize(
    ("spec", "depth"),
    [
        ("checkers", 4),
        ("checkers:variant=english", 5),
        ("checkers:variant=russian,draw_after=3", 4),
        ("checkers:variant=brazilian", 4),
        ("checkers:huffing=true", 3),
        ("connect_four", 4),
        ("tic_tac_toe", 6),
        ("tapatan:draw_after=5", 5),
        ("einsperren", 9),
        ("tic_tac_toe_3d:width=3,depth=3,height=1,line=3,cubes=3,draw_after=9", 4),
    ],
)
def test_without_reductions_it_is_minimax(spec, depth):
    name, evaluate = ("material", material) if spec.startswith("checkers") else ("none", lambda _: 0)
    bot, scores = playout.Bot(EXACT, eval=name, depth=depth), set()
    for state in some_positions(spec, 24):
        found, best = playout.search(state, bot), minimax(state, depth, evaluate, state.player)
        assert found.value == pytest.approx(value_of(best)), state.position()
        assert minimax(after(state, found.move), depth - 1, evaluate, state.player, 1) == best, state.position()
        scores.add(best)
    assert len(scores) > 2


@pytest.mark.parametrize(
    ("spec", "depth"),
    [
        ("checkers", 3),
        ("checkers:huffing=true", 2),
        ("connect_four", 3),
        ("tic_tac_toe", 5),
        ("tapatan:draw_after=5", 4),
    ],
)
def test_several_lines_are_the_best_by_minimax(spec, depth):
    name, evaluate = ("material", material) if spec.startswith("checkers") else ("none", lambda _: 0)
    bot = playout.Bot(EXACT, eval=name, depth=depth)
    for number, state in enumerate(some_positions(spec, 24)):
        scores = {m: minimax(after(state, m), depth - 1, evaluate, state.player, 1) for m in state.legal_moves()}
        count = (2, 3, 99)[number % 3]
        lines, best = playout.search(state, bot, lines=count).lines, sorted(scores.values(), reverse=True)[:count]
        assert [scores.pop(line.move) for line in lines] == best, state.position()
        assert [line.value for line in lines] == pytest.approx([value_of(score) for score in best])


@pytest.mark.parametrize("bot", ["alphabeta", "alphabeta:threads=3", "alphabeta:hash_mb=1,eval=none"])
def test_it_finds_the_quickest_win_and_its_line(bot):
    found = playout.search("tapatan", playout.Bot(bot, depth=12))
    assert (found.move, found.value, len(found.pv)) == ("b2", 1, 9)
    assert after(playout.load("tapatan").new_state(), *found.pv).winners == (0,)


def test_quiescence_sees_the_recapture():
    state = playout.load("checkers:variant=english").parse("B:W18,27,32:B14,1")
    hasty, careful = (playout.search(state, f"alphabeta:eval=material,depth=1,quiescence={on}") for on in ("no", "yes"))
    assert hasty.value == 0
    assert careful.value == pytest.approx(math.tanh(-100 / 256))


def test_the_side_that_is_behind_repeats_the_position():
    state = playout.load("checkers:variant=english").parse("W:WK32,K31:BK1")
    fresh = after(state, "32-27", "1-5", "27-32")
    assert playout.search(fresh.game.parse(fresh.position()), "alphabeta:eval=material,depth=4").value < 0
    found = playout.search(fresh, "alphabeta:eval=material,depth=4")
    assert (found.move, found.value) == ("5-1", 0)


def test_a_bot_keeps_its_table_until_it_is_reset():
    bot = playout.Bot("alphabeta:depth=10")
    first, second = playout.search("checkers", bot), playout.search("checkers", bot)
    assert second.nodes < first.nodes
    bot.reset()
    assert playout.search("checkers", bot) == first
