"""`playout hub`."""

import logging
import queue
import random
import shutil
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import draughts
import pytest
from draughts.core.move import StandardMove
from draughts.engine import HubEngine, Limit

import playout
from playout._players.hub.notation import Notation
from playout._players.hub.server import Server, _seconds
from support import run_cli

VARIANTS = ["russian", "brazilian", "english"]
START = "W" + "b" * 12 + "e" * 8 + "w" * 12


def squares(**pieces):
    """As in squares(W=[29], b=[4])."""
    return "".join(next((piece for piece in pieces if n in pieces[piece]), "e") for n in range(1, 33))


@pytest.fixture(scope="module")
def process():
    """pydraughts resolves the program's links, which would take `python -m playout` out of its environment."""
    engine = HubEngine([shutil.which("playout", path=sysconfig.get_path("scripts")), "hub", "--bot=engine:hash_mb=1"])
    watchdog = threading.Timer(300, engine.kill_process)
    watchdog.start()
    yield engine
    watchdog.cancel()
    engine.quit()
    assert engine.p.communicate(timeout=60)[0] == ""
    assert engine.p.returncode == 0


@pytest.fixture
def engine(process, caplog):
    """pydraughts logs a warning for any line that it did not expect."""
    yield process
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING] == []


@contextmanager
def talk(spec="checkers:variant=russian", bot="engine:hash_mb=1"):
    """A function that sends lines, and returns the answers up to the first that begins with `until`."""
    commands, answers = queue.Queue(), queue.Queue()

    def send(*lines, until="done"):
        for line in lines:
            commands.put(line)
        heard = [answers.get(timeout=60)]
        while not heard[-1].startswith(until):
            heard.append(answers.get(timeout=60))
        return heard

    with ThreadPoolExecutor(1) as pool:
        served = pool.submit(Server(playout.load(spec), playout.Bot(bot), answers.put).serve, iter(commands.get, None))
        try:
            yield send
        finally:
            commands.put(None)
        served.result()


@pytest.mark.parametrize("variant", VARIANTS)
def test_pydraughts_plays_whole_games_with_it(engine, variant):
    assert engine.id["name"] == "playout"
    # What the lidraughts bot sets by default.
    engine.configure({"book-ply": 20, "tt-size": 23, "bb-size": 0, "variant": variant, "initial-time": 60, "seed": 1})
    engine.init()
    chance = random.Random(1)
    for ours in (draughts.WHITE, draughts.BLACK):
        board = draughts.Board(variant)
        while not board.is_over():
            is_ours = board.turn == ours
            board.push(
                engine.play(board, Limit(nodes=2000), False).move if is_ours else chance.choice(board.legal_moves())
            )
        assert board.winner() == ours
        assert engine.info["score"]["win"] >= 1


@pytest.mark.parametrize("variant", ["russian", "english"])
def test_moves_can_count_squares_as_positions_do(variant):
    """As for the lidraughts bot, whose pydraughts 0.5 has only the inner board."""
    board, words = draughts.Board(variant)._game, []
    with talk() as send:
        settings = [f"set-param name=variant value={variant}", "set-param name=numbering value=position"]
        for _ in range(30):
            done = send(*settings, f'pos pos={START} moves="{" ".join(words)}"', "level depth=2", "go think")[-1]
            words.append(done.split()[1].removeprefix("move="))
            board.push(StandardMove(board, hub_move=words[-1]).board_move)
    assert any("x" in word for word in words)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_and_position_is_spelled_as_in_pydraughts(variant):
    notation, chance = Notation(playout.load("checkers", variant=variant, draw_after=1000)), random.Random(2)
    for _ in range(2):
        board, state = draughts.Board(variant), notation.game.new_state()
        while not board.is_over():
            assert notation.position(board._game.get_fen()).key == state.key
            moves = board.legal_moves()
            assert {move.hub_move for move in moves} == {notation.line(state, [a])[0] for a in state.legal_actions()}
            board.push(move := chance.choice(moves))
            state.apply(notation.action(state, move.hub_move))


@pytest.mark.parametrize(
    "limit", [Limit(time=0.3, inc=0.01), Limit(time=0, inc=0.02), Limit(movetime=0.01), Limit(depth=3)]
)
def test_pydraughts_sets_each_kind_of_limit(engine, limit):
    engine.configure({"variant": "american"})
    board = draughts.Board("english", "W:W18,K30:B14,6,K1")
    assert engine.play(board, limit, False).move.pdn_move == "18x2"


