"""The forward solver of cube games, against the general one and published scores."""

import random

import pytest

import playout
from playout import _core
from solving_reference import assert_line_proves, verdicts
from support import ROOT, after

TEST_SETS = ROOT.parent / "shared" / "connect4"


def quiet_position(game, empties, rng):
    """Random play that avoids ending the game, or giving a win in one, where it can."""
    cells = game.options["width"] * game.options["depth"] * game.options["height"]

    def ends(state, action):
        state.apply(action)
        over = state.is_over
        state.undo()
        return over

    while True:
        state = game.new_state()
        while len(state.history) < cells - empties:
            for action in rng.sample(state.legal_actions(), len(state.legal_actions())):
                state.apply(action)
                if not state.is_over and not any(ends(state, reply) for reply in state.legal_actions()):
                    break
                state.undo()
            else:
                break
        else:
            return state


def score(state, answer):
    return answer.value and answer.value * (22 - (len(state.history) + answer.plies + 1) // 2)


@pytest.mark.parametrize(
    ("spec", "empties"),
    [
        ("connect_four", 13),
        ("connect_four:width=5,height=5", 11),
        ("connect_four:width=8,height=7", 12),
        ("connect_four:width=8,height=8", 12),
        ("connect_four:width=4,height=3,line=3", 12),
        ("connect_four:width=6,height=1,line=3", 6),
        ("connect_four:width=1,height=5", 5),
        ("connect_four:width=6,height=5,line=5", 10),
        ("score_four:height=2", 9),
        ("score_four:depth=2,height=5", 10),
        ("qubic:height=2", 8),
        ("qubic:width=3,depth=3,height=1,line=3", 9),
        ("qubic:width=8,depth=8,height=1,line=6", 8),
    ],
)
def test_agrees_with_the_slow_solver(spec, empties):
    game, rng = playout.load(spec), random.Random(spec)
    for extra in (0, 1):
        known = [row for row in verdicts(quiet_position(game, empties - extra, rng)) if not row[0].is_over]
        for state, value, plies in known[:40] + rng.sample(known, min(len(known), 40)):
            answer = playout.solve(state, line=True)
            assert (answer.value, answer.plies) == (value, plies), state.position()
            assert_line_proves(state, answer)


@pytest.mark.parametrize(
    "spec",
    [
        "connect_four:width=4,height=5",
        "connect_four:width=5,height=4,line=3",
        "score_four:width=3,depth=2,height=3,line=3",
    ],
)
def test_agrees_with_the_retrograde_solver_from_the_first_move(spec):
    game, rng = playout.load(spec), random.Random(spec)
    general = _core.Solver(game._native, b"", general=True)
    general.census(game.new_state()._native, 2**30, None)
    for _ in range(30):
        state = game.new_state()
        while not state.is_over:
            moves = general.solve(state._native, True, False, 2**30, 1, None)[3]
            assert [(m.move, m.action, m.value, m.plies or 0) for m in playout.solve(state, moves=True).moves] == moves
            state.apply(rng.choice(state.legal_actions()))


@pytest.mark.parametrize("sides", [(7, 6), (6, 5), (5, 4)])
def test_the_two_grids_agree(sides):
    """Turned to run from front to back, a flat board goes to the grid that serves every shape."""
    flat = playout.load("connect_four", width=sides[0], height=sides[1])
    turned, rng = playout.load("connect_four", width=1, depth=sides[0], height=sides[1]), random.Random(3)
    for empties in [19, 20] * 10:
        state, twin = quiet_position(flat, empties, rng), turned.new_state()
        for action in state.history:
            twin.apply(action)
        assert [(move.value, move.plies) for move in playout.solve(state, moves=True).moves] == [
            (move.value, move.plies) for move in playout.solve(twin, moves=True).moves
        ]


@pytest.mark.parametrize(("width", "height", "value"), [(4, 4, 0), (5, 4, 0), (6, 4, -1), (5, 5, 0), (4, 6, 0)])
def test_known_values_of_small_boards(width, height, value):
    assert playout.solve(playout.load("connect_four", width=width, height=height)).value == value


def test_the_centre_of_the_small_cube_wins():
    answer = playout.solve("qubic:width=3,depth=3,height=3,line=3")
    assert (answer.value, answer.plies, answer.move) == (1, 7, "b2.2")


def test_the_answer_depends_on_neither_threads_nor_memory_nor_earlier_calls():
    def answer(game, **options):
        found = playout.solve(after(game.new_state(), *"ddddcecc"), line=True, **options)
        return found.value, found.plies, found.line

    used = playout.load("connect_four")
    first = answer(used)
    assert answer(used) == answer(used, memory_mb=1) == first
    assert answer(playout.load("connect_four:draw_after=9"), threads=3) == first


def test_a_position_may_name_either_mover():
    answer = playout.solve(playout.load("connect_four:cubes=30").parse("/c.1 d.1/1"))
    assert (answer.player, answer.value, answer.plies) == (1, 1, 3)


@pytest.mark.skipif(not TEST_SETS.is_dir(), reason="Pascal Pons's test sets have no licence, so they aren't included")
@pytest.mark.parametrize(
    "name", ["Test_L3_R1", "Test_L2_R1", "Test_L1_R1", pytest.param("Test_L2_R2", marks=pytest.mark.slow)]
)
def test_published_scores(name):
    game, lines = playout.load("connect_four"), (TEST_SETS / name).read_text().splitlines()
    assert len(lines) == 1000
    for line in lines:
        columns, expected = line.split()
        state = after(game.new_state(), *columns)
        assert score(state, playout.solve(state)) == int(expected), line


@pytest.mark.slow
def test_the_first_player_wins_connect_four_on_ply_41():
    answer = playout.solve("connect_four")
    assert (answer.value, answer.plies, answer.move) == (1, 41, "d")
