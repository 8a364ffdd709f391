"""Text boards and SVG."""

import itertools
import random
import re
import runpy
from xml.etree import ElementTree

import numpy as np
import pytest

import playout
from support import ROOT, SPECS, after, random_walk


def start(spec, *moves):
    return after(playout.load(spec).new_state(1), *moves)


def shapes(svg, kind):
    return ElementTree.fromstring(svg).findall(f".//*[@class='{kind}']")


def cards_in(svg):
    return [card.get("aria-label") for card in shapes(svg, "card")]


@pytest.mark.parametrize("spec", SPECS)
def test_pictures_tell_positions_apart_without_colour(spec):
    states = list(random_walk(spec, 2))
    states = [state.game.parse(state.position()) for state in states[:12] + states[-12:]]
    views = {(state.view(0), state.player) for state in states}
    assert len({state.text(0) for state in states}) == len(views)
    assert len({re.sub(r"#\w{6}", "", state.svg(0)) for state in states}) == len(views)


@pytest.mark.parametrize("spec", SPECS)
def test_pictures_fit_mark_the_last_move_and_leave_the_state_alone(spec):
    states = list(random_walk(spec, 4))
    for state in states[1 :: len(states) // 6 + 1] + states[-1:]:
        history, svg, text = state.history, state.svg(), str(state)
        assert state.history == history
        assert svg == state._repr_svg_() == svg._repr_svg_()
        assert max(map(len, text.splitlines())) <= 80
        assert text.isascii()
        if not re.search("Last move: (pass|accept|correct|huff)|Deal . of .: each", text):
            assert shapes(svg, "last-move")
        assert bool(shapes(svg, "winning")) == ("[" in text) == (state.outcome == "row")
        root = ElementTree.fromstring(svg)
        for shape in root.iter():
            for axis, size in (("x", "width"), ("y", "height")):
                assert 0 <= float(shape.get(axis, 0)) + float(shape.get(size, 0)) <= float(root.get(size))


BOARDS = [
    (
        after(playout.load("checkers").parse("W:Wc3,Kc1:Bd4,f6,Kb8"), "c3xe5xg7"),
        """
8    B     .     .     .
7 .     .     .    (w)
6    .     .     x     .
5 .     .    (.)    .
4    .     x     .     .
3 .    (.)    .     .
2    .     .     .     .
1 .     W     .     .
  a  b  c  d  e  f  g  h
Men are w and b, kings W and B.
Last move: c3xe5xg7. Black to move.""",
    ),
    (
        start("score_four:depth=2,line=3", "a1", "a1", "b1", "d2", "c1"),
        """
  level 1        level 2
2 .  .  .  O   2 .  .  .  .
1[X][X][X] .   1 O  .  .  .
  a  b  c  d     a  b  c  d
Cubes in hand: X 13, O 14.
Last move: c1. Player 0 (X) wins with a row.""",
    ),
    (
        start("pong_hau_ki", "a3-b2"),
        r"""
3 (.)          X
   |  \     /  |
2  |    (X)    |
   |  /     \  |
1  O --------- O
   a     b     c
Last move: a3-b2. Player 1 (O) to move.
Draw counter: 1 of 200.""",
    ),
    (
        start("einsperren:edges=a1-b1 b1-c1 a1-c1 a1-c2,start=a1/c1"),
        """
2              .

1  X --- . --- O
   a     b     c
Also joined: a1-c1 a1-c2.
Player 0 (X) to move.""",
    ),
]


@pytest.mark.parametrize(("state", "board"), BOARDS, ids=["checkers", "cubes", "points", "figure"])
def test_text_boards(state, board):
    assert str(state) == board[1:]


def test_checkers_shows_kings_captures_and_pieces_that_can_be_huffed():
    svg = BOARDS[0][0].svg()
    assert [len(shapes(svg, kind)) for kind in ("white", "black", "crown", "taken")] == [2, 1, 2, 2]
    missed = start("checkers:huffing=true", "c3-d4", "f6-e5", "a3-b4")
    assert len(shapes(missed.svg(), "huffable")) == 1
    assert "huff d4" in str(missed)
    assert not shapes(after(missed, "correct").svg(), "taken")


def test_black_sees_the_board_from_the_other_side():
    lines = start("checkers:variant=english").text(0).splitlines()
    assert lines[0].split() == ["1", "w", "w", "w", "w", "|", "32", "31", "30", "29"]
    assert lines[8].split() == list("hgfedcba")


def test_every_cube_is_in_the_view_and_in_a_plan():
    state = list(random_walk("score_four", 1))[20]
    assert len(shapes(state.svg(), "cube")) == len(shapes(state.svg(), "tile")) == 20


def test_no_cube_hides_one_of_another_column():
    cells = [f"{file}{rank}.{level}" for file in "abcd" for rank in range(1, 9) for level in range(1, 9)]
    random.Random(1).shuffle(cells)
    owned = [cells[player::4] for player in range(4)]
    game = playout.load("tic_tac_toe_3d:players=4,width=4,line=8,cubes=80")
    boxes = []
    for cube in shapes(game.parse("/".join([*map(" ".join, owned), "0"])).svg(), "cube"):
        corners = [tuple(map(float, pair.split(","))) for face in cube[:3] for pair in face.get("points").split()]
        boxes.append([edge(axis) for axis in zip(*corners, strict=True) for edge in (min, max)])
    assert len(boxes) == len(cells)
    overlaps = [
        (a, b)
        for a, b in itertools.combinations(boxes, 2)
        if a[0] < b[1] and b[0] < a[1] and a[2] < b[3] and b[2] < a[3]
    ]
    assert len(overlaps) == 32 * 7  # each cube on the one beneath it


@pytest.mark.parametrize("spec", ["checkers", "checkers:variant=english", "tic_tac_toe_3d:players=4", "einsperren"])
def test_a_terminal_colours_the_pieces_and_nothing_else_on_the_board(spec):
    for state in list(random_walk(spec, 1))[:20]:
        board = re.split(r"Men are|Cubes in hand|Last move|Player", state.text(0))[0]
        painted = sum(len(re.findall(pattern, board)) for pattern in state._scene().inks())
        view = state.view()
        assert painted == (
            sum(map(len, view.cubes))
            if spec == "einsperren"
            else sum(np.ravel(view.board) != (None if "3d" in spec else ""))
        )


def test_cards_show_what_the_viewer_knows_and_no_more():
    for state in list(random_walk("null_und_nichtig:players=3,deals=2", 1))[1:39:3]:
        twin = state.resample(1, seed=5)
        assert (twin.text(1), twin.svg(1), str(twin), twin.svg()) == (
            state.text(1),
            state.svg(1),
            str(state),
            state.svg(),
        )
        view = state.view(1)
        assert " ".join(view.hand) in state.text(1)
        assert sorted(cards_in(state.svg(1))) == sorted([*cards_in(state.svg()), *view.hand])
        assert {*view.trick, *sum(view.piles, ())} <= set(cards_in(state.svg())) <= set(view.seen)


def test_the_viewer_must_be_a_player():
    for draw in (start("tapatan").text, start("tapatan").svg):
        with pytest.raises(playout.OptionError, match="from 0 to 1"):
            draw(2)


def test_the_gallery_is_up_to_date():
    folder = ROOT / "docs" / "images"
    pictures = dict(runpy.run_path(str(folder / "redraw.py"))["pictures"]())
    assert set(pictures) == {f"{name}.svg" for name in playout.games()}
    for name, svg in pictures.items():
        assert (folder / name).read_text(encoding="utf-8") == svg, "run docs/images/redraw.py"
