"""What the PDN standard allows, and other programs' habits: each is obeyed, mended aloud, or refused by name."""

import io
import pickle
import sys

import pytest

import playout
from playout import Variation
from support import after, run_cli

pytestmark = pytest.mark.filterwarnings("error::playout.RecordWarning")

ENGLISH, CZECH = '[GameType "21"]\n', '[GameType "29"]\n'
NAMES = '[White "Ann"][Black "Bo"]'


def moves_of(records):
    return [" ".join(record.moves) for record in records]


def winner(record):
    return record.players[record.winners[0]]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("9-13 {a} 22-18 {b} 10-15 25-22 *", ["9-13 22-18 10-15 25-22"]),
        ("9-13", ["9-13"]),
        ("9-13! *\n\n{why} 10-14 * 11-15", ["9-13", "10-14", "11-15"]),
        ("1. 11-15 23-19*\n1. 9-13 22-18*", ["11-15 23-19", "9-13 22-18"]),
        ("1 11-15* 23-19* 2 8-11 *", ["11-15 23-19 8-11"]),
        ("1. 11-15 23-19* $1\n% so\n2. 8-11* {" + "long " * 999 + "} 22-17 *", ["11-15 23-19 8-11 22-17"]),
        ("$1 $2 9-13 {a} $1 $2 22-18 {b} 10-15 *", ["9-13 22-18 10-15"]),
        ("({or} 1. 10-14) 1. 9-13 *", ["9-13"]),
        ("1. 11-15 !/? 23-19 2. 8-11 (2 9-14) *", ["11-15 23-19 8-11"]),
        (';[FEN "B:W21-32:B1"]\n[Event "a"] 1. 11-15 *', ["11-15"]),
        ('[FEN "B:W14,23,30:B9"] 1. 9 - 18 - 27 *', ["9x18x27"]),
        ("1. 11-15* 23-19* {forced} 2. 8-11!* 22-17*", ["11-15 23-19 8-11 22-17"]),
        ("1. 1115 2319 2. 08-11 *", ["11-15 23-19 8-11"]),
        ("1. ... 23-19 *", ["23-19"]),
    ],
)
def test_no_move_and_no_end_is_dropped(text, games, read):
    assert moves_of(read(text, game="checkers:variant=english")) == games


@pytest.mark.parametrize(
    ("text", "games", "warning"),
    [
        ("11-15 23-19* 9-13 22-18*", ["11-15 23-19", "9-13 22-18"], "taken to end the game"),
        ("1. 11-15 23-19*\n9-13 22-18*", ["11-15 23-19", "9-13 22-18"], "taken to end the game"),
        ("Opening: 9-13, 22-18,\n10-15 23-19 *", ["10-15 23-19"], "part of no game"),
        (f"1115 2319\n0914 2217 *\n{ENGLISH}1. 9-13 *", ["9-13"], "part of no game"),
        (f"12-05-03\n{ENGLISH}1. 9-13 *", ["9-13"], "part of no game"),
        (f"12-15 (May)\n{ENGLISH}1. 9-13 *", ["9-13"], "part of no game"),
        ("1. 11-15 23-19 2. ... ... 3. 9-13 22-18 *", ["11-15 23-19"], "lost move"),
        ('[FEN "B:W14,23,30:B9"] 1. 9x18 18x27 1. ... 30-26 *', ["9x18x27 30-26"], "hops"),
    ],
)
def test_what_could_be_read_otherwise_is_said(text, games, warning, read):
    with pytest.warns(playout.RecordWarning, match=warning):
        assert moves_of(read(text, game="checkers:variant=english")) == games


def test_a_game_without_tags_is_of_the_variant_before_it(read):
    with pytest.warns(playout.RecordWarning, match="like the one before"):
        records = read('[Variant "Russian checkers (shashki) 8x8"] 1. c3-d4 * 1. a3-b4 *')
    assert [record.game.options["variant"] for record in records] == ["russian"] * 2


