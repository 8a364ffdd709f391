"""Random annotated games, written in every spelling of the reading grammar by code of their own, read back the same."""

import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playout
from playout import Variation
from support import VARIANTS

pytestmark = pytest.mark.filterwarnings("error::playout.RecordWarning")

GAME_TYPES = {"czech": 29, "english": 21, "russian": 25, "brazilian": 26, "pool": 23}


def random_line(rng, state, plies, depth=0):
    moves, comments, marks, variations = [], {}, {}, {}
    while len(moves) < plies and not state.is_over:
        if depth < 2 and rng.random() < 0.1:
            variations[len(moves)] = (random_line(rng, state.copy(), rng.randint(1, 4), depth + 1),)
        moves.append(rng.choice(state.legal_moves()))
        state.play(moves[-1])
        if rng.random() < 0.15:
            comments[len(moves)] = rng.choice(["a ( b", "1. 9-13 *", "[%clk 0:01]", "50% ; /x/"])
        if rng.random() < 0.15:
            marks[len(moves)] = rng.choice([("!",), ("?!", "$14"), ("$7",)])
    return Variation(tuple(moves), comments, marks, variations)


class Speller:
    def __init__(self, rng, game):
        self.rng, self.game = rng, game
        self.kind, self.corner = rng.choice("ANS"), rng.randrange(4)
        self.numbers_moves = rng.random() < 0.7

    def name(self, place):
        """From the corner, as the player who starts sees it."""
        column, row = (7 - axis for axis in place) if self.game.options["first"] == "black" else place
        column, row = 7 - column if self.corner % 2 else column, 7 - row if self.corner > 1 else row
        if self.kind == "N":
            return f"{4 * row + column // 2 + 1:{self.rng.choice(['', '02'])}}"
        return "abcdefgh"[column] + str(row + 1)

    def move(self, state, move):
        paths = state.legal_paths()
        path = next(one for one in paths if one.move == move)
        names, rivals = list(map(self.name, path.places)), [one for one in paths if one.places[-1] == path.places[-1]]
        join = self.rng.choice("x:") if path.captured else "-"
        forms = [join.join(names)]
        if len(rivals) == 1:
            forms += [names[0] + join + names[-1]]
            forms += [names[0] + names[-1]] * (self.kind != "N") + [names[0][0] + names[-1]] * (self.kind == "S")
        return self.rng.choice(forms)

    def line(self, line, state, first_ply):
        for ply, move in enumerate(line.moves):
            before, marks = state.copy(), list(line.marks.get(ply + 1, ()))
            number, is_reply = divmod(first_ply + ply, 2)
            prefixes = (
                ["", f"{number + 1}... ", f"{number + 1}. ... "] if is_reply else [f"{number + 1}. ", f"{number + 1}."]
            )
            strength = self.rng.choice(["{}", "({})"]).format(marks.pop(0)) if marks and marks[0][0] != "$" else ""
            yield self.rng.choice(prefixes) * self.numbers_moves + self.move(state, move) + strength
            state.play(move)
            yield from marks
            extras = ["{" + line.comments[ply + 1] + "}"] if ply + 1 in line.comments else []
            extras += [
                f"({self.joined(self.line(one, before, first_ply + ply))})" for one in line.variations.get(ply, ())
            ]
            yield from self.rng.sample(extras, len(extras))

    def joined(self, items):
        return "".join(item + self.rng.choice([" ", " ", "\n", "\t ", " % 1. 9-13 {\n"]) for item in items)

    def position(self, state):
        cells = [(piece, (x, y)) for y, row in enumerate(state.view().board) for x, piece in enumerate(row) if piece]
        sides = [
            side + ",".join("K" * piece.isupper() + self.name(place) for piece, place in cells if piece.upper() == side)
            for side in self.rng.sample("WB", 2)
        ]
        return ":".join([state.view().colours[state.player][0].upper(), *sides]) + self.rng.choice(["", "."])


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(VARIANTS), st.sampled_from(["white", "black"]), st.integers(0, 2**32))
def test_every_spelling_reads_back_the_same(variant, first, seed):
    rng, game = random.Random(seed), playout.load("checkers", variant=variant, first=first, draw_after=10_000)
    text, expected = "", []
    for _ in range(2):
        speller, start = Speller(rng, game), game.new_state()
        random_line(rng, start, rng.choice([0, 0, 9, 20]), depth=9)
        start = game.new_state() if start.is_over else game.parse(start.position().partition(":H")[0])
        line = random_line(rng, start.copy(), rng.randint(1, 14))
        setup = rng.choice(['[FEN "{}"]', '/FEN "{}"/']).format(speller.position(start))
        notation = speller.kind + str(speller.corner) + rng.choice(["", ",0"])
        tag = f'[GameType "{GAME_TYPES[variant]},{first[0].upper()},8,8,{notation}"]'
        items = [tag, *[setup] * (start != game.new_state()), *speller.line(line, start.copy(), start.player)]
        text += speller.joined(items[:-1]) + items[-1] + rng.choice(["*", " *", "\n*\n", " 0-0 "])
        expected.append((start.position(), line))
    records = list(playout.read_games(io.StringIO(text)))
    found = [(one.position, Variation(one.moves, one.comments, one.marks, one.variations)) for one in records]
    assert found == expected, text


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(VARIANTS), st.integers(0, 2**32))
def test_what_we_write_reads_back_the_same(tmp_path_factory, variant, seed):
    game, path = playout.load("checkers", variant=variant), tmp_path_factory.getbasetemp() / "annotated.pdn"
    line = random_line(random.Random(seed), game.new_state(), 30)
    notes = {"comments": line.comments, "marks": line.marks, "variations": line.variations}
    playout.write_games(path, [playout.Record(game, game.new_state().position(), line.moves, **notes)])
    [record] = playout.read_games(path)
    assert Variation(record.moves, record.comments, record.marks, record.variations) == line


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(VARIANTS), st.integers(0, 2**32))
def test_games_need_neither_tags_nor_numbers(variant, seed):
    rng, game = random.Random(seed), playout.load("checkers", variant=variant)
    speller = Speller(rng, game)
    speller.kind, speller.corner = rng.choice(
        [("A", 3), ("N", 1)] if game.options["first"] == "black" else [("A", 0), ("N", 2)]
    )
    lines = [random_line(rng, game.new_state(), rng.randint(1, 6)) for _ in range(3)]
    texts = (
        speller.joined(speller.line(line, game.new_state(), 0)) + rng.choice(["*", "1-0", "1-1"]) for line in lines
    )
    records = playout.read_games(io.StringIO(text := speller.joined(texts)), game)
    assert [Variation(one.moves, one.comments, one.marks, one.variations) for one in records] == lines, text
