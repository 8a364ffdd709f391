from concurrent.futures import ThreadPoolExecutor

import pytest

import playout

BOTS = ["alphabeta:depth=2", "alphabeta:depth=1"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path / "cache"))
    playout.build_tables("checkers", 3)


def pieces(state):
    return sum(len([piece for piece in side[1:].split(",") if piece]) for side in state.position().split(":")[1:3])


def test_a_draw_is_called_as_soon_as_it_is_proven_and_only_when_asked_for(cache, tmp_path):
    called = playout.tournament("checkers", BOTS, 200, seed=1, tables=True, save=tmp_path / "games.pdn")
    assert f"{called.endings['proven_draw']} drawn as the endgame tables prove" in str(called)
    game = playout.load("checkers")
    for record in playout.read_games(tmp_path / "games.pdn"):
        covered = [state for state in record.states() if not state.is_over and pieces(state) <= 3]
        drawn = [state for state in covered if playout.solve(game.parse(state.position())).value == 0]
        assert drawn == ([record.end()] if record.reason == "proven_draw" else [])
    assert "proven_draw" not in playout.tournament("checkers", BOTS, 200, seed=1).endings


def test_either_kind_of_table_calls_the_same_draws(cache):
    by_distances = playout.tournament("checkers", BOTS, 200, seed=1, tables=True)
    playout.remove_tables("checkers")
    playout.build_tables("checkers", 3, wdl=True)
    assert playout.tournament("checkers", BOTS, 200, seed=1, tables=True).endings == by_distances.endings


def test_a_bot_with_tables_turns_the_calls_on(cache):
    bots = ["engine:depth=1,tables=true", "engine:depth=1"]
    assert playout.tournament("checkers", bots, 200, seed=2).endings["proven_draw"] > 0
    assert "proven_draw" not in playout.tournament("checkers", bots, 200, seed=2, tables=False).endings


def test_tables_that_do_not_exist_are_an_error(cache):
    with pytest.raises(playout.OptionError, match="playout tables build"):
        playout.tournament("checkers:variant=english", BOTS, 2, tables=True)
    with pytest.raises(playout.OptionError, match="only checkers"):
        playout.tournament("tapatan", BOTS, 2, tables=True)


def test_other_tables_are_refused_on_a_worker_and_on_resuming(cache, tmp_path):
    class Poorer(ThreadPoolExecutor):
        def submit(self, task):
            playout.remove_tables("checkers", 3)
            return super().submit(task)

    options = {"tables": True, "checkpoint": tmp_path / "run.json"}
    with Poorer(1) as pool, pytest.raises(playout.OptionError, match="same endgame tables"):
        playout.tournament("checkers", BOTS, 2, executor=pool, **options)
    with pytest.raises(playout.OptionError, match="table_files differs"):
        playout.tournament("checkers", BOTS, 2, **options)
