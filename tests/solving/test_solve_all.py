"""`solve_all`, and `stop=`."""

import threading

import pytest

import playout
from support import random_walk

HARD = "connect_four:width=8,height=8"
SHIFTING = "tic_tac_toe_3d:width=3,depth=3,height=3,line=3,cubes=3"


@pytest.mark.parametrize("spec", ["connect_four:width=5,height=4", "tapatan:draw_after=10", "einsperren:draw_after=10"])
@pytest.mark.parametrize("extras", [{}, {"moves": True, "line": True}])
def test_each_solution_is_the_single_calls(spec, extras):
    states = [state for seed in range(3) for state in list(random_walk(spec, seed))[2:]]
    for threads in (3, 1):
        assert playout.solve_all(states, threads=threads, **extras) == [playout.solve(s, **extras) for s in states]


def test_a_state_that_needs_more_than_its_share_gets_all_the_memory():
    def starts(count):
        return [playout.load(SHIFTING).new_state()] * count

    with pytest.raises(playout.LimitError):
        playout.solve(starts(1)[0], memory_mb=4)
    assert playout.solve_all(starts(4), memory_mb=16, threads=4) == [playout.solve(starts(1)[0], memory_mb=16)] * 4
    with pytest.raises(playout.LimitError, match=r"^in .*memory limit of 4 MB"):
        playout.solve_all(starts(2), memory_mb=4)


def test_stop_keeps_the_solutions_before_the_first_unfinished_one():
    *_, easy, _ = random_walk(HARD, 1)
    stop = threading.Event()

    def progress(done, total):
        if (done, total) == (3, 4):
            stop.set()

    states = [easy, easy, easy.game.new_state(), easy]
    assert playout.solve_all(states, threads=2, stop=stop, progress=progress) == [playout.solve(easy)] * 2


@pytest.mark.parametrize("call", [playout.solve, playout.census])
def test_stop_ends_a_proof(call):
    stop = threading.Event()
    with pytest.raises(playout.LimitError, match="stopped"):
        call(HARD, stop=stop, progress=lambda *_: stop.set())


def test_the_limits_of_solve_hold():
    with pytest.raises(playout.LimitError, match="time limit"):
        playout.solve_all([playout.load(HARD).new_state()] * 2, time=0.01)
    with pytest.raises(playout.OptionError, match="hidden"):
        playout.solve_all([playout.load("null_und_nichtig").new_state()])
    assert playout.solve_all([]) == []
