"""`careful` and `greedy` against a brute-force reading of their rules."""

import random
from collections import Counter

import pytest

import playout
from reference.policies import greedy_worths, group
from support import SPECS, VARIANTS, after

CUBES = "tic_tac_toe_3d"
# On the full 3D board, trying every reply to every shift takes half a million moves.
GAMES = [
    *(spec for spec in SPECS if spec != CUBES),
    f"{CUBES}:cubes=3,line=3,width=3,depth=3,draw_after=12",
    f"{CUBES}:cubes=5,line=4,width=5,depth=2,draw_after=12",
    f"{CUBES}:cubes=40,line=5,width=5,depth=2",
    f"{CUBES}:cubes=2,line=2,width=8,depth=2,draw_after=3",
    f"{CUBES}:cubes=3,line=3,width=3,depth=1,draw_after=40",
    f"{CUBES}:cubes=4,line=3,width=4,depth=1,height=3,draw_after=40",
    f"{CUBES}:cubes=2,line=2,width=2,depth=1,players=4,draw_after=9",
    f"{CUBES}:cubes=3,line=3,width=3,depth=3,height=1,draw_after=2",
    f"{CUBES}:cubes=4,line=4,width=4,depth=1,height=3,gravity=false,draw_after=30",
    "connect_four:width=4,height=3",
    "connect_four:width=1,height=5,line=2",
    "tapatan:draw_after=1",
    "pong_hau_ki:draw_after=3",
    "einsperren:edges=a1-b1 b1-c1 c1-d1 d1-e1 b1-b2,start=a1/d1,draw_after=20",
    *(
        f"checkers:variant={variant},huffing={huffing},draw_after=6"
        for variant in VARIANTS
        for huffing in (False, True)
    ),
]
BOTS = ["careful", "greedy"]


def states_of(spec, count):
    """Spread over careful games with lapses, which reach threats, late phases and offences."""
    rng, found = random.Random(1), []
    while len(found) < 6 * count:
        state = playout.load(spec).new_state(len(found))
        while not state.is_over:
            found.append(state.copy())
            bot = "random" if rng.random() < 0.2 else "careful"
            state.apply(playout.search(state, bot, seed=len(found)).action)
    return rng.sample(found, count)


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("spec", GAMES)
def test_a_search_picks_uniformly_from_the_whole_group(spec, bot):
    player, seeds = playout.Bot(bot), iter(range(10**9))
    chi_squared = freedom = 0
    for state in states_of(spec, 16):
        expected = group(bot, state)
        counts = Counter(playout.search(state, player, seed=next(seeds)).action for _ in range(16 * len(expected)))
        assert set(counts) == expected, state.position()
        chi_squared += sum((count - 16) ** 2 / 16 for count in counts.values())
        freedom += len(expected) - 1
    assert chi_squared <= freedom + 5 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("spec", GAMES)
def test_simulations_keep_to_each_seats_group(spec):
    game = playout.load(spec)
    for bots in ["careful"] * 5, ["greedy", "careful", "random", "careful", "greedy"], ["random", "careful"] * 3:
        run = playout.simulate(game, 40, bots=bots[: game.num_players], seed=3, record=True)
        checked = set(random.Random(2).sample(range(run.plies), 80))
        for index in range(run.games):
            state = run.start(index)
            for ply in range(run.offsets[index], run.offsets[index + 1]):
                assert ply not in checked or run.actions[ply] in group(bots[state.player], state), state.position()
                state.apply(run.actions[ply])


@pytest.mark.parametrize("spec", SPECS)
def test_greedy_reports_its_worth_and_counts_every_move(spec):
    for state in states_of(spec, 8):
        found, worths = playout.search(state, "greedy", seed=1), greedy_worths(state)
        assert (found.value, found.depth, found.nodes) == (pytest.approx(max(worths.values())), 1, len(worths))


def test_careful_stops_a_row_on_the_full_board():
    state = after(playout.load(CUBES).new_state(), "a1", "h8", "b1", "h6", "c1", "f8", "e1")
    assert {playout.search(state, "careful", seed=seed).move for seed in range(20)} == {"d1"}


class TestCarefulRollouts:
    def test_they_see_a_win_that_random_ones_miss(self):
        """The second player has an open three, and the seven rollouts each begin with its move."""
        state = after(playout.load("connect_four").new_state(), *"acgdge")
        values = {
            rollout: {playout.search(state, f"mcts:nodes=7,rollout={rollout}", seed=seed).value for seed in range(30)}
            for rollout in ("careful", "random")
        }
        assert values["careful"] == {-0.99} != values["random"]

    def test_they_play_hidden_cards_too(self):
        state = playout.load("null_und_nichtig:deals=1").new_state(1)
        assert playout.search(state, "mcts:nodes=300,rollout=careful", seed=1).value != pytest.approx(
            playout.search(state, "mcts:nodes=300", seed=1).value
        )