def test_a_late_typo_is_not_taken_for_a_larger_board(read):
    with pytest.raises(playout.PlayoutError, match="51") as raised:
        read("1. 11-15 23-19 2. 8-11 22-17 3. 4-8 17-13 4. 51-18 *")
    assert "Canadian" not in str(raised.value)


def test_a_text_stream_that_cannot_be_decoded_is_refused():
    with pytest.raises(playout.NotationError, match="valid text"):
        list(playout.read_games(io.TextIOWrapper(io.BytesIO(b'[Event "\xff"] *'), "utf-8")))


@pytest.mark.parametrize(
    ("text", "games", "warning"),
    [
        (ENGLISH + "1. 11-15 23-19\n1. 9-13 22-18", ["11-15 23-19", "9-13 22-18"], "begin again at 1"),
        ("1. 11-15 is best\n" + ENGLISH + "1. 9-13", ["9-13"], "part of no game"),
        (ENGLISH + "1. 9-13 *\n0-1\n", ["9-13"], "part of no game is left out: '0-1'"),
        (ENGLISH + "1. 9-13 ; 22-18\n", ["9-13"], "kept as a comment"),
        (ENGLISH + "1. - - 2. - - 1/2-1/2", [""], "lost move"),
        (ENGLISH + "1. 11-15 - 2. 8-11 22-17 *", ["11-15"], "lost move"),
        (ENGLISH + "1. - 23-19 *", ["23-19"], "read as ..."),
        ('[Event "a"]\n[Round "1"]\n[Event "b"]\n' + ENGLISH + "1. 9-13", ["9-13"], "Event is given twice"),
        (ENGLISH + '[FEN "W:B:W21:B1"] 1. 1-5', ["1-5"], "side to move twice"),
        (ENGLISH + '[FEN "W:W21:W22:B1"] 1. 21-17', ["21-17"], "two parts"),
        (ENGLISH + '[FEN "W:W21:B1"] /FEN "B:W21:B2"/ 1. 2-6', ["2-6"], "set up twice"),
    ],
)
def test_a_habit_is_read_with_one_warning(text, games, warning, read):
    with pytest.warns(playout.RecordWarning, match=warning) as caught:
        assert moves_of(read(text, game="checkers:variant=english")) == games
    assert len(caught) == 1


def test_games_without_moves_need_no_line_between_them(read):
    records = read(f'[Event "a"]\n{CZECH}[Event "b"]\n{CZECH}')
    assert [record.tags["Event"] for record in records] == ["a", "b"]


def test_the_hops_of_a_capture_are_joined_and_keep_their_comments(read):
    with pytest.warns(playout.RecordWarning, match="line 3, game 1: the hops .* a1xc3xe5"):
        [record] = read(CZECH + '[FEN "W:Wa1:Bb2,d4,h8"]\n1. a1xc3 {one} c3xe5! {two} 2. h8-g7 {three} *')
    assert (record.moves, record.comments) == (("a1xc3xe5", "h8-g7"), {1: "one two", 2: "three"})
    with pytest.raises(playout.IllegalMoveError, match="line 4, game 1"):
        read(CZECH + '[FEN "W:Wa1:Bb2,d4,h8"]\n1. a1xc3 c3xe5\nh8-h6 *')


@pytest.mark.parametrize("setup", ['/FEN "B:W21-32:B1-11"/', "/B:W21-32:B1-11/", '[FEN "?:W21-32:B1-11"]'])
def test_a_setup_before_the_moves_is_the_start(setup, read):
    [record] = read(f"{setup}\n1. 11-15 23-19 *", game="checkers:variant=english")
    assert (len(record.start().view().men[0]), record.start().player, len(record.moves)) == (11, 0, 2)


