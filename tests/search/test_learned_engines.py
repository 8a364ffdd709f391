"""The cube and card engines: what their networks see, and what they do with it."""

import bisect
import itertools
import random
import threading

import numpy as np
import pytest

import playout
from playout import _core
from support import after, random_walk

CARDS = "null_und_nichtig"
FEW, MANY = [1, 2, 3, 4, 5, 7, 10], [1, 3, 5, 8, 12, 18, 28]


def every_row(options):
    cells = set(itertools.product(*(range(options[side]) for side in ("width", "depth", "height"))))
    steps = [step for step in itertools.product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
    rows = (
        {(x + i * dx, y + i * dy, z + i * dz) for i in range(options["line"])}
        for x, y, z in cells
        for dx, dy, dz in steps
    )
    return [row for row in rows if row <= cells]


def cubes_of(state):
    fields = state.position().split("/")[: state.game.num_players]
    return [{(ord(name[0]) - ord("a"), int(name[1]) - 1, int(name[3]) - 1) for name in f.split()} for f in fields]


def plain_counts(rows, own, filled):
    """The steps for rows one and two short, ready or not, and for the winning cells on even and odd levels."""
    open_rows = [row - own for row in rows if row & own and not row & (filled - own)]
    counts = {(short, ready): 0 for short in (1, 2) for ready in (True, False)}
    for gaps in open_rows:
        if len(gaps) <= 2:
            counts[len(gaps), all(z == 0 or (x, y, z - 1) in filled for x, y, z in gaps)] += 1
    levels = [z % 2 for _, _, z in {cell for gaps in open_rows if len(gaps) == 1 for cell in gaps}]
    numbers = [*counts.values(), levels.count(0), levels.count(1)]
    return [bisect.bisect(MANY if place == 3 else FEW, number) for place, number in enumerate(numbers)]


@pytest.mark.parametrize(
    "spec",
    [
        "score_four",
        "tic_tac_toe_3d:width=5,depth=5,height=6,cubes=40,draw_after=9",
        "tic_tac_toe_3d:players=3,width=5,depth=4,height=5,cubes=12,draw_after=20",
    ],
)
def test_the_cube_network_sees_the_rows_that_a_plain_count_finds(spec):
    game = playout.load(spec)
    rows, seen = every_row(game.options), set()
    states = [state for seed in range(40) for state in list(random_walk(game, seed))[:-1]]
    inputs, _, players, indices = _core.examples([state._native for state in states])
    for words, player, index in zip(inputs.reshape(len(players), -1), players, indices, strict=True):
        steps = np.log2(words[2:3].view(np.uint8)).astype(int)[[0, 1, 2, 3, 6, 7]].tolist()
        cubes = cubes_of(states[index])
        assert steps == plain_counts(rows, cubes[player], set().union(*cubes)), states[index].position()
        seen.add(tuple(steps))
    assert len(seen) > 12


@pytest.mark.parametrize("spec", ["tic_tac_toe_3d", "tic_tac_toe_3d:players=3"])
def test_every_instruction_set_finds_the_same(spec, monkeypatch):
    states, found = list(itertools.islice(random_walk(spec, 1), 5, 17)), []
    for instruction_set in "scalar", "avx2", "avx512":
        monkeypatch.setenv("PLAYOUT_SIMD", instruction_set)
        found.append([playout.search(state, "engine:nodes=200", seed=1) for state in states])
    assert found[0] == found[1] == found[2]
    assert len({result.value for result in found[0]}) > 6


def test_the_cube_engine_plays_a_proven_win_to_its_end():
    game, rng, bot = playout.load("qubic"), random.Random(1), playout.Bot("engine:nodes=20000")
    states = (list(itertools.islice(random_walk(game, seed), 11))[-1] for seed in itertools.count())
    long_wins = (state for state in states if (found := playout.search(state)).proven and len(found.pv) >= 9)
    for state in itertools.islice((state for state in long_wins if playout.search(state).value == 1), 5):
        winner = state.player
        while not state.is_over:
            found = playout.search(state, bot if state.player == winner else "careful", seed=rng.randrange(99))
            state = after(state, found.move)
        assert state.winners == (winner,)


COSTLY_TO_PROVE = {
    "tic_tac_toe_3d": "c8.1 d7.1 e3.1 e6.1 e8.1 e8.2 f3.1 g1.1 g5.1 h2.1 h5.1/"
    "a2.1 a3.1 c8.2 e7.1 f7.1 g4.1 g6.1 g7.1 h3.1 h7.1/1",
    "tic_tac_toe_3d:line=4,cubes=8": "a1.1 a7.1 b2.1 b4.1 e1.1 e2.1 g3.1/a3.1 b2.2 d3.1 g5.1 g7.1 g8.1 h2.1/0",
    "qubic": "//0",
}


@pytest.mark.parametrize(("spec", "position"), COSTLY_TO_PROVE.items(), ids=COSTLY_TO_PROVE)
def test_proofs_keep_to_the_budget_and_leave_a_searched_move(spec, position):
    heard = []
    found = playout.search(playout.load(spec).parse(position), "engine:nodes=2000", progress=heard.append)
    depths = [news.depth for news in heard]
    assert found.nodes < 2100
    assert found.depth > 0
    assert depths == sorted(depths)


def test_a_search_that_is_stopped_among_its_proofs_has_a_searched_move():
    stop = threading.Event()
    assert playout.search("qubic", "engine:time=1000", stop=stop, progress=lambda _: stop.set()).depth > 0


def test_the_cube_engine_dodges_wins_that_alpha_beta_walks_into():
    def loses(state, bot):
        found = playout.search(after(state, playout.search(state, bot).move), "engine:nodes=10000")
        return found.proven and found.value == 1

    walks = (list(itertools.islice(random_walk("qubic", seed), 8)) for seed in range(100))
    states = [
        walk[-1] for walk in walks if not walk[-1].is_over and not playout.search(walk[-1], "engine:nodes=10000").proven
    ]
    plain, proving = (sum(loses(state, f"{bot}:nodes=10000") for state in states) for bot in ("alphabeta", "engine"))
    assert proving < plain


@pytest.mark.parametrize(
    ("spec", "games", "least"),
    [("connect_four", 60, 0.55), ("tic_tac_toe_3d", 20, 0.6), ("tic_tac_toe_3d:players=3", 60, 0.4)],
)
def test_the_cube_networks_beat_mcts(spec, games, least):
    result = playout.tournament(spec, {"engine": "engine:nodes=300", "mcts": "mcts:nodes=300"}, games, seed=1)
    assert result.standings[0].bot == "engine"
    assert result.standings[0].score.low > least


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_card_engine_finds_out_careful_players(players):
    result = playout.tournament(f"{CARDS}:players={players}", ["engine:nodes=100", "careful"], 30, seed=1)
    assert result.standings[0].bot == "engine:nodes=100"
    assert result.standings[0].win_rate.low > 1 / players


@pytest.mark.parametrize("players", [3, 4, 5])
def test_card_rollouts_are_the_same_in_lanes_from_every_turn_of_a_deal(players, monkeypatch):
    states, found = list(itertools.islice(random_walk(f"{CARDS}:players={players}", 2), 13 * players)), []
    for instruction_set in "scalar", "avx2", "avx512":
        monkeypatch.setenv("PLAYOUT_SIMD", instruction_set)
        _core.take_last_kernel()
        found.append([playout.search(state, "engine:nodes=250", seed=1, lines=13) for state in states])
        assert _core.take_last_kernel() == playout.instruction_set()
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize("nodes", [1, 5, 12, 13, 14, 200, 209])
def test_the_card_engine_keeps_to_any_number_of_rollouts(nodes):
    found = playout.search(playout.load(CARDS).new_state(1), f"engine:nodes={nodes}", lines=13)
    assert found.nodes == nodes
    assert all(-1 < line.value < 1 for line in found.lines)


def test_a_cards_value_is_the_chance_of_winning_the_match():
    """After the ninth trick's last card nobody has a choice, so plain play on resampled hands gives that chance."""

    def chance(state, card, seed):
        end = after(state.resample(state.player, seed=seed), card)
        while not end.is_over:
            end.apply(end.legal_actions()[0])
        odds = np.exp(np.array(end.view().totals, float))  # near misses count for a little
        return odds[state.player] / odds.sum()

    chances = []
    for seed in range(30):
        state = playout.load(CARDS).parse(list(random_walk(CARDS, seed))[-6].position())
        for line in playout.search(state, "engine:nodes=8000", seed=1, lines=2).lines:
            chances.append(np.mean([chance(state, line.move, sample) for sample in range(200)]))
            assert (3 * line.value + 1) / 4 == pytest.approx(chances[-1], abs=0.12), state.position()
    assert sum(0.2 < value < 0.8 for value in chances) >= 5


def test_the_card_engine_goes_by_what_the_others_have_done():
    """A position parsed from text has no past, so nothing is known there of how the others play."""
    values = []
    for seed in range(12):
        state = playout.load(CARDS).new_state(seed)
        while len(state.history) < 52 + 24:
            state.apply(playout.search(state, "careful", seed=seed).action)
        bare = state.game.parse(state.position())
        searches = (state, 1), (bare, 1), (bare, 2)
        values.append([playout.search(root, "engine:nodes=20000", seed=dice).value for root, dice in searches])
    by_knowledge, by_chance = np.abs(np.diff(values)).mean(0)
    assert by_knowledge > 3 * by_chance
