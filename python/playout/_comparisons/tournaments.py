"""Comparing one bot's scores in two tournaments against the same opponents."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from playout._base.errors import OptionError
from playout._comparisons.result import Change, Comparison, Score, check_games, numbered
from playout._model.game import Game
from playout._stats.differences import correlation, difference
from playout._stats.intervals import Estimate, share_in_groups
from playout._stats.ratings import ELO_PER_LOGIT


class SavedMatch(NamedTuple):
    """The games of one lineup from one opening."""

    shares: dict[str, float]
    """Each bot's share of the points, from 0 to 1."""
    start: str
    opening: tuple[str, ...]
    """The moves that its games share, which by chance may go on past the true opening."""
    digest: int
    """Of all its moves."""


@dataclass(frozen=True)
class SavedTournament:
    """It has either its matches, from saved games, or its scores, from a summary."""

    game: Game
    bots: Sequence[str]
    conditions: dict[str, object]
    matches: Sequence[SavedMatch] = ()
    scores: dict[str, dict[str | None, Estimate]] = field(default_factory=dict)
    """Of each bot, against each opponent, and under None against all."""


def compare_tournaments(before: SavedTournament, after: SavedTournament, bot: str | None) -> Comparison:
    check_games(before.game, after.game)
    bots = _subjects(before, after, bot)
    plies = min((len(match.opening) for match in (*before.matches, *after.matches)), default=0)
    (old, met_before), (new, met) = _scores(before, bots[0], plies), _scores(after, bots[1], plies)
    if met_before != met:
        then, now = (", ".join(sorted(names)) or "nobody" for names in (met_before, met))
        raise OptionError(f"the opponents differ: {bots[0]} met {then}, and then {bots[1]} met {now}")
    whole = Change.of("score", old[None], new[None])
    if after.game.num_players == 2:
        whole = replace(whole, elo=_elo_change(old[None], new[None]))
    apart = [Change.of(f"v {name}", old[name], new[name]) for name in after.bots if name in old and name in new]
    notes = [f"in Elo, {elo.value:+z.0f} ({elo.low:+z.0f} to {elo.high:+z.0f})"] if (elo := whole.elo) else []
    if whole.pairs:
        notes.append(
            f"paired on {whole.pairs:,} openings, of {len(old[None].samples):,} and {len(new[None].samples):,}"
        )
    elif before.matches and after.matches:
        notes.append("not paired, since they share no opening; the same --seed would give the same ones")
    else:
        notes.append("not paired, since a summary lacks the games; files from --save have them")
    for what, now_set in after.conditions.items():
        if (was := before.conditions.get(what, now_set)) != now_set:
            notes.append(f"{what} was {was}, and is now {now_set}")
    return Comparison(after.game, bots, (whole, *(apart if len(met) > 1 else ())), tuple(notes))


def _subjects(before: SavedTournament, after: SavedTournament, bot: str | None) -> tuple[str, str]:
    """The one that was named, or else the one that was replaced, or else the first."""
    gone, come = ([name for name in a.bots if name not in b.bots] for a, b in ((before, after), (after, before)))
    if len(gone) == len(come) == 1 and bot in (None, *gone, *come):
        return gone[0], come[0]
    if bot is None:
        return before.bots[0], before.bots[0] if before.bots[0] in after.bots else after.bots[0]
    if bot not in before.bots or bot not in after.bots:
        raise OptionError(f"{bot} did not play in both")
    return bot, bot


def _scores(run: SavedTournament, bot: str, plies: int) -> tuple[dict[str | None, Score], set[str]]:
    """Against all, and in a two-player game against each; and whom it met."""
    if not run.matches:
        scores = {opponent: Score(estimate, {}) for opponent, estimate in run.scores[bot].items()}
        return scores, {name for name in scores if name} or {*run.bots} - {bot}
    own = [match for match in run.matches if bot in match.shares]
    met = {name for match in own for name in match.shares} - {bot}
    groups: dict[str | None, list[SavedMatch]] = {None: own}
    if run.game.num_players == 2:
        groups |= {name: [match for match in own if name in match.shares] for name in met}
    return {name: _score(matches, bot, plies, run.game.num_players) for name, matches in groups.items()}, met


def _score(matches: list[SavedMatch], bot: str, plies: int, games: int) -> Score:
    """A match that repeats another move for move adds nothing to the interval, as if its bots were deterministic."""
    distinct = {(frozenset(match.shares) - {bot}, match.start, match.digest): match for match in matches}
    keys = numbered((lineup, start, match.opening[:plies]) for (lineup, start, _), match in distinct.items())
    strata: defaultdict[Hashable, Counter[tuple[float, int]]] = defaultdict(Counter)
    for (lineup, *_), match in distinct.items():
        strata[lineup][match.shares[bot] * games, games] += 1
    mean = math.fsum(match.shares[bot] for match in matches) / len(matches)
    _, low, high = share_in_groups(*strata.values())
    # That interval leaves out how the lineups differ from each other, so the correlation must too.
    means = {lineup: share_in_groups(counts).value for lineup, counts in strata.items()}
    deviations = (match.shares[bot] - means[lineup] for (lineup, *_), match in distinct.items())
    return Score(Estimate(mean, min(low, mean), max(high, mean)), dict(zip(keys, deviations, strict=True)))


def _elo_change(before: Score, after: Score) -> Estimate | None:
    """None after a clean sweep."""
    if not all(0 < share < 1 for share in (*before.estimate, *after.estimate)):
        return None
    old, new = (
        Estimate(*(ELO_PER_LOGIT * math.log(share / (1 - share)) for share in each.estimate))
        for each in (before, after)
    )
    return difference(old, new, correlation(before.samples, after.samples))
