"""What a game says about itself is true of its play, and of its page in the manual."""

import re

import pytest

import playout
from playout._families.cards import CARD_NAMES, DECK
from playout._families.checkers import VARIANTS
from playout._records.deals import cards_in_hand, hands_of, with_hands
from support import ROOT, SPECS, random_walk

CARDS = "null_und_nichtig:players=3,deals=2"


@pytest.mark.parametrize(
    ("spec", "names", "tags", "opening_plies"),
    [
        ("checkers", ["White", "Black"], ["White", "Black"], 4),
        ("checkers:variant=english,huffing=true", ["Black", "White"], ["Black", "White"], 4),
        ("tapatan", ["Player 0 (X)", "Player 1 (O)"], ["Player0", "Player1"], 1),
        ("qubic:players=3", ["Player 0 (X)", "Player 1 (O)", "Player 2 (V)"], ["Player0", "Player1", "Player2"], 6),
        (CARDS, ["Player 0", "Player 1", "Player 2"], ["Player0", "Player1", "Player2"], 0),
    ],
)
def test_seats_and_openings(spec, names, tags, opening_plies):
    facts = playout.load(spec)._facts
    assert (facts.seat_names, facts.seat_tags, facts.opening_plies) == (names, tags, opening_plies)


@pytest.mark.parametrize("spec", SPECS)
def test_no_game_is_longer_than_the_longest(spec):
    assert max(playout.simulate(spec, 300, seed=1).lengths) <= playout.load(spec)._facts.longest_game


@pytest.mark.parametrize(
    "spec",
    ["tic_tac_toe", "tapatan:draw_after=3", "connect_four:width=4,height=3", "qubic:cubes=3,draw_after=5", CARDS],
)
def test_the_longest_game_is_reached_where_it_is_easy_to_tell(spec):
    assert max(playout.simulate(spec, 300, seed=1).lengths) == playout.load(spec)._facts.longest_game


@pytest.mark.parametrize("name", playout.games())
def test_the_range_of_players_is_that_of_the_option(name):
    game = playout.load(name)
    ranges = {option.name: option.range for option in game._native.options}
    assert ranges.get("players", "2 to 2") == f"{game._facts.fewest_players} to {game._facts.most_players}"


def test_the_deck_is_what_five_players_are_dealt():
    state = playout.load("null_und_nichtig:players=5").new_state(1)
    dealt = sorted(card for hand in hands_of(state) for card in hand)
    assert dealt == sorted(CARD_NAMES[card] for card, copies in DECK.items() for _ in range(copies))
    assert [CARD_NAMES[action] for action in state.legal_actions()] == state.legal_moves()


def test_the_hands_can_be_read_and_replaced_at_every_ply():
    for ply, state in enumerate(list(random_walk(CARDS, 1))[:-1]):
        assert hands_of(state) == tuple(state.view(player).hand for player in range(3))
        assert cards_in_hand(state) == 39 - ply % 39
        assert with_hands(state, hands_of(state)).history == state.history
        other = hands_of(state.resample(0, seed=ply))
        dealt = with_hands(state, other)
        assert (hands_of(dealt), dealt.view()) == (other, state.view())
        assert dealt.history == (state.history if other == hands_of(state) else ())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda hands, seen: hands[:2], "each of 3 players"),
        (lambda hands, seen: [hands[0][1:], *hands[1:]], "player 0 holds 11 cards instead of 12"),
        (lambda hands, seen: [[seen, *hands[0][1:]], *hands[1:]], "dealt twice"),
        (lambda hands, seen: [["R1/0", *hands[0][1:]], *hands[1:]], "is not a card"),
        (lambda hands, seen: [["\ud800", *hands[0][1:]], *hands[1:]], "is not a card"),
    ],
)
def test_hands_that_nobody_could_hold_are_refused(change, message):
    state = playout.load(CARDS).new_state(1)
    seen = next(move for move in state.legal_moves() if move[1:] != "0")
    state.play(seen)
    with pytest.raises(playout.NotationError, match=message):
        with_hands(state, change(hands_of(state), seen))


def test_a_board_game_has_no_deals():
    state = playout.load("tapatan").new_state()
    assert cards_in_hand(state) == 0
    with pytest.raises(playout.NotationError, match="tapatan has no deals"):
        hands_of(state)


def test_the_manual_describes_every_variant_as_the_core_does():
    page = (ROOT / "docs/games/checkers.md").read_text().partition("## Variants")[2].partition("\n## ")[0]
    rows = [re.split(r" *\| *", line.replace("`", ""))[1:-1] for line in page.splitlines() if line.startswith("|")]
    table = {head: cells for head, *cells in rows}
    options = [playout.load(variant.spec).options for variant in VARIANTS.values()]
    assert table[""] == list(VARIANTS)
    assert table["first"] == [one["first"] for one in options] == [one.starts for one in VARIANTS.values()]
    assert table["draw_after"] == [str(one["draw_after"]) for one in options]
    assert table["squares are written"] == ["1 to 32" if one.numbered_squares else "a1" for one in VARIANTS.values()]
    assert table["PDN GameType"] == [str(one.game_type) for one in VARIANTS.values()]


def test_files_without_a_game_type_are_tried_in_the_variants_that_they_always_were():
    assert [name for name, one in VARIANTS.items() if one.guessed] == ["czech", "english", "russian", "brazilian"]


def test_the_help_names_the_variants_whose_defaults_differ():
    helps = {option.name: option.help for option in playout.load("checkers")._native.options}
    assert helps["first"].startswith("player 0's colour; black in english")
    assert "plies with no capture or man's move; 80 in english" in helps["draw_after"]
