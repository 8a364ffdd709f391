"""The game being played, and who plays it. Nothing here prints."""

from dataclasses import replace

import playout
from playout._model.table_files import table_files

PERSON = "human"


def make_player(spec: str, game: playout.Game, tables: bool) -> playout.Bot | None:
    """None stands for a person."""
    if spec.strip().lower() == PERSON:
        return None
    try:
        bot = playout.Bot(spec)
    except playout.OptionError as error:
        raise playout.OptionError(f"{error} (a person is '{PERSON}')") from None
    wants_tables = tables and "tables" in bot.options and "tables" not in spec.lower() and table_files(game)
    if wants_tables:
        with_tables = playout.Bot(spec, tables=True)
        bot = with_tables if with_tables._uses_tables else bot  # a lower level has no use for them
    bot._check_suits(game)
    return bot


class Sitting:
    def __init__(self, begun: playout.Record, specs: list[str], *, seed: int, tables: bool) -> None:
        game = begun.game
        if len(specs) != game.num_players:
            raise playout.OptionError(f"{game} needs {game.num_players} players, not {len(specs)}")
        self.bots = [make_player(spec, game, tables) for spec in specs]
        self.people = [player for player, bot in enumerate(self.bots) if bot is None]
        self.names = game.seat_names
        self.players = [PERSON if bot is None else spec.strip() for bot, spec in zip(self.bots, specs, strict=True)]
        self.state = begun.end()
        self._begun = replace(begun, tags={**begun.tags, **dict(zip(game._facts.seat_tags, self.players, strict=True))})
        self._seed, self._tables = seed, tables
        self.result: tuple[tuple[int, ...], str] | None = None
        """The winners and the reason, once the game has ended in whatever way."""

    def goes_on(self) -> bool:
        """Otherwise it sets the result."""
        if self.result is None and (outcome := self.state.outcome):
            self.result = self.state.winners, outcome.value
        elif self.result is None and (draw := playout.called_draw(self.state, tables=self._tables)):
            self.result = (), draw
        return self.result is None

    def resign(self, loser: int) -> None:
        self.result = tuple(seat for seat in range(len(self.bots)) if seat != loser), "resignation"

    def think(self, bot: playout.Bot) -> playout.SearchResult:
        return playout.search(self.state, bot, seed=(self._seed + 1 + self.state._native.plies()) % 2**64)

    def record(self) -> playout.Record:
        winners, reason = self.result or (None, None)
        return self._begun.continued(self.state, winners=winners, reason=reason)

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
