import threading

import numpy as np
import pytest

import playout
from support import SPECS, random_walk

MCTS = "mcts:nodes=20"


def any_move(state, rng):
    return rng.choice(state.legal_actions())


def games_of(run):
    return [run.actions[start:end].tolist() for start, end in zip(run.offsets, run.offsets[1:], strict=False)]


@pytest.mark.parametrize("bots", ["random", ["random", "random"], playout.Bot("random")])
def test_random_bots_play_the_games_of_a_plain_run(bots):
    assert playout.simulate("checkers", 500, bots=bots, seed=1) == playout.simulate("checkers", 500, seed=1)


@pytest.mark.parametrize("spec", SPECS)
def test_the_counts_are_those_of_the_games_replayed(spec):
    run = playout.simulate(spec, 6, bots="greedy", seed=2, record=True, first_game=2**32 - 3)
    ends = [run.start(index) for index in range(6)]
    for state, actions in zip(ends, games_of(run), strict=True):
        for action in actions:
            state.apply(action)
        assert state.is_over
    assert run.wins == tuple(sum(end.winners == (p,) for end in ends) for p in range(run.game.num_players))
    assert run.plies == sum(len(end.history) for end in ends)
    assert run.mean_scores == pytest.approx(np.mean([end.scores for end in ends], axis=0))
    assert run.returns == pytest.approx(np.array([end.returns for end in ends]))
    assert all(count == sum(end.outcome == outcome for end in ends) for outcome, count in run.outcomes.items())


@pytest.mark.parametrize(
    ("spec", "bots"),
    [
        ("connect_four", ["alphabeta:nodes=300", MCTS]),
        ("checkers", ["engine:nodes=200", "alphabeta:depth=2"]),
        ("null_und_nichtig:players=3,deals=1", [MCTS, "greedy", "random"]),
        ("tapatan", [any_move, MCTS]),
    ],
)
def test_one_seed_gives_one_result_for_any_threads_or_split(spec, bots):
    def run(games, **options):
        return playout.simulate(spec, games, bots=bots, seed=3, **options)

    whole = run(12, threads=1, record=True)
    assert run(12, threads=3) == whole
    parts = [run(5, threads=4, record=True), run(7, first_game=5, record=True)]
    assert games_of(parts[0]) + games_of(parts[1]) == games_of(whole)
    assert len({tuple(game) for game in games_of(whole)}) > 1 or spec == "checkers"


@pytest.mark.parametrize("spec", SPECS)
def test_games_from_the_middle_of_a_game_replay_from_their_starts(spec):
    states = list(random_walk(spec, 1))
    run = playout.simulate(states[len(states) // 3], 3, bots="greedy", viewpoint=1, record=True)
    for index, actions in enumerate(games_of(run)):
        state = run.start(index)
        for action in actions:
            state.apply(action)
        assert state.is_over
        assert state.returns == pytest.approx(run.returns[index])


def test_each_bot_keeps_its_seat():
    assert playout.simulate("connect_four", 20, bots=["alphabeta:depth=4", "random"], seed=4).wins[0] >= 19
    assert playout.simulate("connect_four", 20, bots=["random", "alphabeta:depth=4"], seed=4).wins[1] >= 19


def test_a_simulation_calls_no_draws():
    def shuffle(state, rng):
        return state.action_of(
            next(move for move in ("a1-b2", "b2-a1", "h2-g1", "g1-h2") if move in state.legal_moves())
        )

    run = playout.simulate(playout.load("checkers").parse("W:WKa1:BKh2"), 1, bots=shuffle)
    assert (run.outcomes, run.plies) == ({playout.Outcome.DRAW_AFTER: 1}, 30)


def test_a_callable_runs_on_the_calling_thread_and_sees_no_hidden_cards():
    start, seen = playout.load("null_und_nichtig:deals=1").new_state(5), []

    def spy(state, rng):
        if not state.history:
            seen.append((threading.current_thread(), state.position(), state.view(0)))
        return any_move(state, rng)

    playout.simulate(start, 3, bots=[spy, "random", "random", "random"], threads=4)
    assert len(seen) == 3
    for thread, position, view in seen:
        assert thread is threading.current_thread()
        assert position != start.position()
        assert view == start.view(0)


def test_a_callables_faults_reach_the_caller_with_its_name_and_the_position():
    def broken(state, rng):
        raise ZeroDivisionError

    def cheat(state, rng):
        return 99

    with pytest.raises(ZeroDivisionError, match=r"broken.*//0"):
        playout.simulate("tic_tac_toe", 2, bots=[broken, "random"])
    with pytest.raises(playout.IllegalMoveError, match=r"cheat.*//0"):
        playout.simulate("tic_tac_toe", 2, bots=[cheat, "random"])


def test_a_finished_state_gives_games_of_no_moves():
    over = playout.load("tic_tac_toe").parse("a1 a2 a3/b1 b2/1")
    run = playout.simulate(over, 3, bots="greedy")
    assert (run.wins, run.plies) == ((3, 0), 0)


def test_ctrl_c_keeps_the_finished_games():
    def stop(done, total):
        if done >= 10:
            raise KeyboardInterrupt

    with pytest.raises(playout.Interrupted) as caught:
        playout.simulate("connect_four", 10**6, bots=MCTS, seed=6, record=False, progress=stop)
    partial = caught.value.result
    assert 10 <= partial.games < 10**6
    assert partial == playout.simulate("connect_four", partial.games, bots=MCTS, seed=6)
    assert f"{partial.games:,} games" in str(caught.value)


def test_ctrl_c_cuts_a_long_search_short_and_counts_no_half_played_game():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(playout.Interrupted) as caught:
        playout.simulate("null_und_nichtig", 4, bots="mcts:time=1000", progress=stop)
    assert caught.value.result.games == 0
    assert "0 games" in str(caught.value.result)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"bots": ["random"] * 3}, playout.OptionError, "one bot for all or 4 bots, not 3"),
        ({"bots": []}, playout.OptionError, "not 0"),
        ({"bots": "alphabeta"}, playout.OptionError, "alphabeta"),
        ({"bots": "gredy"}, playout.OptionError, "greedy"),
        ({"bots": 3}, TypeError, "list of bots"),
        ({"bots": [3]}, TypeError, "a bot is"),
        ({"bots": "greedy", "record": True}, playout.LimitError, "recording"),
        ({"bots": "greedy", "progress": 3}, TypeError, "progress"),
        ({"executor": "tcp://127.0.0.1:8786"}, TypeError, "Dask Client"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(options, error, words):
    with pytest.raises(error, match=words):
        playout.simulate("null_und_nichtig", 10**12, **options)
