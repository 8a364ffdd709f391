"""PDN as other programs and people write it, and as we do."""

import dataclasses
import gzip
import re
import warnings

import pytest

import playout
from playout._records.pdn import window
from support import ROOT, after

pytestmark = pytest.mark.filterwarnings("error::playout.RecordWarning")

MOVES = "1. c3-d4 f6-e5 2. d4xf6 g7xe5\n3. g3-f4 e5xg3"
GAME = f'[Event "Club"]\n[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n[GameType "29"]\n\n{MOVES} 1-0\n\n'
CLEAN = GAME * 2

# Black's man on 2 can reach 18 by way of 9 or of 11.
FORK = '[GameType "21"]\n[FEN "B:W6,7,14,15,30:B2,4"]\n'
# The last move takes backwards, and so is legal only in russian and brazilian.
BACKWARDS = '[FEN "W:Wd4,a1:Bc3,h8"]\n1. d4xb2 *\n'
# White takes one piece where it could take two, which brazilian forbids.
FEWER = '[FEN "W:Wa1,h2:Bb2,g3,e5"]\n1. a1xc3 *\n'


def test_a_clean_file(read):
    first, second = read(CLEAN)
    assert first == second
    assert first.game == playout.load("checkers")
    assert first.moves == ("c3-d4", "f6-e5", "d4xf6", "g7xe5", "g3-f4", "e5xg3")
    assert first.tags == {"Event": "Club", "White": "Ann", "Black": "Bo", "Result": "1-0"}
    assert (first.winners, first.reason, first.players) == ((0,), None, ("Ann", "Bo"))


QUIRKS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "joined files with boms": lambda _: GAME.encode("utf-8-sig") * 2,
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "ctrl-z": lambda text: text + "\x1a",
    "padded with nuls": lambda text: text + "\0" * 300,
    "text above": lambda text: "Club games 1947-48 (12-15 May) [see below] :-{\n1. round\n" + text,
    "a comment above": lambda text: "{ Sent by e-mail }\n% exported\n" + text,
    "lower case tags": lambda text: re.sub(r"\[\w+", lambda tag: tag[0].lower(), text),
    "upper case": lambda text: re.sub(r"(?m)\[\w+|^\d.*", lambda part: part[0].upper(), text),
    "padded tags": lambda text: re.sub(r'\[(\w+) "(.*)"\]', r'  [ \1\t " \2 " ] ', text),
    "curly quotes": lambda text: re.sub(r'"(.*)"', r"“\1”", text),
    "colons in tags": lambda text: text.replace(' "', ': "'),
    "no quotes": lambda text: text.replace('"', ""),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "blank lines everywhere": lambda text: text.replace("\n", "\n\n"),
    "one line": lambda text: text.replace("\n", " "),
    "a game begins on the last line of another": lambda text: text.replace("1-0\n\n", "1-0"),
    "no terminator": lambda text: text.replace(" 1-0", ""),
    "no result tag": lambda text: text.replace('[Result "1-0"]\n', ""),
    "star": lambda text: text.replace(" 1-0", " *"),
    "2-0": lambda text: text.replace("1-0", "2-0"),
    "x on plain moves": lambda text: re.sub(r"-(?=[a-h])", "x", text),
    "dash on captures": lambda text: text.replace("x", "-"),
    "colon on captures": lambda text: text.replace("x", ":"),
    "typeset": lambda text: text.replace("x", "\u00d7").replace("-", "\u2013").replace(". ", ".\u00a0"),
    "cyrillic lookalikes": lambda text: text.replace("c3", "\u04413").replace("x", "\u0445"),
    "spaces in moves": lambda text: re.sub(r"(?<=\d)([-x])(?=[a-h])", r" \1 ", text),
    "no separator": lambda text: re.sub(r"[-x](?=[a-h]\d)", "", text),
    "marks": lambda text: text.replace("d4 ", "d4! ").replace("f6 ", "f6?! $7 ").replace("f4 ", "f4(?) +- "),
    "star for a forced move": lambda text: text.replace("xf6", "xf6*"),
    "tight numbers": lambda text: text.replace(". ", "."),
    "no numbers": lambda text: re.sub(r"\d\. ", "", text),
    "numbers without dots": lambda text: text.replace(".", ""),
    "numbered replies": lambda text: text.replace("f6-e5", "1... f6-e5").replace("g7x", "2. ... g7x"),
    "variations": lambda text: text.replace("2.", "(1... b6-a5 {a ) here} (1... h6-g5 0-1) 2. d4-c5) 2."),
    "100 variations deep": lambda text: text.replace("2.", "(" * 100 + ")" * 100 + " 2."),
    "line comments": lambda text: text.replace("\n3.", " % 3. a3-b4 {\n3."),
    "a full game type": lambda text: text.replace('"29"', '"29,W,8,8,A0,0"'),
    "a numeric fen": lambda text: text.replace("[Game", '[SetUp "1"]\n[FEN "W:W21-32:B12,1-11."]\n[Game'),
}


