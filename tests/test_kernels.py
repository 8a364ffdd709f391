"""Each vector kernel plays exactly the games that the portable rules play."""

import itertools
import platform

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playout
from playout import _core
from support import SPECS, VARIANTS, random_walk

FAMILIES = [
    *SPECS,
    *(f"checkers:variant={variant},first=black,draw_after=25" for variant in VARIANTS),
    "checkers:variant=brazilian",
    "checkers:variant=english,first=white,draw_after=2",
    "tic_tac_toe_3d:players=4,draw_after=40",
    "tic_tac_toe_3d:width=3,depth=3,height=8,line=3,cubes=5",
    "tic_tac_toe_3d:width=3,depth=3,height=8,line=8,cubes=35",
    "tic_tac_toe_3d:width=8,depth=8,height=1,line=4,cubes=20",
    "tic_tac_toe_3d:width=2,depth=1,height=3,line=3,cubes=2",
    "score_four:width=5,depth=5,height=5,line=5",
    "null_und_nichtig:players=5,deals=7",
]

# The point games with slides, and boards of more than 64 cells, have a kernel only for random play.
POLICIES_IN_LANES = [
    "tic_tac_toe",
    "connect_four",
    "connect_four:width=8,height=8,players=3",
    "connect_four:width=5,height=4,line=3,cubes=4,draw_after=9",
    "connect_four:players=4,line=2",
    "score_four",
    "score_four:players=3,cubes=6,draw_after=30",
    "qubic",
    "qubic:width=8,depth=8,height=1,line=6",
    "tic_tac_toe_3d:width=3,depth=3,height=2,line=3,cubes=4,gravity=false,draw_after=20",
    "tic_tac_toe_3d:width=2,depth=1,height=3,line=3,cubes=2",
    *(f"checkers:variant={variant},huffing={huffing}" for variant in VARIANTS for huffing in (False, True)),
]
SEATS = ["careful", "greedy", "greedy careful random careful greedy", "random careful"]
VARIETIES = [{}, {"opening_plies": 5}, {"epsilon": 0.3}, {"opening_plies": 2, "epsilon": 0.05}, {"epsilon": 1.0}]


@pytest.fixture(params=["neon"] if platform.machine() in ("aarch64", "arm64") else ["avx2", "avx512"], scope="module")
def both(request):
    """Calls a function with this instruction set and with none, and returns both results. A kernel must run."""

    def under(instruction_set, work):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PLAYOUT_SIMD", instruction_set)
            if playout.instruction_set() != instruction_set:
                pytest.skip(f"this processor lacks {instruction_set}")
            _core.take_last_kernel()
            result = work()
            assert _core.take_last_kernel() == instruction_set
            return result

    under(request.param, lambda: playout.simulate("tic_tac_toe", 1))  # skips the module's tests all at once
    return lambda work: (under(request.param, work), under("scalar", work))


@pytest.mark.parametrize("spec", FAMILIES)
def test_game_for_game(both, spec):
    # Runs of every length share their first games, so a difference in any one game shows.
    vector, portable = both(lambda: [playout.simulate(spec, n, seed=5, threads=1) for n in (*range(1, 40), 2500)])
    assert vector == portable


def recorded(start, games, bots="random", **how):
    """Every move of a run, whose counts must not depend on whether it is recorded."""
    game = getattr(start, "game", start)
    how = {"bots": (bots.split() * game.num_players)[: game.num_players], "seed": 4, "threads": 1, **how}
    run = playout.simulate(start, games, record=True, **how)
    assert run == playout.simulate(start, games, **how)
    return run, run.actions.tobytes(), run.offsets.tobytes(), run.returns.tobytes()


@pytest.mark.parametrize("spec", FAMILIES)
def test_recorded(both, spec):
    vector, portable = both(lambda: [recorded(playout.load(spec), games) for games in (1, 3, 17, 1100)])
    assert vector == portable


def test_recorded_games_of_very_different_lengths(both):
    game = playout.load("tic_tac_toe_3d:width=8,depth=1,height=8,line=5,cubes=5,draw_after=10000")
    vector, portable = both(lambda: recorded(game, 100))
    assert vector == portable
    assert max(vector[0].lengths) > 20 * min(vector[0].lengths)


