"""Records made from states, and what writing and reading do to them."""

import copy
import dataclasses
import json
import pickle

import pytest

import playout
from playout import Record
from support import SPECS, VARIANTS, after, random_walk


def rewritten(path, records):
    playout.write_games(path, records)
    return list(playout.read_games(path))


@pytest.mark.parametrize("spec", SPECS)
def test_a_record_holds_every_state_and_survives_json_lines(spec, tmp_path):
    states = list(random_walk(spec, 3))
    whole, begun = Record.from_state(states[-1], {"Round": 7}), Record.from_state(states[len(states) // 2])
    assert list(whole.states()) == states
    assert (whole.winners, whole.reason, whole.tags) == (states[-1].winners, states[-1].outcome, {"Round": "7"})
    assert (begun.winners, begun.reason) == (None, None)
    assert after(whole.start(), *whole.moves) == whole.end()
    assert whole.end().history == states[-1].history
    assert rewritten(tmp_path / "games.jsonl", [whole, begun]) == [whole, begun]
    assert pickle.loads(pickle.dumps(whole)) == copy.deepcopy(whole) == whole


@pytest.mark.parametrize("variant", [*VARIANTS, "czech,first=black", "english,first=white,draw_after=6"])
def test_random_games_survive_pdn(variant, tmp_path):
    records = []
    for seed in range(30):
        states = list(random_walk(f"checkers:variant={variant}", seed))
        middle = states[-1].game.parse(states[seed % len(states)].position())
        for action in states[-1].history[seed % len(states) :]:
            middle.apply(action)
        records += [Record.from_state(states[-1]), Record.from_state(middle)]
    read = rewritten(tmp_path / "games.pdn", records)
    assert [dataclasses.replace(record, tags={}) for record in read] == records


@pytest.mark.parametrize("name", ["games.jsonl", "games.pdn"])
@pytest.mark.parametrize(("winners", "reason"), [((0,), "resignation"), ((1,), None), ((), "repetition")])
def test_a_called_result_is_kept(name, winners, reason, tmp_path):
    state = after(playout.load("checkers:variant=english").new_state(), "11-15")
    [read] = rewritten(
        tmp_path / name, [Record.from_state(state, players=["Ann", "Bo"], winners=winners, reason=reason)]
    )
    assert (read.winners, read.reason, read.players, read.tags["Black"]) == (winners, reason, ("Ann", "Bo"), "Ann")


def test_from_state_refuses_a_result_that_makes_no_sense():
    going = playout.load("tic_tac_toe").new_state()
    won = after(going, "a1", "b1", "a2", "b2", "a3")
    for state, arguments, message in [
        (won, {"winners": [1]}, "the rules have ended"),
        (going, {"reason": "resignation"}, "needs winners"),
        (going, {"winners": [0], "reason": "row"}, "this one goes on"),
        (going, {"winners": [2]}, "from 0 to 1"),
        (going, {"players": ["Ann"]}, "2 names"),
    ]:
        with pytest.raises(playout.OptionError, match=message):
            Record.from_state(state, **arguments)


@pytest.mark.parametrize("seed_field", ["", "/seed=12345"])
def test_card_games_replay_from_their_deals_whatever_the_seed(seed_field, tmp_path):
    states = list(random_walk("null_und_nichtig:players=3", 5))
    fields = Record.from_state(states[-1]).to_dict()
    assert fields["deals"] == [[list(states[39 * deal].view(p).hand) for p in range(3)] for deal in range(3)]
    fields["start"] = fields["start"].partition("/seed=")[0] + seed_field
    (tmp_path / "cards.jsonl").write_text(json.dumps(fields))
    [record] = playout.read_games(tmp_path / "cards.jsonl")
    assert [[state.view(p) for p in range(3)] for state in record.states()] == [
        [state.view(p) for p in range(3)] for state in states
    ]
    assert record.end() == states[-1]
    assert record.scores == states[-1].scores


def test_a_card_game_goes_on_from_deals_that_its_seed_does_not_give():
    states = list(random_walk("null_und_nichtig:players=3", 5))
    begun = Record.from_state(states[45])
    begun = dataclasses.replace(begun, position=begun.position.partition("/seed=")[0])
    state = begun.end()
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    record = begun.continued(state)
    assert (record.moves[:45], record.deals[:2], len(record.moves)) == (begun.moves, begun.deals, 117)
    assert record.end() == state


def test_repr_shows_no_cards():
    record = Record.from_state(playout.load("null_und_nichtig").new_state(1))
    assert repr(record) == "<playout.Record of null_und_nichtig: 0 moves, winners None>"
