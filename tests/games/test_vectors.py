"""Expected values from a separate implementation and from published tables."""

import re

import pytest

import playout
from support import after, vectors


def board_of(state):
    return re.sub(r":H\d+", "", state.position())


@pytest.mark.parametrize("case", vectors("perft"), ids=lambda case: case["game"])
def test_perft_from_the_start(case):
    state = playout.load(case["game"]).new_state()
    assert [playout.perft(state, depth + 1, threads=2) for depth in range(len(case["perft"]))] == case["perft"]


@pytest.mark.parametrize("case", vectors("checkers"), ids=lambda case: case["position"])
def test_checkers_positions(case):
    state = playout.load(case["game"]).parse(case["position"])
    assert sorted(board_of(after(state, move)) for move in state.legal_moves()) == sorted(case["moves"].values())
    assert {move: board_of(after(state, move)) for move in case["moves"]} == case["moves"]
    assert [playout.perft(state, depth + 1) for depth in range(len(case["perft"]))] == case["perft"]


@pytest.mark.parametrize("case", vectors("checkers_games"), ids=lambda case: case["game"])
def test_checkers_games(case):
    state = after(playout.load(case["game"]).new_state(), *case["moves"])
    assert state.is_over
    assert list(state.winners) == case["winners"]


@pytest.mark.parametrize("case", vectors("huffing"), ids=lambda case: case["position"])
def test_huffing(case):
    offended = after(playout.load(case["game"]).parse(case["position"]), case["offence"])
    assert sorted(offended.legal_moves()) == sorted([*case["answers"], "correct"])
    assert {answer: board_of(after(offended, answer)) for answer in case["answers"]} == case["answers"]
    assert len(after(offended, "correct").legal_actions()) == case["legal_after_correct"]


@pytest.mark.parametrize("case", vectors("cubes"), ids=lambda case: case["game"])
def test_cube_games(case):
    state = playout.load(case["game"]).new_state()
    for move, count in zip(case["moves"], case["legal_counts"], strict=True):
        assert len(state.legal_actions()) == count
        state.play(move)
    assert state.is_over
    assert list(state.winners) == case["winners"]


@pytest.mark.parametrize("case", vectors("cards"), ids=lambda case: case["game"])
def test_card_deals(case):
    state = playout.load(case["game"]).parse(case["position"], seed=1)
    for move, mover in zip(case["moves"], case["movers"], strict=True):
        assert state.player == mover
        state.play(move)
    assert list(state.scores) == case["scores"]
    assert state.player == case["next_leader"]
