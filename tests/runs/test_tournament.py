import json
import pickle
from collections import Counter

import pytest

import playout
from playout._runs.schedule import Schedule

KINGS = "checkers:draw_after=1000"


def any_move(state, rng):
    return rng.choice(state.legal_actions())


def first_move(state, rng):
    return state.legal_actions()[0]


def played(tmp_path, *arguments, **options):
    result = playout.tournament(*arguments, save=tmp_path / "games.jsonl", overwrite=True, **options)
    return result, list(playout.read_games(tmp_path / "games.jsonl"))


@pytest.mark.parametrize(("bots", "players"), [(2, 2), (5, 2), (3, 3), (5, 4), (5, 5)])
def test_every_bot_gets_every_seat_and_every_neighbour_equally(bots, players):
    seatings = Schedule(bots, players).seatings
    assert len(set(seatings)) == len(seatings)
    neighbours = Counter((seating[seat - 1], bot) for seating in seatings for seat, bot in enumerate(seating))
    assert len(neighbours) == bots * (bots - 1)
    assert len(set(neighbours.values())) == 1
    for first in range(0, len(seatings), players):
        for seat in zip(*seatings[first : first + players], strict=True):
            assert sorted(seat) == sorted(seatings[first])


@pytest.mark.parametrize(
    ("spec", "bots", "games"),
    [
        ("tic_tac_toe", ["greedy", "random", any_move], 42),
        ("checkers", ["greedy", "random"], 40),
        ("connect_four:players=3", ["greedy", "random", "random", "greedy"], 48),
        ("null_und_nichtig:deals=1", ["greedy", "random"], 40),
    ],
)
def test_the_standings_are_those_of_the_saved_games(tmp_path, spec, bots, games):
    result, records = played(tmp_path, spec, bots, 40, seed=1)
    assert result.games == len(records) == games
    assert result.plies == sum(len(record.moves) for record in records)
    assert result.endings == Counter(record.reason for record in records)
    assert result.seat_wins == tuple(sum(r.winners == (p,) for r in records) for p in range(result.game.num_players))
    for standing in result.standings:
        own = [record for record in records if standing.bot in record.players]
        winners = [[record.players[seat] for seat in record.winners] for record in own]
        points = [
            (won or list(r.players)).count(standing.bot) / len(won or r.players)
            for r, won in zip(own, winners, strict=True)
        ]
        assert standing.games == len(own)
        assert standing.wins == sum(set(won) == {standing.bot} for won in winners)
        assert standing.draws == winners.count([])
        assert standing.losses == sum(bool(won) and standing.bot not in won for won in winners)
        assert standing.score.value == pytest.approx(sum(points) / len(own))
        assert standing.win_rate.value == pytest.approx(standing.wins / len(own))


def test_each_opening_is_played_from_both_sides(tmp_path):
    _, records = played(tmp_path, "checkers", ["greedy", "random"], 20, seed=2, opening_plies=6)
    for one, other in zip(records[::2], records[1::2], strict=True):
        assert one.moves[:6] == other.moves[:6]
        assert one.players == other.players[::-1] == ("greedy", "random")
    assert len({record.moves[:6] for record in records}) == 10


def test_an_opening_never_ends_the_game(tmp_path):
    asked = []
    result = playout.tournament(
        "tic_tac_toe", [lambda s, r: asked.append(1) or any_move(s, r)] * 2, 20, opening_plies=50
    )
    assert len(asked) >= result.games


def test_one_bot_meets_three_copies_with_the_same_deals_from_every_seat(tmp_path):
    result, records = played(tmp_path, "null_und_nichtig:deals=2", ["greedy", "random"], 8, seed=3)
    assert [record.players.index("greedy") for record in records] == [0, 1, 2, 3] * 2
    assert len({record.deals for record in records[:4]}) == 1
    assert records[0].deals != records[4].deals
    assert result.pairings == ()
    assert "random held 3 seats" in str(result)


def test_a_stronger_bot_is_rated_higher():
    result = playout.tournament("connect_four", ["random", "alphabeta:depth=4", "greedy"], 300, seed=4)
    weak, strong, anchor = (standing.elo for standing in result.standings)
    assert weak.high < 0 < strong.low
    assert anchor == (0, 0, 0)
    assert str(result).splitlines()[2].startswith("alphabeta")
    pairing = result.pairings[1]
    assert (pairing.bot, pairing.opponent, sum(pairing.pairs)) == ("random", "greedy", 50)
    assert sum(half * count for half, count in enumerate(pairing.pairs)) == 2 * pairing.wins + pairing.draws


def test_a_deterministic_bot_ties_with_itself_in_every_pair():
    result = playout.tournament("connect_four", [first_move, first_move], 40, seed=5)
    assert result.bots == ("first_move", "first_move #2")
    assert result.pairings[0].pairs == (0, 0, 20, 0, 0)


