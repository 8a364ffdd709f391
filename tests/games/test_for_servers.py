"""What a program needs to show a game: its moves so far, their paths, threats, tricks, rules and a saved state."""

import json

import pytest

import playout
from support import DATA, SPECS, VARIANTS, after, random_walk, run_cli


def sample(spec):
    states = list(random_walk(spec, 3))
    return states[:: len(states) // 8 + 1] + states[-2:]


def pieces(state):
    """Each occupied place, with its owner."""
    view = state.view()
    if isinstance(view, playout.CubesView):
        cells = (
            (x, y, z, owner)
            for z, level in enumerate(view.board)
            for y, row in enumerate(level)
            for x, owner in enumerate(row)
        )
        return {(x, y, z): owner for x, y, z, owner in cells if owner is not None}
    if isinstance(view, playout.CheckersView):
        owners = {colour[0]: player for player, colour in enumerate(view.colours)}
        return {
            (x, y): owners[piece.lower()] for y, row in enumerate(view.board) for x, piece in enumerate(row) if piece
        }
    held = getattr(view, "cubes", ())
    return {(ord(name[0]) - ord("a"), int(name[1]) - 1): player for player, names in enumerate(held) for name in names}


@pytest.mark.parametrize("spec", SPECS)
def test_moves_say_who_made_each(spec):
    *states, end = random_walk(spec, 1)
    expected = [(state.player, state.move_text(action)) for state, action in zip(states, end.history, strict=True)]
    assert [(move.player, move.move) for move in end.moves()] == expected
    assert end.moves(1) == end.moves()
    with pytest.raises(playout.OptionError):
        end.moves(9)


@pytest.mark.parametrize("spec", SPECS)
def test_a_path_is_what_its_move_does_to_the_board(spec):
    for state in sample(spec):
        paths, before = state.legal_paths(), pieces(state)
        assert [path.move for path in paths] == state.legal_moves()
        for path in paths[:: len(paths) // 12 + 1]:
            left = {place: owner for place, owner in before.items() if place not in (*path.places[:1], *path.captured)}
            expected = left | dict.fromkeys(path.places[-1:], state.player)
            assert path.move == "correct" or pieces(after(state, path.move)) == expected, (state.position(), path)


@pytest.mark.parametrize(
    "spec", ["tapatan", "pong_hau_ki", "connect_four:players=3,cubes=9,draw_after=9", "qubic:cubes=9,line=3"]
)
def test_threats_are_the_wins_of_the_same_board_with_another_mover(spec):
    found = 0
    for state in (state for seed in range(8) for state in list(random_walk(spec, seed))[:-1]):
        for player in range(state.game.num_players):
            fields = state.position().split("/")
            fields[state.game.num_players] = str(player)
            turned = state.game.parse("/".join(fields))
            wins = [path for path in turned.legal_paths() if after(turned, path.move).winners == (player,)]
            assert set(state.threats(player)) == set(wins)
            found += len(wins)
    assert found


def test_nobody_threatens_without_a_cube_or_a_board():
    assert playout.load("tic_tac_toe").parse("a1 b1 a2 b3 c2/b2 a3 c3/1").threats(0) == []
    assert playout.load("checkers").parse("W:Wa1:Bb2").threats(0) == []


def test_the_captures_that_were_missed():
    start = playout.load("checkers:huffing=true").parse("W:Wc3,g3:Bd4")
    assert start.missed_captures() == []
    assert after(start, "g3-h4").missed_captures() == [playout.MovePath("c3xe5", ((2, 2), (4, 4)), ((3, 3),))]


def test_the_last_trick_and_the_score_sheet():
    states = list(random_walk("null_und_nichtig:players=3,deals=2", 1))
    moves = [move.move for move in states[-1].moves()]
    assert [states[ply].last_trick for ply in (0, 11)] == [None, None]
    for ply, last in (12, 12), (14, 12), (39, 39), (50, 39), (78, 78):
        trick = states[ply].last_trick
        assert (list(trick.cards), trick.leader) == (moves[last - 3 : last], states[last - 3].player)
        assert trick.winner == (trick.leader + max(range(3), key=lambda index: int(trick.cards[index][1:]))) % 3
        assert trick.ends_deal == (last % 39 == 0)
    first, second = states[-1].score_sheet
    assert (first, second) == (states[39].last_trick.pile_scores, states[-1].view().pile_scores)
    assert (states[38].score_sheet, states[39].score_sheet) == ((), (states[39].view().totals,))
    *_, other = random_walk("tapatan", 1)
    assert (other.last_trick, other.score_sheet) == (None, ())


@pytest.mark.parametrize("spec", SPECS)
def test_a_state_goes_through_json_with_its_history(spec):
    for state in sample(spec)[-3:]:
        copy = playout.State.from_dict(json.loads(json.dumps(state.to_dict())))
        assert (copy, copy.history, copy.repetitions) == (state, state.history, state.repetitions)


def test_the_states_of_every_release_are_read():
    lines = [
        json.loads(line) for file in DATA.glob("released/*/states.jsonl") for line in file.read_text().splitlines()
    ]
    assert {playout.load(line["game"]).name for line in lines} == set(playout.games())
    for line in lines:
        assert playout.State.from_dict(line).position() == line["end"]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"version": 2}, '"version" 1'), ({"moves": ["b2", "b2"]}, "move 2: illegal"), ({"start": 3}, r"\$.start")],
)
def test_a_bad_saved_state_is_refused(change, message):
    with pytest.raises(playout.PlayoutError, match=message):
        playout.State.from_dict(playout.load("tapatan").new_state().to_dict() | change)


def test_a_record_goes_on_only_from_its_own_end():
    game = playout.load("tapatan")
    record = playout.Record.from_state(after(game.new_state(), "b2"), {"Result": "*", "Site": "Brno"})
    ended = record.continued(after(record.end(), "a1"), winners=[1], reason="resignation")
    assert (ended.moves, ended.tags, ended.verdict) == (
        ("b2", "a1"),
        {"Site": "Brno"},
        "Player 1 (O) wins by resignation.",
    )
    with pytest.raises(playout.OptionError, match="does not go on"):
        record.continued(game.parse("a1//1"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_draw_is_called_where_the_solver_finds_one(variant, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path))
    game = playout.load("checkers", variant=variant)
    endings = [state for seed in range(30) for state in list(random_walk(game, seed))[:-1] if len(pieces(state)) <= 3]
    called = [playout.called_draw(game.parse(state.position())) for state in endings]
    assert called == ["proven_draw" if playout.solve(state).value == 0 else None for state in endings]
    assert set(called) == {"proven_draw", None}
    assert playout.called_draw(game.new_state()) is None


def test_the_rules_follow_the_options():
    def rules(spec):
        return " ".join(run_cli("rules", spec).stdout.split())

    assert (
        len({" ".join(playout.load(spec).rules()) for spec in SPECS if playout.load(spec).name != "einsperren"})
        == len(SPECS) - 2
    )
    english = rules("checkers:variant=english")
    assert "Black moves first" in english
    assert "any distance" not in english
    assert "4 or more cubes" in rules("tic_tac_toe_3d:players=3")
    assert "shifts" not in rules("connect_four:width=5")


def test_connect_four_positions_as_columns():
    game = playout.load("connect_four")
    assert game.parse(" 4453\n") == after(game.new_state(), "d", "d", "e", "c")
    for text, message in ("4444444", "move 7: d is full"), ("48", "move 2"), ("12121212", "move 8: the game is over"):
        with pytest.raises(playout.NotationError, match=message):
            game.parse(text)
