"""What bots say of their moves: in results, in saved games, live, and as grounds for adjudication."""

import json
import re

import pytest

import playout
from playout._cli.tournament import status_line
from support import run_cli

BOTS = ["alphabeta:depth=3", "careful"]


def played(path, game="checkers", bots=BOTS, **options):
    return playout.tournament(game, bots, 6, seed=1, save=path, **options), list(playout.read_games(path))


@pytest.mark.parametrize("name", ["g.jsonl", "g.pdn"])
def test_saved_games_have_each_searched_move_and_replay_sums_them_up(name, tmp_path):
    result, records = played(tmp_path / name, save_times=True)
    for record in records:
        own = [ply for ply in range(4, len(record.moves)) if record.players[ply % 2] == BOTS[0]]
        assert list(record.move_stats) == own
        assert not record.comments
    first, state = records[0].move_stats[4], list(records[0].states())[4]
    found = playout.search(state, BOTS[0])
    assert (first.depth, first.nodes, first.value) == (found.depth, found.nodes, round(found.value, 4))

    ours, instant = result.bot_stats
    replayed = json.loads(run_cli("replay", tmp_path / name, "--json").stdout)["by_player"]
    assert replayed[BOTS[0]]["stats"] == pytest.approx(ours.to_dict(), rel=0.1)
    assert (replayed[BOTS[0]]["wins"], replayed[BOTS[0]]["stats"]["moves"]) == (result.standings[0].wins, ours.moves)
    assert instant is replayed["careful"]["stats"] is None


@pytest.mark.parametrize(("options", "timed"), [({}, False), ({"clock": "100"}, True)])
def test_seconds_are_saved_only_where_no_two_runs_are_alike_anyway(options, timed, tmp_path):
    _, records = played(tmp_path / "g.jsonl", **options)
    assert {stats.seconds is not None for record in records for stats in record.move_stats.values()} == {timed}


def test_they_survive_a_conversion_beside_comments(tmp_path):
    line = {"game": "checkers", "moves": ["c3-d4", "f6-e5"], "comments": {"1": "bold"}}
    stats = {"0": {"seconds": 1e-06, "depth": 3, "nodes": 9, "value": -0.5}, "1": {"nodes": 0}}
    (tmp_path / "a.jsonl").write_text(json.dumps(line | {"move_stats": stats}))
    playout.write_games(tmp_path / "b.pdn", playout.read_games(tmp_path / "a.jsonl"))
    back = next(playout.read_games(tmp_path / "b.pdn")).to_dict()
    assert (back["move_stats"], back["comments"]) == (stats, line["comments"])


@pytest.mark.parametrize("stats", [{"1": {"depth": 1}}, {"0": {"value": 2}}, {"0": {"nodes": -1}}, {"0": 3}])
def test_unsound_ones_are_refused(stats, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"game": "tapatan", "moves": ["b2"], "move_stats": stats}))
    with pytest.raises(playout.NotationError, match=r"line 1.*move_stats"):
        list(playout.read_games(tmp_path / "a.jsonl"))


def test_the_report_fits_80_columns_and_shows_seats_and_effort():
    bots = ["alphabeta:depth=2,hash_mb=1,reductions=false,quiescence=false", "mcts:nodes=20", "careful"]
    result = playout.tournament("connect_four", bots, 60, seed=1)
    assert max(map(len, str(result).splitlines())) <= 80
    assert re.search(rf"(?s)time a move +depth +nodes/s.*wins by seat: .* {result.seat_wins[0]},", str(result))


def test_a_watcher_sees_the_score_and_the_llr_so_far():
    lines = []
    result = playout.tournament("tapatan", ["careful", "random"], 999, sprt=(0, 50), seed=1, watch=lines.append)
    assert 0 < lines[0].games <= result.games
    first = result.standings[0]
    assert status_line(result).startswith(f"{result.games} games, +{first.wins} ={first.draws} -{first.losses}, ")
    assert status_line(result).endswith(f"LLR {result.sprt.llr:.2f} (-2.94, 2.94)")


@pytest.mark.parametrize(
    ("game", "rule"),
    [("connect_four", {"win": 0.9, "moves": 2}), ("checkers", {"draw": 0.3, "moves": 3, "draw_from": 9})],
)
def test_a_game_is_adjudicated_as_soon_as_both_bots_agree(game, rule, tmp_path):
    def verdict(record, ply):
        value = record.move_stats[ply].value if ply in record.move_stats else None
        if value is not None and abs(value) >= rule.get("win", 2):
            return ((ply + (value < 0)) % 2,)
        return () if value is not None and abs(value) <= rule.get("draw", -1) and ply >= rule["draw_from"] else None

    bots, plies = ["alphabeta:depth=6", "alphabeta:depth=7"], 2 * rule["moves"]
    _, whole = played(tmp_path / "a.jsonl", game, bots)
    result, called = played(tmp_path / "b.jsonl", game, bots, adjudication=playout.Adjudication(**rule))
    assert result.endings["adjudication"] > 0
    for long, short in zip(whole, called, strict=True):
        verdicts = [verdict(long, ply) for ply in range(len(long.moves))]
        agreed = (
            (end, verdicts[end - 1], "adjudication")
            for end in range(plies, len(verdicts))
            if verdicts[end - 1] is not None and len(set(verdicts[end - plies : end])) == 1
        )
        assert (len(short.moves), short.winners, short.reason) == next(
            agreed, (len(verdicts), long.winners, long.reason)
        )


def test_a_bot_without_values_is_never_adjudicated():
    rule = playout.Adjudication(win=0.1, draw=0.05, moves=1, draw_from=0)
    assert "adjudication" not in playout.tournament("connect_four", BOTS, 20, seed=1, adjudication=rule).endings


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("checkers", "moves=3", "needs a value"),
        ("checkers", "win=0.1,draw=0.2", "above 0.2"),
        ("checkers", "won=1", "takes some of"),
        ("null_und_nichtig", "win=0.9", "two players"),
    ],
)
def test_unsuitable_adjudication(game, text, message):
    assert message in run_cli("tournament", game, "careful", "random", "--adjudicate", text).stderr
