"""Observations show the position, from the named player's side, and are enough to choose a move."""

import functools

import numpy as np
import pytest

import playout
from support import SPECS, after, random_walk

CARDS = [colour + str(value) for colour in "BGPRY" for value in range(12)]


@functools.cache
def sample(spec):
    """About 400 states or more, from whole games."""
    states, seed = [], 0
    while len(states) < 400:
        states += random_walk(spec, seed := seed + 1)
    return states


def seats_from(player, state):
    return [(player + steps) % state.game.num_players for steps in range(state.game.num_players)]


def read_number(hundreds, rest):
    return int(hundreds) * 100 + int(rest)


def constant(plane):
    (value,) = set(plane.ravel().tolist())
    return value


def specs_with(view):
    return [spec for spec in SPECS if isinstance(playout.load(spec).new_state().view(), view)]


@pytest.mark.parametrize("spec", SPECS)
def test_every_move_changes_every_players_observation(spec):
    for state in sample(spec)[::9]:
        children = [after(state, move) for move in state.legal_moves()[:12]]
        for player in range(state.game.num_players):
            seen = {one.observation(player).tobytes() for one in (state, *children)}
            assert len(seen) == 1 + len(children)


@pytest.mark.parametrize("spec", SPECS)
def test_equal_observations_mean_equal_legal_actions(spec):
    # One table for all players: a network that plays every seat must be able to tell.
    known = {}
    for state in sample(spec):
        for player in range(state.game.num_players) if not state.is_over else ():
            legal = state.legal_actions() if player == state.player else []
            assert known.setdefault(state.observation(player).tobytes(), legal) == legal


@pytest.mark.parametrize("spec", specs_with(playout.PointsView))
def test_points(spec):
    for state in sample(spec):
        view = state.view()
        for player in (0, 1):
            own, other, waits, *counter = state.observation(player).reshape(-1, len(view.points))
            assert own.tolist() == [point in view.cubes[player] for point in view.points]
            assert other.tolist() == [point in view.cubes[1 - player] for point in view.points]
            assert state.is_over or constant(waits) == (player != state.player)
            assert (read_number(*map(constant, counter)) if counter else 0) == view.draw_counter


@pytest.mark.parametrize("spec", specs_with(playout.PointsView))
def test_points_are_enough_to_find_the_legal_actions(spec):
    game = playout.load(spec)
    points = np.array(game.new_state().view().points)
    for state in sample(spec):
        if not state.is_over:
            own, other = state.observation(state.player).reshape(-1, len(points))[:2] == 1
            rebuilt = game.parse(f"{' '.join(points[own])}/{' '.join(points[other])}/0")
            assert rebuilt.legal_actions() == state.legal_actions()


@pytest.mark.parametrize("spec", specs_with(playout.CubesView))
def test_cubes(spec):
    players = playout.load(spec).num_players
    for state in sample(spec)[::3]:
        view = state.view()
        owners = np.array(view.board)
        for player in range(players):
            planes = state.observation(player).reshape(-1, *owners.shape)
            assert np.array_equal(planes[:players], [owners == seat for seat in seats_from(player, state)])
            assert state.is_over or seats_from(player, state)[constant(planes[players])] == state.player
            counter = planes[players + 1 :]
            assert (read_number(*map(constant, counter)) if len(counter) else 0) == view.draw_counter


@pytest.mark.parametrize("spec", specs_with(playout.CubesView))
def test_cubes_are_enough_to_find_the_legal_actions(spec):
    options = playout.load(spec).options
    for state in sample(spec)[::3]:
        if state.is_over:
            continue
        planes = state.observation(state.player).reshape(-1, options["height"], options["depth"] * options["width"])
        own, filled = planes[0] == 1, planes[: options["players"]].any(axis=0)
        if options["gravity"]:
            room, free = ~filled[-1], (own & ~np.vstack([filled[1:], np.zeros_like(filled[:1])])).any(axis=0)
        else:
            room, free = ~filled.ravel(), own.ravel()
        slots, targets = len(room), np.flatnonzero(room).tolist()
        shifts = [(source + 1) * slots + to for source in np.flatnonzero(free) for to in targets if to != source]
        expected = targets if own.sum() < options["cubes"] else shifts or [(slots + 1) * slots]
        assert state.legal_actions() == expected


