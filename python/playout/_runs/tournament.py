"""Measuring bots against each other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal, SupportsIndex

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.caller import warn_caller
from playout._base.errors import OptionError
from playout._base.files import FilePath
from playout._model.game import Game, load
from playout._players.entrants import BotsLike, as_players
from playout._players.player import Player
from playout._runs import distinct
from playout._runs.clocks import TimeControl
from playout._runs.endgames import tables_on_disk
from playout._runs.executors import Executor
from playout._runs.plan import MAX_OPENING_PLIES, Plan, Setup
from playout._runs.run import Run, RunOptions
from playout._runs.schedule import Schedule
from playout._runs.scorecard import Scorecard
from playout._runs.sinks.checkpoint import seed_of_run
from playout._runs.sinks.sink import MAX_GAMES
from playout._runs.standings import Tournament, summarize
from playout._stats.sprt import Sprt


def tournament(
    game: Game | str,
    bots: BotsLike,
    games: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    opening_plies: SupportsIndex | None = None,
    clock: str | None = None,
    gauntlet: bool = False,
    on_fault: Literal["forfeit", "raise"] | None = None,
    sprt: Sprt | tuple[float, float] | None = None,
    tables: bool | None = None,
    save: FilePath | None = None,
    overwrite: bool = False,
    checkpoint: FilePath | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Play a round robin of `games` games in all, rounded up to whole rounds, and rate the bots.

    Each random opening of `opening_plies` plies, or each deal, is played once from every seat. With fewer bots than
    seats, copies of the last fill the table. `sprt=(elo0, elo1)` ends a match of two bots once the result is clear.
    `tables` calls the draws that the endgame tables prove; by default, only if a bot uses them.
    With `gauntlet`, only the first bot's games are played.
    `clock="10+0.1"` gives each bot ten seconds for a game, and a tenth more for each move. `on_fault` says whether a
    crash, a hang or an illegal move costs a game or stops the run; by default engines forfeit, and callables raise.
    `save`, `checkpoint`, `executor` and Ctrl-C work as in `simulate`.

    >>> result = playout.tournament("connect_four", {"ours": "alphabeta:depth=4", "chance": "random"}, 20, seed=1)
    >>> [(standing.bot, standing.wins) for standing in result.standings]
    [('ours', 20), ('chance', 0)]
    """
    played = load(game)
    players = as_players(bots, played)
    if len(players) < 2:
        raise OptionError(f"a tournament needs at least two bots, not {len(players)}")
    test, schedule = _test(sprt, len(players)), Schedule(len(players), played.num_players, gauntlet)
    uses_tables = any(player.uses_tables for player in players)
    proven_draws = _adjudicates_by_tables(tables, uses_tables, played)
    plies = played._facts.opening_plies if opening_plies is None else opening_plies
    plan = Plan(
        "tournament",
        Setup(played),
        seed_of_run(seed, checkpoint),
        players,
        _numbered_names(players),
        schedule.seatings,
        games_an_opening=played.num_players,
        opening_plies=arguments.size("opening_plies", plies, 0, MAX_OPENING_PLIES),
        clock=None if clock is None else TimeControl.parse(clock),
        forfeiting=_forfeiting(players, on_fault),
        repetition_draws=played._facts.repetition_draws,
        proven_draws=proven_draws,
        table_files=tables_on_disk(played) if proven_draws or uses_tables else None,
    )
    wanted = arguments.size("games", games, 1, MAX_GAMES)
    count = wanted + -wanted % schedule.games_a_round
    options = RunOptions(threads, executor, progress, checkpoint, save, overwrite)
    result = Run(plan, range(count), Scorecard.for_plan(plan, schedule, test), options).finish(
        lambda card, seconds: summarize(plan, card, seconds),
        games=count,
        gauntlet=bool(gauntlet) or None,
        sprt=asdict(test) if test else None,
    )
    if result.repeats:
        warn_caller(distinct.warning(result.games, result.repeats, "raise opening_plies (--opening-plies)"))
    return result


def _forfeiting(players: Sequence[Player], on_fault: str | None) -> frozenset[int]:
    if on_fault not in ("forfeit", "raise", None):
        raise OptionError(f'on_fault must be "forfeit" or "raise", not {on_fault!r}')
    return frozenset(n for n, player in enumerate(players) if (on_fault == "forfeit" if on_fault else player.forfeits))


def _numbered_names(players: Sequence[Player]) -> tuple[str, ...]:
    """A name that comes again gets a number."""
    seen: Counter[str] = Counter()
    names = []
    for player in players:
        seen[player.name] += 1
        names.append(player.name if seen[player.name] == 1 else f"{player.name} #{seen[player.name]}")
    return tuple(names)


def _adjudicates_by_tables(tables: bool | None, uses_tables: bool, game: Game) -> bool:
    if tables is None:
        return game._facts.has_tables and uses_tables
    if tables and not game._facts.has_tables:
        raise OptionError(f"only checkers has endgame tables, not {game.name}")
    if tables and not tables_on_disk(game):
        raise OptionError(f"there are no endgame tables for {game}; make some: playout tables build {game} --pieces 4")
    return bool(tables)


def _test(sprt: Sprt | tuple[float, float] | None, bots: int) -> Sprt | None:
    if sprt is None:
        return None
    if bots != 2:
        raise OptionError(f"an SPRT compares two bots, not {bots}")
    if isinstance(sprt, Sprt):
        return sprt
    if not isinstance(sprt, tuple | list) or len(sprt) != 2:
        raise TypeError("sprt must be a pair (elo0, elo1) or a playout.Sprt")
    return Sprt(*sprt)
