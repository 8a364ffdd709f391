"""Reading JSON Lines."""

import json
import sys

import pytest

import playout
from support import random_walk

WON = {
    "format": "playout-record",
    "version": 1,
    "game": "tic_tac_toe",
    "start": "//0",
    "moves": ["a1", "b1", "a2", "b2", "a3"],
    "result": {"winners": [0], "reason": "row"},
    "tags": {"Player0": "Zoë"},
}
LINE = json.dumps(WON, ensure_ascii=False, separators=(",", ":")) + "\n"
CARDS = playout.Record.from_state(list(random_walk("null_und_nichtig:players=3", 1))[50]).to_dict()


@pytest.fixture
def read(tmp_path):
    def read(content, name="games.jsonl", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(playout.read_games(tmp_path / name, **options))

    return read


def test_the_format_is_as_documented(read, tmp_path):
    playout.write_games(tmp_path / "again.jsonl", read(LINE))
    assert (tmp_path / "again.jsonl").read_text(encoding="utf-8") == LINE


def test_the_game_is_spelled_in_full():
    record = playout.Record.from_state(playout.load("checkers").new_state())
    assert record.to_dict()["game"] == "checkers:variant=czech,first=white,huffing=false,draw_after=30"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_from_other_systems(encoding, read):
    assert read(f"\n{LINE}  \n{LINE.strip()}".replace("\n", "\r\n").encode(encoding), "games.txt") == read(LINE) * 2


def test_a_line_from_another_program_needs_little(read):
    [record] = read('{"moves": ["C3 D4", "f6e5"], "mine": 1, "tags": {"Round": 3, "Site": null}}', game="checkers")
    assert (record.moves, record.winners, record.tags) == (("c3-d4", "f6-e5"), None, {"Round": "3"})


def test_whatever_python_writes_as_json_is_read(read):
    tags = {"a": float("nan"), "b": 10**400, "c": True, "d": 1.0, "\ud800": "\udfff"}
    absent = dict.fromkeys(["version", "start", "deals", "scores", "comments"])
    [record] = read(json.dumps(WON | absent | {"tags": tags, "mine": [{"x": float("inf")}]}))
    assert record.tags == {name: str(value) for name, value in tags.items()}
    assert read(json.dumps(WON | {"\ud800": 1, "result": WON["result"] | {"\ud800": 1}})) == read(LINE)


@pytest.mark.filterwarnings("ignore::playout.RecordWarning")
@pytest.mark.parametrize("field", ["format", "moves", "tags", "result", "mine", "\\ud800"])
def test_no_depth_of_nesting_gives_a_recursion_error(field, read):
    depths = range(sys.getrecursionlimit() - 200, sys.getrecursionlimit() + 10)
    lines = [f'{LINE[:-2]},"{field}":{"[" * depth}{"]" * depth}}}\n' for depth in depths]
    assert read("".join(lines) + LINE, on_error="skip")[-1:] == read(LINE)


def test_the_file_overrules_the_caller(read):
    with pytest.warns(playout.RecordWarning, match="read as tic_tac_toe, not tapatan"):
        assert read(LINE, game="tapatan") == read(LINE)


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        (WON | {"version": 2}, playout.NotationError, "version 2"),
        (WON | {"version": True}, playout.NotationError, r"`int.*`bool`.*\.version"),
        (WON | {"format": "other"}, playout.NotationError, "playout-record"),
        (WON | {"game": None}, playout.NotationError, '"game" is missing'),
        (WON | {"game": "chess"}, playout.OptionError, "chess"),
        (WON | {"start": "a9//0"}, playout.NotationError, "a9"),
        (WON | {"moves": "a1"}, playout.NotationError, r"`array`.*`str`.*\.moves"),
        (WON | {"moves": "\ud800"}, playout.NotationError, r"`array`.*`str`.*\.moves"),
        (WON | {"result": {}}, playout.NotationError, "missing .*winners"),
        ({"version": 2, "moves": 7}, playout.NotationError, "version 2"),
        (WON | {"moves": ["a1", "a1"]}, playout.IllegalMoveError, "move 2: .*a1 is taken"),
        (WON | {"moves": [*WON["moves"], "c3"]}, playout.IllegalMoveError, "the game is over"),
        (WON | {"moves": ["a1"]}, playout.NotationError, "do not end it"),
        (WON | {"result": {"winners": [1], "reason": "row"}}, playout.NotationError, r"winners \[0\]"),
        (WON | {"result": {"winners": [2]}}, playout.NotationError, "from 0 to 1"),
        (WON | {"tags": {"Round": [1]}}, playout.NotationError, "tags"),
        (WON | {"comments": {"6": "late"}}, playout.NotationError, "from 0 to 5"),
        (WON | {"deals": [[["R1"]]]}, playout.NotationError, "no deals"),
        (CARDS | {"deals": CARDS["deals"][:1]}, playout.NotationError, "after move 39"),
        (CARDS | {"deals": CARDS["deals"][::-1]}, playout.NotationError, "hands of"),
        (CARDS | {"deals": CARDS["deals"] * 2}, playout.NotationError, "reach only 2"),
        (CARDS | {"deals": [CARDS["deals"][0], [["R1"] * 13] * 3]}, playout.NotationError, "twice"),
        (CARDS | {"scores": [0, 0, 0]}, playout.NotationError, "scores"),
        ([WON], playout.NotationError, "one JSON object"),
    ],
)
def test_a_bad_line_is_named_and_can_be_skipped(fields, error, message, read):
    text = f"{LINE}\n{json.dumps(fields)}\n{LINE}"
    with pytest.raises(error, match=f"games.jsonl, line 3, game 2: .*{message}"):
        read(text)
    with pytest.warns(playout.RecordWarning, match="left out: .*line 3, game 2"):
        assert read(text, on_error="skip") == read(LINE) * 2


@pytest.mark.parametrize("line", ['{"moves": ' + "[" * 200_000, '{"version": ' + "9" * 5000 + "}", "nonsense"], ids=len)
def test_hostile_json_is_refused(line, read):
    with pytest.raises(playout.NotationError, match="line 2, game 2"):
        read(LINE + line + "\n")


@pytest.mark.parametrize("document", [WON, [WON]])
def test_json_that_is_spread_out_is_named_as_such(document, read):
    with pytest.raises(playout.NotationError, match=r"games\.json is JSON spread over lines"):
        read(json.dumps(document, indent=2), "games.json", on_error="skip")


def test_a_game_over_10_mb_is_refused(read):
    text = json.dumps(WON | {"tags": {"Long": "x" * 10_000_000}}) + "\n" + LINE
    with pytest.raises(playout.LimitError, match=r"line 1, game 1: .*10 MB"):
        read(text)
    with pytest.warns(playout.RecordWarning, match="10 MB"):
        assert read(text, on_error="skip") == read(LINE)


@pytest.mark.parametrize("kept", [1, 30, -5, -3])
def test_a_file_that_was_cut_off_keeps_its_whole_games(kept, read):
    with pytest.warns(playout.RecordWarning) as caught:
        assert read(LINE.encode() + LINE.encode()[:kept]) == read(LINE)
    assert "ends in the middle" in str(caught[-1].message)


def test_wrong_arguments_fail_at_the_call(tmp_path):
    with pytest.raises(FileNotFoundError):
        playout.read_games(tmp_path / "none.pdn")
    for options in ({"on_error": "ignore"}, {"encoding": "klingon"}, {"encoding": "hex"}, {"game": "chess"}):
        with pytest.raises(playout.OptionError):
            playout.read_games(__file__, **options)
