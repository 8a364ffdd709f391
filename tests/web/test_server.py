"""The server of `playout serve`, over HTTP."""

import asyncio
import json
import random
import re
import signal
import subprocess
import sys
import threading

import httpx
import pytest

import playout
from playout._web import lobby
from support import ROOT, SPECS, random_walk, run_cli

CARDS = "null_und_nichtig:players=3,deals=2"


def refused(response, status):
    assert response.status_code == status, response.text
    return response.json()["error"]


def on_disk(server, game):
    (record,) = playout.read_games(server.folder / f"{game['id']}.jsonl")
    return record


def test_the_command_listens_on_this_machine_alone_and_opens_a_browser(tmp_path, monkeypatch):
    (tmp_path / "browser").write_text('#!/bin/sh\necho "opened $1"\n')
    (tmp_path / "browser").chmod(0o755)
    monkeypatch.setenv("BROWSER", str(tmp_path / "browser"))
    command = [sys.executable, "-m", "playout", "serve", "--port", "0", "--folder", tmp_path / "games"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address, port = re.search(r"(http://127\.0\.0\.1:(\d+)/)", process.stdout.readline()).groups()
            assert [process.stdout.readline() for _ in range(3)][-1] == f"opened {address}\n"
            assert "<title>playout" in httpx.get(address, trust_env=False, timeout=60).text
            sockets = pytest.importorskip("psutil").Process(process.pid).net_connections()
            assert [each.laddr for each in sockets if each.status == "LISTEN"] == [("127.0.0.1", int(port))]
            assert f"port {port} is in use" in run_cli("serve", "--no-open", "--port", port).stderr
            game = {"game": "checkers", "seats": [{"bot": "mcts:time=30"}, {}]}
            assert httpx.post(f"{address}api/games", json=game, trust_env=False, timeout=60).json()["thinking"]
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example:80"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_a_foreign_site_is_refused(server, headers):
    refused(server.api.get("games", headers=headers), 403)
    refused(server.api.post("games", json={"game": "tapatan", "seats": [{}, {}]}, headers=headers), 403)
    assert server.api.get("games", headers={"Origin": server.url[:-1]}).json() == []


def test_it_uses_the_public_api_alone_and_names_no_game():
    for source in (ROOT / "python" / "playout" / "_web").glob("*.py"):
        text = source.read_text()
        assert set(re.findall(r"playout\._\w+", text)) <= {"playout._web"}, source
        assert re.findall(r"(?<!self)(?<!playout)\._[a-z]\w+", text) == [], source
        assert [name for name in playout.games() if name in text] == [], source


@pytest.mark.parametrize("spec", SPECS)
def test_every_kind_of_position_can_be_shown(server, spec):
    *_, end = walk = list(random_walk(spec, 1))
    game = server.api.post("upload", content=json.dumps(playout.Record.from_state(end).to_dict())).json()
    for ply in range(0, len(walk), len(walk) // 4 + 1):
        shown = server.api.get(f"games/{game['id']}", params={"ply": ply}).json()
        assert shown["view"] == json.loads(json.dumps(walk[ply].view(shown["viewer"]).to_dict()))
        assert shown["legal"] == []


@pytest.mark.parametrize("bots", [(None, "random", "careful"), (None, None, "random")], ids=["alone", "shared"])
def test_no_reply_holds_a_card_that_its_viewer_may_not_see(server, bots):
    game, rng = server.new(CARDS, *bots), random.Random(1)
    path, people = f"games/{game['id']}", [seat for seat, bot in enumerate(bots) if bot is None]
    while (game := server.settled(game))["plies"] < 45:
        record = on_disk(server, game)
        state = record.end()
        for seat in [None, 0, 1, 2, 7] if game["plies"] % 5 == 0 else [1]:
            query = {} if seat is None else {"seat": seat}
            replies = [
                server.api.get(path, params=query),
                server.api.get(path, params={"ply": rng.randrange(game["plies"] + 1), **query}),
                server.api.get(f"{path}/file", params=query),
                server.api.get("games"),
                server.api.post(f"{path}/move", json={"move": "nonsense", **query}),
            ]
            if game["plies"] == 0 or (game["plies"] > 38 and seat == 1 and game["plies"] % 3 == 0):
                replies += [server.api.post(f"{path}/{advice}", json=query) for advice in ("hint", "review")]
            viewer = 0 if len(people) == 1 else seat if seat == state.player else None
            for reply in replies:
                # A long text is cut short, which can make "P1..." of a P10 that all have seen.
                cards = re.findall(r"\b[BGPRY](?!1\.\.\.)\d+\b", reply.text.replace("as in R11", ""))
                assert set(cards) <= {*record.moves, *state.view(viewer).hand}, reply.text
                assert "seed" not in reply.text
        server.act(game, "move", move=rng.choice(state.legal_moves()), seat=state.player)
    assert server.act(game, "resign")["verdict"]
    assert "still hidden" in refused(server.api.get(f"{path}/file"), 403)


def test_a_finished_match_can_be_saved_and_opened(server):
    game = server.settled(server.new(CARDS, "random", "random", "random"))
    opened = server.api.post("upload", content=server.api.get(f"games/{game['id']}/file").content).json()
    assert on_disk(server, opened) == on_disk(server, game)


def test_a_restart_keeps_every_game_and_leaves_a_damaged_file_alone(server):
    game = server.new("checkers:variant=english", None, "engine:level=1")
    server.act(game, "move", move="11-15")
    game = server.settled(game)
    server.stop()
    (server.folder / "game-bad.jsonl").write_text("{]")
    server.start()
    assert server.settled(game) == game
    assert (len(server.api.get("games").json()), (server.folder / "game-bad.jsonl").read_text()) == (1, "{]")
    assert server.act(game, "undo")["plies"] == 0
    server.api.delete(f"games/{game['id']}")
    assert [path.name for path in server.folder.iterdir()] == ["game-bad.jsonl"]


def test_a_move_that_cannot_be_written_is_not_made(server):
    game = server.new("tapatan", None, None)
    server.folder.rename(moved := server.folder.with_name("elsewhere"))
    assert "No such folder" in refused(server.api.post(f"games/{game['id']}/move", json={"move": "b2"}), 500)
    moved.rename(server.folder)
    assert server.act(game, "move", move="a1")["moves"] == ["a1"]


def test_two_servers_on_one_folder_lose_no_move(server):
    game = server.new("tapatan", None, None)
    other = type(server)(server.folder)
    for turn, move in enumerate(["a1", "b2", "c3", "a2"]):
        (server, other)[turn % 2].act(game, "move", move=move)
    other.stop()
    assert on_disk(server, game).moves == ("a1", "b2", "c3", "a2")


def test_a_look_at_a_game_does_not_let_a_bot_undo_its_resignation(server):
    async def resign_while_looking(match):
        resigning = asyncio.create_task(match.resign(None))
        await asyncio.sleep(0)
        match.wake()
        await resigning
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    game = server.new("checkers", "mcts:time=30", None)
    server.act(game, "stop")
    match = lobby.Lobby(server.folder, 0).find(game["id"])
    match.holders[0] = "random"
    asyncio.run(resign_while_looking(match))
    assert (on_disk(server, game).moves, on_disk(server, game).reason) == ((), "resignation")


def test_a_second_try_may_swap_seats_and_play_out_a_drawn_ending(server):
    game = server.new("checkers", "engine", None, position="W:WKa3:BKh8")
    again = server.act(game, "again", ply=0, swap=True)
    assert (again["verdict"], [seat["bot"] for seat in again["seats"]]) == (None, [None, "engine"])


def test_draws_are_called_and_offered(server):
    assert "neither side can win" in server.new("checkers", None, None, position="W:WKa3:BKh8")["verdict"]
    game = server.new("checkers", None, None, position="W:WKc1,a1,e1:BKf8,b8,d8")
    for move in ["c1-d2", "f8-g7", "d2-c1", "g7-f8"] * 2:
        shown = server.act(game, "move", move=move)
    assert "three times" in shown["verdict"]
    lost = server.new("tic_tac_toe", "engine", None, position="a1 b2/b1/1")
    assert server.act(lost, "draw")["note"] == "The draw is declined."
    assert server.act(server.new("tic_tac_toe", None, "engine"), "draw")["winners"] == []


def test_requests_out_of_turn_or_out_of_date(server):
    game = server.new("checkers", None, "mcts:time=30")
    path = f"games/{game['id']}"
    assert "no move to take back" in refused(server.api.post(f"{path}/undo"), 409)
    assert "illegal move" in refused(server.api.post(f"{path}/move", json={"move": "c3-c5"}), 400)
    assert "moved on" in refused(server.api.post(f"{path}/move", json={"move": "c3-d4", "plies": 2}), 409)
    server.act(game, "move", move="c3-d4")
    assert "bot's turn" in refused(server.api.post(f"{path}/move", json={"move": "f6-e5"}), 409)
    assert server.act(game, "resign")["winners"] == [1]
    assert "over" in refused(server.api.post(f"{path}/resign"), 409)
    assert "malformed" in refused(server.api.get(path, params={"ply": -1}), 400)
    assert "malformed" in refused(server.api.post(f"{path}/move", content=b"\xff["), 400)
    refused(server.api.get("games/nothing"), 404)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("engine:time=31", "time is limited to 30"),
        ("mcts:nodes=1e12", "nodes is limited to 100,000,000"),
        ("alphabeta:depth=99", "depth is limited to 30"),
        ("engine:hash_mb=100000", "hash_mb is limited to 64"),
        ("engine:threads=200", "threads is limited to 2"),
        ("os:system", "expected key=value"),
    ],
)
def test_an_absurd_bot_is_refused_also_in_a_file(server, bot, message):
    assert message in refused(server.api.post("games", json={"game": "checkers", "seats": [{}, {"bot": bot}]}), 400)
    file = json.dumps({"game": "checkers", "moves": [], "tags": {"Seat1": bot}})
    assert message in refused(server.api.post("upload", content=file), 400)


def test_too_much_is_refused(server, monkeypatch):
    assert "1,000,000 bytes" in refused(server.api.post("upload", content=b" " * 1_000_001), 413)
    assert "1,000,000 bytes" in refused(server.api.post("upload", content=iter([b" " * 600_000] * 2)), 413)
    assert "30,000 bytes" in refused(server.api.post("games", json={"game": " " * 30_000}), 413)
    assert "no game" in refused(server.api.post("upload", content=b""), 400)
    monkeypatch.setattr(lobby, "MAX_GAMES", 1)
    game = server.new("tapatan", None, None)
    assert "limited to 1 games" in refused(server.api.post(f"games/{game['id']}/again"), 429)


def test_a_move_is_answered_while_fifty_engines_think(server):
    before = threading.active_count()
    thinking = [server.new("tic_tac_toe_3d", "mcts:time=30,memory_mb=4", None) for _ in range(50)]
    assert server.act(server.new("checkers", None, None), "move", move="c3-d4")["plies"] == 1
    assert server.api.get(f"games/{thinking[-1]['id']}").json()["thinking"]
    assert threading.active_count() < before + 20
