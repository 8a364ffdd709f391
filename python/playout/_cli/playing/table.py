"""The game being played, and who plays it. Nothing here prints."""

from dataclasses import replace

import playout
from playout import _core
from playout._base.cache import cache_folder
from playout._records.record import Record

PERSON = "human"


def make_player(spec: str, game: playout.Game, tables: bool) -> playout.Bot | None:
    """None stands for a person."""
    if spec.strip().lower() == PERSON:
        return None
    try:
        bot = playout.Bot(spec)
    except playout.OptionError as error:
        raise playout.OptionError(f"{error} (a person is '{PERSON}')") from None
    bot._check_suits(game)
    return playout.Bot(spec, tables=True) if tables and bot.name == "engine" and "tables" not in spec.lower() else bot


class Table:
    def __init__(self, begun: Record, specs: list[str], *, seed: int, tables: bool) -> None:
        game = begun.game
        if len(specs) != game.num_players:
            raise playout.OptionError(f"{game} needs {game.num_players} players, not {len(specs)}")
        self.bots = [make_player(spec, game, tables and game._facts.has_tables) for spec in specs]
        self.people = [player for player, bot in enumerate(self.bots) if bot is None]
        self.names = game._facts.seat_names
        self.players = [PERSON if bot is None else spec.strip() for bot, spec in zip(self.bots, specs, strict=True)]
        self.state = begun.end()
        self._begun = replace(begun, tags={**begun.tags, **dict(zip(game._facts.seat_tags, self.players, strict=True))})
        self._seed, self._tables = seed, tables
        self._resigned: int | None = None

    def record(self) -> Record:
        record = self._begun._continued(self.state)
        called = self.called_result()
        return record if called is None else replace(record, winners=called[0], reason=called[1])

    def called_result(self) -> tuple[tuple[int, ...], str] | None:
        """The winners and the reason, where the game has ended although the rules would go on."""
        if self._resigned is not None:
            return tuple(player for player in range(len(self.bots)) if player != self._resigned), "resignation"
        if self.state.is_over or self.state.game.name != "checkers":
            return None
        if self.state.repetitions >= 3:
            return (), "repetition"
        if self._tables and _core.probe_tables(self.state._native, cache_folder()) == 0:
            return (), "proven_draw"
        return None

    def mover(self) -> int | None:
        """None once the game has ended, in whatever way."""
        return self.state.player if self.called_result() is None else None

    def think(self, bot: playout.Bot) -> playout.SearchResult:
        return playout.search(self.state, bot, seed=(self._seed + 1 + len(self.state.history)) % 2**64)

    def resign(self) -> None:
        self._resigned = self.state.player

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
