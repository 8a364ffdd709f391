"""The readers under damaged files and long ones."""

import random
import tracemalloc
import warnings

import pytest

import playout
from playout._records.moves import MoveError, MovePlayer
from support import DATA, random_walk

SAMPLES = DATA / "released" / "0.1.0"
SPLINTERS = [
    *(letter.encode() for letter in '[]"{}()*%\\/:x-.,K½²\u0663\u017f\u212a\n\0\ufeff'),
    *(b"...", b"1-1", b"0-1", b"99"),
    *(b'[FEN "', b'[GameType "21"]', b"null", b"-1", b"1e999", b"true", b"[]", b"{}", b"\\ud800", b"\xff", b"\xc3"),
]


def damaged(content, rng):
    data = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = rng.choice(
            [b"", rng.choice(SPLINTERS), rng.choice(SPLINTERS), data[other : other + 20], rng.randbytes(1)]
        )
        data[at : at + rng.choice([0, 0, 1, 3, 30])] = new
    return data


@pytest.mark.filterwarnings("ignore::playout.RecordWarning")
@pytest.mark.parametrize("rounds", [700, pytest.param(30_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("suffix", "separator"), [(".pdn", b"*\n\n"), (".jsonl", b"\n")])
def test_a_damaged_file_gives_sound_records_or_our_own_error(suffix, separator, rounds, tmp_path):
    games = [game + separator for game in (SAMPLES / f"games{suffix}").read_bytes().split(separator)[:-1]]
    games += [game.replace(b"GameType", b"Other") for game in games]
    rng, path, copy = random.Random(rounds), tmp_path / f"damaged{suffix}", tmp_path / f"copy{suffix}"
    survivors, refusals = [], 0
    for _ in range(rounds):
        path.write_bytes(damaged(b"".join(rng.choices(games, k=rng.choice([1, 2]))), rng))
        try:
            survivors += playout.read_games(path, on_error=rng.choice(["raise", "skip"]))
        except playout.PlayoutError:
            refusals += 1
    assert min(refusals, len(survivors)) > rounds // 10
    playout.write_games(copy, survivors)
    for before, again in zip(survivors, playout.read_games(copy), strict=True):
        assert (again.moves, again.winners, again.end()) == (before.moves, before.winners, before.end())


@pytest.mark.parametrize("spec", ["checkers", "checkers:variant=russian", "checkers:huffing=true", "tapatan"])
def test_remembered_moves_mean_what_parsed_ones_do(spec):
    states = [state for seed in range(12) for state in random_walk(spec, seed)]
    texts = sorted({move for state in states for move in state.legal_moves()})
    rng, player = random.Random(1), MovePlayer()
    for state in states:
        for move in state.legal_moves() + rng.sample(texts, 3):
            played = state.copy()
            try:
                action = state.action_of(move)
            except playout.PlayoutError:
                with pytest.raises(MoveError):
                    player.play(played, [move])
            else:
                assert player.play(played, [move]) == (state.move_text(action),)
                assert played.history == (*state.history, action)


@pytest.mark.parametrize("name", ["games.pdn", "games.jsonl"])
def test_memory_does_not_grow_with_the_file(name, tmp_path):
    path = tmp_path / name
    playout.write_games(path, [playout.Record.from_state(playout.load("checkers").new_state(), {"Note": "x" * 2000})])
    good = path.read_text()
    peaks = []
    for pairs in (300, 1500):
        path.write_text((good + good.replace("29", "20").replace("czech", "none")) * pairs)
        with warnings.catch_warnings():
            warnings.simplefilter("default")
            warnings.showwarning = lambda *_: None
            tracemalloc.start()
            assert sum(1 for _ in playout.read_games(path, on_error="skip")) == pairs
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    assert peaks[1] < peaks[0] + 100_000
