"""Bad input gets a typed error that names the cause and changes nothing. Untidy input works like tidy input."""

import re

import numpy as np
import pytest

import playout
from playout import AmbiguousMoveError, IllegalMoveError, NotationError, OptionError
from reference.cards import DECK
from support import SPECS, after, random_walk

HANDS = "/".join(" ".join(DECK[13 * seat :][:13]) for seat in range(3))  # one colour each: B, G and P
CARDS = "null_und_nichtig:players=3"
# From e1 to e5, the man takes either the left pair or the right.
TWO_WAYS = "W:We1:Bd2,f2,d4,f4"


def refused(error, cause):
    return pytest.raises(error, match=re.escape(cause))


def test_errors_share_a_base():
    for error in (IllegalMoveError, AmbiguousMoveError, NotationError, OptionError):
        assert issubclass(error, playout.PlayoutError)
        assert issubclass(error, ValueError)
    assert issubclass(playout.LimitError, playout.PlayoutError)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("chekers", "did you mean 'checkers'?"),
        ("connect 4", "did you mean 'connect_four'?"),
        ("3D tic-tac-toe", "did you mean 'tic_tac_toe_3d'?"),
        ("go", "the choices are tic_tac_toe_3d"),
        ("", "unknown game"),
        ("checkers:varient=english", "did you mean 'variant'?"),
        ("checkers:variant=englsh", "did you mean 'english'?"),
        ("checkers:english", "expected key=value"),
        ("checkers:variant=", "unknown variant"),
        ("checkers:first=white,first=black", "given twice"),
        ("checkers:huffing=maybe", "true or false"),
        ("checkers:draw_after=0", "from 1 to 10000"),
        ("checkers:draw_after=10001", "from 1 to 10000"),
        ("checkers:draw_after=2.5", "whole number"),
        ("checkers:draw_after=2,5", "whole number"),
        ("checkers:draw_after=nan", "whole number"),
        ("checkers:draw_after=1" + "0" * 400, "whole number"),
        ("tic_tac_toe:draw_after=5", "there are none"),
        ("tic_tac_toe_3d:players=5", "from 2 to 4"),
        ("tic_tac_toe_3d:width=9", "from 1 to 8"),
        ("tic_tac_toe_3d:cubes=513", "from 1 to 512"),
        ("tic_tac_toe_3d:width=4,depth=4,height=4", "a line of 5 does not fit"),
        ("tic_tac_toe_3d:gravity=false", "at most 64 cells"),
        ("null_und_nichtig:players=2", "from 3 to 5"),
        ("null_und_nichtig:deals=101", "from 1 to 100"),
        ("einsperren:edges=a1-a1", "two different points"),
        ("einsperren:edges=a1-i9", "two different points"),
        ("einsperren:edges=", "at least one edge"),
        ("einsperren:edges=d4-e5", "start: 'a1' is not a point"),
        ("einsperren:edges=" + " ".join(f"h8-{f}{r}" for f in "abcd" for r in range(1, 9)), "at most 32 points"),
        ("einsperren:start=a1/a1", "two cubes stand on a1"),
        ("einsperren:start=a1/", "at least one cube"),
        ("checkers" + " " * 10_000, "at most 8192 characters"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_specs(spec, cause):
    with refused(OptionError, cause):
        playout.load(spec)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"draw_after": 10**30}, "from 1 to 10000"),
        ({"draw_after": 10**5000}, "from 1 to 10000"),
        ({"draw_after": True}, "whole number"),
        ({"drawafer": 5}, "did you mean 'draw_after'?"),
        ({"edges": "a1 - b1 " * 10**6}, "at most 8192 characters"),
    ],
)
def test_bad_keyword_options(options, cause):
    with refused(OptionError, cause):
        playout.load("einsperren", **options)


@pytest.mark.parametrize(
    ("typed", "spec"),
    [
        ("Null & nichtig", "null_und_nichtig"),
        ("Pong Hau K'i", "pong_hau_ki"),
        ("Pong Hau K\u2019i", "pong_hau_ki"),
        ("\ufeffTic-Tac-Toe 3D\r\n", "tic_tac_toe_3d"),
        (" CHECKERS : Variant = English , draw-after = 80 ,", "checkers:variant=english"),
        ("checkers:huffing=Yes", "checkers:huffing=true"),
        ("checkers:draw_after=10,000,first=black", "checkers:first=black,draw_after=10000"),
        ("checkers:draw_after=1_000", "checkers:draw_after=1000"),
        ("einsperren:edges=B1 - a1, b1\u2013c1,start=A1 / c1", "einsperren:edges=a1-b1 b1-c1,start=a1/c1"),
    ],
)
def test_specs_as_people_type_them(typed, spec):
    assert playout.load(typed).spec == spec


