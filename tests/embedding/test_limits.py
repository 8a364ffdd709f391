"""Whatever size a caller picks ends in a result or a Python exception, and the process carries on."""

import ctypes
import resource
import subprocess
import sys
import threading
import warnings

import pytest

import playout
from isolation import assert_flat_memory, isolated, linux_only

TOO_MUCH = (MemoryError, playout.LimitError)
# One move at every ply, so that any depth is really reached.
CORRIDORS = "einsperren:edges=a1-a2 c1-c2,start=a1/c1,draw_after=10000"

# Each kind of request comes in a size that no machine has, and in one that only the limit refuses.
GREEDY_CALLS = [
    lambda: playout.Batch("checkers", 10**9),
    lambda: playout.Batch("tic_tac_toe", 10**9),
    lambda: playout.Batch("checkers", 2 * 10**6).observations,
    lambda: playout.perft("checkers", 5, hash_mb=10**6),
    lambda: playout.perft("checkers", 5, hash_mb=3000),
    lambda: playout.simulate("checkers", 10**12, record=True),
    lambda: playout.simulate("checkers", 10**8, threads=1024),
    lambda: playout.search("checkers", "engine:hash_mb=1000000"),
    lambda: playout.search("checkers", "engine:hash_mb=3000"),
    lambda: playout.tournament("checkers", ["engine:hash_mb=3000", "random"], 2),
    lambda: playout.simulate("checkers", 10**12, bots=["greedy", "random"], record=True),
    lambda: playout.solve("checkers:huffing=true", memory_mb=4),
    lambda: playout.census("checkers", memory_mb=4),
    lambda: playout.search_many([playout.load("checkers").new_state()] * 1000, print, nodes=10**9),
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


@linux_only
@isolated
def test_a_first_error_when_no_memory_is_left():
    """A thread's first C++ exception allocates, and the C library aborts if that fails."""
    state, libc = playout.load("checkers").new_state(), ctypes.CDLL(None)
    libc.malloc.restype = ctypes.c_void_p
    resource.setrlimit(resource.RLIMIT_AS, (0, resource.RLIM_INFINITY))
    while libc.malloc(16):
        pass
    with pytest.raises(MemoryError):
        state.apply(-1)
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
    assert_still_works()


def deepest_search():
    (depth,) = (option for option in playout.Bot()._native.options if option.name == "depth")
    return depth.range.split()[-1]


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
        for spec in ("tic_tac_toe_3d:cubes=2,draw_after=10000", "tic_tac_toe_3d:players=4,cubes=1", CORRIDORS):
            with pytest.raises(playout.OptionError, match="depth"):
                playout.search(spec, "engine:depth=1000000000")
            for bot in (f"engine:depth={deepest_search()},nodes=20000", "mcts:nodes=100"):
                warnings.filterwarnings("ignore", ".* ignores the option")
                assert playout.search(spec, bot).pv
        for spec in ("tic_tac_toe_3d", "score_four:width=8,depth=8,height=8,line=8", "checkers:huffing=true"):
            with pytest.raises(playout.LimitError):
                playout.solve(spec, time=0.1)
        assert playout.perft(CORRIDORS, 128) == 1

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


@linux_only
@isolated
def test_memory_is_flat_over_a_thousand_searches():
    kept = playout.Bot("engine:nodes=500,hash_mb=1")
    warnings.filterwarnings("ignore", ".* ignores the option")

    def search(times):
        for turn in range(times):
            game = ("checkers", "connect_four", "tic_tac_toe_3d", "null_und_nichtig")[turn % 4]
            playout.search(game, (kept, "mcts:nodes=100", "engine:nodes=500,hash_mb=1")[turn % 3], seed=turn)

    assert_flat_memory(search, 48, 1000)


def test_a_containers_quotas_hold_for_threads_and_memory():
    program = """
import types, proclimits
proclimits.get_cpu_limit = lambda: 0.5
proclimits.get_memory_budget = lambda: types.SimpleNamespace(limit=300 << 20)
import playout
from playout._base.arguments import thread_count
print(thread_count(None))
playout.perft("checkers", 2, hash_mb=512)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "1\n"
    assert "needs 512 MB, but this machine has 300 MB" in done.stderr