@pytest.mark.parametrize(("seconds", "ending"), [(1, "ponderhit"), (1e6, "stop")])
def test_it_ponders_for_pydraughts(engine, seconds, ending):
    engine.configure({"variant": "russian"})
    board = draughts.Board("russian")
    played = engine.play(board, Limit(depth=4), False)
    board.push(played.move).push(played.ponder)
    with ThreadPoolExecutor(1) as pool:
        pondering = pool.submit(engine.play, board, Limit(time=seconds), True)
        with pytest.raises(TimeoutError):
            pondering.result(0.2)  # six times its share of one second
        while engine._last_sent != "go ponder":
            pass
        getattr(engine, ending)()
        assert pondering.result(60).move.hub_move in [move.hub_move for move in board.legal_moves()]
    engine.ping()


def test_ping_leaves_an_analysis_running_and_stop_ends_it():
    with talk() as send:
        assert not any(line.startswith("done") for line in send("level infinite", "go analyze", "ping", until="pong"))
        assert send("stop")[-1].startswith("done move=")
        assert send("stop", "ponder-hit", "banana x=1", "", "ping", until="pong") == ["pong"]


def test_it_finds_what_the_same_bot_finds_in_process():
    found = playout.search("checkers:variant=pool", "engine:nodes=3000,hash_mb=1", seed=5)
    with talk("checkers:variant=pool") as send:
        *_, info, done = send("set-param name=seed value=5", f"pos pos={START}", "level nodes=3000", "go think")
    assert done == f"done move={found.pv[0]} ponder={found.pv[1]}"
    assert info.startswith(f"info depth={found.depth} score=")


def test_a_capture_names_its_pieces_in_any_order_and_a_win_its_distance():
    position = "W" + squares(w=[22], b=[18, 11])  # c3 takes d4 and f6
    with talk() as send:
        *_, info, done = send(f"pos pos={position}", "level depth=2", "go think")
        assert (done, info.split()[2]) == ("done move=10x28x14x23", "score=99.99")
        position = "W" + squares(w=[22], b=[18, 11, 4])
        assert send(f'pos pos={position} moves="10x28x23x14"', "go think")[-1] == "done move=32x23x28"


def test_it_plays_on_where_our_own_rules_would_call_a_draw():
    with talk("checkers:variant=english,draw_after=3") as send:
        lines = send(f'pos pos=W{squares(W=[32], B=[1])} moves="1-5 32-28 5-1 28-32 1-5 32-28"', "go think")
    assert lines[-1].split()[1] in ("move=5-1", "move=5-9")


@pytest.mark.parametrize(
    ("limits", "seconds"),
    [
        ({}, 0),
        ({"move-time": 2}, 2),
        ({"time": 60}, 2),
        ({"time": 57, "inc": 3}, 3),
        ({"time": 60, "moves": 4}, 10),
        ({"time": 60, "move-time": 1}, 1),
        ({"time": -5}, 0.001 / 30),
    ],
)
def test_its_share_of_the_clock(limits, seconds):
    assert _seconds(limits) == pytest.approx(seconds)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pos pos=W" + "b" * 20 + "e" * 10 + "w" * 20, "32 squares"),
        (f'pos pos={START} moves="9-13 9-13"', "'9-13' is no legal move"),
        (f"pos pos=W{squares(b=[1])}", "the game is over"),
        ("set-param name=variant value=italian", "italian"),
        ("level nodes=many", "nodes needs a number"),
        ("level time=nan", "time needs a number"),
    ],
)
def test_a_bad_command_gets_its_reason_and_no_move(line, cause):
    with talk() as send:
        *errors, last = send(line, "go think")
    assert last == "done"
    assert errors[0].startswith('error message="')
    assert cause in errors[0]


def test_the_end_of_its_input_ends_a_search():
    done = run_cli("hub", input="\ufeffhub\r\ninit\r\nlevel move-time=1e6\r\ngo think\r\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("id name=playout ")
    assert done.stdout.splitlines()[-1].startswith("done move=")


@pytest.mark.parametrize("spec", ["connect_four", "checkers:huffing=true"])
def test_other_games_are_refused(spec):
    with pytest.raises(playout.OptionError, match="Hub is for checkers without huffing"):
        Server(playout.load(spec), playout.Bot(), print)
