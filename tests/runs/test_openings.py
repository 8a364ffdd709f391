"""Openings that the caller gives, and those that `playout openings` makes."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import playout
from support import after, random_walk, run_cli

ENGLISH = playout.load("checkers:variant=english")
LINES = [("9-13", "21-17"), ("11-15",), ("10-14", "22-18", "11-15")]
BOTS = ["careful", "random"]


def openings():
    return [after(ENGLISH.new_state(), *line) for line in LINES]


def saved(path, game, bots, games, **options):
    playout.tournament(game, bots, games, seed=1, save=path, overwrite=True, **options)
    return list(playout.read_games(path))


@pytest.mark.parametrize("form", ["states", "records", "book.pdn", "book.jsonl"])
def test_each_is_played_in_turn_by_every_lineup_from_every_seat(form, tmp_path):
    given = openings() if form == "states" else [playout.Record.from_state(state) for state in openings()]
    if "." in form:
        playout.write_games(tmp_path / form, given)
        given = tmp_path / form
    records = saved(tmp_path / "g.jsonl", ENGLISH, [*BOTS, "greedy"], 24, openings=given)
    for turn, line in enumerate([*LINES, LINES[0]]):
        games = records[6 * turn : 6 * turn + 6]
        assert {record.moves[: len(line)] for record in games} == {line}
        assert len({record.players for record in games}) == 6


def test_a_position_is_an_opening_and_random_plies_may_follow(tmp_path):
    records = saved(tmp_path / "g.jsonl", "connect_four", BOTS, 8, openings=["d.1//1"], opening_plies=2)
    assert {record.position for record in records} == {"d.1//1"}
    assert len({record.moves[:2] for record in records}) > 1
    assert all(a.moves[:2] == b.moves[:2] for a, b in zip(records[::2], records[1::2], strict=True))


def test_a_card_opening_keeps_its_deal(tmp_path):
    deal = playout.load("null_und_nichtig").new_state(5)
    records = saved(tmp_path / "g.jsonl", "null_und_nichtig:deals=1", BOTS, 4, openings=[deal])
    assert {record.start().view(2).hand for record in records} == {deal.view(2).hand}


@pytest.mark.parametrize("from_position", [False, True])
def test_a_card_opening_from_a_file_keeps_its_cards_and_leaves_later_deals_to_the_seed(from_position, tmp_path):
    state = list(random_walk("null_und_nichtig:deals=2", 5))[17]
    record = playout.Record.from_state(state.game.parse(state.position()) if from_position else state)
    playout.write_games(tmp_path / "book.jsonl", [record] * 2)
    records = saved(tmp_path / "g.jsonl", state.game, BOTS, 8, openings=tmp_path / "book.jsonl")
    assert {(each.deals[0], each.moves[: len(record.moves)]) for each in records} == {(record.deals[0], record.moves)}
    assert len({each.deals[1] for each in records}) == 2


def test_executors_and_checkpoints_play_the_same_games(tmp_path):
    whole = saved(tmp_path / "a.jsonl", ENGLISH, BOTS, 40, openings=openings())
    with ThreadPoolExecutor(2) as pool:
        assert saved(tmp_path / "b.jsonl", ENGLISH, BOTS, 40, openings=openings(), executor=pool) == whole
    saved(tmp_path / "c.jsonl", ENGLISH, BOTS, 10, openings=openings(), checkpoint=tmp_path / "c")
    assert saved(tmp_path / "c.jsonl", ENGLISH, BOTS, 40, openings=openings(), checkpoint=tmp_path / "c") == whole
    with pytest.raises(playout.OptionError, match="openings"):
        playout.tournament(ENGLISH, BOTS, 50, openings=openings()[::-1], checkpoint=tmp_path / "c")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. 9-13 21-17 *\n\n1. 11-15 *\n\n1. 9-18 *\n", r"book.pdn, line 5.*9-18"),
        ('1. 9-13 *\n\n[FEN "W:W:B1"]\n*\n', r"book.pdn, line 3.*game is over"),
        ('[GameType "25"]\n1. c3-d4 *\n', r"line 1.*russian"),
        ("\n", "no openings in"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*names its game")
def test_a_bad_file_is_refused_before_any_game(text, message, tmp_path):
    (tmp_path / "book.pdn").write_text(text)
    with pytest.raises(playout.PlayoutError, match=message):
        saved(tmp_path / "g.jsonl", ENGLISH, BOTS, 2, openings=tmp_path / "book.pdn")
    assert not (tmp_path / "g.jsonl").exists()


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ([], playout.OptionError, "no openings"),
        (["//0", "x"], playout.NotationError, r"\[1\]"),
        ([3], TypeError, "int"),
    ],
)
def test_a_bad_list_is_refused(given, error, message):
    with pytest.raises(error, match=message):
        playout.tournament("tic_tac_toe", BOTS, 2, openings=given)


def test_the_command_keeps_the_level_openings_and_no_mirror_image(tmp_path):
    done = run_cli("openings", "tic_tac_toe", "book.jsonl", "--plies", 2, "--seed", 1, "--json", cwd=tmp_path)
    report = json.loads(done.stdout)
    assert (report["tried"], report["openings"], report["complete"]) == (12, 5, True)
    assert {playout.solve(record.end()).value for record in playout.read_games(tmp_path / "book.jsonl")} == {0}
    done = run_cli("tournament", "tic_tac_toe", *BOTS, "--openings", "book.jsonl", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["openings"] == 5
    assert "exists" in run_cli("openings", "tic_tac_toe", "book.jsonl", cwd=tmp_path).stderr


def test_the_command_needs_a_bot_with_values(tmp_path):
    assert "gives no values" in run_cli("openings", "checkers", "book.pdn", "--bot", "careful", cwd=tmp_path).stderr
