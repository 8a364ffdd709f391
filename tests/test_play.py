"""`playout play`, as a real process."""

import itertools
import json
import os
import pty
import random
import re
import select
import signal
import subprocess
import sys

import pytest

import playout
from support import after, random_walk, run_cli

SEVEN = ["tic_tac_toe_3d", "checkers", "tic_tac_toe", "tapatan", "pong_hau_ki", "einsperren", "null_und_nichtig"]
PEOPLE = ["--players", "human", "human"]
CARDS = "null_und_nichtig:players=3,deals=2"
PROMPT = r"(> |hand\. )$"


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("TERM", "dumb")  # which has no colours


def play(*arguments, typed=()):
    done = run_cli("play", *arguments, input="".join(f"{line}\n" for line in typed))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def saved(name):
    [record] = playout.read_games(name)
    return record


class Terminal:
    """The command on a pseudo-terminal."""

    def __init__(self, *arguments):
        self.master, slave = pty.openpty()
        command = [sys.executable, "-m", "playout", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave)
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def until(self, pattern):
        text = ""
        while not re.search(pattern, text):
            assert select.select([self.master], [], [], 60)[0], text
            text += os.read(self.master, 1 << 16).decode().replace("\r", "")
        return text

    def say(self, line, until=r"> $"):
        os.write(self.master, f"{line}\n".encode())
        return self.until(until)


@pytest.mark.parametrize("name", SEVEN)
def test_a_person_plays_a_whole_game_against_bots(name):
    bots = ["engine:nodes=30", "random", "greedy"][: playout.load(name).num_players - 1]
    rng, mine = random.Random(1), []
    with Terminal(
        "play", name, "--players", "human", *bots, "--seed", 1, "--save", "game.jsonl", "--no-review"
    ) as terminal:
        shown = terminal.until(r"> $")
        while "Game over" not in shown:
            listed = terminal.say("moves").rpartition("\n")[0]
            mine.append(rng.choice(re.split(r"Legal moves:|as\sin", listed)[1].split(",")).strip(" .\n"))
            shown = terminal.say(mine[-1], r"> $|Saved in game.jsonl")
        assert terminal.process.wait(60) == 0
    record = saved("game.jsonl")
    assert record.end().is_over or record.reason == "repetition"
    assert mine == [move for state, move in zip(record.states(), record.moves, strict=False) if state.player == 0]
    assert record.players == ("human", *bots)


def test_by_default_a_person_meets_the_engine_and_can_resign():
    assert "White: human, Black: engine\n" in (shown := play("checkers", typed=["resign"]))
    assert shown.endswith("Game over. Black wins by resignation.\n")
    assert not os.listdir()  # noqa: PTH208


def test_mistakes_get_a_reason_and_another_try():
    typed = ["a3-b4", "zz", "hnit", "\x1b[2J", "", "HELP", "hint", " A1 x E5 "]
    position = ["--position", "W:WKa1,a3:Bd4", "--hints", "engine:depth=2"]
    shown = play("checkers", *PEOPLE, *position, typed=typed)
    for words in [
        "Illegal move 'a3-b4': the king on a1 must capture.",
        "Malformed move 'zz'",
        "Did you mean 'hint'?",
        "save [FILE]",
        "Hint: a1x",
        "Game over. White wins as the opponent has no move.",
    ]:
        assert words in shown
    assert "\x1b" not in shown
    assert shown.count("White wins") == 1


def test_undo_takes_back_the_reply_too():
    typed = ["undo", "b2", "undo", "a1", "quit"]
    shown = play("tic_tac_toe", "--players", "human", "random", typed=typed)
    assert "no move to take back" in shown
    assert re.search(r"Took back b2, [abc]\d\.", shown)
    assert saved("tic_tac_toe-1.jsonl").moves[0::2] == ("a1",)


def test_the_end_of_input_saves_and_the_game_can_be_resumed(tmp_path):
    (tmp_path / "checkers-1.jsonl").write_text("mine")
    typed = ["c3-d4", "save checkers-1.jsonl", "save no/where.pdn", "save a.txt"]
    shown = play("checkers", *PEOPLE, typed=typed)
    assert shown.count("Not saved") == 3
    assert shown.endswith("Saved in checkers-2.jsonl\nTo go on: playout play --resume checkers-2.jsonl\n")
    play("--resume", "checkers-2.jsonl", typed=["f6-e5", "save my game.pdn", "d4xf6", "resign"])
    record = saved("my game.pdn")
    assert (record.moves, record.winners, record.reason) == (("c3-d4", "f6-e5", "d4xf6"), (0,), "resignation")
    assert saved("checkers-2.jsonl").moves == ("c3-d4",)
    assert (tmp_path / "checkers-1.jsonl").read_text() == "mine"
    assert "is over" in run_cli("play", "--resume", "my game.pdn").stderr


