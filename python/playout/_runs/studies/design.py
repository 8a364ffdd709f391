"""All that a study will play, checked before any of it is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, SupportsIndex

from playout._base import arguments
from playout._base.errors import LimitError
from playout._model.game import Game
from playout._players.entrants import BotLike, as_player
from playout._players.player import Player
from playout._runs.counts import Counts
from playout._runs.endgames import tables_on_disk
from playout._runs.plan import Plan, Setup, Variety
from playout._runs.schedule import Schedule
from playout._runs.scorecard import Scorecard
from playout._runs.sinks.sink import MAX_GAMES
from playout._runs.studies.sweep import Setting, Vary, settings_of
from playout._runs.studies.totals import Replays, SelfPlay, StageTotals

MAX_SAMPLE = 10_000
MAX_SAMPLES = 1_000_000  # of all the settings; a checkpoint holds each, and has a largest size
MAX_DOUBLINGS = 16
GAMES_A_DOUBLING = 1000  # at most
PLAYS_A_DEAL = 4

_FEW_OPENINGS = 100
_EPSILON = 0.05  # where the openings are few


class Stage(NamedTuple):
    """One run of a study."""

    setting: int
    plan: Plan
    games: int
    nothing: StageTotals


@dataclass(frozen=True)
class Design:
    settings: list[Setting]
    stages: list[Stage]
    """The settings' own games come first and in order, so that a study cut short has the most to say."""
    sample: int
    doublings: int
    replays: int
    has_budget: bool

    @classmethod
    def checked(
        cls,
        game: Game | str,
        games: SupportsIndex,
        bot: BotLike,
        vary: Vary | None,
        *,
        seed: int,
        opening_plies: SupportsIndex | None,
        epsilon: float | None,
        sample: SupportsIndex,
        doublings: SupportsIndex,
        replays: SupportsIndex,
    ) -> Design:
        count = arguments.size("games", games, 1, MAX_GAMES)
        followed = min(arguments.size("sample", sample, 0, MAX_SAMPLE), count)
        steps = arguments.size("doublings", doublings, 0, MAX_DOUBLINGS)
        replayed = _rounded_up(min(arguments.size("replays", replays, 0, MAX_GAMES), count), PLAYS_A_DEAL)
        settings, player = settings_of(game, vary), as_player(bot)
        if followed > (most := MAX_SAMPLES // len(settings)):
            raise LimitError(f"with {len(settings)} settings, sample is limited to {most:,}")
        weaker = list(_halvings(player))
        varieties = _varieties([setting.game for setting in settings], player, opening_plies, epsilon)
        own, others = [], []
        for index, (played, _) in enumerate(settings):
            player.check_suits(played)
            seats = played.num_players
            plan = Plan(
                "study",
                Setup(played),
                seed,
                [player] * seats,
                (player.name,) * seats,
                seatings=[tuple(range(seats))],
                variety=varieties[index],
                table_files=tables_on_disk(played) if player.uses_tables else None,
            )
            own.append(Stage(index, plan, count, SelfPlay(plan, followed, Counts.for_plan(plan))))
            if played._facts.has_deals:
                shared_deals = replace(plan, games_an_opening=PLAYS_A_DEAL)
                others.append(Stage(index, shared_deals, replayed, Replays(PLAYS_A_DEAL)))
            others += [_match(own[-1], *pair) for pair in pairwise([player, *weaker[:steps]])]
        return cls(settings, own + others, followed, steps, replayed, bool(weaker))

    @property
    def games(self) -> int:
        return sum(stage.games for stage in self.stages)

    def size(self) -> str:
        own, count = self.stages[0].games, len(self.settings)
        extra = self.games - own * count
        more = f", and {extra:,} more for the budget or the deal" if extra else ""
        return f"{count} setting{'s' * (count > 1)} of {own:,} game{'s' * (own > 1)}{more}: {self.games:,} in all"

    def checkpoint_settings(self) -> dict[str, Any]:
        """What decides the result, besides the plan of the first stage."""
        plans = [stage.plan for stage in self.stages[: len(self.settings)]]
        return {
            "vary": [plan.game.spec for plan in plans],
            "variety": [[plan.variety.opening_plies, plan.variety.epsilon] for plan in plans],
            "all_table_files": [plan.table_files for plan in plans],
            "games": self.stages[0].games,
            "sample": self.sample,
            "doublings": self.doublings,
            "replays": self.replays,
        }


def _halvings(player: Player | None) -> Iterator[Player]:
    """Going down from the bot's budget, all the matches together cost less than twice as many of its own games."""
    while player := player and player.halved():
        yield player


def _varieties(
    games: list[Game], player: Player, opening_plies: SupportsIndex | None, epsilon: float | None
) -> list[Variety]:
    """All have one epsilon, or the sweep would compare the random moves along with the options."""

    def variety(game: Game, chance: float) -> Variety:
        return Variety.checked(game._facts.opening_plies if opening_plies is None else opening_plies, chance)

    def has_few_games(game: Game) -> bool:
        openings: int = len(game.new_state().legal_actions()) ** variety(game, 0).opening_plies  # roughly
        return openings < _FEW_OPENINGS and not (player.uses_chance(game) or game._facts.has_deals)

    if epsilon is None:
        epsilon = _EPSILON if any(map(has_few_games, games)) else 0.0
    return [variety(game, epsilon) for game in games]


def _match(own: Stage, stronger: Player, weaker: Player) -> Stage:
    """As in a tournament, each opening is played from every seat."""
    schedule, variety = Schedule(2, own.plan.game.num_players), own.plan.variety
    plan = replace(
        own.plan,
        players=[stronger, weaker],
        names=(stronger.name, weaker.name),
        seatings=schedule.seatings,
        games_an_opening=schedule.players,
        opening_plies=variety.opening_plies,
        variety=Variety(epsilon=variety.epsilon),
    )
    games = _rounded_up(min(own.games, GAMES_A_DOUBLING), schedule.games_a_round)
    return Stage(own.setting, plan, games, Scorecard.for_plan(plan, schedule))


def _rounded_up(count: int, multiple: int) -> int:
    return count + -count % multiple
