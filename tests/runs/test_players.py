"""Whatever takes a seat: dicts of names, callables, and both beside the built-in bots."""

import functools
import subprocess
import sys
import threading
import warnings

import numpy as np
import pytest

import playout
from playout._players.player import Player
from playout._runs import referee
from playout._runs.parts import Assignment
from playout._runs.plan import Plan, Setup


def first_action(state, rng):
    return state.legal_actions()[0]


def test_a_dict_names_the_bots_everywhere(tmp_path):
    bots = {"new": "mcts:nodes=20", "old": first_action}
    named = playout.tournament("connect_four", bots, 8, seed=1, save=tmp_path / "games.jsonl")
    listed = playout.tournament("connect_four", list(bots.values()), 8, seed=1)
    assert named.bots == ("new", "old") == next(playout.read_games(tmp_path / "games.jsonl")).players
    assert [standing.wins for standing in named.standings] == [standing.wins for standing in listed.standings]
    assert playout.simulate("tapatan", 2, bots=bots).bots == ("new", "old")
    assert playout.simulate("tapatan", 2, bots={"all": "greedy"}).bots == ("all", "all")


@pytest.mark.parametrize(("name", "error"), [(1, TypeError), (" ", playout.OptionError)])
def test_a_bad_name_is_refused(name, error):
    with pytest.raises(error, match="name"):
        playout.tournament("tapatan", {name: "random", "other": "random"}, 2)


@pytest.mark.parametrize("spec", ["checkers", "null_und_nichtig:deals=1"])
def test_a_callable_may_answer_with_text(spec):
    def as_text(state, rng):
        return state.legal_moves()[0]

    by_text, by_action = (playout.simulate(spec, 3, bots=b, seed=1, record=True) for b in (as_text, first_action))
    assert by_text.actions.tolist() == by_action.actions.tolist()
    assert playout.search(spec, as_text, seed=1).action == playout.search(spec, first_action, seed=1).action


@pytest.mark.parametrize(
    ("answer", "words"),
    [("a1-b2", "an illegal move"), ("banana", "a malformed move"), (None, "NoneType"), (True, "bool")],
)
def test_a_bad_answer_names_the_bot(answer, words):
    with pytest.raises(playout.IllegalMoveError, match=f"the bot odd .*{words}"):
        playout.simulate("checkers", 1, bots={"odd": lambda state, rng: answer})


def test_built_in_bots_play_on_while_a_callable_thinks(tmp_path):
    """The callable's first move waits for games of the other two to be over, which it can tell from the core alone."""
    plan = Plan(
        "test",
        Setup(playout.load("tic_tac_toe")),
        1,
        playout._players.entrants.as_players([first_action, "mcts:nodes=5"], playout.load("tic_tac_toe")),
        ("callable", "mcts"),
        seatings=[(0, 0), (1, 1), (1, 1), (1, 1)],
    )
    run, finished = playout._core.Run(plan.native(), [None, "mcts:nodes=5"], 0, 4, 2, 2, 100, True, []), []
    try:
        while not (batch := run.next_batch()):
            pass
        assert [game.turn()[2] for game in batch] == [0]
        while sum(sum(part.tally()[0]) for part in finished) < 3:  # game 0 is still in our hands
            assert not run.collect(finished, False)
    finally:
        run.stop()


def test_a_player_is_asked_for_many_games_at_once():
    class Counting(Player):
        name, cores = "counting", 1

        def choose(self, turns):
            sizes.append(len(turns))
            return [turn.state.legal_actions()[0] for turn in turns]

    sizes, parts = [], []
    plan = Plan("test", Setup(playout.load("connect_four")), 1, [Counting()], ("counting",), seatings=[(0, 0)])
    referee.play(plan, Assignment(range(32), 16, 100), parts.append, lambda: None)
    assert sum(part.games for part in parts) == 32
    assert set(sizes) == {16}


@pytest.mark.parametrize(("opponent", "threads"), [("greedy", 4), ("mcts:nodes=5", 1)])
def test_a_callable_sees_one_game_after_another_unless_a_bot_thinks_beside_it(opponent, threads):
    def follower(state, rng):
        assert len(state.history) < 2 or list(state.history[: len(last)]) == last
        last[:] = state.history
        return rng.choice(state.legal_actions())

    last = []
    assert playout.simulate("connect_four", 30, bots=[follower, opponent], threads=threads).games == 30


def test_a_callable_has_its_own_stream_in_each_game_for_any_threads():
    def chance(state, rng):
        callers.add(threading.current_thread())
        return rng.choice(state.legal_actions())

    callers = set()
    runs = [playout.tournament("tapatan", [chance, "mcts:nodes=9", chance], 60, seed=1, threads=n) for n in (1, 5)]
    assert runs[0] == runs[1]
    assert callers == {threading.current_thread()}


def nth(index, state, rng):
    return state.legal_actions()[index]


def closure(index):
    def bot(state, rng):
        return nth(index, state, rng)

    return bot


class Nth:
    def __init__(self, index):
        self.index, self.asked = index, 0

    def __call__(self, state, rng):
        self.asked += 1
        return nth(self.index, state, rng)

    def move(self, state, rng):
        return self(state, rng)


ALIKE_IN_NAME = {
    "lambda": lambda index: (lambda s, r: s.legal_actions()[-1]) if index else (lambda s, r: s.legal_actions()[0]),
    "default": lambda index: lambda state, rng, index=index: nth(index, state, rng),
    "closure": closure,
    "partial": lambda index: functools.partial(nth, index),
    "instance": Nth,
    "method": lambda index: Nth(index).move,
}


@pytest.mark.parametrize("make", ALIKE_IN_NAME.values(), ids=ALIKE_IN_NAME)
def test_a_checkpoint_tells_callables_of_one_name_apart(tmp_path, make):
    def run(bots):
        return playout.simulate("tic_tac_toe", 1, bots=bots, seed=1, checkpoint=tmp_path / "run.json")

    bot = make(0)
    first = run(bot)
    with warnings.catch_warnings(action="error"):
        assert run(bot) == run(make(0)) == first
    with pytest.raises(playout.OptionError, match=r"other code or values.*dict"):
        run(make(-1))
    with pytest.warns(UserWarning, match="other code or values"):
        assert run({first.bots[0]: make(-1)}) == first


def test_a_checkpoint_knows_a_lambda_in_another_process(tmp_path):
    code = "import playout; playout.simulate('tapatan', 2, checkpoint='c.json', bots=lambda s, r: min({%s} & {*s.legal_actions()} or s.legal_actions()))"  # noqa: E501
    statuses = [
        subprocess.run([sys.executable, "-c", code % wanted], cwd=tmp_path, capture_output=True).returncode
        for wanted in ("1, 2, 3", "1, 2, 3", "4, 5, 6")
    ]
    assert statuses == [0, 0, 1]


@pytest.mark.parametrize("answer", [np.array([1, 2]), np.array(1.0), 1.0, True, None])
def test_a_bot_that_returns_no_move_is_named(answer):
    with pytest.raises(playout.IllegalMoveError, match=f"the bot <lambda> returned a {type(answer).__name__}, not"):
        playout.search("tic_tac_toe", lambda state, rng: answer)