@pytest.mark.parametrize(
    ("other", "stop"), [("human", signal.SIGINT), ("engine:time=600", signal.SIGINT), ("human", signal.SIGHUP)]
)
def test_an_interrupted_game_is_saved(other, stop):
    with Terminal("play", "checkers", "--players", "human", other) as terminal:
        terminal.until(r"> $")
        terminal.say("c3-d4", "White plays c3-d4")
        terminal.process.send_signal(stop)
        terminal.until("Saved in checkers-1.jsonl")
        assert terminal.process.wait(60) == 130
    assert saved("checkers-1.jsonl").moves == ("c3-d4",)


def test_a_game_goes_elsewhere_if_its_folder_has_gone(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (tmp_path / "usb").mkdir()
    with Terminal("play", "checkers", *PEOPLE, "--save", "usb/game.pdn") as terminal:
        terminal.until(r"> $")
        terminal.say("c3-d4")
        (tmp_path / "usb").rmdir()
        shown = terminal.say("quit", "To go on")
    assert "temporary folder: [Errno 2] No such folder for: 'usb/game.pdn'" in shown
    assert saved(re.search("Saved in (.*)", shown)[1]).moves == ("c3-d4",)


def test_huffing_is_offered():
    shown = play("checkers:huffing=true", *PEOPLE, typed=["c3-d4", "f6-e5", "a3-b4", "huff d4", "quit"])
    assert "A capture was missed: correct, accept, or huff d4." in shown
    assert "d4" not in saved("checkers-1.jsonl").end().view().men[0]


def test_a_third_repetition_is_a_draw_and_json_stands_alone():
    typed = "c1-d2\nf8-g7\nd2-c1\ng7-f8\n" * 2
    done = run_cli("play", "checkers", *PEOPLE, "--position", "W:WKc1,a1,e1:BKf8,b8,d8", "--json", input=typed)
    record = json.loads(done.stdout)
    assert (len(record["moves"]), record["result"]) == (8, {"winners": [], "reason": "repetition"})
    assert "Draw: the position has stood three times." in done.stderr


@pytest.mark.parametrize("game", ["checkers", "checkers:huffing=true"])
def test_a_proven_draw_is_called_without_tables_on_disk(game):
    arguments = [game, *PEOPLE, "--position", "W:WKa3:BKh8"]
    assert "Draw: the endgame tables prove" in play(*arguments)
    assert "Game over" not in play(*arguments, "--no-tables")


def test_a_level_is_the_engines_alone():
    assert "White: human, Black: engine:level=2\n" in play("checkers", "--level", 2)
    assert "mcts, Black: engine:time=1,level=2" in play(
        "checkers", "--level", 2, "--position", "W:WKa3:BKh8", "--players", "mcts", "engine:time=1"
    )
    assert "which has no seat" in run_cli("play", "checkers", *PEOPLE, "--level", 2).stderr


def test_shifts_are_listed_in_a_few_lines():
    shown = play("tic_tac_toe_3d:cubes=2", *PEOPLE, "--position", "a1.1 b1.1/c3.1 c3.2/0", typed=["moves"])
    listed = shown[shown.index("Shift from") :].partition("Player 0 (X)>")[0]
    assert listed.startswith("Shift from any of a1 b1 to any other of a1 a2 ")
    assert listed.count("\n") <= 4


def test_a_terminal_gets_colours_and_after_the_game_its_mistakes(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    with Terminal("play", "tic_tac_toe", *PEOPLE) as terminal:
        terminal.until(r"> $")
        for move in "b2", "b1", "a1", "c3", "a3":
            shown = terminal.say(move)
        assert "\x1b[1;31mX\x1b[0m" in shown
        assert "\x1b[1;36mO\x1b[0m" in shown
        terminal.say("a2")
        shown = terminal.say("c1", "--position .*\n")
    assert "2. b1?? (+0.00 to -1.00, proven). Better: " in shown
    assert "To try move 2 again:\n  playout play tic_tac_toe --position b2//1" in shown


def test_two_people_at_one_screen_see_only_their_own_cards():
    state = playout.load(CARDS).new_state(7)
    hands = [state.view(player).hand for player in range(3)]
    with Terminal("play", CARDS, "--players", "human", "human", "random", "--seed", 7) as terminal:
        assert "Hand of" not in terminal.until("Player 0, who presses Enter")
        assert " ".join(hands[0]) in terminal.say("")
        terminal.say(hands[0][0])
        terminal.say(hands[0][1])
        passing = terminal.say(hands[0][2], "Player 1, who presses Enter")
        assert "\x1b[2J\x1b[3J" in passing
        assert "Hand of" not in passing
        assert set(re.findall(r"[BGPRY]\d+", terminal.say(""))) <= {*hands[1], *hands[0][:3]}
        assert "\x1b[2J\x1b[3J" in terminal.say("quit", "To go on")


def test_card_players_see_each_trick_and_the_score_sheet():
    shown = play(CARDS, "--players", "random", "random", "random", "--save", "cards.jsonl")
    record = saved("cards.jsonl")
    views = [state.view() for state in record.states()]
    tricks = re.findall(r"Trick: (.*)\. Player (\d) takes it with (\w+)\.", shown)
    assert " ".join(cards for cards, _, _ in tricks).split() == [*record.moves[9:39], *record.moves[48:]]
    assert [int(winner) for _, winner, _ in tricks[:9]] == [view.leader for view in views[12:39:3]]
    assert all(card == max(cards.split(), key=lambda one: int(one[1:])) for cards, _, card in tricks)
    sheet = [line.split()[-3:] for line in shown.rpartition("Score sheet")[2].splitlines()[1:4]]
    expected = [views[39].totals, views[-1].pile_scores, record.scores]
    assert [tuple(map(int, row)) for row in sheet] == expected
    assert "Hand of" not in shown


def test_the_score_sheet_follows_a_deal_that_is_taken_back_and_ends_otherwise():
    *_, before = itertools.islice(random_walk(CARDS, 3), 31)
    playout.write_games("begun.jsonl", [playout.Record.from_state(before)])
    endings = {}
    for pick in (0, -1):
        state, moves = before.copy(), []
        while len(moves) < 9:
            moves.append(state.legal_moves()[pick])
            state.play(moves[-1])
        endings[state.view().totals] = moves
    assert len(endings) == 2
    one, other = endings.values()
    with Terminal("play", "--resume", "begun.jsonl", *PEOPLE, "human") as terminal:
        shown = terminal.until(PROMPT)
        for line in [*one, *["undo"] * 9, *other]:
            if shown.endswith("hand. "):
                shown += terminal.say("")
            shown += terminal.say(line, PROMPT)
    sheets = re.findall(r"deal 1 +(\d+) +(\d+) +(\d+)\n  total", shown)
    assert [tuple(map(int, row)) for row in sheets] == list(endings)


def test_a_resumed_card_game_keeps_its_later_deals():
    states = list(random_walk(CARDS, 3))
    playout.write_games("begun.jsonl", [playout.Record.from_state(states[20])])
    play("--resume", "begun.jsonl", "--players", "random", "random", "random", "--save", "ended.jsonl")
    assert saved("ended.jsonl").deals == playout.Record.from_state(states[-1]).deals


def test_a_game_from_another_program_can_be_resumed(tmp_path):
    (tmp_path / "club.pdn").write_text('[GameType "21"]\n1. 11-15 {sharp} *')
    assert "Black: engine, White: human" in play("--resume", "club.pdn")
    record = saved("checkers-1.jsonl")
    assert record.end() == after(playout.load("checkers:variant=english").new_state(), "11-15")
    assert record.comments == {1: "sharp"}


def test_replay_steps_at_a_terminal():
    *_, end = random_walk("tic_tac_toe", 1)
    playout.write_games("game.jsonl", [playout.Record.from_state(end)])
    with Terminal("replay", "game.jsonl", "--show", 1) as terminal:
        terminal.until(r"> $")
        assert [re.search(r"Move (\d)", terminal.say(line))[1] for line in ("", "4", "b")] == ["1", "4", "3"]
        terminal.say("q", "q")
        assert terminal.process.wait(60) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a game"),
        (["checkers", "--players", "human"], "needs 2 players, not 1"),
        (["checkers", "--players", "humn", "random"], "a person is 'human'"),
        ([CARDS, "--players", "human", "alphabeta", "random"], "alphabeta"),
        (["tapatan", "--encoding", "cp1250"], "--resume"),
        (["tapatan", "--save", "game.pdn"], "only checkers"),
        (["tapatan", "--save", "no/game.jsonl"], "No such folder"),
    ],
)
def test_bad_input_is_refused_before_the_game(arguments, message):
    done = run_cli("play", *arguments, input="")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_seed_gives_the_game_that_it_gave_in_the_first_release():
    play("tic_tac_toe", "--players", "random", "random", "--seed", 5, "--save", "game.jsonl")
    assert saved("game.jsonl").moves == ("a1", "c2", "a2", "a3", "b3", "b2", "c3", "c1")
