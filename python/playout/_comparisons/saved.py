"""Reading what `suite`, `tournament` and `bench` saved."""

import json
from collections import defaultdict
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from playout._base.arguments import Progress
from playout._base.caller import warn_caller
from playout._base.errors import NotationError, PlayoutError
from playout._base.shapes import checked
from playout._bench import run as bench
from playout._bench.saved import json_number, run_of
from playout._comparisons.tournaments import SavedMatch, SavedTournament
from playout._model.game import load
from playout._records import record
from playout._records.reading import entries
from playout._records.source import Source, open_source
from playout._stats.intervals import Estimate
from playout._suites import results
from playout._suites.results import SuiteResult, SuiteRow

Saved: TypeAlias = SuiteResult | SavedTournament | bench.BenchResult

_MAX_JSON = 2**28
_WANTED = "it is not from suite --json, bench --json, or tournament --json or --save"

_Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]


class _SuiteRun(Struct):
    game: str
    bot: str
    seed: int
    rows: tuple[SuiteRow, ...]
    seconds: float


class _Score(Struct):
    value: _Share
    low: _Share
    high: _Share


class _Standing(Struct):
    bot: str
    score: _Score
    opponent: str | None = None


class _Summary(Struct):
    game: str
    standings: Annotated[list[_Standing], Meta(min_length=2)]
    pairings: list[_Standing]
    opening_plies: int
    clock: str | None = None
    openings: int = 0


def read_saved(path: Path, progress: Progress | None = None) -> Saved:
    with open_source(path, None, warn_caller) as source:
        try:
            saved = _first_json(source)
            if not isinstance(saved, dict) or saved.get("format") == record.FORMAT:
                source.rewind()
                return _games(source, progress)
            if saved.get("format") == bench.FORMAT:
                return run_of(saved)
            if saved.get("format") == results.FORMAT:
                return _suite_run(saved)
            if "standings" in saved:
                return _summary(checked(saved, _Summary))
            raise NotationError(_WANTED)
        except PlayoutError as error:
            message = str(error) if str(error).startswith(source.name) else f"{source.name}: {error}"
            raise type(error)(f"can't compare with {message}") from None


def _first_json(source: Source) -> object:
    """None where the file does not begin with an object."""
    text = source.read(2**16).lstrip("\ufeff \t\n")
    if not text:
        raise NotationError("the file is empty")
    if not text.startswith("{"):
        return None
    decoder = json.JSONDecoder(parse_float=json_number)
    with suppress(ValueError, RecursionError):  # of saved games, the first is enough
        return decoder.raw_decode(text)[0]
    try:
        return decoder.raw_decode(text + source.read(_MAX_JSON))[0]
    except (ValueError, RecursionError) as error:
        raise NotationError(f"it is not JSON ({error})") from None


def _suite_run(saved: dict[str, Any]) -> SuiteResult:
    if (version := saved.get("version")) != results.VERSION:
        raise NotationError(f"it has format {version}, and this playout reads format {results.VERSION}")
    run = checked(saved, _SuiteRun)
    if len({row.line for row in run.rows}) < len(run.rows) or not all(abs(row.value or 0) <= 1 for row in run.rows):
        raise NotationError("each row must have a line of its own, and a value from -1 to 1")
    return SuiteResult(load(run.game), run.bot, run.seed, run.rows, run.seconds)


def _summary(saved: _Summary) -> SavedTournament:
    scores: defaultdict[str, dict[str | None, Estimate]] = defaultdict(dict)
    for each in (*saved.standings, *saved.pairings):
        score = scores[each.bot][each.opponent] = Estimate(each.score.value, each.score.low, each.score.high)
        if each.opponent is not None:
            scores[each.opponent][each.bot] = Estimate(1 - score.value, 1 - score.high, 1 - score.low)
    if not all(None in against for against in scores.values()):
        raise NotationError("a bot of its pairings has no standing")
    conditions: dict[str, object] = {"the clock": saved.clock or "none", "opening_plies": saved.opening_plies}
    conditions["the number of given openings"] = saved.openings
    return SavedTournament(load(saved.game), [each.bot for each in saved.standings], conditions, scores=dict(scores))


def _games(source: Source, progress: Progress | None) -> SavedTournament:
    """A match that lacks a game, as after Ctrl-C, is left out."""
    first, seen, matches = None, set(), []
    unfinished: defaultdict[int, list[record.Record]] = defaultdict(list)
    for place, _, game in entries(source, None):
        if isinstance(game, PlayoutError):
            raise game if first or source.name.lower().endswith((".pdn", ".jsonl")) else NotationError(_WANTED)
        first, number = first or game, game.tags.get("GameNumber", "")
        is_numbered = number.isdecimal() and len(number) < 20
        if game.tags.get("Event") != "playout tournament" or not is_numbered or None in (game.winners, *game.players):
            raise NotationError(f"game {place} is not as playout tournament --save writes them")
        if int(number) in seen or (game.game, game.tags.get("Seed")) != (first.game, first.tags.get("Seed")):
            raise NotationError(f"game {place} begins a second tournament; give each a file of its own")
        seen.add(int(number))
        unfinished[match := int(number) // game.game.num_players].append(game)
        if len(unfinished[match]) == game.game.num_players:
            matches.append(_match(unfinished.pop(match)))
        if progress is not None:
            progress(source.bytes_read(), source.size)
    if first is None or not matches:
        raise NotationError("it has no opening that was played from every seat" if first else _WANTED)
    bots = list(dict.fromkeys(name for match in matches for name in match.shares))
    return SavedTournament(first.game, bots, {"the clock": first.tags.get("TimeControl", "none")}, matches)


def _match(games: list[record.Record]) -> SavedMatch:
    shares = dict.fromkeys((str(name) for game in games for name in game.players), 0.0)
    for game in games:
        seats = game.winners or range(len(game.players))
        for seat in seats:
            shares[str(game.players[seat])] += 1 / len(seats) / len(games)
    lines = [game.moves for game in games]
    opening = tuple(moves[0] for moves in takewhile(lambda moves: len({*moves}) == 1, zip(*lines, strict=False)))
    return SavedMatch(
        {name: round(share, 12) for name, share in shares.items()}, games[0].position, opening, hash((*lines,))
    )
