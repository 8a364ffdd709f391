"""The engine agrees with the plain rules of tests/reference, on random options and random positions."""

import random
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import playout
import reference
from reference import cards, play_along
from reference.checkers import DARK, Checkers, crowned
from reference.cubes import Cubes
from reference.points import GRID, Points
from support import VARIANTS

RANDOMS = st.integers(0, 2**32).map(random.Random)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def cube_games(draw, longest):
    width, depth, height = draw(st.tuples(*[st.integers(1, longest)] * 3).filter(lambda sides: max(sides) > 1))
    cells = width * depth * height
    return playout.load(
        "tic_tac_toe_3d",
        width=width,
        depth=depth,
        height=height,
        players=draw(st.integers(2, 4)),
        line=draw(st.integers(2, max(width, depth, height))),
        cubes=draw(st.integers(1, 6) | st.integers(1, cells // 2 + 1)),
        gravity=cells > 64 or draw(st.booleans()),
        draw_after=draw(st.integers(1, 12) | st.just(10_000)),
    )


def scattered_cubes(game, rng):
    """Cubes dropped in turn wherever they make no row, and then any draw counter that the game allows."""
    options = SimpleNamespace(**game.options)
    position = Cubes(options, {}, rng.randrange(options.players))
    for _ in range(rng.randrange(min(options.cubes * options.players, 60) + 1)):
        free = position.free_cells()
        if not free or not position.in_hand():
            break
        trial = replace(position, owners=position.owners | {rng.choice(free): position.player})
        if not trial.row_owners():
            position = replace(trial, player=(position.player + 1) % options.players)
    if position.in_hand() or not position.free_cells():
        return position
    return replace(position, shifts=rng.randrange(options.draw_after))


@seeded(120)
@given(cube_games(4), RANDOMS)
def test_small_cube_boards(game, rng):
    play_along(game, scattered_cubes(game, rng), rng, 25)


@seeded(40)
@given(cube_games(8), RANDOMS)
def test_large_cube_boards(game, rng):
    play_along(game, scattered_cubes(game, rng), rng, 12)


@pytest.mark.parametrize("name", ["tic_tac_toe_3d", "connect_four", "score_four", "qubic"])
def test_named_cube_games(name):
    game = playout.load(name)
    for seed in range(3):
        play_along(game, Cubes(SimpleNamespace(**game.options), {}), random.Random(seed), 65)


@pytest.mark.parametrize("sides", [(4, 4, 4), (5, 5, 5), (8, 3, 4), (3, 4, 8)])
def test_a_row_wins_in_every_direction_and_never_round_an_edge(sides):
    """Each run of cells at a constant distance in memory, which is how a bitboard could go wrong."""
    width, depth, height = sides
    game = playout.load("tic_tac_toe_3d", width=width, depth=depth, height=height, line=3, players=4, cubes=40)
    options = SimpleNamespace(**game.options)
    cells = [(x, y, z) for z in range(height) for y in range(depth) for x in range(width)]
    rng, verdicts = random.Random(1), Counter()
    for dx, dy, dz in reference.cubes.DIRECTIONS:
        stride = abs(dx + dy * width + dz * width * depth)
        for start in rng.sample(range(len(cells) - 2 * stride), 14):
            run = cells[start::stride][:3]
            below = {(x, y, level): rng.randint(1, 3) for x, y, z in run for level in range(z)}
            position = Cubes(options, below | dict.fromkeys(run, 0))
            if position.row_owners() <= {0}:
                assert game.parse(position.text()).winners == tuple(position.row_owners()), position.text()
                verdicts[bool(position.row_owners())] += 1
    assert min(verdicts[True], verdicts[False]) > 20


@seeded(60)
@given(st.sampled_from([None, 1, 7, 150]), st.integers(0, 1), RANDOMS)
def test_row_games(draw_after, player, rng):
    game = playout.load("tapatan" if draw_after else "tic_tac_toe", draw_after=draw_after)
    play_along(game, Points(GRID, 3 if draw_after else 5, draw_after, {}, player), rng, 160)


@seeded(80)
@given(st.integers(2, 32), st.sampled_from([1, 2, 9, 10_000]), RANDOMS)
def test_any_blocking_board(size, draw_after, rng):
    names = rng.sample([file + rank for file in "abcdefgh" for rank in "12345678"], size)
    edges = [tuple(rng.sample(names, 2)) for _ in range(rng.choice([size, 2 * size, size * size]))]
    points = sorted({end for edge in edges for end in edge})
    taken = rng.sample(points, rng.randint(2, len(points)))
    owners = dict(zip(taken, [0, 1, *rng.choices((0, 1), k=len(taken))], strict=False))
    position = Points(edges, 0, draw_after, owners, rng.randrange(2), rng.randrange(draw_after))
    start = position.text().split("/")[:2]
    game = playout.load("einsperren", edges=[*map("-".join, edges)], start="/".join(start), draw_after=draw_after)
    play_along(game, position, rng, 15)


def scattered_pieces(game, rng):
    """Half of the positions put the prey off the edge of the board, where captures grow long."""
    side, prey = rng.sample("wb", 2)
    inner = [(file, rank) for file, rank in DARK if 0 < file < 7 and 0 < rank < 7]
    squares = rng.sample(rng.choice([DARK, inner]), rng.randint(1, 12))
    colours = dict.fromkeys(squares, prey)
    colours |= dict.fromkeys(rng.sample([at for at in DARK if at not in colours], rng.choice([1, 2, 3, 6, 12])), side)
    kings = rng.choice([0, 0.3, 1])
    board = {at: colour.upper() if rng.random() < kings else crowned(colour, at) for at, colour in colours.items()}
    return Checkers(SimpleNamespace(**game.options), board, side, rng.randrange(game.options["draw_after"]))


@pytest.mark.parametrize("huffing", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
def test_checkers(variant, huffing):
    rng, endings, actions = random.Random(variant), set(), set()
    for _ in range(120):
        options = {"first": rng.choice(["white", "black"]), "draw_after": rng.choice([1, 2, 5, 250])}
        game = playout.load("checkers", variant=variant, huffing=huffing, **options)
        position = scattered_pieces(game, rng)
        state, _ = play_along(game, position, rng, 7)
        endings.add(state.outcome)
        actions.update(state.history)
    assert endings == {None, "no_move", "draw_after"}
    assert {1184, 1185} <= actions or not huffing


@pytest.mark.parametrize("variant", VARIANTS)
def test_kings_among_much_prey(variant):
    """Here paths fork and meet again, and moves share their ends."""
    game, rng = playout.load("checkers", variant=variant), random.Random(variant)
    lattice = [(file, rank) for file in (1, 3, 5) for rank in (1, 3, 5)]
    spare = 0
    for _ in range(60):
        board = dict.fromkeys(rng.sample(lattice, rng.randint(6, 9)), "b")
        board[rng.choice([(file, rank) for file, rank in DARK if file % 2 == 0])] = "W"
        position = Checkers(SimpleNamespace(**game.options), board, "w")
        spare += max(position.moves(), default=0) >= 1024
        play_along(game, position, rng, 1)
    assert spare > 0


@seeded(40)
@given(st.sampled_from(VARIANTS), st.booleans(), RANDOMS)
def test_checkers_perft(variant, huffing, rng):
    game = playout.load("checkers", variant=variant, huffing=huffing, draw_after=rng.choice([2, 30]))
    position = scattered_pieces(game, rng)
    assume(playout.perft(game.parse(position.text()), 2) < 60)
    assert playout.perft(game.parse(position.text()), 3) == reference.perft(position, 3)


def referee(state, match, rng):
    """Play a match out, comparing the engine with the referee at every card."""
    seats = range(match.players)
    while match.deals_left:
        hands = [state.view(seat).hand for seat in seats]
        assert [len(hand) for hand in hands] == [13] * match.players
        assert Counter(card for hand in hands for card in hand) <= Counter(cards.DECK)
        match.deal(hands)
        while any(match.hands):
            hand, observer = match.hands[match.player], rng.choice(seats)
            assert state.player == match.player
            assert state.legal_actions() == sorted(set(map(cards.action, hand)))
            assert [sorted(tops) for tops in state.view().piles] == [sorted(piles.values()) for piles in match.piles]
            assert np.array_equal(state.observation(observer), match.planes(observer))
            card = rng.choice(hand)
            state.play(card)
            match.play(card)
            assert list(state.scores) == match.totals
    assert (state.outcome, state.winners) == ("points", match.winners())


@seeded(50)
@given(st.integers(3, 5), st.integers(1, 7), RANDOMS)
def test_card_matches(players, deals, rng):
    deck, leader = rng.sample(cards.DECK, 65), rng.randrange(players)
    text = "/".join([*(" ".join(deck[13 * seat :][:13]) for seat in range(players)), str(leader)])
    state = playout.load("null_und_nichtig", players=players, deals=deals).parse(text, seed=rng.getrandbits(64))
    referee(state, cards.Match(players, deals, leader), rng)


def test_the_longest_card_match():
    state = playout.load("null_und_nichtig", players=3, deals=100).new_state(1)
    referee(state, cards.Match(3, 100), random.Random(1))
    assert min(state.scores) > 1000


def test_shared_wins_and_draws_at_cards():
    """Random play seldom ties three ways, so this looks through a run for each kind of result."""
    run = playout.simulate("null_und_nichtig:players=3,deals=1", 3000, seed=1, record=True)
    for winners in (0, 1, 2):
        index = np.flatnonzero((run.returns > 0).sum(axis=1) == winners)[0]
        state, match = run.start(index), cards.Match(3, 1)
        match.deal([state.view(seat).hand for seat in range(3)])
        for action in run.actions[run.offsets[index] : run.offsets[index + 1]]:
            match.play(state.move_text(action))
            state.apply(action)
        assert state.winners == match.winners()
        assert sorted(state.returns) == [[0, 0, 0], [-0.5, -0.5, 1], [-1, 0.5, 0.5]][winners]
