"""The general solver, against published counts and a slow solver."""

import random
from collections import Counter

import pytest

import playout
from solving_reference import assert_line_proves, verdicts
from support import after, vectors

RING = "a1-b1 b1-c1 c1-c2 c2-b2 b2-a2 a2-a1 b1-b2 c2-h8"


@pytest.mark.parametrize("vector", vectors("solved"), ids=lambda vector: vector["game"])
def test_known_results(vector):
    game = playout.load(vector["game"])
    counts = playout.census(game).to_dict()
    assert {name: counts[name] for name in ("positions", "won", "drawn", "lost")}.items() <= vector.items()
    answer = playout.solve(game, moves=True)
    assert (answer.value, answer.plies) == (vector["value"], vector["plies"])
    assert {move.move for move in answer.moves} == set(vector["after_first_move"])
    for move in answer.moves:
        value, plies = vector["after_first_move"][move.move]
        reply = playout.solve(after(game.new_state(), move.move))
        assert (reply.value, reply.plies) == (value, plies)
        assert (move.value, move.plies) == (-value, plies and plies + 1)


@pytest.mark.parametrize(
    ("spec", "position"),
    [
        ("tapatan", None),
        ("tapatan", "a1 b1 a2//0"),
        (f"einsperren:edges={RING},start=a1 h8 b2/c1 a2", None),
        ("tic_tac_toe_3d:width=4,depth=1,height=3,line=3,cubes=3", None),
        ("tic_tac_toe_3d:width=3,depth=1,height=3,line=3,cubes=4", None),  # with passes
        ("tic_tac_toe_3d:width=3,depth=3,height=1,line=3,cubes=3,gravity=false", None),
        ("tic_tac_toe_3d:width=3,depth=2,height=2,line=2,cubes=2", "a1.1 c2.1//0"),
        ("tic_tac_toe_3d:width=3,depth=3,height=8,line=2,cubes=2", None),  # more than 64 cells
        ("checkers", "W:Wc5:Bf8"),
        ("checkers:huffing=true", "W:Wc3:Bd6"),
    ],
)
def test_agrees_with_the_slow_solver(spec, position):
    game = playout.load(spec)
    start = game.new_state() if position is None else game.parse(position)
    known = list(verdicts(start))
    counts = playout.census(start)
    assert counts.positions == len(known)

    playing = [row for row in known if not row[0].is_over]
    values = Counter(value for _, value, _ in playing)
    assert counts.won == values[1]
    assert counts.drawn == values[0] + sum(state.is_over and not state.winners for state, _, _ in known)
    assert counts.longest_win == max(plies for _, value, plies in playing if value > 0)
    for state, value, plies in random.Random(1).sample(playing, min(len(playing), 60)):
        answer = playout.solve(state, line=True)
        assert (answer.value, answer.plies) == (value, plies), state.position()
        assert_line_proves(state, answer)


def test_draw_after_changes_nothing():
    game = playout.load("tapatan:draw_after=1")
    assert playout.census(game).positions == 5390
    assert playout.solve(game, line=True).line == playout.solve("tapatan", line=True).line
    cut_short = after(game.new_state(), *playout.solve(game, line=True).line[:7])
    assert cut_short.outcome == "draw_after"
    assert (playout.solve(cut_short).value, playout.solve(cut_short).plies) == (-1, 2)


def test_a_drawn_line_ends_when_a_position_comes_again():
    state = playout.load("pong_hau_ki").new_state()
    assert after(state, *playout.solve(state, line=True).line).repetitions == 2


def test_quick_wins_are_found_in_games_too_large_to_solve():
    state = after(playout.load("tic_tac_toe_3d").new_state(), "c4", "a8", "d4", "h8", "e4", "h1")
    answer = playout.solve(state, line=True, memory_mb=8)
    assert (answer.value, answer.plies, answer.move) == (1, 3, "b4")
    assert_line_proves(state, answer)
    reply = playout.solve(after(state, "b4"), memory_mb=8)
    assert (reply.value, reply.plies) == (-1, 2)


def test_the_short_search_and_the_whole_graph_give_one_answer():
    game = playout.load("tic_tac_toe_3d:width=3,depth=3,height=2,line=3,cubes=4")
    states = [after(game.new_state(), *moves) for moves in (["b2", "a2"], ["b2", "a2", "a1"], ["a1", "b1", "b2"])]
    with pytest.raises(playout.LimitError):
        playout.census(states[0], memory_mb=1)
    searched = [playout.solve(state, line=True, memory_mb=1) for state in states]
    playout.census(game)
    for state, short in zip(states, searched, strict=True):
        whole = playout.solve(state, line=True)
        assert (whole.value, whole.plies, whole.line) == (short.value, short.plies, short.line)
        assert short.plies >= 4


def test_connect_four_on_small_boards_has_the_known_positions():
    assert playout.census("connect_four:width=4,height=4").positions == 161_029