@pytest.mark.parametrize(
    ("game_type", "moves", "first"),
    [
        ("21,W,8,8,N1,0", "11-15 22-18", "white"),
        ("21,W,8,8,N2,0", "22-18 11-15", "white"),
        ("26,W,8,8,N1,0", "11-15 22-18", "white"),
        ("26,W,8,8,N0,0", "10-14 23-19", "white"),
        ("26,W,8,8,N3", "23-19 10-14", "white"),
        ("26,W,8,8,A1,0", "f3-e4 c6-d5", "white"),
        ("26,W,8,8,A3,0", "f6-e5 c3-d4", "white"),
        ("26,W,8,8,S0,0", "cd4 fe5", "white"),
        ("26,W,8,8,S3,0", "fe5 cd4", "white"),
        ("26,B,8,8,A0,0", "c3-d4 f6-e5", "black"),
    ],
)
def test_the_start_colour_and_the_corner_of_a_game_type(game_type, moves, first, read, written):
    [record] = read(f'[GameType "{game_type}"]{NAMES}[Result "1-0"] 1. {moves} *')
    expected = ["c3-d4", "f6-e5"] if first == "white" else ["f6-e5", "c3-d4"]
    assert record.end() == after(playout.load(record.game.name, **record.game.options).new_state(), *expected)
    assert (record.game.options["first"], winner(record)) == (first, "Ann" if first == "white" else "Bo")
    assert read(written(record)) == [record]


def test_a_position_is_in_the_names_of_its_game_type(read):
    [record] = read('[GameType "26,W,8,8,N1,0"][FEN "W:W1-2,K11:B32"] *')
    assert record.position == "W:WKc3,e1,g1:Bb8"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[GameType "21,X,8,8,N1,0"] *', "start colour 'X'"),
        ('[GameType "21,B,8,8,N7,0"] *', "notation 'N7'"),
        ('[GameType "23,B,8,8,A1,1"] *', "invert flag"),
        ('[GameType "21,B,8"] *', "must be a number"),
        ('[GameType "22"] *', "is Italian draughts"),
        ('[Variant "Frisian"] 1. 32-28 *', "Variant 'Frisian'"),
        ("1. 31-26 18-23 *", "looks like 10x10"),
        ("1. 32-28 19-23 *", "looks like 10x10"),
        ('[FEN "W:W46:B7"] *', "looks like 10x10"),
        ("1. 23-19 11-15 2. 28-23 10-13 *", "looks like Italian"),
        (ENGLISH + '[FEN "?:W21:B1"] *', "side to move is unknown"),
        ('[GameType "26,W,8,8,N1,0"] 1. 22-18 *', "squares of N1"),
        (CZECH + "1. d4 *", "could be c3-d4 or e3-d4"),
        (CZECH + "1. ad4 *", "no legal move fits"),
    ],
)
def test_what_cannot_be_obeyed_is_refused_by_name(text, message, read):
    with pytest.raises(playout.PlayoutError, match=message):
        read(text)


def test_short_notation(read):
    assert moves_of(read(CZECH + "1. cd4 f-e5 2. d:f6 gxe5 3. h4 *")) == ["c3-d4 f6-e5 d4xf6 g7xe5 g3-h4"]


def test_a_variant_tag_counts_where_there_is_no_game_type(read):
    [record] = read('[Variant "American/English"][P1 "Ann"][P2 "Bo"][Result "1-0"] 1. e3-f4 d6-e5 1-0')
    assert (record.game.spec, winner(record)) == ("checkers:variant=english,first=white", "Ann")
    [record] = read(f'[Variant "English"]{NAMES} 1. 11-15 1-0')
    assert (record.game.spec, winner(record)) == ("checkers:variant=english", "Bo")
    assert read('[Variant "American pool checkers"] 1. 11-15')[0].game.options["variant"] == "pool"
    assert read(f'[Variant "Russian"]{CZECH}')[0].game == playout.load("checkers")
    with pytest.warns(playout.RecordWarning, match="no GameType, so read as checkers:variant=czech"):
        read('[Variant "Russian defence"] 1. c3-d4')


def test_a_colon_means_russian_with_numbers_too_but_not_in_a_tag(read):
    for text, variant in ("1. 22-18 11-15 2. 18:11 8:15", "russian"), ('[Time "a1:b2"] 1. c3-d4', "czech"):
        with pytest.warns(playout.RecordWarning, match=f"read as checkers:variant={variant}"):
            read(text)


ANNOTATED = f"""{ENGLISH}
$3 1. 11-15! 23-19 (1... 22-18?! {{sharper}} (1... 24-20 +-) 2. 15x22) (/FEN "W:W21:B1"/ 21-17) 2. 8-11(?) $14
(2... 22-17) *"""


