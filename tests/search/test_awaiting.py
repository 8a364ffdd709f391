"""`search_async`."""

import asyncio
import threading

import pytest

import playout

ENDLESS = "engine:time=1000"


def test_it_finds_what_search_does_and_reports_on_the_loop():
    threads = []
    awaited = playout.search_async(
        "checkers", "engine:depth=6", seed=1, progress=lambda _: threads.append(threading.get_ident())
    )
    assert asyncio.run(awaited) == playout.search("checkers", "engine:depth=6", seed=1)
    assert set(threads) == {threading.get_ident()}


def test_cancelling_ends_the_search_and_leaves_the_callers_event_alone():
    async def cancel():
        begun = asyncio.Event()
        task = asyncio.create_task(playout.search_async("checkers", ENDLESS, stop=stop, progress=lambda _: begun.set()))
        await begun.wait()
        searching = set(threading.enumerate()) - before
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return searching

    stop, before = threading.Event(), set(threading.enumerate())
    (thread,) = asyncio.run(cancel())
    thread.join(60)
    assert (thread.is_alive(), stop.is_set()) == (False, False)


def test_stop_gives_the_best_move_so_far():
    stop = threading.Event()
    assert asyncio.run(playout.search_async("checkers", ENDLESS, stop=stop, progress=lambda _: stop.set())).depth > 0


def test_errors_reach_the_caller():
    with pytest.raises(playout.OptionError):
        asyncio.run(playout.search_async("checkers", "nobody"))
    with pytest.raises(ZeroDivisionError):
        asyncio.run(playout.search_async("checkers", ENDLESS, progress=lambda _: 1 / 0))
