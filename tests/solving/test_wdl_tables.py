"""The win-draw-loss tables. What their files share with the tables of distances is in test_tables.py."""

import json
import random
import shutil
import struct
from itertools import product

import pytest

import playout
from playout import _core
from playout._base.cache import cache_folder
from playout._runs.endgames import tables_on_disk
from support import ROOT, VARIANTS, run_cli
from table_formats import SQUARES, armies, contents, random_ending, wdl_cells, write_with_right_checksums

FORMAT_1 = ROOT / "tests" / "data" / "wdl_format_1"


def counts(tables):
    return {table.material: (table.won, table.drawn, table.lost) for table in tables}


def probe(state):
    return _core.probe_tables(state._native, cache_folder())


@pytest.mark.parametrize(("variant", "pieces"), [*((variant, 3) for variant in VARIANTS), ("czech", 4)])
def test_the_two_kinds_agree(variant, pieces):
    game, rng = playout.load("checkers", variant=variant), random.Random(variant)
    values = playout.build_tables(game, pieces, wdl=True, threads=3)
    states = [random_ending(game, pieces, rng) for _ in range(200)]
    probed = [probe(state) for state in states]

    distances = playout.build_tables(game, pieces)
    assert counts(values) == counts(distances)
    assert probed == [playout.solve(state).value for state in states]
    assert sum(table.size for table in values) < sum(table.size for table in distances) / 8
    if pieces == 3:
        assert playout.verify_tables(game) == distances + values


def test_the_files_do_not_depend_on_the_threads(cache):
    playout.build_tables("checkers", 3, wdl=True, threads=1)
    alone = contents(cache)
    playout.remove_tables("checkers")
    playout.build_tables("checkers", 3, wdl=True, threads=4)
    assert contents(cache) == alone


def test_files_of_format_1_are_still_read(cache):
    shutil.copytree(FORMAT_1, cache)
    playout.build_tables("checkers", 3)
    assert sum(table.kind == "wdl" for table in playout.verify_tables("checkers")) == 8


@pytest.mark.parametrize("material", ["M-K", "KM-K"])
def test_the_format_is_as_the_manual_says(material):
    game, turned = playout.load("checkers"), dict(zip(SQUARES, reversed(SQUARES), strict=True))
    cells = wdl_cells((FORMAT_1 / "tables" / "czech" / f"{material}.wdl").read_bytes())
    pairs = list(product(*map(armies, reversed(material.split("-")))))
    seen = set()
    for cell in random.Random(1).sample(range(len(pairs)), 500):
        (enemy_men, enemy_kings), (men, kings) = pairs[cell]
        if {*men, *kings} & {turned[square] for square in enemy_men + enemy_kings}:
            continue
        white = [*men, *(f"K{square}" for square in kings)]
        black = [*(turned[square] for square in enemy_men), *(f"K{turned[square]}" for square in enemy_kings)]
        state = game.parse(f"W:W{','.join(white)}:B{','.join(black)}")
        if not any("x" in move for move in state.legal_moves()):
            assert cells[cell] == playout.solve(state).value, state
            seen.add(cells[cell])
    assert len(seen) > 1


def rewrite(path, change):
    data = bytearray(path.read_bytes())
    change(data)
    write_with_right_checksums(path, data)


def call_all_won(data):
    data[-64:-4] = bytes(4) + bytes([254] * 56)


@pytest.mark.parametrize("sample", [None, 100])
def test_verify_finds_wrong_values_under_right_checksums(cache, sample):
    playout.build_tables("checkers", 2, wdl=True)
    rewrite(cache / "tables" / "czech" / "K-K.wdl", call_all_won)
    assert len(playout.list_tables("checkers")) == 4
    with pytest.raises(playout.PlayoutError, match=r"K-K\.wdl disagrees with the moves of W:.*--pieces 2 --wdl"):
        playout.verify_tables("checkers", sample=sample)