@pytest.mark.parametrize("quirk", QUIRKS)
def test_a_file_with_a_quirk_reads_like_a_clean_one(quirk, read):
    assert QUIRKS[quirk](CLEAN) != CLEAN
    assert read(QUIRKS[quirk](CLEAN)) == read(CLEAN)


def test_where_the_file_is_cut_into_chunks_changes_nothing(read, monkeypatch):
    quirks = ["clean", "variations", "padded tags", "no terminator", "spaces in moves", "one line", "marks"]
    text = "".join(QUIRKS.get(quirk, str)(GAME.replace("3. ", "{ a\nb } 3. ")) for quirk in quirks) * 8
    expected = read(text)
    assert len(expected) == 56
    for chunk in range(4100, 4400, 7):
        monkeypatch.setattr(window, "_CHUNK", chunk)
        assert read(text) == expected


@pytest.mark.parametrize(
    ("result", "winners"),
    [("0-1", (1,)), ("0-2", (1,)), ("1-1", ()), ("1/2-1/2", ()), ("½-½", ()), ("*", None), ("0-0", None)],
)
def test_results(result, winners, read, written):
    for text in (GAME.replace("1-0", result), f'[GameType "29"] {MOVES} {result}'):
        [record] = read(text)
        assert (record.winners, len(record.moves)) == (winners, 6)
        assert read(written(record)) == [record]


def test_the_first_score_is_that_of_the_colour_that_starts_in_the_variant(read):
    [record] = read('[GameType "21"] 1. 11-15 1-0')
    assert record.end().view().colours[record.winners[0]] == "black"
    [record] = read('[GameType "29"] 1... f6-e5 1-0')
    assert (record.game.options["first"], record.moves, record.winners) == ("black", ("f6-e5",), (1,))


def test_results_that_disagree_are_reported(read):
    with pytest.warns(playout.RecordWarning, match="ends in 0-1"):
        assert read(GAME.replace(" 1-0", " 0-1"))[0].winners == (0,)
    with pytest.warns(playout.RecordWarning, match="not that of the last position"):
        assert read('[GameType "29"][FEN "W:Wa1:Bb2"] 1. a1xc3 0-1')[0].winners == (1,)


@pytest.mark.parametrize("tagged", ["draw", "1-1 (agreed)"])
def test_the_mark_after_the_moves_explains_a_result_tag_in_other_words(tagged, read):
    with pytest.warns(
        playout.RecordWarning, match=f"line 1, game 1: the Result '{re.escape(tagged)}' is taken for 1/2"
    ):
        assert read(f'[GameType "29"][Result "{tagged}"] {MOVES} 1-1')[0].winners == ()


def test_a_tag_with_a_dash_in_its_name_is_kept(read):
    [record] = read(f'[White-Club "Brno"]\n[GameType "29"]\n[Black-Club "Zlín"]\n{MOVES} *')
    assert record.tags == {"White-Club": "Brno", "Black-Club": "Zlín", "Result": "*"}


def test_a_game_without_moves_takes_no_tags_from_the_next(read):
    text = '[White "a"]\n[Round "1"]\n\n[FEN "W:Wa1:Bh8"]\n[Event "b"]\n[White "c"]\n1. a1-b2 *'
    first, second = read(text, game="checkers")
    assert (first.tags, first.start()) == ({"White": "a", "Round": "1", "Result": "*"}, first.game.new_state())
    assert (second.tags, second.position) == ({"Event": "b", "White": "c", "Result": "*"}, "W:Wa1:Bh8")


def test_games_without_moves_or_without_tags(read):
    records = read(
        '[Event "a"]\n[Round "1"]\n\n[Event "b"]\n1. 2-0\n[Event "c"] *\n1. a3-b4 * 1. c3-d4', game="checkers"
    )
    found = [(record.tags.get("Event"), record.moves) for record in records]
    assert found == [("a", ()), ("b", ()), ("c", ()), (None, ("a3-b4",)), (None, ("c3-d4",))]
    assert read("") == read(" \n") == []


def test_comments_stay_with_their_moves(read, written):
    [record] = read('[GameType "29"] {before} 1. c3-d4 {one\n  more} {two} (1. a3-b4 {no}) f6-e5 * {after}')
    assert record.comments == {0: "before", 1: "one more two", 2: "after"}
    assert written(record).endswith("\n{before} 1. c3-d4 {one more two} (1. a3-b4 {no}) 1... f6-e5 {after} *\n\n")


