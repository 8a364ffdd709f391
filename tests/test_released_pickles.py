"""Every release's pickles still load, with the same contents.

For a new release, add its own with `./dev python tests/test_released_pickles.py`. Never change older ones.
"""

import json
import pickle

import pytest

import playout
from support import DATA, SPECS, random_walk

RELEASED = DATA / "released"


def contents(value):
    """What a caller could tell of a value, as JSON."""
    match value:
        case playout.Game() | playout.Bot():
            return [value.name, value.options]
        case playout.State():
            return [contents(value.game), value.position(), list(value.history), value.repetitions]
        case playout.Batch():
            return [contents(value.state(index)) for index in range(len(value.players))]
        case playout.Record():
            return [list(value.moves), dict(value.tags), value.end().position()]
    raise TypeError(value)


def includes(now, then):
    """Later releases may add options."""
    if isinstance(then, dict):
        return then.items() <= now.items()
    if isinstance(then, list):
        return len(now) == len(then) and all(map(includes, now, then))
    return now == then


def samples():
    for spec in SPECS:
        walk = list(random_walk(spec, 1))
        yield walk[min(2 * len(walk) // 3, 70)]
    for spec in ("checkers:huffing=true", "null_und_nichtig:players=3,deals=2"):
        batch = playout.Batch(spec, 2, seed=1)
        for _ in range(45):
            batch.step(batch.random_actions())
        yield from (playout.load(spec), batch)
        yield playout.Record.from_state(list(random_walk(spec, 2))[-1], {"Event": "A sample"})
    yield from map(playout.Bot, [*playout.bots(), "alphabeta:depth=3,eval=material", "mcts:time=0.25"])


def test_this_release_has_its_pickles():
    assert (RELEASED / playout.__version__ / "values.pickle").exists()


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/values.pickle")), ids=lambda path: path.parent.name)
def test_pickles_load(path):
    expected = [json.loads(line) for line in path.with_suffix(".jsonl").read_text().splitlines()]
    for value, then in zip(pickle.loads(path.read_bytes()), expected, strict=True):
        assert includes(contents(value), then), (contents(value), then)


def test_a_tournament_of_the_first_release_loads():
    result = pickle.loads((RELEASED / "0.1.0" / "tournament.pickle").read_bytes())
    assert [(each["games"], each["faults"]) for each in result.to_dict()["standings"]] == [(4, {}), (4, {})]
    assert "greedy" in str(result)


def test_a_pickle_from_a_later_format_is_refused():
    for value in samples():
        restore, (version, *rest) = value.__reduce__()
        with pytest.raises(playout.NotationError, match="newer playout"):
            restore(version + 1, *rest)


if __name__ == "__main__":
    folder, values = RELEASED / playout.__version__, list(samples())
    folder.mkdir(exist_ok=True)
    with (folder / "values.pickle").open("xb") as file:
        pickle.dump(values, file, protocol=4)
    (folder / "values.jsonl").write_text("".join(json.dumps(contents(value)) + "\n" for value in values))
