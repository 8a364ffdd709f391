"""A built-in bot as a Hub engine."""

import math
import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from playout import _core
from playout._base import arguments
from playout._base.errors import NotationError, OptionError, PlayoutError
from playout._display.text import printable
from playout._families.checkers import VARIANTS
from playout._model.game import Game, Outcome, State, load
from playout._players.bot import Bot
from playout._players.hub.notation import NUMBERINGS, Notation, score
from playout._players.thinker import FOR_EVER, MOST_DEPTH, MOST_NODES, Thinker, allotment

Fields: TypeAlias = dict[str, str]

_FIELD = re.compile(r'([^\s="]+)(?:\s*=\s*(?:"([^"]*)"?|(\S*)))?')
_LEVELS = {"depth": MOST_DEPTH, "nodes": MOST_NODES, "moves": MOST_DEPTH} | dict.fromkeys(
    ("move-time", "time", "inc"), FOR_EVER
)
_OTHER_NAMES = {"american": "english"}
_LEAST_SECONDS = 0.001


class Server:
    def __init__(self, game: Game, bot: Bot, write: Callable[[str], object]) -> None:
        """`write` sends one line, and may be called from two threads."""
        bot._check_suits(game)
        self._game, self._bot, self._write = game, bot, write
        self._variant, self._numbering = Notation(game).variant.name, NUMBERINGS[0]
        self._seed: int | None = None
        self._state: State | None = game.new_state()  # None after a bad position, so that no move is found for another
        self._level: Fields = {}
        self._seconds_after_hit: float | None = None
        self._thinker = Thinker()

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit` or the end of the lines. As the protocol asks, what is not understood is ignored."""
        commands: dict[str, Callable[[Fields], object]] = {
            "hub": self._introduce,
            "set-param": self._set_parameter,
            "init": lambda _: self._write("ready"),
            "ping": lambda _: self._write("pong"),
            "new-game": self._new_game,
            "pos": self._set_position,
            "level": lambda fields: self._level.update(fields),
            "go": self._go,
            "ponder-hit": self._start_clock,
            "stop": lambda _: self._thinker.stop(),
        }
        try:
            for line in lines:
                command, *rest = line.lstrip("\ufeff").split(maxsplit=1) or [""]
                if command == "quit":
                    return
                try:
                    if command in commands:
                        commands[command](
                            {name: quoted or bare for name, quoted, bare in _FIELD.findall("".join(rest))}
                        )
                except PlayoutError as error:
                    self._complain(error)
        finally:
            self._thinker.stop()

    def _complain(self, error: Exception) -> None:
        message = printable(str(error)).replace('"', "'")
        self._write(f'error message="{message}"')

    def _introduce(self, _: Fields) -> None:
        """pydraughts can't read a value that contains `=`, so the bot goes by its name alone."""
        self._write(f'id name=playout version={_core.VERSION} author="the playout project"')
        self._write(f'param name=variant value={self._variant} type=enum values="{" ".join(VARIANTS)}"')
        self._write(f'param name=numbering value={self._numbering} type=enum values="{" ".join(NUMBERINGS)}"')
        self._write(f"param name=bot value={self._bot.name} type=string")
        self._write('param name=seed value="" type=string')
        self._write("wait")

    def _set_parameter(self, fields: Fields) -> None:
        self._thinker.wait()
        value = fields.get("value", "")
        match fields.get("name"):
            case "variant":
                # One that we lack is kept too, so that no move is found by other rules.
                self._variant, self._state = _OTHER_NAMES.get(value, value), None
                self._state = self._notation().game.new_state()
            case "numbering":
                if value not in NUMBERINGS:
                    raise OptionError(f"numbering is {' or '.join(NUMBERINGS)}, not {value[:40]!r}")
                self._numbering = value
            case "bot":
                self._bot = Bot(value)
            case "seed":
                if not re.fullmatch("[0-9]{0,20}", value):
                    raise OptionError(f"a seed is a whole number below 2^64, unlike {value[:40]!r}")
                self._seed = arguments.seed_or_fresh(int(value)) if value else None

    def _notation(self) -> Notation:
        return Notation(load(self._game, variant=self._variant), self._numbering)

    def _new_game(self, _: Fields) -> None:
        self._thinker.wait()
        self._bot.reset()

    def _set_position(self, fields: Fields) -> None:
        self._thinker.wait()
        self._state = None
        notation = self._notation()
        state = notation.position(fields["pos"]) if "pos" in fields else notation.game.new_state()
        for word in fields.get("moves", "").split():
            state.apply(notation.action(state, word))
            if state.outcome == Outcome.DRAW_AFTER:  # the other program's rules play on, so the counter starts again
                state = notation.game.parse(state.position().rpartition(":H")[0])
        self._state = state

    def _go(self, fields: Fields) -> None:
        self._thinker.wait()
        level, self._level, self._seconds_after_hit = self._level, {}, None
        try:
            if self._state is None:
                raise NotationError("the last position was refused")
            limits = {name: _amount(name, level[name]) for name in _LEVELS if name in level}
        except PlayoutError as error:
            self._complain(error)
            self._write("done")
            return
        notation, state, seconds = self._notation(), self._state, _seconds(limits)
        if "ponder" in fields:
            self._seconds_after_hit = seconds or None
        is_endless = bool(self._seconds_after_hit) or (not seconds and "infinite" in level)
        nodes, depth = (max(int(limits[name]), 1) if name in limits else 0 for name in ("nodes", "depth"))
        budget = _core.Budget(FOR_EVER if is_endless else seconds, nodes, depth)
        self._thinker.start(lambda: self._think(notation, state, budget), endless=is_endless)

    def _start_clock(self, _: Fields) -> None:
        """The time spent pondering counts as thought, so a long ponder is answered at once."""
        if self._seconds_after_hit:
            self._thinker.limit(self._seconds_after_hit)

    def _think(self, notation: Notation, state: State, budget: _core.Budget) -> None:
        def report(state: State, found: _core.Found) -> None:
            speed = found.nodes / found.seconds / 1e6 if found.seconds else 0
            effort = f"nodes={found.nodes} time={found.seconds:.3f} nps={speed:.1f}"
            line = " ".join(notation.line(state, found.line))
            self._write(f'info depth={found.depth} score={score(state, found):z.2f} {effort} pv="{line}"')

        moves = []
        try:
            watch = self._thinker.watcher(state, report)
            found = self._bot._search(state, arguments.seed_or_fresh(self._seed), watch, budget)
            report(state, found)
            if self._seconds_after_hit:  # a forced move or a proof ends the search, but not the pondering
                self._thinker.hold()
            moves = notation.line(state, found.line[:2])
        except (PlayoutError, MemoryError) as error:
            self._complain(error)
        self._write(" ".join(["done", *map("=".join, zip(("move", "ponder"), moves, strict=False))]))


def _amount(name: str, text: str) -> float:
    try:
        if math.isfinite(amount := float(text)):
            return max(-_LEVELS[name], min(amount, _LEVELS[name]))
    except ValueError:
        pass
    raise NotationError(f"{name} needs a number, not {text[:40]!r}")


def _seconds(limits: dict[str, float]) -> float:
    """For this move; 0 where time is no limit."""
    times = [max(limits["move-time"], _LEAST_SECONDS)] if "move-time" in limits else []
    if "time" in limits:
        increment = max(limits.get("inc", 0), 0)
        left = max(limits["time"] + increment, _LEAST_SECONDS)  # in Hub the increment comes before the move
        times.append(allotment(left, increment, max(int(limits.get("moves", 0)), 0)))
    return min(times, default=0)
