"""What each game's engine promises. bench/strength.py measures how well they play."""

import itertools
import random
import threading

import pytest

import playout
from solving_reference import verdicts
from support import ROOT, VARIANTS, after, random_walk

TEST_SET = ROOT.parent / "shared" / "connect4" / "Test_L2_R2"


@pytest.mark.parametrize("name", ["tic_tac_toe", "tapatan", "pong_hau_ki", "einsperren"])
def test_the_small_games_are_played_perfectly(name):
    """Each move of a win shortens it, so every won position is converted."""
    rows, bot = list(verdicts(playout.load(name).new_state())), playout.Bot("engine:nodes=1")
    known = {state.key: (value, plies) for state, value, plies in rows}
    for state, value, plies in rows:
        if not state.is_over:
            found = playout.search(state, bot)
            moved = after(state, found.move)
            if moved.is_over:
                assert (moved.returns[state.player], plies) == (value, 1 if value else None), state.position()
            else:
                assert known[moved.key] == (-value, plies and plies - 1), state.position()
            assert found.value == value


def test_a_win_that_the_draw_counter_cuts_short_is_valued_as_a_draw():
    assert playout.search("tapatan:draw_after=3").value == 1
    assert playout.search("tapatan:draw_after=2").value == 0


def test_positions_that_play_cannot_reach_are_solved_too():
    game, bot = playout.load("tic_tac_toe"), playout.Bot("engine:nodes=1")
    for position in ["a1 b2/c1/0", "/b2/0", "a1 c3//1", "a1/b1 b3/1"]:
        state = game.parse(position)
        found, proven = playout.search(state, bot), playout.solve(state, moves=True)
        (chosen,) = (move for move in proven.moves if move.move == found.move)
        assert (found.value, chosen.value, chosen.plies) == (proven.value, proven.value, proven.plies)


def test_a_board_too_large_to_solve_is_searched():
    points = [f"{file}{rank}" for rank in "1234" for file in "abcdefgh"]
    edges = " ".join(f"{points[i - step]}-{points[i]}" for i in range(32) for step in (1, 3))
    game = playout.load("einsperren", edges=edges, start=f"{' '.join(points[:8])}/{' '.join(points[16:24])}")
    assert playout.search(game, "engine:nodes=500").nodes == 500


def winning_moves(state):
    return [move for move in state.legal_moves() if after(state, move).winners == (state.player,)]


def first_threats(spec):
    """The first state of each random game in which the mover can win at once, after the one before it."""
    for seed in itertools.count():
        pairs = itertools.pairwise(list(random_walk(spec, seed))[:-1])
        yield from itertools.islice((pair for pair in pairs if playout.search(pair[1], "greedy").value == 1), 1)


@pytest.mark.parametrize("budget", ["nodes=1", "nodes=3000"])
@pytest.mark.parametrize(
    "spec",
    [
        "tic_tac_toe_3d:draw_after=30",
        "tic_tac_toe_3d:players=3,width=5,depth=5,height=4,cubes=7,draw_after=40",
        "tic_tac_toe_3d:players=4,width=4,depth=4,height=4,cubes=6,draw_after=40",
        "connect_four",
        "qubic",
    ],
)
def test_a_cube_engine_takes_a_win_and_blocks_a_single_threat(spec, budget):
    bot, wins, blocks = playout.Bot(f"engine:{budget}"), 0, 0
    for threatened, winning in itertools.islice(first_threats(spec), 15):
        for state in (threatened, winning):
            move = playout.search(state, bot).move
            if winning_moves(state):
                assert move in winning_moves(state), state.position()
                wins += 1
            elif winning_moves(moved := after(state, move)):
                assert all(winning_moves(after(state, other)) for other in state.legal_moves()), moved.position()
            else:
                blocks += 1
    assert min(wins, blocks) > 5


def test_connect_four_endings_are_proven():
    rng, game = random.Random(1), playout.load("connect_four")
    states = [walk[22] for seed in rng.sample(range(1000), 80) if len(walk := list(random_walk(game, seed))) > 23]
    assert len(states) > 20
    for state in states:
        found, proven = playout.search(state, "engine:nodes=2000000"), playout.solve(state)
        assert (found.value, found.move) == (proven.value, proven.move)
        assert after(state, *found.pv).is_over


def test_several_threads_get_the_nodes_that_a_failed_proof_leaves():
    state = playout.load("connect_four").parse("a.1 a.2 d.2 e.1/d.1 d.3 g.1 g.2/0")
    # The proof takes half. The first thread's share of the rest is searched however late the other starts.
    assert 145_000 < playout.search(state, "engine:nodes=200000,threads=2").nodes < 201_000


def test_a_search_that_is_stopped_during_the_proof_has_a_searched_move():
    state = playout.load("connect_four:width=8,height=4,line=4").new_state()
    stop, heard = threading.Event(), []
    found = playout.search(state, "engine:time=1000", stop=stop, progress=lambda news: (heard.append(news), stop.set()))
    assert found.depth >= 4
    assert [news.depth for news in heard][:4] == [1, 2, 3, 4]


@pytest.mark.parametrize("spec", ["tapatan", "connect_four:width=5,height=4"])
def test_progress_hears_of_a_proof(spec):
    heard = []
    found = playout.search(spec, "engine:nodes=10000000", progress=heard.append)
    assert heard[-1] == found
    assert after(playout.load(spec).new_state(), *found.pv).is_over


@pytest.mark.skipif(not TEST_SET.exists(), reason="Pascal Pons's test sets have no licence, so they aren't included")
def test_connect_four_keeps_the_value_of_published_positions():
    game, bot = playout.load("connect_four"), playout.Bot("engine:nodes=1000000")
    for columns, score in map(str.split, TEST_SET.read_text().splitlines()[:60]):
        state = after(game.new_state(), *columns)
        if int(score) >= 0:
            assert playout.solve(after(state, playout.search(state, bot).move)).value == -min(int(score), 1), columns


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_network_beats_material(variant):
    bots = ["engine:nodes=1000,hash_mb=1", "alphabeta:eval=material,nodes=1000,hash_mb=1"]
    assert playout.tournament(f"checkers:variant={variant}", bots, 100, seed=1).standings[0].elo.low > 200


def test_the_card_engine_beats_greedy_players():
    result = playout.tournament("null_und_nichtig", ["engine:nodes=300", "greedy"], 40, seed=1)
    assert result.standings[0].win_rate.low > 0.4
