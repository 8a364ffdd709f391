"""Copies of a state share their past, yet each behaves as if it had its own."""

import contextlib
import random
import threading

import pytest

import playout
from isolation import isolated, linux_only, process_status
from support import SPECS, random_walk

ENDLESS = "tic_tac_toe_3d:line=8,cubes=7,draw_after=10000"


def replayed(game, actions):
    state = game.new_state(1)
    for action in actions:
        state.apply(action)
    return state


@pytest.mark.parametrize("spec", ["tapatan", "checkers:huffing=true", "null_und_nichtig", ENDLESS])
def test_copies_that_move_undo_and_die_in_any_order(spec):
    game, rng = playout.load(spec), random.Random(1)
    pool = [(game.new_state(1), [])]
    for _ in range(1500):
        state, actions = rng.choice(pool)
        roll = rng.random()
        if roll < 0.15:
            pool.append((state.copy(), actions.copy()))
        elif roll < 0.25 and len(pool) > 3:
            pool.pop(rng.randrange(len(pool)))
        elif actions and (roll < 0.5 or state.is_over):
            state.undo()
            actions.pop()
        else:
            actions.append(rng.choice(state.legal_actions()))
            state.apply(actions[-1])
        state, actions = rng.choice(pool)
        assert state.history == tuple(actions)
        assert (state._native.plies(), state._native.last_action()) == (len(actions), actions[-1] if actions else None)
        assert (state, state._origin()) == (replayed(game, actions), game.new_state(1))


def assert_repetitions_count_the_whole_game(states):
    keys = []
    for state in states:
        keys.append(state.key)
        assert state.repetitions == keys.count(state.key)
    return len(keys) - len(set(keys))


@pytest.mark.parametrize("spec", SPECS)
def test_repetitions(spec):
    for seed in range(5):
        assert_repetitions_count_the_whole_game(random_walk(spec, seed))


def test_repetitions_across_offences_which_take_two_plies_and_count_as_one():
    def shuffle(seed):
        state, rng = playout.load("checkers:huffing=true").parse("W:WKa1,Kg1:BKd4,Kh8"), random.Random(seed)
        while not state.is_over:
            yield state
            moves = state.legal_moves()
            harmless = [move for move in moves if move == "accept" or "-" in move]
            state.play(rng.choice(harmless[:3] or moves))

    assert sum(assert_repetitions_count_the_whole_game(shuffle(seed)) for seed in range(100)) > 100


def every_state(plies):
    states = [playout.load(ENDLESS).new_state()]
    for _ in range(plies):
        states.append(states[-1].copy())
        states[-1].apply(states[-1].legal_actions()[0])
    return states


@linux_only
@isolated
def test_kept_copies_take_memory_for_their_own_moves_only():
    """With a history each, these would take 5 GB."""
    before = process_status("VmHWM")
    states = every_state(3000)
    undone = [states[-1].copy() for _ in range(1000)]
    for state in undone:
        state.undo()
        state.apply(state.legal_actions()[-1])
    playout.Batch.from_states(states[::30])
    assert process_status("VmHWM") - before < 16_000


@isolated
def test_a_long_chain_of_copies_is_freed_on_a_small_stack():
    states = every_state(10_000)[-1:]
    with contextlib.suppress(ValueError):  # a system may insist on more
        threading.stack_size(1 << 16)
    thread = threading.Thread(target=states.clear)
    thread.start()
    thread.join()
    assert not states