@pytest.mark.parametrize(("plies", "result", "limit"), [(30, "*", 30), (30, "1-0", 10_000), (44, "*", 10_000)])
def test_a_game_may_outlast_draw_after(plies, result, limit, read, written):
    moves = (["c1-d2", "f8-g7", "d2-c1", "g7-f8"] * 11)[:plies]
    [record] = read(f'[GameType "29"][FEN "W:WKc1:BKf8"] {" ".join(moves)} {result}')
    assert (list(record.moves), record.game.options["draw_after"]) == (moves, limit)
    assert record.end().is_over == (limit == 30)
    assert read(written(record)) == [record]


@pytest.mark.parametrize(
    ("fen", "crowned"), [("W:W1,22:B9,K30.", "W:WK1,22:B9,K30"), ("B:Wc3:B28-29", "B:W22:B28,K29")]
)
def test_a_man_on_its_crowning_row_is_crowned(fen, crowned, read):
    with pytest.warns(playout.RecordWarning, match="line 2, game 1: .* is on its crowning row"):
        assert read(f'[GameType "21"]\n[FEN "{fen}"] *')[0].position == crowned


@pytest.mark.parametrize(("reply", "meant"), [("7-3", "2x9x18"), ("6-1", "2x11x18")])
def test_later_moves_settle_an_ambiguous_capture(reply, meant, read, written):
    [record] = read(f"{FORK}1. 2x18 30-26 2. 4-8 {reply} *")
    assert record.moves == (meant, "30-26", "4-8", reply)
    assert f"1. {meant} " in written(record)


@pytest.mark.parametrize(("later", "meant"), [("", "d6xf8"), ("2. f8-g7", "d6xa3xc1xe3xc5xf8")])
def test_a_single_capture_gives_way_to_a_longer_one_only_if_it_must(later, meant, read):
    [record] = read(f'[GameType "25"][FEN "W:WKd6:Bb2,b4,d2,d4,d8,e7"] 1. d6:f8 d8-c7 {later} *')
    assert record.moves[0] == meant


def test_a_capture_that_nothing_settles_is_refused(read):
    with pytest.raises(playout.AmbiguousMoveError, match=r"line 3, game 1: .*'2x18'.* 2x.* or 2x"):
        read(f"{FORK}1. 2x18 30-26\n2. 4-8 *")


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        (f"{MOVES} *", "czech"),
        (f"{MOVES.replace('x', ':')} *", "russian"),
        ("1. 11-15 23-19 *", "english"),
        ('[FEN "W:W18:B3"] *', "english"),
        (f"{MOVES} *\n{BACKWARDS}{FEWER}", "russian"),
        ('[FEN "W:Wb6:Bc7,f6"]\n1. b6xd8 f6-e5 *\n' + BACKWARDS, "brazilian"),
    ],
)
def test_without_a_game_type_the_moves_show_the_variant(text, variant, read):
    with pytest.warns(playout.RecordWarning, match=f"no GameType, so read as checkers:variant={variant}") as caught:
        assert {record.game.options["variant"] for record in read(text)} == {variant}
    assert len(caught) == 1


def test_one_game_of_another_variant_is_read_as_that_and_reported(read):
    with pytest.warns(playout.RecordWarning) as caught:
        records = read(f"{MOVES} *\n" * 2 + "1. 11-15 *")
    assert [record.game.options["variant"] for record in records] == ["czech", "czech", "english"]
    assert "line 5, game 3: read as checkers:variant=english" in str(caught[1].message)


def test_pool_is_read_by_its_game_type_and_never_guessed(read, written):
    # The man passes the far row and goes on as a man. Taking one piece of two is allowed.
    game = '[FEN "B:W26,27,11:B22,8"]\n1. 22x24 11x4 1-0\n[FEN "B:W26,27,11:B22,8"]\n1. 8x15 1-0\n'
    records = read(game.replace("[FEN", '[GameType "23"][FEN'))
    assert [(record.game.spec, record.winners) for record in records] == [("checkers:variant=pool", (0,))] * 2
    assert records[0].end().position() == "B:WK4:B24"
    assert written(*records).count('[GameType "23"]') == 2
    with pytest.warns(playout.RecordWarning):
        assert "pool" not in {record.game.options["variant"] for record in read(game)}