def test_threads_do_not_change_the_result():
    bots = ["alphabeta:nodes=200", "mcts:nodes=30", "greedy"]
    one, many = (playout.tournament("connect_four", bots, 60, seed=6, threads=threads) for threads in (1, 5))
    assert one == many == pickle.loads(pickle.dumps(one))
    assert one != playout.tournament("connect_four", bots, 60, seed=7)
    assert json.loads(json.dumps(one.to_dict(), allow_nan=False)) == one.to_dict()


def test_native_bots_play_the_same_games_beside_a_callable(tmp_path):
    _, native = played(tmp_path, KINGS, ["alphabeta:nodes=60", "greedy", "random"], 12, seed=8)
    _, mixed = played(tmp_path, KINGS, ["alphabeta:nodes=60", "greedy", any_move], 12, seed=8)
    assert native[:2] + native[6:8] == mixed[:2] + mixed[6:8]


@pytest.mark.parametrize("bots", [["random", "random"], [first_move, first_move]])
def test_checkers_is_drawn_at_the_third_occurrence_and_no_later(tmp_path, bots):
    result, records = played(tmp_path, f"{KINGS},variant=english", bots, 100, seed=9)
    assert result.endings["repetition"] > 0
    assert f"{result.endings['repetition']} drawn by repetition" in str(result)
    for record in records:
        *earlier, last = (state.repetitions for state in record.states())
        assert max(earlier) < 3
        assert (last == 3) == (record.reason == "repetition")
        assert last < 3 or record.winners == ()


def test_other_games_go_on_through_repetitions():
    assert set(playout.tournament("pong_hau_ki", [first_move, first_move], 10).endings) <= {"no_move", "draw_after"}


@pytest.mark.parametrize(("bots", "accepted"), [(["greedy", "random"], "H1"), (["random", "greedy"], "H0")])
def test_an_sprt_stops_at_the_first_pair_that_decides(tmp_path, bots, accepted):
    result, records = played(tmp_path, "connect_four", bots, 10**12, seed=10, sprt=(0, 20), threads=3)
    assert result.sprt.accepted == accepted
    assert f"{accepted} accepted" in str(result)
    assert len(records) == result.games
    assert result == playout.tournament("connect_four", bots, 10**6, seed=10, sprt=playout.Sprt(0, 20), threads=1)
    assert playout.tournament("connect_four", bots, result.games - 2, seed=10, sprt=(0, 20)).sprt.accepted is None


def test_ctrl_c_keeps_half_a_pair_too(tmp_path):
    begun = []

    def impatient(state, rng):
        begun.append(len(state.history) < 2)
        if sum(begun) == 6:
            raise KeyboardInterrupt
        return any_move(state, rng)

    with pytest.raises(playout.Interrupted) as caught:
        played(tmp_path, "tic_tac_toe", [impatient, "random"], 100, opening_plies=0)
    result = caught.value.result
    assert result.games == result.standings[0].games == len(list(playout.read_games(tmp_path / "games.jsonl"))) == 5
    assert sum(result.pairings[0].pairs) == 2


def test_ctrl_c_before_any_game_still_gives_a_report():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(playout.Interrupted) as caught:
        playout.tournament("checkers", ["mcts:time=1000"] * 3, 6, progress=stop)
    assert caught.value.result.games == 0
    assert caught.value.result.standings[0].elo.low < -200
    json.dumps(caught.value.result.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"bots": ["random"]}, playout.OptionError, "at least two bots"),
        ({"bots": "random"}, playout.OptionError, "at least two bots"),
        ({"bots": {"random", "greedy"}}, TypeError, "list of bots"),
        ({"bots": ["random"] * 65}, playout.LimitError, "64 bots"),
        ({"bots": ["random"] * 3, "sprt": (0, 5)}, playout.OptionError, "two bots, not 3"),
        ({"sprt": 5}, TypeError, "pair"),
        ({"sprt": ("0", "5")}, TypeError, "number"),
        ({"games": 0}, playout.OptionError, "games"),
        ({"games": 10**16}, playout.LimitError, "games"),
        ({"opening_plies": -1}, playout.OptionError, "opening_plies"),
        ({"threads": 0}, playout.OptionError, "threads"),
    ],
)
def test_bad_arguments_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        playout.tournament(**{"game": "tic_tac_toe", "bots": ["random", "random"], "games": 2, **options})


@pytest.mark.parametrize("spec", ["connect_four", "connect_four:players=3"])
def test_a_gauntlet_plays_the_first_bot_in_every_game_and_the_others_equally_often(spec):
    result = playout.tournament(spec, ["careful", "random", "greedy", "random"], 36, gauntlet=True, seed=1)
    first, *others = (standing.games for standing in result.standings)
    assert first == result.games == 36
    assert others == [12 * (result.game.num_players - 1)] * 3
