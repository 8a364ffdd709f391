"""A built-in bot as a UGI engine."""

from collections.abc import Callable, Iterable

from playout import _core
from playout._base import arguments
from playout._base.errors import LimitError, NotationError, OptionError, PlayoutError
from playout._display.text import printable
from playout._model.game import Game, State
from playout._model.perft import perft_divide
from playout._players.bot import Bot
from playout._players.thinker import FOR_EVER, MOST_DEPTH, MOST_NODES, Thinker, allotment
from playout._players.ugi import words

_MOST_LINES = 4096  # no position has more moves


class Server:
    def __init__(self, game: Game, bot: Bot, write: Callable[[str], object]) -> None:
        """`write` sends one line, and may be called from two threads."""
        bot._check_suits(game)
        self._game, self._bot, self._write = game, bot, write
        self._seed: int | None = None
        self._lines = 1
        self._state: State | None = game.new_state(0)  # None after a bad position, so that no move is found for another
        self._thinker = Thinker()

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit`, or the end of the lines and of the search that they began."""
        commands = {
            "ugi": self._introduce,
            "isready": lambda _: self._write("readyok"),
            "setoption": self._set_option,
            "uginewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self._thinker.stop(),
            "query": self._answer_query,
        }
        try:
            for line in lines:
                command, *rest = line.lstrip("\ufeff").split() or [""]
                if command == "quit":
                    return
                try:
                    if command in commands:
                        commands[command](rest)
                    elif command:
                        raise NotationError(f"unknown command {command[:40]!r}")
                except PlayoutError as error:
                    self._complain(error)
            self._thinker.wait()
        finally:
            self._thinker.stop()

    def _complain(self, error: Exception) -> None:
        self._write(f"info string error: {printable(str(error))}")

    def _introduce(self, _: list[str]) -> None:
        self._write(f"id name playout {_core.VERSION} {self._bot.spec}")
        self._write("id author the playout project")
        self._write(f"option name Game type string default {self._game.spec}")
        self._write(f"option name Bot type string default {self._bot.spec}")
        self._write("option name Seed type string default <empty>")
        self._write(f"option name MultiPV type spin default 1 min 1 max {_MOST_LINES}")
        self._write("ugiok")

    def _set_option(self, rest: list[str]) -> None:
        self._thinker.wait()
        name, _, value = " ".join(rest[1:]).partition(" value ")
        match name.lower():
            case "game":
                self._game = Game(value)
                self._state = self._game.new_state(0)
            case "bot":
                self._bot = Bot(value)
            case "seed":
                number = words.number_after(rest, "value")
                self._seed = None if number is None else arguments.seed_or_fresh(number)
            case "multipv":
                if (number := words.number_after(rest, "value")) is None:
                    raise NotationError("MultiPV needs a whole number")
                self._lines = arguments.whole_number("MultiPV", number, 1, _MOST_LINES)
            case _:
                raise OptionError(f"unknown option {name[:40]!r}; the options are Game, Bot, Seed and MultiPV")

    def _new_game(self, _: list[str]) -> None:
        self._thinker.wait()
        self._bot.reset()

    def _set_position(self, rest: list[str]) -> None:
        self._thinker.wait()
        self._state, end = None, rest.index("moves") if "moves" in rest else len(rest)
        if rest[:1] not in (["startpos"], ["fen"]):
            raise NotationError("a position begins with startpos or fen")
        state = self._game.parse(" ".join(rest[1:end]), 0) if rest[0] == "fen" else self._game.new_state(0)
        for word in rest[end + 1 :]:
            state.apply(words.action_of_word(state, word))
        self._state = state

    def _answer_query(self, rest: list[str]) -> None:
        if (state := self._state) is None:
            raise NotationError("the last position was refused")
        result = " ".join(f"p{seat + 1}win" for seat in state.winners) or ("draw" if state.is_over else "none")
        turns = {f"p{seat + 1}turn": state._native.mover() == seat for seat in range(self._game.num_players)}
        answers = {"gameover": state.is_over, "result": result, **turns}
        if (question := " ".join(rest)) not in answers:
            raise NotationError(f"unknown query {question[:40]!r}; ask for {', '.join(answers)}")
        self._write(f"response {str(answers[question]).lower()}")

    def _go(self, rest: list[str]) -> None:
        self._thinker.start(lambda: self._think(rest), endless="infinite" in rest)

    def _think(self, limits: list[str]) -> None:
        move = "none"
        try:
            if (state := self._state) is None:
                raise NotationError("the last position was refused")
            watch = self._thinker.watcher(state, self._report)
            if "perft" in limits:
                self._count(state, words.number_after(limits, "perft"), lambda: watch([]))
                return
            seed = arguments.seed_or_fresh(self._seed)
            found = self._bot._search(state, seed, watch, _budget(limits, state), self._lines)
            self._report(state, found)
            move = words.move_word(state.move_text(found.line[0]))
        except (PlayoutError, MemoryError) as error:
            self._complain(error)
        self._thinker.hold()
        self._write(f"bestmove {move}")

    def _report(self, state: State, found: _core.Found) -> None:
        effort = f"time {round(1000 * found.seconds)} nodes {found.nodes}"
        for rank, (_, value, moves, depth, _) in enumerate(found.lines(state._native), 1):
            line = " ".join(map(words.move_word, moves))
            multipv = f" multipv {rank}" if self._lines > 1 else ""
            self._write(f"info depth {depth}{multipv} score cp {words.centipawns(value)} {effort} pv {line}")

    def _count(self, state: State, depth: int | None, is_stopped: Callable[[], bool]) -> None:
        def attend(_done: int, _total: int) -> None:
            if is_stopped():
                raise LimitError("perft was stopped")

        if depth is None:
            raise NotationError("perft needs a whole number")
        counts = perft_divide(state, depth, progress=attend)
        for move, count in counts.items():
            self._write(f"{words.move_word(move)}: {count}")
        self._write("")
        self._write(f"Nodes searched: {sum(counts.values())}")


def _budget(limits: list[str], state: State) -> _core.Budget:
    def given(key: str, most: int) -> int:
        """0 where it is missing."""
        number = words.number_after(limits, key)
        if number is None and key in limits:
            raise NotationError(f"{key} needs a whole number")
        return 0 if number is None else min(max(number, 1), most)

    seat, longest = f"p{state._native.mover() + 1}", round(1000 * FOR_EVER)
    times = [given("movetime", longest) / 1000, FOR_EVER * ("infinite" in limits)]
    if left := given(f"{seat}time", longest):
        times.append(allotment(left / 1000, given(f"{seat}inc", longest) / 1000))
    return _core.Budget(min(filter(None, times), default=0), given("nodes", MOST_NODES), given("depth", MOST_DEPTH))