def test_the_caller_names_the_game_where_the_file_does_not(read):
    assert read(MOVES, game="checkers:variant=brazilian")[0].game.options["variant"] == "brazilian"
    with pytest.raises(playout.IllegalMoveError):
        read(BACKWARDS, game="checkers")
    with pytest.warns(playout.RecordWarning, match="names its game"):
        assert read(CLEAN, game="checkers:variant=english") == read(CLEAN)
    with pytest.raises(playout.OptionError, match="not tapatan"):
        read(CLEAN, game="tapatan")


FAULTS = {
    "illegal": ("e5xg3", "h6-g5", playout.IllegalMoveError, 17, "the man on e5 must capture"),
    "illegal and untidy": ("3. g3-f4", "3 . g3 - g5!", playout.IllegalMoveError, 17, "g3-g5"),
    "light square": ("c3-d4", "c4-d5", playout.NotationError, 16, "light square"),
    "junk": ("g3-f4", "oops", playout.NotationError, 17, "'oops' is not a move"),
    "open comment": ("3.", "{ 3.", playout.NotationError, 17, "never closed"),
    "open variation": ("3.", "( 3.", playout.NotationError, 17, "never closed"),
    "stray bracket": ("3.", ") 3.", playout.NotationError, 17, "not a move"),
    "open tag": ('"Bo"]', '"Bo', playout.NotationError, 12, "must end in"),
    "other game": ('"29"', '"20"', playout.NotationError, 14, "GameType '20'"),
    "other board": ('"29"', '"29,W,10,10,A0,0"', playout.NotationError, 14, "8x8"),
    "bad fen": ("[Game", '[FEN "W:W33"]\n[Game', playout.NotationError, 14, "33"),
    "setup": ("3.", '/FEN "W:W18:B3"/ 3.', playout.NotationError, 17, "new position"),
    "deep": ("3.", "(" * 101 + ")" * 101, playout.LimitError, 17, "depth of 100"),
    "many marks": ("3.", "! " * 50_001, playout.LimitError, 10, "50,000"),
    "just over 10 MB": ("3.", "{" + "x" * 10_000_000 + "}", playout.LimitError, 10, "10 MB"),
    "far over 10 MB": ("3.", "{" + "x" * 11_000_000 + "}", playout.LimitError, 10, "10 MB"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_game_is_named_and_can_be_skipped(fault, read):
    old, new, error, line, message = FAULTS[fault]
    good = GAME.replace("1. ", "{fine} 1. ")
    text = good + GAME.replace(old, new) + good
    with pytest.raises(error, match=f"games.pdn, line {line}, game 2: .*{message}"):
        read(text)
    with pytest.warns(playout.RecordWarning, match="left out: .* game 2") as caught:
        assert read(text, on_error="skip") == read(good) * 2
    assert len(caught) == 1


def test_what_is_not_pdn_is_not_passed_over_in_silence(read):
    for content, message in [
        ("Dear Ann,\nhello", "line 1: 'Dear Ann,' is not PDN"),
        (gzip.compress(CLEAN.encode()), "not a text"),
    ]:
        with pytest.raises(playout.NotationError, match=message):
            read(content)
    with pytest.warns(playout.RecordWarning, match="line 10: text that is part of no game"):
        assert read(f"{GAME}Round two\n{GAME}") == read(CLEAN)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1250", name) for name in ("Jiří Dvořák", "Kučera", "Łukasz Żółć", "Šťastný", "Erdős")),
        *(("cp1251", name) for name in ("Иванов И.", "Ёлкин", "Їжакевич")),
        *(("cp1252", name) for name in ("Søren Åberg", "François", "João Muñoz", "Niccolò", "Jürgen Groß")),
    ],
)
def test_a_code_page_is_guessed_aloud_or_named(encoding, name, read):
    content = GAME.replace("Ann", name).encode(encoding)
    with pytest.warns(playout.RecordWarning, match=f"not UTF-8, so read as cp125., giving '{name.split()[0]}'"):
        assert read(content)[0].tags["White"] == name
    assert read(content, encoding=encoding)[0].tags["White"] == name
    with pytest.raises(playout.NotationError, match=r"line 2, game 1: the byte .* is not utf-8"):
        read(content, encoding="utf-8")


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Hélène"), ("cp1250", "Němec"), ("cp1251", "Ян")])
def test_a_name_too_short_to_guess_from_is_shown_as_it_was_read(encoding, name, read):
    content = GAME.replace("Ann", name).encode(encoding)
    with pytest.warns(playout.RecordWarning) as warned:
        guessed = read(content)[0].tags["White"]
    assert f"giving {guessed!r}; if wrong, name the encoding" in str(warned[0].message)
    assert read(content, encoding=encoding)[0].tags["White"] == name


