"""The game being played, and who plays it. Nothing here prints."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import playout
from playout import _core
from playout._players.player import Answer, Player, Turn
from playout._records.record import Record
from playout._runs import referee
from playout._runs.endgames import tables_on_disk
from playout._runs.parts import Assignment, Part
from playout._runs.plan import Plan, Setup

PERSON = "human"


def make_player(spec: str, game: playout.Game, tables: bool) -> playout.Bot | None:
    """None stands for a person."""
    if spec.strip().lower() == PERSON:
        return None
    try:
        bot = playout.Bot(spec)
    except playout.OptionError as error:
        raise playout.OptionError(f"{error} (a person is '{PERSON}')") from None
    wants_tables = tables and "tables" in bot.options and "tables" not in spec.lower() and tables_on_disk(game)
    bot = playout.Bot(spec, tables=True) if wants_tables else bot
    bot._check_suits(game)
    return bot


class _Terminal(Player):
    """Holds every seat, so that each move is shown as it is made."""

    name = "the terminal"

    def __init__(self, move: Callable[[int], Answer]) -> None:
        self._move = move

    def choose(self, turns: Sequence[Turn]) -> list[Answer]:
        return [self._move(turn.state._native.mover()) for turn in turns]


class Sitting:
    def __init__(self, begun: Record, specs: list[str], *, seed: int, tables: bool) -> None:
        game = begun.game
        if len(specs) != game.num_players:
            raise playout.OptionError(f"{game} needs {game.num_players} players, not {len(specs)}")
        self.bots = [make_player(spec, game, tables) for spec in specs]
        self.people = [player for player, bot in enumerate(self.bots) if bot is None]
        self.names = game._facts.seat_names
        self.players = [PERSON if bot is None else spec.strip() for bot, spec in zip(self.bots, specs, strict=True)]
        self.state = begun.end()
        self._begun = replace(begun, tags={**begun.tags, **dict(zip(game._facts.seat_tags, self.players, strict=True))})
        self._seed, self._tables = seed, tables_on_disk(game) if tables else ""
        self.result: tuple[tuple[int, ...], str] | None = None
        """The winners and the reason, once the game has ended in whatever way."""

    def play(self, move: Callable[[int], Answer]) -> None:
        """Has the referee call `move(mover)` until the game ends. `move` also makes each action on `state`."""
        game, seats = self.state.game, self.state.game.num_players
        plan = Plan(
            "play",
            Setup(game),
            self._seed,
            [_Terminal(move)],
            (_Terminal.name,),
            seatings=[(0,) * seats],
            openings=[self.state],
            repetition_draws=game._facts.repetition_draws,
            proven_draws=bool(self._tables),
            table_files=self._tables or None,
        )
        referee.play(plan, Assignment(range(1), 1, 1, with_results=True), self._end, lambda: None)

    def think(self, bot: playout.Bot) -> playout.SearchResult:
        return playout.search(self.state, bot, seed=(self._seed + 1 + self.state._native.plies()) % 2**64)

    def _end(self, part: Part) -> None:
        assert part.results is not None
        ((winners, ending, _),) = part.results.rows()
        self.result = tuple(seat for seat in range(len(self.bots)) if winners >> seat & 1), _core.OUTCOMES[ending]

    def record(self) -> Record:
        record = self._begun._continued(self.state)
        return record if self.result is None else replace(record, winners=self.result[0], reason=self.result[1])

    def undo(self) -> list[str]:
        """Take back the last move that a person made, and all since. Returns those moves, or none."""
        earlier, moves = self.state.copy(), []
        for action in reversed(earlier.history):
            earlier.undo()
            moves.append(earlier.move_text(action))
            if earlier.player in self.people:
                self.state = earlier
                return moves[::-1]
        return []