def test_a_spec_keeps_every_digit_that_matters():
    for seconds in (0.1, 0.1 + 0.2, 1 / 3):
        assert playout.Bot(playout.Bot("mcts", time=seconds).spec).options["time"] == seconds
    assert playout.Bot("engine:time=0.1,nodes=1,000,000").spec == "engine:time=0.1,nodes=1000000"


@pytest.mark.parametrize(
    ("spec", "position", "cause"),
    [
        ("checkers", "", "starts with W or B"),
        ("checkers", "W:Wa2:Bh8", "a2 is a light square"),
        ("checkers", "W:Wb8:Bh6", "the white man on b8 stands on its crowning row"),
        ("checkers:variant=english", "W:W20:B29", "the black man on 29 stands on its crowning row"),
        ("checkers", "W:W20-32:B1", "white has 13 pieces"),
        ("checkers", "W:Wc3:Bc3", "two pieces stand on c3"),
        ("checkers", "W:W33:B1", "'33' is not a square"),
        ("checkers", "W:W32-21:B1", "ascending"),
        ("checkers", "W:W21:W22", "repeats"),
        ("checkers", "W:W:B", "no piece"),
        ("checkers", "W:WK21:BK1:H31", "from 0 to 30"),
        ("checkers", "W:Wc3,g3:Bd4:Og3-h4", "fields start with"),
        ("checkers:huffing=true", "W:Wc3,g3:Bd4:Oc3xe5", "misses no capture"),
        ("checkers:huffing=true", "W:Wc3:Bh8:C", "no capture is owed"),
        ("tic_tac_toe", "a1 b1 c1/a2 b2 c2/0", "both players have a row"),
        ("tic_tac_toe", "a1/a1/0", "two cubes stand on a1"),
        ("tic_tac_toe", "d4//0", "'d4' is not a point"),
        ("tic_tac_toe", "//2", "from 0 to 1"),
        ("tic_tac_toe", "a1/b1", "separated by '/'"),
        ("tic_tac_toe", "a1 b1 a2//0", "too many turns"),
        ("tapatan", "a1 b1 a2 c3//0", "has 4 cubes"),
        ("pong_hau_ki", "a3/a1 c1/0", "has 1 cube,"),
        ("connect_four", "a.2//1", "nothing under it"),
        ("connect_four", "a.7//1", "from 1 to 6"),
        ("connect_four", "a.1 a.2 a.3 a.4/b.1 b.2 b.3 b.4/0", "more than one player has a row"),
        ("tic_tac_toe_3d:cubes=1", "a1.1 b1.1//0", "has 2 cubes"),
        (CARDS, HANDS.replace("G5", "B5") + "/0", "B5 is dealt twice"),
        (CARDS, HANDS.replace("G5", "B0") + "/0", "B0 is dealt three times"),
        (CARDS, HANDS.replace("G5", "") + "/0", "holds 12 cards instead of 13"),
        (CARDS, HANDS.replace("G5", "G12") + "/0", "'g12' is not a card"),
        (CARDS, HANDS + "/3", "from 0 to 2"),
        (CARDS, HANDS, "and then the leader"),
        (CARDS, HANDS + "/0/totals=1 0 0", "can't have 1 point after 0 deals"),
        (CARDS, HANDS + "/0/sead=1", "did you mean 'seed'?"),
        ("checkers", "W:W" + "21," * 10_000, "at most 16384 characters"),
    ],
    ids=lambda text: text[-30:],
)
def test_bad_positions(spec, position, cause):
    with refused(NotationError, cause):
        playout.load(spec).parse(position)


@pytest.mark.parametrize(
    ("spec", "typed", "position"),
    [
        ("checkers:variant=english", "B:W21-23:B1-2.", "B:W21,22,23:B1,2"),
        ("checkers", " w : b f6 , h8 : w K a1 , c3 ", "W:WKa1,c3:Bf6,h8"),
        ("checkers", "B:W:BK4", "B:W:BKh8"),
        ("checkers", "W:W29:B4:H0:F12", "W:Wa1:Bh8"),
        ("checkers", '[FEN "W:W29:B4."]', "W:Wa1:Bh8"),
        ("checkers:huffing=true", '"W:Wc3,g3:Bd4:Og3-h4."', "W:Wc3,g3:Bd4:Og3-h4"),
        ("tic_tac_toe", " B2, A1 / c3 / 1\r\n", "a1 b2/c3/1"),
        ("connect_four", "4.1/D1.2/0", "d.1/d.2/0"),
        (f"{CARDS},deals=1", HANDS.lower().replace(" ", ", ") + " / 2", HANDS + "/2"),
    ],
)
def test_positions_as_people_type_them(spec, typed, position):
    assert playout.load(spec).parse(typed).position() == position