def test_the_seed_draws_the_sample(cache):
    def fault(seed):
        with pytest.raises(playout.PlayoutError, match="disagrees") as caught:
            playout.verify_tables("checkers", sample=100, seed=seed, threads=1)
        return str(caught.value)

    playout.build_tables("checkers", 2, wdl=True)
    rewrite(cache / "tables" / "czech" / "K-K.wdl", call_all_won)
    assert fault(1) == fault(1) != fault(2)
    with pytest.raises(playout.OptionError, match="sample must be from 1"):
        playout.verify_tables("checkers", sample=0)


def test_verify_compares_the_two_kinds(cache):
    playout.build_tables("checkers", 2, wdl=True)
    playout.build_tables("checkers", 2)
    rewrite(cache / "tables" / "czech" / "M-M.table", lambda data: data.__setitem__(slice(64, 124), bytes(60)))
    tables = _core.EndgameTables(playout.load("checkers")._native, cache_folder())
    # By itself, since verify_tables would first find fault with the distances.
    place = next(place for place, file in enumerate(tables.files()) if file[1].endswith(b"/M-M.wdl"))
    with pytest.raises(playout.PlayoutError, match=r"M-M\.wdl disagrees with the table of distances at W:"):
        tables.verify(place, 10**6, 0, 1, None)


@pytest.mark.parametrize(
    ("offset", "number", "message"),
    [(0, 1, "its own counts"), (12, 32, "layout"), (12, 0, "layout"), (16, 2**31, "layout"), (64, 99, "layout")],
)
def test_a_wrong_preface_or_directory_is_refused(cache, offset, number, message):
    playout.build_tables("checkers", 2, wdl=True)
    rewrite(cache / "tables" / "czech" / "K-K.wdl", lambda data: struct.pack_into("<I", data, 64 + offset, number))
    with pytest.raises(playout.PlayoutError, match=rf"K-K\.wdl.*{message}"):
        playout.verify_tables("checkers")


def test_a_capture_is_played_out_only_into_tables_that_exist(cache):
    playout.build_tables("checkers", 3, wdl=True)
    state = playout.load("checkers").parse("W:WKa1:Bc3,Kh2")
    assert probe(state) == 0
    (cache / "tables" / "czech" / "K-K.wdl").unlink()
    assert probe(state) is None


def test_six_pieces_bring_the_distances_of_four(cache):
    def stop_soon(done, total):
        assert total == 2_571_945_320 + 6_408_836
        if done > 10_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        playout.build_tables("checkers", 6, progress=stop_soon)
    assert playout.list_tables("checkers")


def test_a_run_tells_the_kinds_apart():
    game = playout.load("checkers")
    playout.build_tables(game, 2, wdl=True)
    values = tables_on_disk(game)
    playout.build_tables(game, 2)
    both = tables_on_disk(game)
    playout.remove_tables(game)
    playout.build_tables(game, 2)
    assert tables_on_disk(game) == "4 tables (23ac0ebc)"  # as checkpoints have stored it
    assert len({"", values, both, tables_on_disk(game)}) == 4


def test_the_commands_handle_both_kinds(cache):
    playout.build_tables("checkers", 2)
    built = run_cli("tables", "build", "checkers", "--pieces", 3, "--wdl").stdout
    assert "czech: 16 win-draw-loss tables of up to 3 pieces" in built
    listed = run_cli("tables", "list").stdout
    assert (listed.count("material"), listed.count("longest"), listed.count("kept")) == (2, 1, 2)
    verified = json.loads(run_cli("tables", "verify", "--sample", 10, "--seed", 1, "--json").stdout)["tables"]
    assert [table["kind"] for table in verified] == ["distance"] * 4 + ["wdl"] * 16
    assert [table["size"] for table in verified] == [len(contents(cache)[t["path"].split("/")[-1]]) for t in verified]
    assert len(playout.remove_tables("checkers", 3)) == 12
    assert len(playout.remove_tables("checkers")) == 8
