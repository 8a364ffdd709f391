"""Measuring bots against each other."""

from collections import Counter
from collections.abc import Callable, Sequence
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
from playout._runs.adjudication import Adjudication
from playout._runs.clocks import TimeControl
from playout._runs.endgames import tables_on_disk
from playout._runs.executors import Executor
from playout._runs.openings import OpeningsLike, as_openings, digest
from playout._runs.plan import MAX_OPENING_PLIES, Plan, Setup
from playout._runs.run import Run, RunOptions
from playout._runs.schedule import Schedule
from playout._runs.scorecard import Scorecard
from playout._runs.sinks.checkpoint import seed_of_run
from playout._runs.sinks.sink import MAX_GAMES
from playout._runs.sinks.watch import Watch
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
    openings: OpeningsLike | None = None,
    clock: str | None = None,
    gauntlet: bool = False,
    on_fault: Literal["forfeit", "raise"] | None = None,
    sprt: Sprt | tuple[float, float] | None = None,
    tables: bool | None = None,
    adjudication: Adjudication | None = None,
    save: FilePath | None = None,
    save_times: bool | None = None,
    overwrite: bool = False,
    checkpoint: FilePath | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    watch: Callable[[Tournament], object] | None = None,
) -> Tournament:
    """Play a round robin of `games` games in all, rounded up to whole rounds, and rate the bots.

    Each random opening of `opening_plies` plies, or each deal, is played once from every seat. With fewer bots than
    seats, copies of the last fill the table. `sprt=(elo0, elo1)` ends a match of two bots once the result is clear.
    `tables` calls the draws that the endgame tables prove; by default, only if a bot uses them.
    `openings` are states, or a file of games, to play in turn instead. With `gauntlet`, only the first bot's games are
    played. `adjudication` ends a game on whose result both bots agree. `watch` is shown the result so far.
    `clock="10+0.1"` gives each bot ten seconds for a game, and a tenth more for each move. `on_fault` says whether a
    crash, a hang or an illegal move costs a game or stops the run; by default engines forfeit, and callables raise.
    `save`, `checkpoint`, `executor` and Ctrl-C work as in `simulate`. Saved games have each move's depth, nodes and
    value. They have its seconds with `save_times`, or by default with a clock, a time budget or an outside engine.

    >>> result = playout.tournament("connect_four", {"ours": "alphabeta:depth=4", "chance": "random"}, 20, seed=1)
    >>> [(standing.bot, standing.wins) for standing in result.standings]
    [('ours', 20), ('chance', 0)]
    """
    played = load(game)
    players = as_players(bots, played)
    if len(players) < 2:
        raise OptionError(f"a tournament needs at least two bots, not {len(players)}")
    test, schedule = _test(sprt, len(players), played), Schedule(len(players), played.num_players, gauntlet)
    uses_tables = any(player.uses_tables for player in players)
    proven_draws = _adjudicates_by_tables(tables, uses_tables, played)
    _check_adjudication(adjudication, played)
    if watch is not None and not callable(watch):
        raise TypeError(f"watch must be callable, not {type(watch).__name__}")
    run_seed = seed_of_run(seed, checkpoint)
    given = [] if openings is None else as_openings(openings, played, run_seed)
    plies = (0 if given else played._facts.opening_plies) if opening_plies is None else opening_plies
    plan = Plan(
        "tournament",
        Setup(played),
        run_seed,
        players,
        _numbered_names(players),
        schedule.seatings,
        games_an_opening=schedule.games_a_round if given else played.num_players,
        openings=given,
        opening_plies=arguments.size("opening_plies", plies, 0, MAX_OPENING_PLIES),
        clock=None if clock is None else TimeControl.parse(clock),
        forfeiting=_forfeiting(players, on_fault),
        repetition_draws=played._facts.repetition_draws,
        proven_draws=proven_draws,
        table_files=tables_on_disk(played) if proven_draws or uses_tables else None,
        adjudication=adjudication,
        keeps_stats=True,
        saves_times=bool(clock or any(player.is_timed for player in players)) if save_times is None else save_times,
    )
    wanted = arguments.size("games", games, 1, MAX_GAMES)
    count = wanted + -wanted % schedule.games_a_round
    options = RunOptions(threads, executor, progress, checkpoint, save, overwrite)
    sinks = [Watch(lambda card: watch(summarize(plan, card, run.seconds())))] if watch else []
    run: Run[Scorecard] = Run(plan, range(count), Scorecard.for_plan(plan, schedule, test), options, sinks)
    result = run.finish(
        lambda card, seconds: summarize(plan, card, seconds),
        games=count,
        openings=digest(given) if given else None,
        gauntlet=bool(gauntlet) or None,
        sprt=test and {name: value for name, value in asdict(test).items() if value is not False},
    )
    if result.repeats:
        remedy = f"{'give more openings, or ' if given else ''}raise opening_plies (--opening-plies)"
        warn_caller(distinct.warning(result.games, result.repeats, remedy))
    return result


def _check_adjudication(rule: Adjudication | None, game: Game) -> None:
    if not isinstance(rule, Adjudication | None):
        raise TypeError(f"adjudication must be a playout.Adjudication, not {type(rule).__name__}")
    if rule and game.num_players != 2:
        raise OptionError(f"only games of two players are adjudicated, and {game} has {game.num_players}")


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


def _test(sprt: Sprt | tuple[float, float] | None, bots: int, game: Game) -> Sprt | None:
    if sprt is None:
        return None
    if bots != 2:
        raise OptionError(f"an SPRT compares two bots, not {bots}")
    if isinstance(sprt, Sprt):
        if sprt.normalized and game.num_players != 2:
            raise OptionError(f"normalized Elo is for games of two players, and {game} has {game.num_players}")
        return sprt
    if not isinstance(sprt, tuple | list) or len(sprt) != 2:
        raise TypeError("sprt must be a pair (elo0, elo1) or a playout.Sprt")
    return Sprt(*sprt)
