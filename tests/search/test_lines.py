"""`search(lines=)`. Alpha-beta's lines are checked against minimax with its other results."""

import json
import pickle

import pytest

import playout
from support import after, random_walk, run_cli

CARDS = "null_und_nichtig:players=3,deals=1"
FOUR = "tic_tac_toe_3d:players=4,draw_after=10"


def some_states(spec, count=6):
    walk = list(random_walk(spec, 1))[:-1]
    return walk[:: -max(len(walk) // count, 1)]


@pytest.mark.parametrize(
    ("spec", "bot"),
    [
        *[
            (spec, bot)
            for spec in (
                "checkers:huffing=true",
                "connect_four",
                "tic_tac_toe_3d:draw_after=10",
                FOUR,
                "tapatan",
                CARDS,
            )
            for bot in ("engine:nodes=5000", "mcts:nodes=300", "greedy")
        ],
        ("checkers", "alphabeta:depth=5,threads=2"),
    ],
)
def test_each_line_is_a_result_for_another_move(spec, bot):
    for state in some_states(spec):
        found = playout.search(state, bot, lines=4, seed=1)
        assert len({line.move for line in found.lines}) == len(found.lines) == min(4, len(state.legal_moves()))
        assert found.lines[0].to_dict() == found.to_dict() | {"lines": found.to_dict()["lines"][:1]}
        for line in found.lines:
            assert (line.pv[0], line.action, line.lines) == (line.move, state.action_of(line.move), (line,))
            after(state, *line.pv)
        values = [line.value for line in found.lines]
        advice = 0.01 if spec == CARDS and bot.startswith("engine") else 0  # the policy's counts in the ranking too
        assert bot.startswith("mcts") or values == pytest.approx(sorted(values, reverse=True), rel=0, abs=advice)


@pytest.mark.parametrize(
    ("spec", "bot", "plies", "knows_distance"),
    [
        ("tic_tac_toe", "engine", 0, True),
        ("tapatan", "engine", 0, True),
        ("connect_four:width=5,height=4", "engine:nodes=5000000", 4, True),
        ("tic_tac_toe", "alphabeta", 0, True),
        ("tic_tac_toe", "mcts:nodes=1000000", 3, False),
    ],
)
def test_proven_lines_are_the_solvers(spec, bot, plies, knows_distance):
    for state in [state for seed in range(4) for state in list(random_walk(spec, seed))[plies:-1][:8]]:
        proven = {move.move: (move.value, move.plies) for move in playout.solve(state, moves=True).moves}
        best = sorted(proven.values(), key=lambda verdict: (-verdict[0], verdict[0] * (verdict[1] or 0)))[:3]
        lines = playout.search(state, bot, lines=3, seed=1).lines
        assert [line.value for line in lines] == [proven[line.move][0] for line in lines] == [v for v, _ in best]
        if knows_distance:
            assert [(line.value, len(line.pv) if line.value else None) for line in lines] == best


def test_max_n_values_a_line_as_it_would_the_best():
    for state in some_states(FOUR):
        one, *several = (playout.search(state, "engine:depth=3", lines=count).lines for count in (1, 3, 9999))
        assert len(several[1]) == len(state.legal_moves())
        assert several[1][0].value >= several[0][0].value
        if one[0].depth == 3:  # a forced move gets no deeper search
            assert several[0][0].value >= one[0].value


def test_the_card_engine_keeps_its_lines_in_the_race():
    state = playout.load(CARDS).new_state(1)
    every = playout.search(state, "engine:nodes=20000", lines=99, seed=1).lines
    assert sorted(line.move for line in every) == sorted(state.legal_moves())


@pytest.mark.parametrize("bot", ["random", "careful", "alphabeta:nodes=1", "mcts:nodes=1", lambda state, rng: "a"])
def test_without_a_ranking_there_is_one_line(bot):
    found = playout.search("connect_four", bot, lines=3)
    assert found.lines == (found,)


def test_progress_has_the_lines_and_a_result_prints_and_pickles():
    seen = []
    found = playout.search("checkers", "engine:depth=14", lines=3, progress=seen.append)
    assert [[line.depth for line in step.lines] for step in seen] == [[depth] * 3 for depth in range(1, 15)]
    assert pickle.loads(pickle.dumps(found)) == found == seen[-1]
    assert [len(row) <= 80 for row in str(found).splitlines()] == [True] * 5


@pytest.mark.parametrize(("lines", "error"), [(0, playout.OptionError), (2**70, playout.OptionError), (1.5, TypeError)])
def test_a_bad_count_is_refused(lines, error):
    with pytest.raises(error, match="lines must be"):
        playout.search("tapatan", lines=lines)


def test_the_command():
    found = json.loads(run_cli("search", "tapatan", "--lines", 2, "--json").stdout)
    assert [(line["move"] == "b2", line["value"]) for line in found["lines"]] == [(True, 1), (False, 0)]