@pytest.mark.parametrize("spec", specs_with(playout.CheckersView))
def test_checkers(spec):
    for state in sample(spec):
        view = state.view()
        for player in (0, 1):
            white = view.colours[player] == "white"
            board = np.array(view.board) if white else np.array(view.board)[::-1, ::-1]
            planes = state.observation(player)
            assert np.array_equal(planes[:4], [board == piece for piece in ("wWbB" if white else "bBwW")])
            assert state.is_over or constant(planes[4]) == (player != state.player)
            assert view.huffable or read_number(*map(constant, planes[5:7])) == view.draw_counter
            if state.game.options["huffing"]:
                assert (constant(planes[7]), planes[8].sum()) == (view.corrected, len(view.huffable))


@pytest.mark.parametrize("spec", specs_with(playout.CheckersView))
def test_checkers_are_enough_to_find_the_legal_actions(spec):
    """Whatever the mover's colour, the planes read as White's position give the same actions."""
    game = playout.load(spec)

    def pieces(men, kings):
        return ",".join(
            f"{crown}{'abcdefgh'[file]}{rank + 1}"
            for crown, plane in (("", men), ("K", kings))
            for rank, file in np.argwhere(plane)
        )

    for state in sample(spec):
        if state.is_over:
            continue
        planes = state.observation(state.player)
        if game.options["huffing"] and planes[8].any():
            huffs = [1152 + int(cell) // 2 for cell in np.flatnonzero(planes[8])]
            assert state.legal_actions() == [*huffs, 1184, 1185]
            continue
        corrected = ":C" if game.options["huffing"] and planes[7].any() else ""
        rebuilt = game.parse(f"W:W{pieces(*planes[:2])}:B{pieces(*planes[2:4])}{corrected}")
        assert rebuilt.legal_actions() == state.legal_actions()


def cards_in(plane):
    return tuple(card for card, count in zip(CARDS, plane.ravel(), strict=True) for _ in range(count))


@pytest.mark.parametrize("spec", [*specs_with(playout.CardsView), "null_und_nichtig:players=3,deals=14"])
def test_cards_show_the_hand_every_card_seen_the_piles_the_trick_and_the_totals(spec):
    players, deals = playout.load(spec).num_players, playout.load(spec).options["deals"]
    for state in sample(spec)[::3] + sample(spec)[-1:]:
        # The cards seen come from the moves made, so that the view is not the only witness.
        this_deal = state.history[min(len(state.history) // (13 * players), deals - 1) * 13 * players :]
        for player in range(players):
            view, seats = state.view(player), seats_from(player, state)
            hand, seen, *planes, status = state.observation(player)
            assert cards_in(hand) == view.hand
            assert cards_in(seen) == view.seen == tuple(CARDS[card] for card in sorted(this_deal))
            assert list(map(cards_in, planes[:players])) == [view.piles[seat] for seat in seats]
            trick = dict(zip(seats_from(view.leader, state), view.trick, strict=False))
            assert list(map(cards_in, planes[players:])) == [(trick[seat],) if seat in trick else () for seat in seats]
            assert list(map(read_number, status[0], status[1]))[:players] == [view.totals[seat] for seat in seats]
            mover, leader, opener, *counts = status[2, :6]
            assert (seats[leader], seats[opener]) == (view.leader, view.opener)
            assert counts == [len(view.trick), len(view.seen), deals - view.finished_deals]
            assert state.is_over or seats[mover] == state.player
            if player == state.player:
                assert np.flatnonzero(hand).tolist() == state.legal_actions()
    assert deals < 14 or max(state.scores) > 127
