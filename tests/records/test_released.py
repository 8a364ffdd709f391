"""Every release must read the records of every earlier one. The stored files are never changed."""

import json

import pytest

import playout
from support import DATA

FOLDERS = sorted(path.parent for path in (DATA / "released").glob("*/games.jsonl"))


def test_this_release_has_stored_every_game():
    records = playout.read_games(DATA / "released" / playout.__version__ / "games.jsonl")
    assert {record.game.name for record in records} == set(playout.games())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_json_lines(folder):
    lines = (folder / "games.jsonl").read_text(encoding="utf-8").splitlines()
    for line, record in zip(map(json.loads, lines), playout.read_games(folder / "games.jsonl"), strict=True):
        assert (record.game, list(record.moves), record.tags) == (
            playout.load(line["game"]),
            line["moves"],
            line["tags"],
        )
        assert record.winners == (line["result"] and tuple(line["result"]["winners"]))
        assert record.end() == record.game.parse(line["tags"]["End"], seed=0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_pdn(folder):
    twins = {record.tags["Round"]: record for record in playout.read_games(folder / "games.jsonl")}
    records = list(playout.read_games(folder / "games.pdn"))
    assert len({record.game.options["variant"] for record in records}) == 4
    for record in records:
        twin = twins[record.tags["Round"]]
        for field in ("game", "position", "moves", "winners", "reason", "comments", "players"):
            assert getattr(record, field) == getattr(twin, field)
