"""Shows the game, and asks people for their moves and commands."""

import difflib
import os
import re
import textwrap
from collections.abc import Callable
from pathlib import Path

import playout
from playout._cli import terminal
from playout._cli.playing import tricks
from playout._cli.playing.saving import Saver
from playout._cli.playing.table import Table
from playout._display.text import printable, text_table
from playout._families.scene import verdict

_HELP = {
    "moves": "list the legal moves",
    "hint": "ask the engine for a move",
    "undo": "take back the last move that a person made, and the bots' replies",
    "board": "show the position again",
    "save [FILE]": "save the game as .jsonl or .pdn",
    "resign": "give up",
    "help": "show this",
    "quit": "stop; an unfinished game is saved",
}
_SYNONYMS = {"?": "help", "q": "quit", "exit": "quit"}
_WORDS_IN_MOVES = ["accept", "correct", "huff", "pass"]
_POSITION_IN_ERROR = re.compile(r" in '[^']*'(?=: )")


class QuitError(Exception):
    """The person wants to stop."""


class Conversation:
    def __init__(self, table: Table, saver: Saver, adviser: playout.Bot) -> None:
        self._table, self._saver, self._adviser = table, saver, adviser
        self._has_cards = table.state.game.hides_information
        self._shares_screen = self._has_cards and len(table.people) > 1
        self._sheet = tricks.ScoreSheet(table.record()) if self._has_cards else None
        self._at_screen: int | None = None

    def run(self) -> None:
        """Play until the game ends."""
        table = self._table
        print(", ".join(f"{name}: {printable(who)}" for name, who in zip(table.names, table.players, strict=True)))
        if table.people:
            print("Type a move, or one of: moves, hint, undo, save, resign, help, quit.")
        while (mover := table.mover()) is not None:
            if bot := table.bots[mover]:
                self._play(mover, table.think(bot).action)
            else:
                self._take_turn(mover)
        record = table.record()
        self._show_board()
        print(f"Game over. {verdict(table.names, record.winners, record.reason)}")

    def _show_board(self) -> None:
        """A lone person sees their own side. Otherwise, card players see their hand on their turn alone."""
        table = self._table
        viewer = table.people[0] if len(table.people) == 1 else table.mover() if self._shares_screen else None
        lines = table.state.text(viewer).splitlines()
        if table.mover() is None:  # the result follows on a line of its own
            ending = table.state._scene().status()
            lines = [line.removesuffix(ending).rstrip() for line in lines if line != ending]
        print("", *lines, sep="\n")

    def _play(self, mover: int, action: int) -> None:
        state = self._table.state
        move, verb, news = state.move_text(action), "plays", []
        if self._has_cards:
            verb, news = "lays" if tricks.cards_view(state).laying else "plays", tricks.news(state, move)
        deal = self._finished_deals()
        state.apply(action)
        if self._shares_screen and mover == self._at_screen != state.player:
            terminal.clear_screen()
        if self._sheet and self._finished_deals() != deal:
            news.append(self._sheet.enter(state))
        print(f"{self._table.names[mover]} {verb} {move}.", *news, sep="\n", flush=True)

    def _finished_deals(self) -> int:
        return tricks.cards_view(self._table.state).finished_deals if self._has_cards else 0

    def _take_turn(self, mover: int) -> None:
        name = self._table.names[mover]
        if self._shares_screen and mover != self._at_screen:
            answer = terminal.ask(f"\nPass the screen to {name}, who presses Enter to see their hand. ").lower()
            if _SYNONYMS.get(answer, answer) == "quit":
                raise QuitError
            self._at_screen = mover
        self._show_board()
        try:
            while not self._obey(mover, terminal.ask(f"{name}> ")):
                pass
        except (QuitError, EOFError, KeyboardInterrupt):
            if self._shares_screen:  # the hand is still a secret when the game is resumed
                terminal.clear_screen()
            raise

    def _obey(self, mover: int, line: str) -> bool:
        """Whether the turn is over."""
        word, *rest = line.split(maxsplit=1) or [""]
        word = _SYNONYMS.get(word.lower(), word.lower())
        remarks: dict[str, Callable[[], object]] = {
            "": lambda: None,
            "moves": self._list_moves,
            "hint": self._hint,
            "board": self._show_board,
            "help": self._help,
            "save": lambda: self._save("".join(rest)),
        }
        if word in remarks:
            remarks[word]()
            return False
        if word == "quit":
            raise QuitError
        if word == "undo":
            return self._undo(mover)
        if word == "resign":
            self._table.resign()
            if self._shares_screen:
                terminal.clear_screen()
            return True
        try:
            action = self._table.state.action_of(line)
        except playout.PlayoutError as error:
            print(self._objection(word, error, list(filter(None, [*remarks, "quit", "undo", "resign"]))))
            return False
        self._play(mover, action)
        return True

    def _objection(self, word: str, error: playout.PlayoutError, commands: list[str]) -> str:
        meant = difflib.get_close_matches(word[:20], commands + _WORDS_IN_MOVES, n=1, cutoff=0.7)
        if meant and meant != [word] and word.isalpha():
            return f"Unknown command {word[:20]!r}. Did you mean '{meant[0]}'?"
        reason = printable(_POSITION_IN_ERROR.sub("", str(error), count=1))
        advice = " Type 'moves' or 'help'." if isinstance(error, playout.NotationError) else ""
        return f"{reason[0].upper()}{reason[1:]}.{advice}"

    def _list_moves(self) -> None:
        moves = ", ".join(self._table.state.legal_moves())
        print(textwrap.fill(f"Legal moves: {moves}", 79, break_on_hyphens=False))

    def _hint(self) -> None:
        found = self._table.think(self._adviser)
        print(f"Hint: {found.move} (value {found.value:+z.2f}, where +1 is a win and -1 a loss)")

    def _help(self) -> None:
        state = self._table.state
        print(f"Type a move, such as {state.legal_moves()[0]}, or a command:")
        print(text_table([[f"  {command}", meaning] for command, meaning in _HELP.items()], left=2))
        print(f"( ) marks the last move, and [ ] a winning row.\nFor the rules: playout rules {state.game.name}")

    def _save(self, name: str) -> None:
        try:
            path = Path(os.path.expanduser(name.strip("'\""))) if name else None  # noqa: PTH111  (Path's can raise)
            if path is not None and not path.suffix:
                path = path.with_suffix(".jsonl")
            print(f"Saved in {printable(str(self._saver.save(self._table.record(), path)))}")
        except FileExistsError:
            print("Not saved: that file already exists. Choose another name.")
        except (OSError, ValueError, playout.PlayoutError) as error:
            print(f"Not saved: {printable(str(error))}")

    def _undo(self, mover: int) -> bool:
        moves = self._table.undo()
        if moves and self._shares_screen and self._table.state.player != mover:
            terminal.clear_screen()
        print(f"Took back {', '.join(moves)}." if moves else "There is no move to take back.")
        return bool(moves)
