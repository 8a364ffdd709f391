"""Shows the game, and asks people for their moves and commands."""

import difflib
import os
import re
import shlex
import textwrap
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import playout
from playout._cli import terminal
from playout._cli.output import progress_bar
from playout._cli.playing import tricks
from playout._cli.playing.saving import Saver
from playout._cli.playing.sitting import Sitting
from playout._cli.review import advice
from playout._display.text import printable, text_table

_HELP = {
    "moves": "list the legal moves",
    "hint": "ask the engine for a move, and why",
    "review": "show your mistakes so far",
    "undo": "take back the last move that a person made, and the bots' replies",
    "board": "show the position again",
    "save [FILE]": "save the game as .jsonl or .pdn",
    "resign": "give up",
    "help": "show this",
    "quit": "stop; an unfinished game is saved",
}
_SYNONYMS = {"?": "help", "q": "quit", "exit": "quit"}
_WORDS_IN_MOVES = ["accept", "correct", "huff", "pass"]
_MOST_LISTED = 40
_POSITION_IN_ERROR = re.compile(r" in '[^']*'(?=: )")


class QuitError(Exception):
    """The person wants to stop."""


class _NoMoveError(Exception):
    """The turn ends in an undo or a resignation."""


class Conversation:
    def __init__(self, sitting: Sitting, saver: Saver, adviser: playout.Bot) -> None:
        self._sitting, self._saver, self._adviser = sitting, saver, adviser
        self._has_cards = sitting.state.game._facts.has_deals
        self._shares_screen = self._has_cards and len(sitting.people) > 1
        self._at_screen: int | None = None

    def run(self) -> None:
        """Play until the game ends."""
        sitting = self._sitting
        print(", ".join(f"{name}: {printable(who)}" for name, who in zip(sitting.names, sitting.players, strict=True)))
        if sitting.people:
            print("Type a move, or one of: moves, hint, review, undo, save, resign, help, quit.")
        while sitting.goes_on():
            mover = sitting.state._native.mover()
            with suppress(_NoMoveError):
                bot = sitting.bots[mover]
                self._play(mover, sitting.think(bot).action if bot else self._ask_person(mover))
        self._show_board()
        print(f"Game over. {sitting.record().verdict}")

    def review(self, players: list[int]) -> None:
        try:
            with progress_bar("reviewing") as progress:
                review = playout.review(self._sitting.record(), self._adviser, players=players, progress=progress)
        except playout.OptionError as error:
            print(f"No review: {error}.")
            return
        if review.moves:
            print(f"\n{review}{advice(review)}")

    def _show_board(self) -> None:
        """A lone person sees their own side. Otherwise, card players see their hand on their turn alone."""
        sitting = self._sitting
        mover = None if sitting.result else sitting.state.player
        viewer = sitting.people[0] if len(sitting.people) == 1 else mover if self._shares_screen else None
        lines = sitting.state.text(viewer).splitlines()
        if mover is None:  # the result follows on a line of its own
            ending = sitting.state._scene().status()
            lines = [line.removesuffix(ending).rstrip() for line in lines if line != ending]
        terminal.print_board(sitting.state, "\n".join(["", *lines]))

    def _play(self, mover: int, action: int) -> None:
        state = self._sitting.state
        move, lays = state.move_text(action), self._has_cards and tricks.cards_view(state).laying
        state.apply(action)
        if self._shares_screen and mover == self._at_screen != state.player:
            terminal.clear_screen()
        news = tricks.news(state) if self._has_cards and not lays else []
        print(f"{self._sitting.names[mover]} {'lays' if lays else 'plays'} {move}.", *news, sep="\n", flush=True)

    def _ask_person(self, mover: int) -> int:
        name = self._sitting.names[mover]
        if self._shares_screen and mover != self._at_screen:
            typed = terminal.ask(f"\nPass the screen to {name}, who presses Enter to see their hand. ").lower()
            if _SYNONYMS.get(typed, typed) == "quit":
                raise QuitError
            self._at_screen = mover
        self._show_board()
        try:
            while (answer := self._obey(mover, terminal.ask(f"{name}> "))) is None:
                pass
        except (QuitError, EOFError, KeyboardInterrupt):
            if self._shares_screen:  # the hand is still a secret when the game is resumed
                terminal.clear_screen()
            raise
        return answer

    def _obey(self, mover: int, line: str) -> int | None:
        """None if the turn goes on."""
        word, *rest = line.split(maxsplit=1) or [""]
        word = _SYNONYMS.get(word.lower(), word.lower())
        remarks: dict[str, Callable[[], object]] = {
            "": lambda: None,
            "moves": self._list_moves,
            "hint": self._hint,
            "review": lambda: self.review([mover]),
            "undo": lambda: self._undo(mover),
            "board": self._show_board,
            "help": self._help,
            "save": lambda: self._save("".join(rest)),
        }
        if word in remarks:
            remarks[word]()
            return None
        if word == "quit":
            raise QuitError
        if word == "resign":
            if self._shares_screen:
                terminal.clear_screen()
            self._sitting.resign(mover)
            raise _NoMoveError
        try:
            return self._sitting.state.action_of(line)
        except playout.PlayoutError as error:
            print(self._objection(word, error, list(filter(None, [*remarks, "quit", "resign"]))))
            return None

    def _objection(self, word: str, error: playout.PlayoutError, commands: list[str]) -> str:
        meant = difflib.get_close_matches(word[:20], commands + _WORDS_IN_MOVES, n=1, cutoff=0.7)
        if meant and meant != [word] and word.isalpha():
            return f"Unknown command {word[:20]!r}. Did you mean '{meant[0]}'?"
        reason = printable(_POSITION_IN_ERROR.sub("", str(error), count=1))
        advice = " Type 'moves' or 'help'." if isinstance(error, playout.NotationError) else ""
        return f"{reason[0].upper()}{reason[1:]}.{advice}"

    def _list_moves(self) -> None:
        moves = self._sitting.state.legal_moves()
        sources, _, targets = (
            dict.fromkeys(part) for part in zip(*(move.partition("-") for move in moves), strict=True)
        )
        text = f"Legal moves: {', '.join(moves)}"
        every_pair = {f"{source}-{target}" for source in sources for target in targets if source != target}
        if len(moves) > _MOST_LISTED and set(moves) == every_pair:
            starts, ends = (" ".join(sorted(places)) for places in (sources, targets))
            text = f"Shift from any of {starts} to any other of {ends}, as in {moves[0]}."
        print(textwrap.fill(text, 79, break_on_hyphens=False))

    def _hint(self) -> None:
        found = self._sitting.think(self._adviser)
        why = playout.explain(self._sitting.state, found)
        print(f"Hint: {found.move} {why} (value {found.value:+z.2f}, where +1 is a win and -1 a loss)")

    def _help(self) -> None:
        state = self._sitting.state
        print(f"Type a move, such as {state.legal_moves()[0]}, or a command:")
        print(text_table([[f"  {command}", meaning] for command, meaning in _HELP.items()], left=2))
        print("( ) marks the last move, and [ ] a winning row.")
        print(f"For the rules: playout rules {shlex.quote(state.game.spec)}")

    def _save(self, name: str) -> None:
        try:
            path = Path(os.path.expanduser(name.strip("'\""))) if name else None  # noqa: PTH111  (Path's can raise)
            if path is not None and not path.suffix:
                path = path.with_suffix(".jsonl")
            print(f"Saved in {printable(str(self._saver.save(self._sitting.record(), path)))}")
        except FileExistsError:
            print("Not saved: that file already exists. Choose another name.")
        except (OSError, ValueError, playout.PlayoutError) as error:
            print(f"Not saved: {printable(str(error))}")

    def _undo(self, mover: int) -> None:
        moves = self._sitting.undo()
        if moves and self._shares_screen and self._sitting.state.player != mover:
            terminal.clear_screen()
        print(f"Took back {', '.join(moves)}." if moves else "There is no move to take back.")
        if moves:
            raise _NoMoveError
