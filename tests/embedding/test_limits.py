"""Whatever size a caller picks ends in a result or a Python exception, and the process carries on."""

import resource
import threading

import pytest

import playout
from isolation import assert_flat_memory, isolated, linux_only

TOO_MUCH = (MemoryError, playout.LimitError)

# Each kind of request comes in a size that no machine has, and in one that only the limit refuses.
GREEDY_CALLS = [
    lambda: playout.Batch("checkers", 10**9),
    lambda: playout.Batch("tic_tac_toe", 10**9),
    lambda: playout.Batch("checkers", 2 * 10**6).observations,
    lambda: playout.perft("checkers", 5, hash_mb=10**6),
    lambda: playout.perft("checkers", 5, hash_mb=3000),
    lambda: playout.simulate("checkers", 10**12, record=True),
    lambda: playout.simulate("checkers", 10**8, threads=1024),
]


def limit_address_space(megabytes):
    resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def assert_still_works():
    assert playout.perft("checkers:variant=english", 6, threads=2, hash_mb=1) == 36768
    assert playout.simulate("tic_tac_toe", 5000, threads=2, record=True).games == 5000


@linux_only
@isolated
def test_too_much_for_two_gigabytes():
    limit_address_space(2048)
    for call in GREEDY_CALLS:
        with pytest.raises(TOO_MUCH):
            call()
        assert_still_works()


@linux_only
@isolated
def test_memory_that_runs_out_in_mid_run():
    limit_address_space(400)
    with pytest.raises(TOO_MUCH):
        playout.simulate("tic_tac_toe", 15_000_000, threads=2, record=True)
    assert_still_works()


def stop_soon(done, total):
    raise TimeoutError


@isolated
def test_absurd_depths_do_not_overflow_the_stack():
    """The cube game has the largest frames, and a caller's thread may have a small stack."""

    def descend():
        for spec in ("tic_tac_toe_3d:cubes=2,draw_after=10000", "checkers:huffing=true", "null_und_nichtig"):
            with pytest.raises(playout.LimitError, match="depth"):
                playout.perft(spec, 10**9)
            with pytest.raises(TimeoutError):
                playout.perft(spec, 128, threads=2, progress=stop_soon)
        # One move at every ply, so the whole depth is reached.
        assert playout.perft("einsperren:edges=a1-a2 c1-c2,start=a1/c1", 128) == 1

    threading.stack_size(256 << 10)
    thread = threading.Thread(target=descend)
    thread.start()
    thread.join()


def operate_on_states(operations):
    """Mostly the hot calls, and now and then each of the others, failing ones too."""
    games = [playout.load(name) for name in ("checkers", "connect_four", "null_und_nichtig", "tapatan")]
    done = 0
    while done < operations:
        state = games[done % 4].new_state(done)
        while not state.is_over:
            action = state.legal_actions()[-1]
            state.move_text(action)
            state.apply(action)
            state.undo()
            state.apply(action)
        done += 6 * len(state.history) + 13
        state.undo()
        state.game.parse(state.position()).play(state.legal_moves()[0])
        assert state.resample(0, done).copy().view(0) == state.view(0)
        assert state.observation(0).size > 0 < state.legal_mask().sum()
        with pytest.raises(playout.IllegalMoveError):
            state.apply(10**30)


@linux_only
@isolated
def test_memory_is_flat_over_ten_million_state_operations():
    assert_flat_memory(operate_on_states, 10**5, 10**7)


@linux_only
@isolated
def test_memory_is_flat_over_many_games_and_many_calls():
    def many_calls(calls):
        for _ in range(calls):
            playout.simulate("checkers", 10, record=True)
            playout.perft("checkers", 2, hash_mb=1)

    assert_flat_memory(lambda games: playout.simulate("tic_tac_toe", games, threads=2), 10**4, 10**8)
    assert_flat_memory(many_calls, 100, 2000)
