"""`prove`, against `solve`; and its check, against claims that are false."""

import dataclasses
import json
import pickle
import random
import re
import threading

import pytest

import playout
from isolation import isolated, linux_only, process_status
from support import ROOT, after, random_walk, run_cli

DICTIONARY = ROOT.parent / "shared" / "qubic" / "qubic.dictionary"
SHIFTING = "tic_tac_toe_3d:draw_after=12,"

# With the cubes that a position needs for `solve` to be quick.
SMALL = {
    "qubic:width=3,depth=3,height=3,line=3": 2,
    "qubic:height=1": 3,
    "qubic:height=1,width=5,line=3": 1,
    "qubic:height=2": 14,
    "score_four:width=3,depth=3,height=3,line=3": 2,
    "score_four:height=2": 12,
    "score_four": 40,
    "connect_four:width=5,height=4": 2,
    "connect_four:width=4,height=2,line=2": 0,
    SHIFTING + "width=3,depth=3,height=1,line=3,cubes=3": 0,
    SHIFTING + "width=4,depth=3,height=1,line=3,cubes=4": 0,
    SHIFTING + "width=4,depth=1,height=4,line=3,cubes=5": 0,
    SHIFTING + "width=3,depth=2,height=3,line=3,cubes=4": 0,
    SHIFTING + "width=3,depth=2,height=2,line=3,cubes=3,gravity=false": 0,
    SHIFTING + "width=3,depth=3,height=8,line=3,cubes=3": 0,
}


def positions(game, first_ply, count):
    rng = random.Random(1)
    walks = (list(random_walk(game, seed))[first_ply:-1] for seed in range(100 * count))
    return [rng.choice(walk) for _, walk in zip(range(count), filter(None, walks), strict=False)]


def check_against_solve(spec, count, verified):
    game, values = playout.load(spec), set()
    playout.solve(positions(game, SMALL[spec], 1)[0] if SMALL[spec] else game)
    for number, state in enumerate(positions(game, SMALL[spec], count)):
        proof = playout.prove(state)
        assert proof.value == playout.solve(state).value == -playout.solve(after(state, proof.move)).value, (
            state.position()
        )
        assert number >= verified or proof.verify(), state.position()
        values.add(proof.value)
    assert len(values) > 1


@pytest.mark.parametrize("spec", SMALL)
def test_it_agrees_with_solve(spec):
    check_against_solve(spec, count=30, verified=10)


@pytest.mark.slow
@pytest.mark.parametrize("spec", SMALL)
def test_it_agrees_with_solve_on_many_positions(spec):
    check_against_solve(spec, count=400, verified=100)


@pytest.mark.parametrize(
    ("spec", "first_ply"),
    [("qubic", 8), ("score_four", 14), ("tic_tac_toe_3d:line=4,width=6,depth=6,cubes=7,draw_after=6", 9)],
)
def test_wins_that_are_too_far_for_solve_pass_the_check(spec, first_ply):
    proven = 0
    for state in positions(spec, first_ply, 25):
        stop = threading.Event()
        try:
            proof = playout.prove(state, stop=stop, progress=lambda nodes, _, stop=stop: nodes > 200_000 and stop.set())
        except playout.LimitError:
            continue
        assert proof.verify(), state.position()
        proven += 1
    assert proven > 12


def test_the_check_proves_again_what_it_cannot_find_as_a_sequence():
    game = playout.load(SHIFTING + "width=3,depth=2,height=3,line=3,cubes=4")
    assert playout.prove(game.parse("a2.1 b1.1 b1.2 b2.1/a1.1 b1.3 c1.1/1")).verify()


@pytest.mark.slow
def test_qubic_is_a_win_for_the_first_player():
    proof = playout.prove("qubic")
    assert proof.value == 1
    assert proof.verify()


def patashnik():
    lines = DICTIONARY.read_text().split("---------\n")[-1].splitlines()
    for board, move in (line.split(" ") for line in lines):
        cells, state = re.sub(r"\d+", lambda run: "." * int(run[0]), board), playout.load("qubic").new_state()
        for pair in zip(*([cell for cell, mark in enumerate(cells) if mark == own] for own in "xo"), strict=True):
            for cell in pair:
                state.apply(cell)
        yield state, int(move)


