"""`search_all`, and a single search on its caller's thread."""

import signal
import threading

import pytest

import playout
from playout._model import chunks
from support import after, random_walk

FOR_EVER = "engine:time=1000"


def some_states(spec):
    return [state for seed in range(2) for state in list(random_walk(spec, seed))[:-1][::-3][:8]]


@pytest.mark.parametrize(
    ("spec", "bot"),
    [
        ("checkers", "engine:nodes=2000,hash_mb=1"),
        ("connect_four", "engine:nodes=5000,hash_mb=1"),
        ("connect_four", "mcts:nodes=100"),
        ("tic_tac_toe_3d:players=3,draw_after=10", "engine:nodes=200"),
        ("null_und_nichtig:deals=1", "engine:nodes=100"),
        ("pong_hau_ki:draw_after=20", "engine"),
        ("tapatan", "careful"),
        ("null_und_nichtig:deals=1", lambda state, rng: rng.choice(state.legal_actions())),
    ],
)
def test_each_result_is_the_single_calls(spec, bot, monkeypatch):
    monkeypatch.setattr(chunks, "_CHUNK", 7)
    states = some_states(spec)
    singles = [playout.search(state, bot, lines=2, seed=5) for state in states]
    for threads in (1, 3):
        assert playout.search_all(iter(states), bot, lines=2, seed=5, threads=threads) == singles


def test_a_bots_own_tables_are_neither_used_nor_changed():
    state, bot, twin = playout.load("checkers").new_state(), playout.Bot(depth=8), playout.Bot(depth=8)
    first = playout.search(state, bot)
    assert playout.search_all([state] * 3, bot, threads=1) == [first] * 3 == [playout.search(state, twin)] * 3
    assert playout.search(state, bot) == playout.search(state, twin) != first


def test_progress_ends_at_the_total_and_a_fresh_seed_is_reported():
    states, seen = some_states("connect_four"), []
    results = playout.search_all(states, "random", progress=lambda *counts: seen.append(counts))
    assert seen == sorted(seen)
    assert seen[-1] == (len(states), len(states))
    assert results == playout.search_all(states, "random", seed=results[0].seed)
    assert playout.search_all([]) == []


def test_stop_keeps_the_results_before_the_first_unfinished_one():
    start, stop = playout.load("checkers").new_state(), threading.Event()
    easy = start.game.parse("W:Wc3:Bd4")

    def progress(done, _):
        if done == 3:
            stop.set()

    results = playout.search_all([easy, easy, start, easy], FOR_EVER, threads=2, stop=stop, progress=progress)
    assert results == [playout.search(easy, FOR_EVER)] * 2
    assert playout.search_all([easy], stop=stop) == []


@pytest.mark.parametrize("bot", [FOR_EVER, f"{FOR_EVER},threads=2", "mcts:time=1000"])
@pytest.mark.parametrize("many", [False, True])
def test_a_signal_ends_a_long_search(bot, many):
    state, previous = playout.load("checkers").new_state(), signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            playout.search_all([state] * 9, bot) if many else playout.search(state, bot)
    finally:
        signal.signal(signal.SIGVTALRM, previous)


def test_a_thread_with_a_small_stack_can_search_deeply():
    results, previous = [], threading.stack_size(1 << 16)
    state = playout.load("pong_hau_ki:draw_after=500").new_state()
    try:
        thread = threading.Thread(target=lambda: results.append(playout.search(state, "alphabeta:reductions=false")))
        thread.start()
    finally:
        threading.stack_size(previous)
    thread.join()
    assert results == [playout.search(state, "alphabeta:reductions=false")]


def test_bad_states_are_named():
    start = playout.load("tic_tac_toe").new_state()
    for states, error, message in [
        ([start, after(start, "a1", "b1", "a2", "b2", "a3")], playout.IllegalMoveError, "state 1: the game is over"),
        ([start, playout.load("tapatan").new_state()], playout.OptionError, "state 1 is of tapatan"),
        ([start, None], TypeError, "state 1 must be a State"),
        (start, TypeError, "a list of states, not State"),
    ]:
        with pytest.raises(error, match=message):
            playout.search_all(states)