@pytest.mark.parametrize(
    ("spec", "position", "move", "error", "cause"),
    [
        ("checkers", "W:Wc3:Bh8", "", NotationError, "missing"),
        ("checkers", "W:Wc3:Bh8", "c3", NotationError, "two squares"),
        ("checkers", "W:Wc3:Bh8", "c3-c4", NotationError, "light square"),
        ("checkers", "W:Wc3:Bh8", "c3-b2", IllegalMoveError, "it can play c3-d4, c3-b4"),
        ("checkers", "W:Wc3:Bh8", "h8-g7", IllegalMoveError, "White has no piece on h8"),
        ("checkers", "W:Wc3,g3:Bd4", "g3-h4", IllegalMoveError, "the man on c3 must capture"),
        ("checkers", "W:Wc3,Kg1:Bd4,f2", "c3xe5", IllegalMoveError, "a king captures before a man"),
        ("checkers", "W:Wc3:Bd4,f6", "c3xe5", IllegalMoveError, "must finish its capture, as in c3xe5xg7"),
        ("checkers:huffing=true", "W:Wc3:Bd4,f6", "c3xe5", IllegalMoveError, "must finish its capture"),
        ("checkers:variant=brazilian", "W:Wc3:Bb4,d4,f6", "c3xa5", IllegalMoveError, "2 pieces"),
        ("checkers", TWO_WAYS, "e1xe5", AmbiguousMoveError, "e1xc3xe5"),
        ("checkers:huffing=true", "W:Wc3:Bh8", "accept", IllegalMoveError, "no missed capture"),
        ("checkers:huffing=true", "W:Wc3,g3:Bd4:Og3-h4", "d4xb2", IllegalMoveError, "answered first"),
        ("checkers:huffing=true", "W:Wc3,g3:Bd4:Og3-h4", "huff h4", IllegalMoveError, "no piece that missed"),
        ("checkers:huffing=true", "W:Wc3,g3:Bd4:Og3-h4", "huff", NotationError, "as in huff c3"),
        ("checkers:huffing=true", "W:Wc3,g3:Bd4:C", "g3-h4", IllegalMoveError, "must capture"),
        ("tic_tac_toe", "b2//1", "b2", IllegalMoveError, "b2 is taken"),
        ("tic_tac_toe", "b2//1", "z9", NotationError, "not a point"),
        ("tic_tac_toe", "a1 b1 c1/a2 b2/1", "c2", IllegalMoveError, "the game is over"),
        ("tapatan", "a1/b1/0", "a1-a2", IllegalMoveError, "still to be placed"),
        ("tapatan", "a1 a2 b1/c3 c2 a3/0", "a2-b3", IllegalMoveError, "no edge joins"),
        ("connect_four:height=1", "a.1//1", "a", IllegalMoveError, "a is full"),
        ("connect_four", "//0", "8", NotationError, "from a to g"),
        ("connect_four", "//0", "pass", IllegalMoveError, "may pass"),
        ("qubic", "//0", "a1", NotationError, "a column and a level"),
        ("tic_tac_toe_3d:cubes=1", "a1.1/a1.2/1", "a1-a1", IllegalMoveError, "another place"),
        ("tic_tac_toe_3d:cubes=1", "a1.1/a1.2/0", "a1-b1", IllegalMoveError, "no cube on top of a1"),
        (CARDS, HANDS + "/0", "G5", IllegalMoveError, "does not hold G5"),
        (CARDS, HANDS + "/0", "B", NotationError, "not a card"),
        ("tic_tac_toe", "//0", "a" * 1000, NotationError, "at most 256"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_moves(spec, position, move, error, cause):
    state = playout.load(spec).parse(position, seed=1)
    before = state.copy()
    with refused(error, cause):
        state.play(move)
    assert (state, state.history) == (before, ())


@pytest.mark.parametrize(
    ("spec", "position", "spellings"),
    [
        ("checkers", "W:Wc3:Bh8", ["c3-d4", " C3 - D4\n", "22-18", "c3d4", "c3 d4", "c3\u2013d4", "22-d4", "c3xd4"]),
        ("checkers", "W:Wc3:Bd4,f6", ["c3xe5xg7", "c3:g7", "c3-e5-g7", "22X8", "c3\u00d7g7"]),
        ("checkers", TWO_WAYS, ["e1xg3xe5", "e1-g3-e5"]),
        ("checkers:huffing=true", "W:Wc3,g3:Bd4:Og3-h4", ["huff c3", "HUFF  22", "huffc3"]),
        ("connect_four", "//0", ["d", "4", "D1", " d "]),
        ("tic_tac_toe_3d:cubes=1", "a1.1/c3.1/0", ["a1-b2", "A1 - B2", "a1b2", "a1 b2"]),
        ("qubic:cubes=1", "a1.1/c3.1/0", ["a1.1-b2.3", "A1.1 B2.3"]),
        ("connect_four:cubes=1", "a.1/c.1/0", ["a-d", "1-4", "a d", "a1d1"]),
        ("tapatan", "a1 a2 b1/c3 c2 a3/0", ["a1-b2", "A1B2", "a1 b2"]),
        (CARDS, HANDS + "/0", ["B11", "b 11"]),
    ],
)
def test_moves_as_people_type_them(spec, position, spellings):
    state = playout.load(spec).parse(position)
    assert {state.move_text(state.action_of(move)) for move in spellings} == {spellings[0]}


def test_the_separator_tells_a_plain_move_from_a_capture():
    state = playout.load("checkers:huffing=true").parse("W:WKa1:Bd2,d4,f2,f4")
    meant = [state.move_text(state.action_of(move)) for move in ("a1-c3", "a1xc3", "a1:c3")]
    assert meant == ["a1-c3", "a1xe5xg3xe1xc3", "a1xe5xg3xe1xc3"]


@pytest.mark.parametrize("action", [-1, 9, 2**31, 2**32, 2**63, 10**30, -(10**30), np.uint64(2**64 - 1)])
def test_actions_out_of_range(action):
    state = playout.load("tic_tac_toe").new_state()
    for method in (state.apply, state.move_text):
        with refused(IllegalMoveError, "actions run from 0 to 8"):
            method(action)
    assert state.history == ()


def test_numpy_integers_are_actions():
    state = playout.load("tic_tac_toe").new_state()
    for action in (np.int8(0), np.uint64(1), np.array(2)):
        state.apply(action)
    assert state.history == (0, 1, 2)


@pytest.mark.parametrize("wrong", [1.0, "4", b"4", [4], object()])
def test_values_of_the_wrong_type(wrong):
    game = playout.load("null_und_nichtig")
    state = game.new_state(1)
    calls = [state.apply, state.move_text, state.observation, state.view, state.resample, game.new_state, playout.State]
    calls += [] if isinstance(wrong, str) else [state.play, playout.load]
    calls += [] if isinstance(wrong, str | bytes) else [game.parse]
    for call in calls:
        with pytest.raises(TypeError):
            call(wrong)


@pytest.mark.parametrize("player", [-1, 2, 10**30])
def test_no_such_player(player):
    state = playout.load("checkers").new_state()
    for method in (state.view, state.observation, state.resample):
        with refused(OptionError, "player must be from 0 to 1"):
            method(player)


@pytest.mark.parametrize("spec", SPECS)
def test_no_move_after_the_end(spec):
    *_, before, end = random_walk(spec, 1)
    with refused(IllegalMoveError, "the game is over"):
        end.apply(before.legal_actions()[0])
    with refused(IllegalMoveError, "the game is over"):
        end.play(before.legal_moves()[0])


@pytest.mark.parametrize("text", ["\0", "a1\x1b[2J\n", "\x9b2J", "\udcff", "\u00e9" * 61, "x" + "\U0001f3b2" * 31])
@pytest.mark.parametrize("name", playout.games())
def test_odd_text_is_quoted_harmlessly(name, text):
    game = playout.load(name)
    for call in (playout.load, game.parse, game.new_state(1).play, lambda key: playout.load(name, **{key: text})):
        with pytest.raises(playout.PlayoutError) as caught:
            call(text)
        assert str(caught.value).isprintable()
        assert "\ufffd" not in str(caught.value)


def test_escapes_count_towards_a_quotations_length():
    with pytest.raises(NotationError) as caught:
        playout.load("einsperren").parse("a1 a3 c2/a2" + "\b" * 200 + "/0")
    assert len(str(caught.value)) < 400


def test_errors_show_no_hidden_card():
    game = playout.load(CARDS)
    state = after(game.parse(HANDS + "/0"), "B1")
    for call in (lambda: state.play("Y1"), lambda: state.apply(59), lambda: game.parse(HANDS + "/7")):
        with pytest.raises(playout.PlayoutError) as caught:
            call()
        assert set(re.findall(r"[BGPRY]\d+", str(caught.value).upper())) <= {"B1", "Y1"}