@pytest.mark.skipif(not DICTIONARY.exists(), reason="Patashnik's dictionary is his, so it isn't included")
@pytest.mark.parametrize("chosen", [slice(400, None, 100), pytest.param(slice(None), marks=pytest.mark.slow)])
def test_patashniks_positions_are_won_and_his_moves_keep_the_win(chosen):
    entries = list(patashnik())
    assert len(entries) == 2929
    for state, action in entries[chosen]:
        assert playout.prove(state).value == 1, state.position()
        state.apply(action)
        assert playout.prove(state).value == -1, state.position()


@pytest.mark.parametrize(
    ("spec", "position"),
    [
        ("qubic:height=1,width=5,line=3", "a1.1/b2.1/0"),
        ("connect_four:width=5,height=4", "a.1//1"),
        ("tapatan", "//0"),
        ("tic_tac_toe", "a1//1"),
        (SHIFTING + "width=3,depth=3,height=1,line=3,cubes=3", "b2.1//1"),
    ],
)
def test_the_check_refuses_a_wrong_value_or_move(spec, position):
    state = playout.load(spec).parse(position)
    proof, solution = playout.prove(state), playout.solve(state, moves=True)
    assert proof.verify()
    for value in {1, 0, -1} - {proof.value}:
        assert not dataclasses.replace(proof, value=value).verify()
    worse = [move.action for move in solution.moves if move.value < proof.value]
    assert worse
    for action in [*worse, -1, 10**6]:
        assert not dataclasses.replace(proof, action=action).verify()


def test_it_ignores_the_draw_counter_and_knows_a_finished_game():
    game = playout.load("tic_tac_toe_3d:width=3,depth=3,height=1,line=3,cubes=3,draw_after=1")
    called = game.parse("a1.1 b1.1 c2.1/a2.1 b3.1 c3.1/0/1")
    assert called.is_over
    assert (playout.prove(called).value, playout.prove(called).move) == (1, "c2-c1")
    proof = playout.prove(game.parse("a1.1 b1.1 c1.1/a2.1 b3.1/1"))
    assert (proof.value, proof.move, proof.verify(), str(proof)) == (
        -1,
        None,
        True,
        "The game is over: player 1 has lost.",
    )


def test_a_copy_is_equal_and_can_be_verified():
    state = playout.load("qubic:width=3,depth=3,height=3,line=3").new_state()
    proof = playout.prove(state)
    state.play("a1.1")
    copy = pickle.loads(pickle.dumps(proof))
    assert copy == proof
    assert copy.verify()


@pytest.mark.parametrize(
    ("limit", "message"), [({"time": 0.05}, "time limit"), ({"memory_mb": 2}, "memory limit of 2 MB")], ids=str
)
def test_past_a_limit_it_raises(limit, message):
    with pytest.raises(playout.LimitError, match=message):
        playout.prove("tic_tac_toe_3d", **limit)


@linux_only
@pytest.mark.parametrize("cubes", [16, 8], ids=["forward", "retrograde"])
@isolated
def test_a_full_search_gives_its_memory_back_to_the_solver(cubes):
    playout.prove("tic_tac_toe_3d:line=3")
    before = process_status("VmHWM")
    with pytest.raises(playout.LimitError):
        playout.prove(f"tic_tac_toe_3d:line=4,width=4,depth=4,height=2,cubes={cubes}", memory_mb=40, time=2)
    assert process_status("VmHWM") - before < 48 * 1024


@pytest.mark.parametrize("spec", ["tic_tac_toe_3d:players=3", "null_und_nichtig"])
def test_it_needs_two_players_and_nothing_hidden(spec):
    with pytest.raises(playout.OptionError):
        playout.prove(spec)


def test_the_command():
    done = run_cli("prove", "qubic:width=3,depth=3,height=3,line=3", "--verify", "--json")
    assert json.loads(done.stdout).items() >= {"value": 1, "move": "b2.2", "verified": True}.items()
    assert "raise --time" in run_cli("prove", "tic_tac_toe_3d", "--time", "0.05").stderr
