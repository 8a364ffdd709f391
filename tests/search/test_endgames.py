"""The checkers engine in its endgame tables, which know nothing of the draw counter."""

import random
from functools import cache

import pytest

import playout
from support import after
from table_formats import SQUARES

ENGLISH = "checkers:variant=english"


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return {kind: tmp_path_factory.mktemp(kind) for kind in ("distance", "wdl")}


@pytest.fixture
def build(folders, monkeypatch):
    def tables(game, pieces, kind):
        monkeypatch.setenv("PLAYOUT_CACHE", str(folders[kind]))
        return playout.build_tables(game, pieces, wdl=kind == "wdl")

    return tables


def test_tables_are_used_only_when_asked_for(build):
    table = max(build(ENGLISH, 3, "distance"), key=lambda table: table.longest_win)
    state = playout.load(ENGLISH).parse(table.longest_from)
    assert playout.search(state, "engine:depth=2").value < 1
    found = playout.search(state, "engine:tables=true")
    assert (found.value, found.depth, len(found.pv)) == (1, 1, table.longest_win)
    assert after(state, *found.pv).winners == (state.player,)
    for plies in range(table.longest_win, 0, -1):
        assert playout.solve(state).plies == plies
        state.play(playout.search(state, "engine:depth=2,tables=true").move)
    assert state.outcome == "no_move"


@pytest.mark.parametrize("kind", ["distance", "wdl"])
def test_a_win_that_the_draw_counter_cuts_short_is_a_draw(build, kind):
    build("checkers", 3, kind)
    game, bot = playout.load("checkers"), playout.Bot("engine:tables=true")
    assert playout.search(game.parse("W:WKc7,Kd4:BKg1"), bot).value == 1
    assert playout.search(game.parse("W:WKc7,Kd4:BKg1:H27"), bot).value == 0


def test_a_win_without_a_distance_is_an_estimate_until_the_search_sees_its_end(build):
    build(ENGLISH, 3, "wdl")
    state = playout.load(ENGLISH).parse("W:WK18,K19:BK1")
    assert playout.search(state, "engine:tables=true,depth=2").value == 0.99
    found = playout.search(state, "engine:tables=true,nodes=3000000")
    assert found.value == 1
    assert after(state, *found.pv).winners == (state.player,)


@pytest.mark.parametrize("kind", ["distance", "wdl"])
def test_every_line_that_the_tables_draw_is_proven(build, kind):
    build("checkers", 2, kind)
    found = playout.search(playout.load("checkers").parse("W:WKc1:BKh8"), "engine:tables=true", lines=3)
    assert [(line.value, line.proven) for line in found.lines] == [(0, True)] * 3


def plain_value(game):
    """Minimax to the end of the game, with the draw counter."""

    @cache
    def value(position):
        state, best = game.parse(position), -1
        for moved in (after(state, move) for move in state.legal_moves()):
            best = max(best, moved.returns[state.player] if moved.is_over else -value(moved.position()))
            if best == 1:
                break
        return best

    return value


@pytest.mark.parametrize("kind", ["distance", "wdl"])
@pytest.mark.parametrize("budget", ["depth=5", "nodes=5000"])
def test_a_certain_value_holds_with_the_draw_counter(build, kind, budget):
    """One bot meets each position with every counter, so its transposition table is put to the test too."""
    build(ENGLISH, 3, kind)
    game, rng = playout.load(ENGLISH, draw_after=8), random.Random(1)
    bot, value, cut_short = playout.Bot(f"engine:tables=true,{budget}"), plain_value(game), 0
    states = (game.parse("W:WK{},K{}:BK{}".format(*rng.sample(range(1, 33), 3))) for _ in range(400))
    for state in [state for state in states if 3 <= (playout.solve(state).plies or 0) <= 7][:12]:
        for counter in range(8):
            counted = game.parse(f"{state.position()}:H{counter}")
            found, truth = playout.search(counted, bot), value(counted.position())
            may_estimate = truth != 0 or counter < 5  # or else the draw is in sight
            assert found.value == truth or (may_estimate and not found.proven), counted.position()
            cut_short += truth == 0
    assert cut_short > 20


@pytest.mark.parametrize(
    ("spec", "pieces", "kind"),
    [
        ("checkers", "W:W{},K{},{}:BK{}", "distance"),
        ("checkers", "W:W{},K{}:B{},{}", "wdl"),
        (ENGLISH, "W:W{},K{}:B{},K{}", "distance"),
        (ENGLISH, "W:W{},K{}:B{},K{}", "wdl"),
    ],
)
def test_won_endings_are_won_against_the_best_defence(build, kind, spec, pieces):
    build(spec, 4, kind)
    game, rng = playout.load(spec), random.Random(2)
    squares = range(5, 29) if spec == ENGLISH else SQUARES[4:-4]
    states = (game.parse(pieces.format(*rng.sample(squares, 4))) for _ in range(3000))
    long_wins = (state for state in states if (answer := playout.solve(state)).value == 1 and 15 <= answer.plies <= 29)
    for state in [next(long_wins) for _ in range(5)]:
        start, winner, bot = state.position(), state.player, playout.Bot("engine:tables=true,nodes=30000")
        while not state.is_over:
            state.play(playout.search(state, bot).move if state.player == winner else playout.solve(state).move)
        assert state.winners == (winner,), start