@pytest.mark.parametrize("bots", SEATS)
@pytest.mark.parametrize("spec", POLICIES_IN_LANES)
def test_policies(both, spec, bots):
    game = playout.load(spec)
    states = list(random_walk(game, 3))[1:-1]
    runs = [(game, 600, VARIETIES[0]), *((game, 100, variety) for variety in VARIETIES[1:])]
    runs += [
        (state, 19, variety) for state, variety in zip(states[:: len(states) // 8 + 1], itertools.cycle(VARIETIES))
    ]
    vector, portable = both(lambda: [recorded(start, games, bots, **variety) for start, games, variety in runs])
    assert vector == portable


@pytest.mark.parametrize("spec", FAMILIES)
def test_from_any_state(both, spec):
    states = list(itertools.islice(random_walk(spec, 3), 0, None, 7))[:16]
    for viewpoint in (None, 1):
        vector, portable = both(lambda: [playout.simulate(s, 100, seed=2, viewpoint=viewpoint) for s in states])  # noqa: B023
        assert vector == portable


@pytest.mark.parametrize(
    ("spec", "level", "bots"),
    [
        ("tapatan", "", "random"),
        ("tapatan:draw_after=1", "", "random"),
        ("tapatan:draw_after=3", "", "random"),
        ("tic_tac_toe_3d:width=3,depth=3,height=8,line=3,cubes=3,draw_after=3", ".1", "random"),
        *(
            ("tic_tac_toe_3d:width=3,depth=3,height=3,line=3,cubes=3,draw_after=3", ".1", bots)
            for bots in ("random", *SEATS)
        ),
    ],
)
def test_from_positions_in_which_one_player_has_placed_more(both, spec, level, bots):
    """One player can then be sliding, up to `draw_after`, while the other still places."""
    game, states = playout.load(spec), []
    for first, second, mover in itertools.product(range(4), range(4), (0, 1)):
        owned = ["a3", "b1", "c3"][:first], ["a1", "c1", "c2"][:second]
        states.append(game.parse("/".join([*(" ".join(p + level for p in points) for points in owned), str(mover)])))
    vector, portable = both(lambda: [recorded(state, 300, bots) for state in states])
    assert vector == portable


@pytest.mark.parametrize("spec", playout.games())
def test_across_the_boundary_of_32_bits(both, spec):
    vector, portable = both(lambda: playout.simulate(spec, 200, seed=2**64 - 1, first_game=2**32 - 77))
    assert vector == portable


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_any_cube_options(both, data):
    width, depth, height = data.draw(st.tuples(*[st.integers(1, 8)] * 3).filter(lambda sides: max(sides) > 1))
    game = playout.load(
        "tic_tac_toe_3d",
        width=width,
        depth=depth,
        height=height,
        players=data.draw(st.integers(2, 4)),
        line=data.draw(st.integers(2, max(width, depth, height))),
        cubes=data.draw(st.integers(1, width * depth * height // 2 + 1)),
        gravity=width * depth * height > 64 or data.draw(st.booleans()),
        draw_after=data.draw(st.integers(1, 60)),
    )
    runs = [("random", {})]
    if width * depth * height <= 64:
        runs.append((data.draw(st.sampled_from(SEATS)), data.draw(st.sampled_from(VARIETIES))))
    vector, portable = both(lambda: [recorded(game, 150, bots, **variety) for bots, variety in runs])
    assert vector == portable


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("bots", ["random", "careful", "greedy", "greedy careful random careful greedy"])
def test_card_policies(both, players, bots):
    """From new deals, and from within the laying, a trick, and the last trick of each deal."""
    game = playout.load("null_und_nichtig", players=players, deals=2)
    states = list(random_walk(game, 3))
    varieties = [{}, {"opening_plies": 7}, {"opening_plies": 22, "epsilon": 0.3}, {"epsilon": 0.5, "viewpoint": 1}]
    runs = [(game, 300, variety) for variety in varieties[:3]]
    plies = [0, 1, 3, 3 * players, 5 * players + 1, 12 * players, 13 * players - 2, 13 * players + 4, -3]
    runs += [(states[ply], 19, variety) for ply, variety in zip(plies, itertools.cycle(varieties))]
    vector, portable = both(lambda: [recorded(start, games, bots, **variety) for start, games, variety in runs])
    assert vector == portable


STEPPED_IN_LANES = [
    "tic_tac_toe",
    "connect_four",
    "connect_four:width=8,height=8,players=4",
    "connect_four:width=1,height=3,line=2",
    "connect_four:width=4,height=3,players=3",
    "score_four",
    "qubic",
    "qubic:width=8,depth=8,height=1,line=5",
]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("spec", STEPPED_IN_LANES)
def test_batch_steps(both, spec, threads):
    def play():
        batch, seen = playout.Batch(spec, 131 if threads == 1 else 20_001, seed=1, threads=threads), []
        for _ in range(70 if threads == 1 else 12):
            step = batch.step(batch.random_actions())
            arrays = batch.observations, batch.masks, batch.players, step.returns, step.done, step.truncated
            seen += [hash(array.tobytes()) for array in arrays]
            seen += [(batch.state(index), batch.final_state(index)) for index in range(131)]
        return seen

    vector, portable = both(play)
    assert vector == portable


@pytest.mark.parametrize("spec", STEPPED_IN_LANES)
def test_batch_refusals(both, spec):
    def refusals():
        batch, messages = playout.Batch.from_states([list(random_walk(spec, 1))[-2]] * 100, seed=1), []
        masked = [action for action, legal in enumerate(batch.masks[0]) if not legal]
        legal = int(batch.random_actions()[0])
        for index, bad in enumerate(
            [-1, 64, batch.game.num_actions, legal + 64, legal + 2**32, legal - 2**63, *masked]
        ):
            actions = batch.random_actions()
            actions[index] = bad
            with pytest.raises(playout.IllegalMoveError) as caught:
                batch.step(actions)
            messages.append(str(caught.value))
        return messages, [batch.state(index) for index in range(100)]

    vector, portable = both(refusals)
    assert vector == portable


@pytest.mark.parametrize("variant", VARIANTS)
def test_perft_in_lanes(both, variant):
    walks = (random_walk(f"checkers:variant={variant},draw_after=9", seed) for seed in range(12))
    states = list(itertools.chain.from_iterable(walks))[::3]
    vector, portable = both(lambda: [playout.perft(state, 6) for state in states])
    assert vector == portable
