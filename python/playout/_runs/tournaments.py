"""Measuring bots against each other."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import SupportsIndex

from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import OptionError
from playout._base.files import FilePath
from playout._model.game import Game, load
from playout._players.bot import BotLike
from playout._runs.checkpoint import seed_of_run
from playout._runs.endgames import any_uses_tables, tables_on_disk
from playout._runs.entrants import distinct, enter, games_at_once
from playout._runs.executors import Executor
from playout._runs.plan import Plan, Player
from playout._runs.run import MAX_GAMES, Interrupted, Means, Run
from playout._runs.scorecard import Scorecard
from playout._runs.standings import Tournament, summarize
from playout._stats.sprt import Sprt

MAX_OPENING_PLIES = 1000
# A second random move would already decide many of these games.
_SMALL_GAMES = ("tic_tac_toe", "tapatan", "pong_hau_ki", "einsperren")


def tournament(
    game: Game | str,
    bots: Iterable[BotLike],
    games: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    opening_plies: SupportsIndex | None = None,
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
    `save`, `checkpoint`, `executor` and Ctrl-C work as in `simulate`.
    """
    played = load(game)
    players, names = enter(bots, played)
    if len(players) < 2:
        raise OptionError(f"a tournament needs at least two bots, not {len(players)}")
    test = _test(sprt, len(players))
    calls_draws = _calls_proven_draws(tables, players, played)
    plan = Plan(
        "tournament",
        played.spec,
        seed_of_run(seed, checkpoint),
        players,
        distinct(names),
        opening_plies=_opening_plies(opening_plies, played),
        tables=calls_draws,
        table_files=tables_on_disk(played) if calls_draws or any_uses_tables(players) else None,
    )
    wanted = arguments.size("games", games, 1, MAX_GAMES)
    count = wanted + -wanted % plan.schedule.games_a_round

    at_once = games_at_once(threads, players, executor is not None)
    means = Means(at_once, executor, progress, checkpoint, save, overwrite)
    run = Run(plan, range(count), Scorecard(plan.schedule, test), means)
    run.finish(games=count, sprt=asdict(test) if test else None)
    result = summarize(plan, run.totals, run.seconds)
    if run.interrupted:
        raise Interrupted(result)
    return result


def _opening_plies(plies: SupportsIndex | None, game: Game) -> int:
    if plies is not None:
        return arguments.size("opening_plies", plies, 0, MAX_OPENING_PLIES)
    if game.hides_information:
        return 0  # the deals vary the games
    return 1 if game.name in _SMALL_GAMES else 2 * game.num_players


def _calls_proven_draws(tables: bool | None, bots: Iterable[Player], game: Game) -> bool:
    if tables is None:
        return game.name == "checkers" and any_uses_tables(bots)
    if tables and game.name != "checkers":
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
