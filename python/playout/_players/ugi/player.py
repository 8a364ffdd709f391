"""Outside engines as players."""

from __future__ import annotations

import copy
import math
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any

from playout._base.errors import OptionError, PlayoutError
from playout._model.chunks import CountWatcher
from playout._model.game import Game, State
from playout._players import fingerprints
from playout._players.player import Answer, Forfeit, Player, Seat, Turn
from playout._players.search_result import SearchResult
from playout._players.ugi import words
from playout._players.ugi.client import Client
from playout._players.ugi.engine import ExternalEngine
from playout._players.ugi.process import FaultError

_SECONDS_TO_QUIT = 1.0


class EnginePlayer(Player):
    """Each of its seats in the games under way has a process, which goes on to a later game."""

    waits = True
    forfeits = True

    def __init__(self, engine: ExternalEngine) -> None:
        self.name, self._engine = str(engine), engine
        self._clients: list[Client] = []
        self._lock = threading.Lock()
        self._is_session = False
        weakref.finalize(self, _close_all, self._clients, 0)

    @property
    def cores(self) -> int:
        return 1

    @property
    def most_games(self) -> float:
        return 1  # each would be a process

    @property
    def is_timed(self) -> bool:
        return True

    def fingerprint(self) -> dict[str, str]:
        engine = self._engine
        return fingerprints.of([engine.command, engine.options, engine.time, engine.nodes, engine.depth])

    def session(self, game: Game) -> EnginePlayer:
        if self._is_session:
            return self
        session = copy.copy(self)
        session._is_session = True
        try:
            session._start(game)
        except FaultError as fault:
            raise OptionError(str(fault)) from None
        return session

    def abort(self) -> None:
        for client in self._clients.copy():
            client.process.kill()

    def close(self) -> None:
        _close_all(self._clients, _SECONDS_TO_QUIT)

    def choose(self, turns: Sequence[Turn]) -> Iterator[Answer]:
        for turn in turns:
            try:
                action, lines = self._think(turn, None)
                answer: Answer = words.choice_of(action, lines) if len(lines) > 1 else action
            except FaultError as fault:
                answer = Forfeit(fault.kind, PlayoutError(str(fault)))
            yield answer

    def search(
        self,
        turn: Turn,
        stop: threading.Event | None,
        progress: Callable[[SearchResult], object] | None,
        lines: int = 1,
    ) -> SearchResult:
        with closing(self.session(turn.state.game)) as session:
            return session._result(turn, stop.is_set if stop else None)

    def search_all(
        self, states: list[State], seed: int, lines: int, threads: int, watcher: CountWatcher
    ) -> list[SearchResult]:
        """One process takes each state as a new game."""
        results: list[SearchResult] = []
        with closing(self.session(states[0].game)) as session:
            for state in states:
                found = session._result(Turn(state, seed, Seat(seed)), lambda: watcher(len(results)))
                if watcher(len(results)):  # it may have been cut short
                    break
                results.append(found)
        return results

    def _result(self, turn: Turn, stop: Callable[[], bool] | None) -> SearchResult:
        try:
            action, lines = self._think(turn, stop)
        except FaultError as fault:
            raise PlayoutError(str(fault)) from None
        seconds = time.perf_counter() - turn.seat.thinking_since
        said, move = words.choice_of(action, lines), turn.state.move_text(action)
        value, depth, nodes = (0 if math.isnan(number) else number for number in (said.value, said.depth, said.nodes))
        line = _legal_line(turn.state, next(words.infos_with("pv", lines), []))
        pv = line if line[:1] == (move,) else (move,)
        return SearchResult(move, action, float(value), pv, int(depth), int(nodes), seconds, self.name, turn.seed)

    def _think(self, turn: Turn, stop: Callable[[], bool] | None) -> tuple[int, list[str]]:
        client = self._client_for(turn)
        try:
            return client.think(turn, stop)
        except BaseException as error:  # after Ctrl-C too, its answer would be taken for the next one
            raise self._dropped(client, error) from None

    def _client_for(self, turn: Turn) -> Client:
        """Its own, or that of a game which has ended in this slot, or an unused one, or a new one."""
        seat = turn.seat
        for client in self._clients.copy():
            if client.seat is seat:
                return client
        with self._lock:
            for client in self._clients.copy():
                if client.slot is None or (client.slot == seat.slot and not seat.shares_game(client.seat)):
                    client.slot = seat.slot
                    return client
        return self._start(turn.state.game, seat.slot)

    def _start(self, game: Game, slot: int | None = None) -> Client:
        try:
            client = Client(self._engine, game, slot)
        except FaultError as fault:
            raise FaultError(fault.kind, f"the engine {self.name} {fault}") from None
        self._clients.append(client)
        try:
            client.shake_hands()
        except BaseException as error:
            raise self._dropped(client, error) from None
        return client

    def _dropped(self, client: Client, error: BaseException) -> BaseException:
        """Ends its process, and returns the error with all that is known."""
        self._clients.remove(client)
        client.process.close()
        if not isinstance(error, FaultError):
            return error
        return FaultError(error.kind, f"the engine {self.name} {client.explain(error)}")

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has no processes."""
        return EnginePlayer, (self._engine,), {"name": self.name, "was_named": self.was_named}


def _close_all(clients: list[Client], patience: float) -> None:
    try:
        for client in clients:
            client.process.send_last("quit\n")
        deadline = time.monotonic() + patience
        while clients:
            clients[-1].process.close(deadline)
            clients.pop()
    finally:
        while clients:
            clients.pop().process.close()


def _legal_line(state: State, line: list[str]) -> tuple[str, ...]:
    """As far as it goes. With hidden cards it is a guess after its first move."""
    walker, moves = state.copy(), []
    with suppress(PlayoutError):
        for word in line[:1] if state.game.hides_information else line:
            moves.append(walker.move_text(action := words.action_of_word(walker, word)))
            walker.apply(action)
    return tuple(moves)