def test_utf8_that_is_read_as_a_code_page_is_reported(read):
    assert read(CLEAN, encoding="cp1250") == read(CLEAN)
    with pytest.warns(playout.RecordWarning, match="read as cp1252, giving 'JosÃ©', but it seems to be UTF-8: 'José'"):
        assert read(GAME.replace("Ann", "José"), encoding="cp1252")[0].tags["White"] == "JosÃ©"


@pytest.mark.parametrize(("marked", "named"), [("utf-8-sig", "cp1251"), ("utf-16", "koi8-r"), ("utf-32", "utf-8")])
def test_a_byte_order_mark_overrules_the_encoding(marked, named, read):
    assert read(GAME.replace("Ann", "Dvořák").encode(marked), encoding=named)[0].tags["White"] == "Dvořák"


def test_a_named_encoding_needs_no_byte_order(read):
    assert read(CLEAN.encode("utf-16-be"), encoding="utf-16") == read(CLEAN)


def test_one_late_accent_tells_the_encoding(read):
    text = GAME + "\n" * 600_000 + GAME.replace("Ann", "Петров")
    assert read(text)[1].tags["White"] == "Петров"
    with pytest.warns(playout.RecordWarning, match="read as cp1251"):
        assert read(text.encode("cp1251")) == read(text)


@pytest.mark.parametrize("above", ["BM – Cup", "ID3 ½", "<meta charset='cp1251'> é", "\x1b$B é", "\x01\x02é"])  # noqa: RUF001
def test_utf8_that_begins_like_something_else_is_still_utf8(above, read):
    assert read(f"{above}\n{GAME.replace('Ann', 'Dvořák')}")[0].tags["White"] == "Dvořák"


def test_what_we_write_is_pdn_3(written):
    game = playout.load("checkers:variant=russian")
    state = after(game.parse("B:Wd2,d4,h2:Bc5,h8"), "c5xe3xc1")
    assert written(playout.Record.from_state(after(state, "h2-g3"), players=["Ann", "Bo"], winners=[1])) == (
        '[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n[GameType "25"]\n[FEN "B:Wd2,d4,h2:Bc5,h8"]\n\n'
        "1... c5:c1 2. h2-g3 *\n\n"
    )


def test_an_ambiguous_capture_is_written_with_the_squares_just_behind_its_victims(written):
    start = playout.load("checkers:variant=russian").parse("W:WKf8:Bb2,b4,d2,e7,g3")
    assert " f8:d6:a3:c1:f4:h2 " in written(playout.Record.from_state(after(start, "f8xc5xa3xc1xf4xh2")))


@pytest.mark.parametrize(
    "text", ['a "b" \\" c\\', "<script>", '"] [Result "0-1', 'x\n[Event "y"]', "\x1b[2J", "} 1-0 {", "% ;"]
)
def test_names_and_comments_stay_text(text, read, written):
    record = dataclasses.replace(read(GAME)[0], tags={"White": text, "my tag!": "v", "FEN": "junk"}, comments={1: text})
    [again] = read(written(record))
    assert again.tags == {"White": text.replace("\n", " "), "My_tag_": "v", "Result": "1-0"}
    assert again.comments == {1: text.replace("\n", " ").replace("{", "(").replace("}", ")")}
    assert (again.moves, again.winners) == (record.moves, record.winners)


COLLECTIONS = {
    "czech/mrcd2000kval.pdn": (40, 1954),
    "czech/mrcd2006.pdn": (44, 1994),
    "czech/mrcd2007.pdn": (102, 4542),
    "czech/mrdrcd08.pdn": (40, 1788),
    "russian/ussr1947.pdn": (153, 8730),
    "english/OCA_2.0.pdn": (43, None),
    "english/inferno.pdn": (68, None),
    "english/beginner.pdn": (58, 0),
    "english/gem.pdn": (162, 0),
    "english/lpc.pdn": (100, 0),
    "english/Tricks traps and shots.pdn": (91, None),
}


@pytest.mark.parametrize("name", COLLECTIONS)
def test_real_collections(name, tmp_path):
    path = ROOT.parent / "shared" / "pdn" / name
    if not path.exists():
        pytest.skip("these collections state no licence, so they are not part of the project")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*(no GameType|crowning row)")
        records = list(playout.read_games(path))
    games, plies = COLLECTIONS[name]
    assert len(records) == games
    assert plies in (None, sum(len(record.moves) for record in records))
    assert {record.game.options["variant"] for record in records} == {path.parent.name}
    for copy in (tmp_path / "copy.pdn", tmp_path / "copy.jsonl"):
        playout.write_games(copy, records)
        assert list(playout.read_games(copy)) == records
