"""Our side of the talk with one process of an outside engine."""

import hashlib
import time
from collections.abc import Callable, Sequence

from playout import _core
from playout._base.errors import OptionError, PlayoutError
from playout._display.text import printable
from playout._model.game import Game, State
from playout._players.player import Seat, Turn
from playout._players.ugi import words
from playout._players.ugi.engine import ExternalEngine
from playout._players.ugi.process import FaultError, Process

_USUAL_SECONDS = 0.1
_GRACE_SECONDS = 1.0  # beyond its time for a move, or as much again if that is more


class Client:
    def __init__(self, engine: ExternalEngine, game: Game, slot: int | None) -> None:
        self._engine, self._game = engine, game
        self._usual_start = None if game._facts.has_deals else game.new_state()
        self._takes_seed, self._hides = False, game.hides_information
        self._limits_off_the_clock = self._limits((), 0)
        self._told = game.new_state(0)  # what the last position command described
        self._position, self._plies_told = "", 0
        self.slot = slot
        """Of the games that it plays, once it has one."""
        self.seat: Seat | None = None
        """In the game that it is playing."""
        try:
            self.process = Process(engine.command)
        except OSError as error:
            raise FaultError("crash", f"can't be started: {error}") from None

    def explain(self, fault: FaultError) -> str:
        said = " | ".join(printable(line.strip()) for line in self.process.last_lines())
        return f"{fault}; its last lines: {said}" if said else str(fault)

    def shake_hands(self) -> None:
        engine = self._engine
        lines = self.process.ask("ugi\n", "ugiok", engine.timeout)
        declared = (line.partition(" name ")[2].partition(" type ")[0] for line in lines if line.startswith("option"))
        known = {name.strip().lower(): name.strip() for name in declared}
        for name in engine.options:
            if name.lower() not in known:
                raise OptionError(f"{engine} has no option {name!r}; it has {', '.join(known.values()) or 'none'}")
        self._takes_seed = "seed" in known and "seed" not in map(str.lower, engine.options)
        settings = [*([("Game", self._game._full_spec)] if "game" in known else []), *engine.options.items()]
        commands = "".join(f"setoption name {known[name.lower()]} value {value}\n" for name, value in settings)
        for line in self.process.ask(f"{commands}isready\n", "readyok", engine.timeout):
            if line.lower().startswith("info string error"):
                raise OptionError(f"{engine} refused an option: {printable(line.strip()[:200])}")

    def think(self, turn: Turn, stop: Callable[[], bool] | None = None) -> tuple[int, list[str]]:
        """The engine's action, and the lines that led to it."""
        if self.seat is not turn.seat:
            self.process.ask("uginewgame\nisready\n", "readyok", self._engine.timeout)
            self.seat, self._position = turn.seat, ""
            turn.seat.thinking_since = time.perf_counter()
        state = turn.state
        # Outside a run, the seed may be the very one that dealt the cards.
        told = _one_way(turn.seed) if self._hides and turn.seat.game_number is None else turn.seed
        shown = state.resample(state._native.mover(), told) if self._hides else state
        seed = f"setoption name Seed value {told}\n" if self._takes_seed else ""
        limits, seconds = (
            self._limits(turn.clocks, state._native.mover()) if turn.clocks else self._limits_off_the_clock
        )
        lines = self.process.ask(f"{seed}{self._describe(shown)}\ngo{limits}\n", "bestmove", seconds, stop)
        if turn.clocks and time.perf_counter() - turn.seat.thinking_since > turn.clocks[state._native.mover()].seconds:
            raise FaultError("time", "answered after its clock had run out")
        try:
            return words.action_of_word(state, "".join(lines[-1].split()[1:2])), lines
        except PlayoutError as error:
            raise FaultError("illegal", f"answered with no legal move ({error})") from None

    def _describe(self, state: State) -> str:
        """The position command. Within a game only the new moves are spelled out."""
        if not self._position or self._hides:
            self._told, self._plies_told = state._origin(), 0
            is_usual = self._told == self._usual_start
            self._position = "position startpos" if is_usual else f"position fen {self._told.position()}"
        told = self._told
        for action in state._native.history()[self._plies_told :]:
            self._position += f"{' ' if self._plies_told else ' moves '}{words.move_word(told.move_text(action))}"
            told.apply(action)
            self._plies_told += 1
        return self._position

    def _limits(self, clocks: Sequence[_core.GameClock], mover: int) -> tuple[str, float]:
        """The words after `go`, and how long to wait."""
        engine, limits, seconds = self._engine, "", self._engine.timeout
        for seat, clock in enumerate(clocks, 1):
            limits += f" p{seat}time {int(1000 * clock.seconds)} p{seat}inc {int(1000 * clock.increment)}"
        if clocks:
            seconds = clocks[mover].seconds
        if each := engine.time or (None if limits or engine.nodes or engine.depth else _USUAL_SECONDS):
            patience = each + max(each, _GRACE_SECONDS)
            limits, seconds = f"{limits} movetime {round(1000 * each)}", min(seconds, patience) if limits else patience
        if engine.nodes:
            limits += f" nodes {engine.nodes}"
        if engine.depth:
            limits += f" depth {engine.depth}"
        return limits, seconds


def _one_way(seed: int) -> int:
    return int.from_bytes(hashlib.blake2b(seed.to_bytes(8), digest_size=8).digest())
