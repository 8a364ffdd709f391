"""Random openings, epsilon, and what a run may claim of games that repeat."""

import json
import math
import random
import warnings
import zlib
from collections import Counter

import pytest

import playout
from playout._runs import distinct
from support import run_cli

ENGINE = "alphabeta:depth=2"

pytestmark = pytest.mark.filterwarnings("error:.*only repeat")


def first_move(state, rng):
    return state.legal_actions()[0]


def last_move(state, rng):
    return state.legal_actions()[-1]


def any_move(state, rng):
    return rng.choice(state.legal_actions())


def games_of(run):
    return [tuple(run.actions[start:end].tolist()) for start, end in zip(run.offsets, run.offsets[1:], strict=False)]


def repeating():
    return pytest.warns(UserWarning, match="only repeat.*deterministic.*opening_plies")


def saved(tmp_path, *arguments, **options):
    result = playout.tournament(*arguments, save=tmp_path / "games.jsonl", overwrite=True, **options)
    return result, list(playout.read_games(tmp_path / "games.jsonl"))


def opening_key(record, plies):
    state = record.start()
    for move in record.moves[:plies]:
        state.play(move)
    return state.key


class TestVariety:
    @pytest.mark.parametrize("bot", [first_move, ENGINE, "greedy"])
    def test_the_opening_is_that_of_the_random_game_of_the_same_number(self, bot):
        def run(**options):
            return games_of(playout.simulate("checkers", 20, seed=1, first_game=5, record=True, **options))

        assert [game[:9] for game in run(bots=bot, opening_plies=9)] == [game[:9] for game in run()]
        assert run(bots=bot, epsilon=1) == run(bots=bot, opening_plies=1000) == run()

    def test_after_the_opening_the_bot_makes_every_move(self):
        run = playout.simulate("score_four", 10, bots=first_move, opening_plies=5, seed=2, record=True)
        for game in games_of(run):
            state = run.game.new_state()
            for ply, action in enumerate(game):
                assert ply < 5 or action == state.legal_actions()[0]
                state.apply(action)
        assert (run.opening_plies, run.epsilon, run.to_dict()["opening_plies"]) == (5, 0, 5)

    def test_epsilon_is_the_share_of_random_moves_and_they_are_uniform(self):
        def counting(state, rng):
            asked.append(1)
            return state.legal_actions()[0]

        asked = []
        run = playout.simulate("connect_four", 3000, bots=counting, epsilon=0.25, seed=3, record=True)
        assert abs(1 - len(asked) / run.plies - 0.25) < 4 * math.sqrt(0.25 * 0.75 / run.plies)
        firsts = Counter(game[0] for game in games_of(run))
        assert all(abs(firsts[column] - 3000 / 28) < 4 * math.sqrt(3000 / 28) for column in range(1, 7))

    @pytest.mark.parametrize(
        ("options", "error"),
        [
            ({"epsilon": 1.5}, playout.OptionError),
            ({"epsilon": math.nan}, playout.OptionError),
            ({"epsilon": "0.1"}, TypeError),
            ({"opening_plies": -1}, playout.OptionError),
            ({"opening_plies": 1001}, playout.LimitError),
        ],
    )
    def test_bad_values_are_refused_by_name(self, options, error):
        with pytest.raises(error, match=next(iter(options))):
            playout.simulate("tapatan", 1, **options)

    @pytest.mark.parametrize("change", [{"epsilon": 0.2}, {"opening_plies": 1}])
    def test_a_checkpoint_knows_them(self, tmp_path, change):
        playout.simulate("tapatan", 2, checkpoint=tmp_path / "run.json")
        with pytest.raises(playout.OptionError, match=f"{next(iter(change))} differs"):
            playout.simulate("tapatan", 2, checkpoint=tmp_path / "run.json", **change)


class TestOpenings:
    @pytest.mark.parametrize(
        ("spec", "plies"), [("checkers", 4), ("connect_four", 3), ("tapatan", 3), ("einsperren", 2)]
    )
    def test_every_position_comes_once_before_any_comes_again(self, tmp_path, spec, plies):
        layer = [playout.load(spec).new_state()]
        for _ in range(plies):
            children = [(state.copy(), action) for state in layer for action in state.legal_actions()]
            layer = list({(state.apply(action), state.key)[1]: state for state, action in children}.values())
        assert not any(state.is_over for state in layer)
        _, records = saved(tmp_path, spec, ["random"] * 2, 4 * len(layer), seed=1, opening_plies=plies)
        keys = [opening_key(record, plies) for record in records[::2]]
        assert sorted(keys[: len(layer)]) == sorted(keys[len(layer) :]) == sorted(state.key for state in layer)

    def test_each_lineup_meets_every_opening(self, tmp_path):
        _, records = saved(tmp_path, "tic_tac_toe", ["random"] * 3, 2 * 3 * 9, seed=2)
        assert len({(record.players, record.moves[0]) for record in records}) == 6 * 9

    def test_they_do_not_depend_on_the_length_of_the_run_or_its_threads(self, tmp_path):
        short, long = (
            saved(tmp_path, "tapatan", ["random"] * 2, n, seed=3, opening_plies=2, threads=t)[1]
            for n, t in ((100, 1), (200, 3))
        )
        assert short == long[:100]

    def test_long_openings_of_a_small_game_stop_short_of_its_end(self):
        assert playout.tournament("pong_hau_ki", ["random"] * 2, 400, opening_plies=1000, seed=4).games == 400


