"""What every bot promises, and the simple ones."""

import itertools
import json
import threading
from collections import Counter

import numpy as np
import pytest

import playout
from support import SPECS, after, random_walk, run_cli

CARDS = "null_und_nichtig"
BOTS = [
    "random",
    "greedy",
    "careful",
    "mcts:nodes=200",
    "mcts:nodes=20,rollout=careful",
    "engine:nodes=200",
    "engine:nodes=9000",
]


def some_states(spec, seed=1):
    walk = list(random_walk(spec, seed))[:-1]
    return [walk[0], walk[len(walk) // 2], walk[-1]]


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("spec", SPECS)
def test_a_seed_and_a_node_budget_fix_a_legal_line(spec, bot):
    player = playout.Bot(bot)
    for state in some_states(spec):
        before = state.copy()
        player.reset()
        found = playout.search(state, player, seed=5)
        assert found == playout.search(state, bot, seed=5)
        assert (state, state.history) == (before, before.history)
        assert (found.move, found.action) == (found.pv[0], state.action_of(found.move))
        assert -1 <= found.value <= 1
        assert 0 < found.nodes <= player.options.get("nodes", state.game.num_actions)
        after(state, *found.pv)


def peek(state, _rng):
    """Would cheat, if it were shown the true hands."""
    actions = state.legal_actions()
    return actions[state.key % len(actions)]


@pytest.mark.parametrize("bot", [*BOTS[:-1], peek])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_hidden_cards_change_no_move(bot, players):
    for state in itertools.islice(random_walk(f"{CARDS}:players={players},deals=2", 2), 0, 70, 6):
        twin = state.resample(state.player, seed=9)
        assert twin != state
        assert playout.search(twin, bot, seed=3) == playout.search(state, bot, seed=3)


def test_random_is_uniform():
    counts = Counter(playout.search("connect_four", "random", seed=seed).action for seed in range(3500))
    assert sum((counts[action] - 500) ** 2 / 500 for action in range(7)) < 22.5  # chi-squared at 0.1%


def test_greedy_takes_a_win_and_sees_no_further():
    state = after(playout.load("connect_four").new_state(), *"ababa")
    assert len({playout.search(state, "greedy", seed=seed).move for seed in range(60)}) == 7
    assert {playout.search(after(state, "b"), "greedy", seed=seed).move for seed in range(20)} == {"a"}


def test_greedy_ends_a_trick_with_its_best_lead():
    def lead(state, player):
        scores = state.view().pile_scores
        return scores[player] - (sum(scores) - scores[player]) / 3

    last_to_play = [s for s in random_walk(f"{CARDS}:deals=1", 4) if len(s.view().trick) == 3][:-1]
    assert len(last_to_play) == 9
    for state in last_to_play:
        best = max(lead(after(state, move), state.player) for move in state.legal_moves())
        assert lead(after(state, playout.search(state, "greedy").move), state.player) == best


class TestMcts:
    def test_it_proves_wins_and_stops(self):
        state = after(playout.load("tic_tac_toe").new_state(), "b2", "b1")
        found = playout.search(state, "mcts:nodes=1000000", seed=1)
        assert (found.value, found.nodes < 10_000) == (1, True)
        assert playout.solve(after(state, found.move)).value == -1

    def test_it_proves_losses(self):
        state = after(playout.load("connect_four").new_state(), *"ddcce")
        assert playout.search(state, "mcts:nodes=100000", seed=1).value == -1

    def test_it_blocks_the_next_of_three_players(self):
        state = after(playout.load("connect_four:players=3").new_state(), *"bagcaggac")
        assert playout.search(state, "mcts:nodes=5000", seed=1).move == "a"

    @pytest.mark.parametrize("spec", ["qubic", f"{CARDS}:deals=1"])
    def test_it_goes_on_once_its_tree_is_full(self, spec):
        full, free = (playout.search(spec, f"mcts:nodes=60000,memory_mb={size}", seed=1) for size in (1, 256))
        assert full.nodes == free.nodes == 60_000
        assert full.value != free.value


class TestCallables:
    def test_one_gets_a_copy_and_a_seeded_generator(self):
        def meddler(state, rng):
            state.apply(0)
            return np.int8(rng.integers(7))

        state = playout.load("connect_four").new_state()
        assert playout.search(state, meddler, seed=4).action == np.random.default_rng(4).integers(7)
        assert state.history == ()

    def test_its_exception_names_it_and_the_position(self):
        def clumsy(_state, _rng):
            raise KeyError("dropped")

        with pytest.raises(KeyError, match="dropped") as caught:
            playout.search(after(playout.load("tic_tac_toe").new_state(), "b2"), clumsy)
        assert "clumsy in 'b2//1'" in caught.value.__notes__[0]

    @pytest.mark.parametrize("answer", [4, -1, 10**30, "b2", "z9", None, True, 1.0])
    def test_its_illegal_move_does_too(self, answer):
        def cheat(_state, _rng):
            return answer

        with pytest.raises(playout.IllegalMoveError, match=r"cheat.*b2//1"):
            playout.search(after(playout.load("tic_tac_toe").new_state(), "b2"), cheat)


@pytest.mark.parametrize(
    ("spec", "bot"),
    [
        ("checkers", "engine:threads=2"),
        ("checkers", "mcts"),
        ("connect_four:width=8,height=4,line=5", "engine"),
        ("tic_tac_toe_3d:players=4", "engine"),
        (CARDS, "mcts"),
    ],
)
def test_stop_from_another_thread_gives_the_best_move_so_far(spec, bot):
    """The other thread can run only because the search releases the GIL."""
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    found = playout.search(spec, playout.Bot(bot, time=1000), stop=stop, seed=1)
    assert found.move in playout.load(spec).new_state(1).legal_moves()
    assert found.seconds < 100


def test_progress_hears_of_every_depth():
    heard = []
    found = playout.search("checkers", "engine:depth=6", progress=heard.append)
    assert [result.depth for result in heard] == [1, 2, 3, 4, 5, 6]
    assert heard[-1] == found


@pytest.mark.parametrize(
    ("spec", "bot", "complaint"),
    [
        ("checkers", "engine:time=0", "time"),
        ("checkers", "mcts:nodes=0", "nodes"),
        ("checkers", "alphabeta:depth=0", "depth"),
        ("checkers", "engine:time=nan", "time"),
        ("checkers", "mcts:depth=3", "depth"),
        ("checkers", "mcts:rollout=greedy", "careful"),
        ("checkers", "enigne", "engine"),
        (CARDS, "alphabeta", "two players and nothing hidden"),
        ("connect_four:players=3", "alphabeta", "two players and nothing hidden"),
        ("connect_four", "alphabeta:eval=material", "only checkers"),
        (CARDS, "engine:depth=3", "no depth"),
    ],
)
def test_an_unsuitable_bot_is_refused(spec, bot, complaint):
    with pytest.raises(playout.OptionError, match=complaint):
        playout.search(spec, bot)


@pytest.mark.parametrize("bot", [*playout.bots(), peek])
def test_a_finished_game_has_no_move(bot):
    with pytest.raises(playout.IllegalMoveError, match="the game is over"):
        playout.search(list(random_walk("tic_tac_toe", 1))[-1], bot)


def test_the_command_shows_each_depth_and_agrees_with_the_library():
    found = playout.search("checkers", "engine:depth=4")
    lines = run_cli("search", "checkers", "--depth", 4).stdout.splitlines()
    assert [line.split()[:2] for line in lines] == [*(["depth", str(n)] for n in range(1, 5)), ["best", "move:"]]
    assert json.loads(run_cli("search", "checkers", "--depth", 4, "--json").stdout)["pv"] == list(found.pv)
