"""Neither a callback nor Ctrl-C leaves a bot or a solver locked or half-updated."""

import itertools
import sys

import pytest

import playout

SPEC = "engine:nodes=2000,hash_mb=1"


def test_a_bot_remembers_until_it_is_reset():
    bot = playout.Bot(SPEC)
    first = playout.search("checkers", bot)
    assert [playout.search("checkers", bot) for _ in range(5)][-1].depth > first.depth
    bot.reset()
    assert playout.search("checkers", bot) == first


def test_a_reset_from_progress_holds_from_the_next_search():
    bot, fresh = playout.Bot(SPEC), playout.search("checkers", SPEC)
    assert playout.search("checkers", bot, progress=lambda _: bot.reset()) == fresh
    assert playout.search("checkers", bot) == fresh


def test_progress_may_search_with_the_same_bot():
    bot, twin, inner = playout.Bot(SPEC), playout.Bot(SPEC), []
    outer = playout.search("checkers", bot, progress=lambda _: inner.append(playout.search("qubic", bot)))
    assert inner[0] == playout.search("qubic", SPEC)
    assert outer == playout.search("checkers", twin)
    assert playout.search("checkers", bot) == playout.search("checkers", twin)


def test_progress_may_solve_the_same_game():
    game = playout.load("connect_four")
    state = game.new_state()
    for move in "ababa":
        state.play(move)
    state.play("b")

    def solve_and_leave(*_):
        raise LookupError(playout.solve(state).move)

    with pytest.raises(LookupError, match=r"^a$"):
        playout.solve(game, progress=solve_and_leave)
    assert playout.solve(state).plies == 1


def interrupt_at_each_line(call):
    """Runs `call` again and again, with Ctrl-C one line of playout later each time, and yields after each."""
    for lines in itertools.count():
        left = iter(range(lines))

        def trace(frame, event, _argument, left=left):
            if event == "line" and frame.f_globals.get("__name__", "").startswith("playout") and next(left, -1) < 0:
                raise KeyboardInterrupt
            return trace

        former = sys.gettrace()
        sys.settrace(trace)
        try:
            call()
        except KeyboardInterrupt:
            sys.settrace(former)
            yield  # while the traceback still holds every frame, as it does at a prompt
        else:
            assert lines > 20
            return
        finally:
            sys.settrace(former)


def test_ctrl_c_at_any_line_leaves_a_bot_whole():
    bot, state = playout.Bot(SPEC), playout.load("checkers").new_state()
    fresh, second = (playout.search(state, bot) for _ in range(2))
    for _ in interrupt_at_each_line(lambda: (playout.search(state, bot), bot.reset())):
        bot.reset()
        assert [playout.search(state, bot) for _ in range(2)] == [fresh, second]


def test_ctrl_c_at_any_line_leaves_a_solver_whole():
    game = playout.load("pong_hau_ki")
    answers = playout.solve(game, moves=True), playout.census(game)
    for _ in interrupt_at_each_line(lambda: (playout.solve(game), playout.census(game))):
        assert (playout.solve(game, moves=True), playout.census(game)) == answers