class TestDistinct:
    def test_one_game_a_hundred_times_claims_what_one_game_gives(self):
        with repeating() as caught:
            run = playout.simulate("tic_tac_toe_3d:players=3", 100, bots="engine:nodes=100", seed=1)
        once = playout.simulate("tic_tac_toe_3d:players=3", 1, bots="engine:nodes=100", seed=1)
        assert (run.distinct, run.repeats, max(run.wins)) == (1, 99, 100)
        assert (run.win_rates, run.draw_rate) == (once.win_rates, once.draw_rate)
        assert "99 games are repeats" in str(run)
        assert caught[0].filename == __file__

    @pytest.mark.parametrize(
        "options",
        [
            {"bots": "mcts:nodes=300"},
            {"bots": [ENGINE, "random"]},
            {"bots": any_move},
            {"bots": lambda state, rng, own=random.Random(1): own.choice(state.legal_actions()[:2])},  # noqa: B008
            {"bots": ENGINE, "epsilon": 0.01},
        ],
    )
    def test_repeats_by_chance_are_true_samples(self, options):
        state = playout.load("tic_tac_toe").parse("a1/b2/0")
        run = playout.simulate(state, 300, seed=2, record=True, **options)
        assert run.distinct == len(set(games_of(run))) < 300
        assert run.repeats == 0
        assert run.draw_rate.high - run.draw_rate.low < 0.12

    def test_random_openings_make_deterministic_bots_no_more_varied_than_they_are(self):
        with repeating():
            run = playout.simulate("tic_tac_toe", 200, bots=ENGINE, opening_plies=1, seed=3)
        assert (run.distinct, run.repeats) == (9, 191)
        assert all(rate.high - rate.low > 0.29 for rate in run.win_rates)

    def test_a_clock_is_no_source_of_chance(self):
        with repeating():
            run = playout.simulate("tic_tac_toe", 300, bots="alphabeta:time=0.0001", seed=3)
        assert run.repeats == 300 - run.distinct

    def test_deals_make_games_distinct_and_kernels_do_not_count(self):
        assert playout.simulate("null_und_nichtig:deals=1", 30, bots=first_move).distinct == 30
        assert playout.simulate("tic_tac_toe", 30).distinct is None
        assert playout.simulate("tic_tac_toe", 30, bots="greedy").distinct is None

    def test_the_count_stops_at_its_cap(self, monkeypatch):
        monkeypatch.setattr(distinct, "MOST_DISTINCT", 10)
        run = playout.simulate("connect_four", 40, bots=first_move, opening_plies=12, seed=4)
        assert (run.distinct, run.repeats) == (10, 0)

    def test_two_distinct_games_decide_no_test(self):
        with repeating():
            result = playout.tournament("connect_four", [first_move, last_move], 10**9, opening_plies=0, sprt=(0, 20))
        once = playout.tournament("connect_four", [first_move, last_move], 2, opening_plies=0, sprt=(0, 20))
        assert (result.distinct, result.games, result.repeats) == (2, 42, 40)
        assert result.sprt == once.sprt
        assert result.sprt.accepted is None
        for many, one in zip((*result.standings, *result.pairings), (*once.standings, *once.pairings), strict=True):
            assert (many.score, many.win_rate, many.elo) == (one.score, one.win_rate, one.elo)

    def test_only_the_deterministic_pairings_lose_their_repeats(self, tmp_path):
        bots = [first_move, ENGINE, any_move]
        with repeating():
            result, records = saved(tmp_path, "tic_tac_toe", bots, 6 * 45, seed=5)
        assert result.distinct == len({(record.players, record.moves) for record in records})
        assert result.repeats == 2 * (45 - 9)
        assert result.pairings[0].score == playout.tournament("tic_tac_toe", bots[:2], 18, seed=5).pairings[0].score

    @pytest.mark.parametrize(
        "run",
        [
            lambda **options: playout.simulate("tic_tac_toe", 300, bots=last_move, opening_plies=2, **options),
            lambda **options: playout.tournament(
                "tic_tac_toe", [first_move, last_move], 300, opening_plies=2, **options
            ),
        ],
    )
    def test_a_resumed_run_remembers_its_games_unless_the_checkpoint_is_older(self, tmp_path, monkeypatch, run):
        def stop(done, total):
            if done >= 100:
                raise KeyboardInterrupt

        monkeypatch.setattr("playout._runs.sinks.progress._SECONDS", 0)
        with pytest.raises(playout.Interrupted):
            run(seed=6, checkpoint=tmp_path / "new.json", progress=stop)
        old = json.loads((tmp_path / "new.json").read_text())
        del old["checksum"]
        for added in ("distinct", "by_chance", "repeated", "uncompared"):
            old["progress"]["totals"].pop(added, None)
        checksum = zlib.crc32(json.dumps(old, sort_keys=True, separators=(",", ":")).encode())
        (tmp_path / "old.json").write_text(json.dumps({**old, "checksum": checksum}))

        with warnings.catch_warnings(action="ignore"):
            whole, new, older = (run(seed=6, checkpoint=tmp_path / name) for name in ("a.json", "new.json", "old.json"))
            assert run(seed=6, checkpoint=tmp_path / "old.json") == older
        assert new == whole
        assert older.distinct is None
        assert older.repeats >= whole.repeats > 0

    def test_the_command_warns_in_one_line_and_its_remedy_works(self):
        command = ["simulate", "connect_four", "--bots", ENGINE, "-n", 20, "--seed", 1, "--json"]
        same, varied = run_cli(*command), run_cli(*command, "--opening-plies", 6, "--epsilon", 0.05)
        assert (json.loads(same.stdout)["distinct"], json.loads(varied.stdout)["distinct"]) == (1, 20)
        assert same.stderr.startswith("playout: warning: 19 of the 20")
        assert (same.stderr.count("\n"), varied.stderr) == (1, "")
