"""`review` and `explain`."""

import json
import threading

import pytest

import playout
from support import HOSTILE, after, random_walk, run_cli

CARDS = "null_und_nichtig:players=3,deals=1"


def played(spec, bot, seed, position=None):
    game = playout.load(spec)
    state = game.parse(position) if position else game.new_state(seed)
    while not state.is_over and len(state.history) < 40:
        state.apply(playout.search(state, bot, seed=seed + len(state.history)).action)
    return state


@pytest.mark.parametrize(
    ("spec", "position"),
    [
        ("tic_tac_toe", None),
        ("tapatan", None),
        ("einsperren", None),
        ("connect_four:width=5,height=4", None),
        ("connect_four", "4444455337"),
        ("checkers:draw_after=200", "W:Wc3,e3:Bd8"),
    ],
)
def test_it_finds_exactly_the_moves_that_the_solver_knows_to_lose(spec, position):
    mistakes = 0
    for seed in range(4):
        review = playout.review(played(spec, "careful", seed, position), "engine:nodes=100", solve_time=60)
        for move in review.moves:
            state = review.try_again(move.ply)
            values = {one.move: one.value for one in playout.solve(state, moves=True).moves}
            assert (move.value, move.best_value, move.proven) == (values[move.move], max(values.values()), True)
            assert values[move.best] == move.best_value == move.value + move.loss
            assert (move in review.mistakes) == (move.loss > 0) == bool(move.why)
            after(state, *move.line)
        mistakes += len(review.mistakes)
    assert mistakes


def test_without_the_solver_it_blames_a_blunder_and_not_the_engines_own_moves():
    state = after(playout.load("checkers").new_state(), "c3-d4", "f6-g5", "b2-c3", "g7-f6")
    lines = playout.search(state, "engine:nodes=50000", lines=99).lines
    assert lines[0].value - lines[-1].value > 0.5
    for line, judged in (lines[0], []), (lines[-1], [lines[-1].move]):
        ended = after(state.game.parse(state.position()), *line.pv[:4])
        review = playout.review(ended, "engine:nodes=5000", solve_time=0, seed=1)
        assert [move.move for move in review.mistakes] == judged
    assert review == playout.review(ended, "engine:nodes=5000", solve_time=0, seed=1, threads=1)


def test_a_win_that_the_draw_counter_cuts_short_is_not_missed():
    start = playout.load("checkers:variant=english").parse("W:WK29,K30:BK1:H76")
    assert playout.review(after(start, "30-26", "1-5", "26-22", "5-1"), "engine:nodes=1000").mistakes == ()


def test_what_it_calls_proven_is_what_the_solver_finds():
    state = after(playout.load("connect_four:width=5,height=4").new_state(), *"aedbdebacbeeddbccaac")
    review = playout.review(state, "engine:nodes=5000", solve_time=0, seed=1)
    proven = [move for move in review.moves if move.proven]
    assert [move.best_value for move in proven] == [playout.solve(review.try_again(move.ply)).value for move in proven]
    assert 0 < len(proven) < len(review.moves)


def test_with_three_players_a_missed_win_is_a_blunder():
    state = after(playout.load("connect_four:players=3").new_state(), *"aegbegcfa", "a")
    last = playout.review(state, "engine:nodes=500", players=[0]).moves[-1]
    assert (last.move, last.best, last.judgement, last.why) == ("a", "d", "blunder", "wins at once")


def test_a_review_of_cards_tells_one_player_nothing_of_the_others():
    state = list(random_walk(CARDS, 1))[24]
    review = playout.review(state, "engine:nodes=200", players=[1], seed=1)
    assert review.moves == playout.review(state.resample(1, seed=2), "engine:nodes=200", players=[1], seed=1).moves
    assert {move.player for move in review.moves} == {1}
    assert review.mistakes
    assert review._commands() == {}
    with pytest.raises(playout.OptionError, match="budget for every legal move"):
        playout.review(state, "careful", seed=1)


def test_progress_stop_and_a_game_without_moves():
    state, heard, stop = played("checkers", "careful", 1), [], threading.Event()
    playout.review(state, "engine:nodes=100", solve_time=0, progress=lambda *counts: heard.append(counts))
    assert heard[-1] == (41, 41)
    stop.set()
    with pytest.raises(playout.LimitError, match="stopped"):
        playout.review(state, stop=stop)
    empty = playout.review(state.game.new_state())
    assert (empty.moves, "No result" in str(empty), "<svg" in empty.svg()) == ((), True, True)


@pytest.mark.parametrize(
    ("spec", "position", "why"),
    [
        ("connect_four", "414142", "wins at once"),
        ("connect_four", "4455", "wins in 2"),
        ("tic_tac_toe_3d:line=4", "a4.1 b4.1 c4.1/h1.1 h8.1/1", "blocks d4"),
        ("checkers", "W:Wa1,c3,g1:Bd4,f6,b8,h8,d8,a7,b6", "is the only move"),
        ("checkers", "W:Wa1,c1,c3,e3,g1:Bd4,f6,a7,b6,b8,d8", "captures 2 pieces"),
        ("tic_tac_toe", "b2//1", "holds the draw"),
    ],
)
def test_a_hint_says_why(spec, position, why):
    state = playout.load(spec).parse(position)
    assert playout.explain(state, playout.search(state, "engine:nodes=5000")) == why


def test_a_win_in_so_many_moves_is_that_of_the_solver():
    states = [state for seed in range(10) for state in list(random_walk("tapatan", seed))[:-1]]
    for state in states:
        if (solution := playout.solve(state)).value == 1 and solution.plies > 1:
            assert playout.explain(state, playout.search(state)) in (
                f"wins in {(solution.plies + 1) // 2}",
                "forces a win",
            )


def test_the_command(tmp_path):
    state = after(playout.load("tic_tac_toe").new_state(), "b2", "b1", "a1", "c3", "a3", "a2", "c1")
    records = [
        playout.Record.from_state(state, players=["Ann", "\x1b" + HOSTILE]),
        playout.Record.from_state(state.game.new_state()),
    ]
    playout.write_games(tmp_path / "games.jsonl", records)
    shown = run_cli("review", "games.jsonl", "--show", 1, "--html", "page.html", cwd=tmp_path).stdout
    assert "Player 0 (X), Ann: no mistakes" in shown
    assert "2. b1??" in shown
    assert "\x1b" not in shown
    assert "2. b1??" in (tmp_path / "page.html").read_text()
    found = json.loads(
        run_cli(
            "review", "-", "--show", 1, "--player", 1, "--json", input=(tmp_path / "games.jsonl").read_text()
        ).stdout
    )
    assert [(move["move"], move["loss"]) for move in found["moves"]] == [("b1", 1), ("c3", 0), ("a2", 0)]
