"""A recorded run needs little more memory than the arrays that it returns."""

import tempfile
from pathlib import Path

import numpy as np
import pytest

import playout
from isolation import isolated, linux_only, process_status


@linux_only
@pytest.mark.parametrize(
    ("spec", "games", "threads", "saved"),
    [
        ("tic_tac_toe", 2_000_000, 1, False),
        ("tic_tac_toe", 2_000_000, 2, True),
        ("tic_tac_toe_3d", 150_000, 2, False),
        ("checkers", 500_000, 1, True),
        ("null_und_nichtig:deals=1", 400_000, 2, True),
    ],
)
@isolated
def test_the_peak_is_at_most_half_as_much_again(spec, games, threads, saved):
    with tempfile.TemporaryDirectory() as folder:
        options = {"seed": 1, "threads": threads, "record": True}
        options |= {"save": Path(folder) / "games.npz", "overwrite": True} if saved else {}
        playout.simulate(spec, 10, **options)
        before = process_status("VmRSS")
        run = playout.simulate(spec, games, **options)
    peak, arrays = (
        1024 * (process_status("VmHWM") - before),
        run.actions.nbytes + run.offsets.nbytes + run.returns.nbytes,
    )
    assert arrays <= 1.05 * peak
    assert peak <= 1.5 * arrays, f"{peak / arrays:.2f} times"


def test_games_that_grow_longer_than_the_first_ones_are_all_kept():
    games = 0

    def later_ones_drag_on(state, rng):
        nonlocal games
        games += not state.history
        return len(state.history) % 2 if games <= 150 else state.legal_actions()[0]

    run = playout.simulate("connect_four:width=8,height=8,line=6", 300, bots=later_ones_drag_on, record=True)
    short, long = run.actions[: run.offsets[1]], run.actions[run.offsets[-2] :]
    assert (len(short), len(long)) == (11, 41)
    assert np.array_equal(run.actions, np.concatenate([short] * 150 + [long] * 150))