def test_variations_and_marks_are_kept_and_survive_every_conversion(read, written, tmp_path):
    [record] = read(ANNOTATED)
    assert record.marks == {0: ("$3",), 1: ("!",), 3: ("?", "$14")}
    inner = Variation(("24-20",), marks={1: ("$18",)})
    sharper = Variation(("22-18", "15x22"), {1: "sharper"}, {1: ("?!",)}, {0: (inner,)})
    elsewhere = Variation(("21-17",), position="W:W21:B1")
    assert record.variations == {1: (sharper, elsewhere), 3: (Variation(("22-17",)),)}
    assert "1. 11-15! 23-19 (1... 22-18?! {sharper} (1... 24-20 $18) 2. 15x22)" in written(record)

    assert run_cli("replay", "games.pdn", "--to", "games.jsonl", cwd=tmp_path).returncode == 0
    [converted] = playout.read_games(tmp_path / "games.jsonl")
    for copy in converted, read(written(converted))[0], pickle.loads(pickle.dumps(record)):
        assert copy.to_dict() == record.to_dict()


def test_a_variation_that_cannot_be_played_is_kept_as_text(read, written):
    with pytest.warns(playout.RecordWarning, match="line 2, game 1: a variation is kept only as a comment") as caught:
        [record] = read(ENGLISH + "1. 11-15 (1. 9-13 9-14) (see game 3) 23-19 *")
    assert len(caught) == 2
    assert record.variations == {0: (Variation(comments={0: "1. 9-13 9-14"}), Variation(comments={0: "see game 3"}))}
    assert read(written(record))[0].variations == record.variations


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('"variations": {"0": [{"moves": ["a1", "a1"]}]}', "move 2 of a variation"),
        ('"variations": {"2": []}', "from 0 to 1"),
        ('"marks": {"1": ["}"]}', "marks are a list"),
        ('"variations": {"0": [{"moves": [], ' * 101 + '"marks": null' + "}]}" * 101, "depth of 100"),
    ],
    ids=["illegal", "beyond", "mark", "deep"],
)
def test_variations_in_json_lines_are_checked(fields, message):
    with pytest.raises(playout.PlayoutError, match=message):
        list(playout.read_games(io.StringIO(f'{{"game": "tapatan", "moves": ["b2"], {fields}}}')))


def test_the_draw_counter_has_a_tag_of_its_own_and_the_old_form_still_reads(read, written):
    record = playout.Record.from_state(playout.load("checkers").parse("W:WKc1:BKf8:H7"))
    assert '[FEN "W:WKc1:BKf8"]\n[PlayoutDrawCounter "7"]' in written(record)
    assert read(written(record)) == read(CZECH + '[FEN "W:WKc1:BKf8:H7"] *')
    assert read(written(record))[0].position == record.position


def test_the_work_for_a_warning_does_not_grow_with_the_game(read):
    def calls_and_text(warnings):
        counted = []

        def note(_frame, event, function):
            if event == "c_call" and getattr(function, "__name__", "") == "count":
                counted.append(len(function.__self__))

        sys.setprofile(note)
        try:
            with pytest.warns(playout.RecordWarning) as caught:
                read(CZECH + "1. c3-d4\n" + "(x)\n" * warnings)
        finally:
            sys.setprofile(None)
        assert f"line {warnings + 2}," in str(caught[-1].message)
        return sum(counted)

    assert calls_and_text(2000) < 12 * calls_and_text(200)


def test_streams_and_standard_input(tmp_path):
    text = f'[White "Dvořák"]{CZECH}1. c3-d4 *'
    for stream in io.StringIO(text), io.BytesIO(text.encode("utf-16")):
        assert [record.players for record in playout.read_games(stream)] == [("Dvořák", None)]
        assert not stream.closed
    assert "1 game" in run_cli("replay", "-", input=text).stdout
    assert "<stdin>, line 2, game 1: illegal move" in run_cli("replay", "-", input=text.replace("d4", "c5")).stderr
