"""The checkers networks: the engine against plain integer arithmetic, and their files."""

import math
import zlib

import numpy as np
import pytest

import playout
from playout import _core
from playout._base.weights import PACKAGED_WEIGHTS, use_weights
from playout._families import checkers
from support import VARIANTS, after, random_walk

ENGLISH = (PACKAGED_WEIGHTS / "english.nnue").read_bytes()
HEADER = b"playout network 1 128 1024 16 32 8\n"


class PlainNetwork:
    """Written from docs/training.md."""

    def __init__(self, contents):
        assert contents.startswith(HEADER)
        self.rest = contents[len(HEADER) :]
        self.first = self.layer(128, 1024, "<i2", "<i2")
        sizes = (512, 16, "i1"), (16, 32, "<i2"), (32, 1, "<i2")
        self.heads = [[self.layer(*size, "<i4") for size in sizes] for _ in range(8)]
        assert self.rest == zlib.crc32(contents[:-4]).to_bytes(4, "little")

    def layer(self, inputs, units, weight_type, bias_type):
        weights, biases = self.take(inputs * units, weight_type).reshape(inputs, units), self.take(units, bias_type)
        return lambda values: values @ weights + biases

    def take(self, count, kind):
        numbers = np.frombuffer(self.rest, kind, count)
        self.rest = self.rest[numbers.nbytes :]
        return numbers.astype(int)

    def score(self, state):
        planes = state.observation(state.player)[:4, np.add.outer(range(8), range(8)) % 2 == 0].astype(int)
        pieces, has_kings = planes.sum(), planes[1::2].any()
        phase = 4 + sum(pieces >= n for n in (6, 9, 12)) if has_kings else sum(pieces >= n for n in (11, 15, 19))
        first, second, output = self.heads[phase]
        left, right = self.first(planes.ravel()).astype(np.int16).astype(int).clip(0, 255).reshape(2, -1)
        hidden = (first((left * right + 256) >> 9) >> 3).clip(0, 1024)
        return math.trunc(output((second(hidden) >> 10).clip(0, 1024))[0] / 4096)


def sealed(contents):
    return contents + zlib.crc32(contents).to_bytes(4, "little")


def extreme_network():
    """Sums that wrap around, and bytes from end to end of their range."""
    rng = np.random.default_rng(1)
    wraps = rng.integers(-(2**15), 2**15, (129, 1024)) * (rng.random(1024) < 0.2)
    blocks = [(wraps + rng.integers(-90, 100, (129, 1024))).astype("<i2")]
    for _ in range(8):
        blocks += [rng.integers(-128, 128, 512 * 16).astype("i1"), rng.integers(-9000, 9000, 16).astype("<i4")]
        for inputs, units, most in (16, 32, 600), (32, 1, 150):
            blocks += [
                rng.integers(-most, most, inputs * units).astype("<i2"),
                rng.integers(0, 9999, units).astype("<i4"),
            ]
    return sealed(HEADER + b"".join(block.tobytes() for block in blocks))


@pytest.fixture
def install(tmp_path):
    use_weights(tmp_path)
    yield (tmp_path / "english.nnue").write_bytes
    use_weights(PACKAGED_WEIGHTS)


def check_scores(spec, network, games):
    """One bot goes through whole games, so each score comes of a long run of updates."""
    bot, values = playout.Bot("alphabeta:depth=1,quiescence=false,reductions=false"), set()
    for seed in range(games):
        for state in list(random_walk(spec, seed))[:-1]:
            for line in playout.search(state, bot, lines=99).lines:
                moved = after(state, line.move)
                if not moved.is_over and moved.view().draw_counter == 0:
                    wanted = np.tanh(-network.score(moved) / 256).clip(-0.99, 0.99)
                    assert line.value == pytest.approx(wanted, abs=1e-12), moved.position()
                    values.add(line.value)
    assert len(values) > 100


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_is_scored_by_its_network(variant):
    contents = (PACKAGED_WEIGHTS / f"{checkers.VARIANTS[variant].weights}.nnue").read_bytes()
    assert len(contents) <= 2_000_000
    check_scores(f"checkers:variant={variant}", PlainNetwork(contents), games=3)


def test_no_network_is_a_copy_of_another():
    contents = [file.read_bytes() for file in PACKAGED_WEIGHTS.glob("*.nnue")]
    assert len(set(contents)) == len(contents) >= 4


@pytest.mark.parametrize("instruction_set", ["scalar", "avx2", "avx512"])
@pytest.mark.parametrize("contents", [ENGLISH, extreme_network()], ids=["trained", "extreme"])
def test_every_instruction_set_gives_the_plain_score(instruction_set, contents, install, monkeypatch):
    monkeypatch.setenv("PLAYOUT_SIMD", instruction_set)
    if playout.instruction_set() != instruction_set:
        pytest.skip(f"this processor lacks {instruction_set}")
    install(contents)
    _core.take_last_kernel()
    check_scores("checkers:variant=english", PlainNetwork(contents), games=4)
    assert _core.take_last_kernel() == instruction_set


def flipped(place):
    return ENGLISH[:place] + bytes([ENGLISH[place] ^ 1]) + ENGLISH[place + 1 :]


DAMAGE = {
    "empty": (b"", "ends too soon"),
    "shortened": (ENGLISH[:-1], "ends too soon"),
    "lengthened": (ENGLISH + b"\n", "checksum is wrong"),
    "a weight": (flipped(len(ENGLISH) // 2), "checksum is wrong"),
    "the header": (flipped(0), "header is wrong"),
    "a later version": (sealed(ENGLISH[:-4].replace(b"network 1 ", b"network 12 ", 1)), "has a format that"),
    "another shape": (sealed(ENGLISH[:-4].replace(b" 1024 ", b" 2048 ", 1)), "layers of other sizes"),
}


@pytest.mark.parametrize(("contents", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_named_and_the_bot_goes_on_once_it_is_whole(contents, message, install):
    game, bot = playout.load("checkers:variant=english"), playout.Bot("engine:nodes=100")
    install(contents)
    with pytest.raises(playout.PlayoutError, match=rf"english\.nnue .*{message}.*install playout again"):
        playout.search(game, bot)
    install(ENGLISH)
    assert playout.search(game, bot).nodes == 100


@pytest.mark.usefixtures("install")
def test_the_card_network_is_checked_too(tmp_path):
    contents = (PACKAGED_WEIGHTS / "cards.nnue").read_bytes()
    for damaged, message in (contents[:-1], "ends too soon"), (contents + b"\n", "checksum"), (ENGLISH, "other sizes"):
        (tmp_path / "cards.nnue").write_bytes(damaged)
        with pytest.raises(playout.PlayoutError, match=rf"cards\.nnue .*{message}"):
            playout.search("null_und_nichtig", "engine:nodes=10")


@pytest.mark.usefixtures("install")
def test_a_missing_file_stops_only_the_bots_that_need_it():
    with pytest.raises(playout.PlayoutError, match=r"czech\.nnue can't be opened"):
        playout.simulate("checkers", 2, bots="engine:nodes=10")
    for evaluation in "material", "none":
        assert playout.search("checkers", f"alphabeta:eval={evaluation},nodes=10").nodes == 10
