"""Turns the games of a PDN file into records, by playing them."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from playout._base.errors import LimitError, NotationError, OptionError, PlayoutError
from playout._families.checkers import VARIANTS
from playout._families.squares import square_at
from playout._model.game import Game, Outcome, State, load
from playout._records import results
from playout._records.moves import MoveError, MovePlayer
from playout._records.pdn import captures, terms
from playout._records.pdn.scanner import GameText, scan
from playout._records.record import OUTCOMES, Record
from playout._records.source import Entry, Source

_LONGEST_DRAW_AFTER = 10_000
_SAMPLED_GAMES = 300
_CLEAR_LEAD = 5
_GUESSED = [variant for variant in VARIANTS.values() if variant.guessed]

_FEN_SIDE = re.compile(r"(:\s*([WB]))([^:]*)", re.IGNORECASE)
_FEN_PIECES = re.compile(r"(K\s*)?(?:([a-h][1-8])|([0-9]{1,2})(?:\s*-\s*([0-9]{1,2}))?)", re.IGNORECASE)


class _GameError(Exception):
    def __init__(self, offset: int, error: PlayoutError, moves_played: int = -1) -> None:
        self.offset, self.error, self.moves_played = offset, error, moves_played


class _Played(NamedTuple):
    position: str
    moves: tuple[str, ...]
    end: State
    notes: list[tuple[int, str]]


def entries(source: Source, game: Game | None) -> Iterator[Entry]:
    if game is not None and not game._facts.has_pdn:
        raise OptionError(f"{source.name} is read as PDN, which holds checkers and not {game.name}")
    return _Reader(source, game).entries()


class _Reader:
    def __init__(self, source: Source, game: Game | None) -> None:
        self._source, self._given = source, game
        self._load = lru_cache(64)(load)
        self._first_named = lru_cache(64)(terms.first_named)
        self._player = MovePlayer()
        self._variants = {variant.name: load(variant.spec) for variant in _GUESSED}
        self._likeliest = list(self._variants)
        self._equally_likely: list[str] = []
        self._told: set[str] = set()

    def entries(self) -> Iterator[Entry]:
        if self._given is None:
            self._rank_variants()
            self._source.rewind()
        for number, text in enumerate(scan(self._source), 1):
            try:
                found: Record | PlayoutError = self._record(text)
            except _GameError as failed:
                found = self._source.locate(failed.error, text.line_at(failed.offset), number)
            else:
                for offset, note in text.notes:
                    self._source.warn(f"{self._source.place(text.line_at(offset), number)}: {note}")
            yield Entry(number, text.line_at(len(text.text) - len(text.text.lstrip())), found)

    def _rank_variants(self) -> None:
        """Many games are legal in several variants, so the file's first games vote on which to try first."""
        legal: Counter[str] = Counter()
        spelled: Counter[str] = Counter()
        for text in itertools.islice(scan(self._source, quiet=True), _SAMPLED_GAMES):
            if text.fault and isinstance(text.fault[1], LimitError):  # say so now, not after looking for its end
                break
            if text.fault or text.tags.get("GameType") or text.tags.get(terms.OPTIONS_TAG):
                continue
            spelled[_variant_by_spelling(text)] += 1
            legal.update(variant for variant, game in self._variants.items() if self._is_legal(text, game))
            best, second = sorted((legal[variant] for variant in self._variants), reverse=True)[:2]
            if best - second >= _CLEAR_LEAD:
                break
        self._likeliest.sort(key=lambda variant: (-legal[variant], -spelled[variant]))
        self._equally_likely = [other for other in self._likeliest[1:] if legal[other] == legal[self._likeliest[0]]]

    def _is_legal(self, text: GameText, game: Game) -> bool:
        try:
            self._play(text, game)
        except _GameError:
            return False
        return True

    def _record(self, text: GameText) -> Record:
        if text.fault:
            raise _GameError(*text.fault)
        game = self._named_game(text)
        played = self._play_any_variant(text) if game is None else self._play(text, game)
        text.notes += played.notes
        game = played.end.game

        tags = {name: value for name, value in text.tags.items() if name not in terms.FIELD_TAGS}
        stated, first = _stated_result(text), self._first_named(game)
        if text.result not in ("*", stated):
            text.notes.append((len(text.text), f"the game ends in {text.result}, but its Result tag is kept: {stated}"))
        elif terms.standard_result(tagged := tags.get("Result", "*")) not in ("*", stated):
            text.notes.append((text.tag_offsets["Result"], f"the Result {tagged[:40]!r} is taken for {stated}"))
        winners, reason = terms.winners_of(stated, first), tags.get("Termination") or None
        winners, reason = results.settle(
            played.end, winners, None if reason in OUTCOMES else reason, lambda note: text.notes.append((0, note))
        )
        tags["Result"] = stated if winners is None else terms.result_of(winners, first)
        comments, stats = {}, {}
        for ply, parts in text.comments.items():
            if ply and parts and (found := terms.stats_in(parts[0])):
                stats[ply - 1], parts = found, parts[1:]
            if parts:
                comments[ply] = " ".join(parts)
        return Record(game, played.position, played.moves, winners, reason, tags, comments, move_stats=stats)

    def _named_game(self, text: GameText) -> Game | None:
        """The game that the tags name, or else the caller."""
        tag = terms.OPTIONS_TAG if text.tags.get(terms.OPTIONS_TAG) else "GameType"
        if not (value := text.tags.get(tag, "").strip("?")):
            return self._given
        try:
            game = self._load(terms.variant_named(value).spec if tag == "GameType" else value)
            if not game._facts.has_pdn:
                raise NotationError(f"PDN holds checkers, not {game.name}")
        except PlayoutError as error:
            raise _GameError(text.tag_offsets[tag], error) from None
        if self._given is None or game == self._given:
            return game
        if tag == "GameType" and game.options["variant"] == self._given.options["variant"]:
            return self._given
        self._tell_once("named", f"{self._source.name} names its game, so it is read as {game}, not {self._given}")
        return game

    def _play_any_variant(self, text: GameText) -> _Played:
        usual = self._likeliest[0]
        failures = []
        for variant in self._likeliest:
            try:
                played = self._play(text, self._variants[variant])
            except _GameError as failed:
                failures.append(failed)
                continue
            if variant == usual:
                others = f" (as they are in {', '.join(self._equally_likely)})" if self._equally_likely else ""
                message = f"no GameType, so read as {VARIANTS[usual].spec}, in which the moves are legal{others}"
                self._tell_once(usual, f"{self._source.name}: {message}")
            else:
                message = f"read as {VARIANTS[variant].spec}, since it is not legal in {usual}: {failures[0].error}"
                played.notes.append((failures[0].offset, message))
            return played
        # Where the vote was open, the variant that gets furthest is likeliest to show the real mistake.
        count = 1 + len(self._equally_likely)
        variant, best = max(zip(self._likeliest[:count], failures, strict=False), key=lambda one: one[1].moves_played)
        if best.moves_played < 0:
            raise best
        raise _GameError(best.offset, type(best.error)(f"{best.error} (read as {variant}; no variant fits)"))

    def _tell_once(self, topic: str, message: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self._source.warn(message)

    def _play(self, text: GameText, game: Game) -> _Played:
        fen = text.tags.get("FEN")
        if text.second_side_starts and not fen and not self._play_plainly(text, game, None, text.moves[:1]):
            game = self._load(game, first="black" if game.options["first"] == "white" else "white")
        if played := self._play_plainly(text, game, fen, text.moves):
            return played

        # Over the board, a game goes on past draw_after until someone claims the draw.
        unlimited = self._load(game, draw_after=_LONGEST_DRAW_AFTER)
        notes: list[tuple[int, str]] = []
        start = _start(text, unlimited, notes)
        try:
            moves, unsure = captures.settle(start, text.moves)
        except MoveError as failed:
            raise _GameError(text.offset_of_move(failed.index), failed.error, failed.index) from None
        if unsure is not None:
            message = f"{text.moves[unsure]} is taken for {moves[unsure]}; its other reading leads to the same position"
            notes.append((text.offset_of_move(unsure), message))
        position = start.position()
        played = self._play_plainly(text, game, position, moves)
        return (played or _Played(position, self._player.play(start, moves), start, []))._replace(notes=notes)

    def _play_plainly(self, text: GameText, game: Game, fen: str | None, moves: list[str]) -> _Played | None:
        """None for a game that is illegal, or needs a closer look."""
        try:
            state = game.parse(fen) if fen else game.new_state()
            played = _Played(state.position(), self._player.play(state, moves), state, [])
        except (MoveError, NotationError):
            return None
        if state.is_over and state.outcome is Outcome.DRAW_AFTER and _stated_result(text) in ("1-0", "0-1"):
            return None
        return played


def _stated_result(text: GameText) -> str:
    """The tag's, unless only the mark after the moves can be understood."""
    tagged = terms.standard_result(text.tags.get("Result", "*"))
    return tagged if text.result == "*" or tagged in ("1-0", "0-1", "0-0", terms.DRAW) else text.result


def _variant_by_spelling(text: GameText) -> str:
    """The first variant that writes its squares and captures like this."""
    written = "".join(text.moves[:1]) or text.tags.get("FEN", "a1")
    if not re.search("[a-h][1-8](?![0-9])", written):
        return next(variant.name for variant in _GUESSED if variant.numbered_squares)
    separator = ":" if re.search("[a-h][1-8]:[a-h][1-8]", text.text) else "x"
    return next(one.name for one in _GUESSED if not one.numbered_squares and one.capture_separator == separator)


def _start(text: GameText, game: Game, notes: list[tuple[int, str]]) -> State:
    """The position of the FEN tag, with any man on its crowning row crowned."""
    if not (fen := text.tags.get("FEN")):
        return game.new_state()
    offset = text.tag_offsets["FEN"]

    def crown_side(side: re.Match[str]) -> str:
        colour, far_rank = ("white", 7) if side[2] in "Ww" else ("black", 0)

        def crown(pieces: re.Match[str]) -> str:
            king, named, first, last = pieces.groups()
            names = [named.lower()] if named else [str(n) for n in range(int(first), int(last or first) + 1)]
            crowned = [] if king else [name for name in names if square_at(name)[1] == far_rank]
            notes.extend(
                (offset, f"the {colour} man on {name} is on its crowning row, so it is crowned") for name in crowned
            )
            return ",".join("K" + name if name in crowned else name for name in names) if crowned else pieces[0]

        return side[1] + _FEN_PIECES.sub(crown, side[3])

    try:
        return game.parse(_FEN_SIDE.sub(crown_side, fen) if len(fen) < 1000 else fen)
    except NotationError as error:
        raise _GameError(offset, error) from None
