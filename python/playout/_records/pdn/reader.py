"""Turns the games of a PDN file into records, by playing them."""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from playout._base.errors import LimitError, NotationError, OptionError, PlayoutError
from playout._families.checkers import VARIANTS
from playout._model.game import Game, Outcome, State, load
from playout._records import results
from playout._records.moves import MoveError, MovePlayer
from playout._records.pdn import fen, game_types, lines, terms
from playout._records.pdn.game_types import GameType
from playout._records.pdn.scanner import scan
from playout._records.pdn.text import GameError, GameText, Notes
from playout._records.record import OUTCOMES, Record
from playout._records.source import Entry, Source

_LONGEST_DRAW_AFTER = 10_000
_SAMPLED_GAMES = 300
_CLEAR_LEAD = 5
_PLIES_THAT_PROVE_A_KIND = 6
_GUESSED = [variant for variant in VARIANTS.values() if variant.guessed]
_OTHER_COLOUR = {"white": "black", "black": "white"}


class _Played(NamedTuple):
    position: str
    moves: tuple[str, ...]
    end: State
    notes: Notes


class _Named(NamedTuple):
    game: Game | None
    """What the tags name, or else the caller."""
    starts: str | None = None
    """The colour whose score comes first in a result, where that is not the variant's own."""
    game_type: GameType | None = None


def entries(source: Source, game: Game | None) -> Iterator[Entry]:
    if game is not None and not game._facts.has_pdn:
        raise OptionError(f"{source.name} is read as PDN, which holds checkers and not {game.name}")
    return _Reader(source, game).entries()


class _Reader:
    def __init__(self, source: Source, game: Game | None) -> None:
        self._source, self._given = source, game
        self._load = lru_cache(64)(load)
        self._first_named = lru_cache(64)(terms.first_named)
        self._game_type = lru_cache(64)(game_types.game_type)
        self._player = MovePlayer()
        self._variants = {variant.name: load(variant.spec) for variant in _GUESSED}
        self._likeliest = list(self._variants)
        self._equally_likely: list[str] = []
        self._latest: Game | None = None  # of the latest game whose tags name one
        self._told: set[str] = set()

    def entries(self) -> Iterator[Entry]:
        if self._given is None:
            self._rank_variants()
            self._source.rewind()
        for number, text in enumerate(scan(self._source), 1):
            try:
                found: Record | PlayoutError = self._record(text)
            except GameError as failed:
                found = self._source.locate(failed.error, text.line_at(failed.offset), number)
            else:
                for offset, note in text.notes:
                    self._source.warn(f"{self._source.place(text.line_at(offset), number)}: {note}")
            yield Entry(number, text.line, found)

    def _rank_variants(self) -> None:
        """Many games are legal in several variants, so the file's first games vote on which to try first."""
        legal: Counter[str] = Counter()
        spelled: Counter[str] = Counter()
        for text in itertools.islice(scan(self._source, quiet=True), _SAMPLED_GAMES):
            if text.fault and isinstance(text.fault[1], LimitError):  # say so now, not after looking for its end
                break
            try:
                if text.fault or self._named(text).game:
                    continue
            except GameError:
                continue
            _mend(text, None)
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
        except GameError:
            return False
        return True

    def _record(self, text: GameText) -> Record:
        if text.fault:
            raise GameError(*text.fault)
        named = self._named(text)
        _mend(text, named.game_type)
        self._latest = named.game or self._latest
        try:
            played = self._play_unnamed(text) if named.game is None else self._play(text, named.game)
        except GameError as failed:
            raise _explained(failed, text, named) from None
        text.notes += played.notes
        game, main = played.end.game, text.main

        tags = {name: value for name, value in text.tags.items() if name not in terms.FIELD_TAGS}
        stated, usual_first = _stated_result(text), self._first_named(game)
        first = usual_first if named.starts is None else int(game.options["first"] != named.starts)
        if not text.tags.keys() & {"GameType", "White", "Black"}:  # some sites name the players by their turn
            seats = game._facts.seat_tags
            tags |= {seats[first ^ turn]: tags[name] for turn, name in enumerate(("P1", "P2")) if name in tags}
        if text.result not in ("*", stated):
            text.notes.append((len(text.text), f"the game ends in {text.result}, but its Result tag is kept: {stated}"))
        elif terms.standard_result(tagged := tags.get("Result", "*")) not in ("*", stated):
            text.notes.append((text.tag_offsets["Result"], f"the Result {tagged[:40]!r} is taken for {stated}"))
        winners, reason = terms.winners_of(stated, first), tags.get("Termination") or None
        winners, reason = results.settle(
            played.end, winners, None if reason in OUTCOMES else reason, lambda note: text.notes.append((0, note))
        )
        tags["Result"] = stated if winners is None else terms.result_of(winners, usual_first)
        comments, stats = {}, {}
        for ply, parts in main.comments.items():
            if ply and parts and (found := terms.stats_in(parts[0])):
                stats[ply - 1], parts = found, parts[1:]
            if parts:
                comments[ply] = " ".join(parts)
        position, moves = played.position, played.moves
        others = lines.variations_of(text, main, game.parse(position), moves) if main.variations else {}
        return Record(
            game, position, moves, winners, reason, tags, comments, (), (), stats, lines.marks_of(main), others
        )

    def _named(self, text: GameText) -> _Named:
        given = self._given
        tag = next((tag for tag in (terms.OPTIONS_TAG, "GameType", "Variant") if text.tags.get(tag, "").strip("?")), "")
        try:
            if not tag or not (named := self._named_by(tag, text)) or named.game is None:
                return _Named(given)
        except PlayoutError as error:
            raise GameError(text.tag_offsets[tag], error) from None
        if given is None or named.game == given:
            return named
        if tag != terms.OPTIONS_TAG and named.game.options["variant"] == given.options["variant"]:
            return named._replace(game=self._load(given, first=named.starts))
        self._tell_once("named", f"{self._source.name} names its game, so it is read as {named.game}, not {given}")
        return named

    def _named_by(self, tag: str, text: GameText) -> _Named | None:
        if tag == terms.OPTIONS_TAG:
            if not (game := self._load(text.tags[tag]))._facts.has_pdn:
                raise NotationError(f"PDN holds checkers, not {game.name}")
            return _Named(game)
        if tag == "GameType":
            kind = self._game_type(text.tags[tag])
            return _Named(self._load(kind.variant.spec, first=kind.starts), kind.starts, kind)
        if (variant := game_types.variant_tag(text.tags[tag])) is None:
            return None
        # The tag has no start colour, and the sites that use it let White begin every variant.
        game, main = self._load(variant.spec, first="white"), text.main
        from_the_start = main.moves and not (main.setup or main.second_side_starts or text.tags.get("FEN"))
        white_starts = fen.can_play(game.new_state(), main.moves[0]) if from_the_start else "P1" in text.tags
        return _Named(game, "white") if white_starts else _Named(self._load(variant.spec))

    def _play_unnamed(self, text: GameText) -> _Played:
        """A game without any tag is likeliest to be of the variant before it."""
        if text.tags or self._latest is None:
            return self._play_any_variant(text)
        try:
            played = self._play(text, self._latest)
        except GameError as failed:
            with contextlib.suppress(GameError):
                return self._play_any_variant(text)
            raise failed
        self._tell_once(
            "latest", f"{self._source.name}: a game without tags is read as {self._latest}, like the one before"
        )
        return played

    def _play_any_variant(self, text: GameText) -> _Played:
        usual = self._likeliest[0]
        failures = []
        for variant in self._likeliest:
            try:
                played = self._play(text, self._variants[variant])
            except GameError as failed:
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
        error = type(best.error)(f"{best.error} (read as {variant}; no variant fits)")
        raise GameError(best.offset, error, best.moves_played)

    def _tell_once(self, topic: str, message: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self._source.warn(message)

    def _play(self, text: GameText, game: Game) -> _Played:
        main = text.main
        offset, position = main.setup or (0, "")
        if (
            main.second_side_starts
            and main.moves
            and not position
            and not fen.can_play(game.new_state(), main.moves[0])
        ):
            game = self._load(game, first=_OTHER_COLOUR[game.options["first"]])
        if played := self._play_plainly(text, game, position, main.moves):
            return played

        # Over the board, a game goes on past draw_after until someone claims the draw.
        unlimited = self._load(game, draw_after=_LONGEST_DRAW_AFTER)
        lines.join_hops(text, main)
        notes: Notes = []
        start = lines.set_up(unlimited, offset, position, main.moves) if position else unlimited.new_state()
        moves, position = lines.settled(text, main, start, notes), start.position()
        played = self._play_plainly(text, game, position, moves)
        return (played or _Played(position, self._player.play(start, moves), start, []))._replace(notes=notes)

    def _play_plainly(self, text: GameText, game: Game, position: str, moves: list[str]) -> _Played | None:
        """None for a game that is illegal, or needs a closer look."""
        try:
            state = game.parse(position) if position else game.new_state()
            played = _Played(state.position(), self._player.play(state, moves), state, [])
        except (MoveError, NotationError):
            return None
        if state.is_over and state.outcome is Outcome.DRAW_AFTER and _stated_result(text) in ("1-0", "0-1"):
            return None
        return played


def _mend(text: GameText, kind: GameType | None) -> None:
    """Gives every square our name, and every line's position the form that the core reads."""
    main = text.main
    if main.setup is None and (tagged := text.tags.get("FEN")):
        main.setup = text.tag_offsets["FEN"], tagged
    for line in main.with_variations():
        if kind and kind.renames:
            line.moves = list(map(kind.rename, line.moves))
        if line.setup:
            offset, position = line.setup
            notes: list[str] = []
            line.setup = offset, fen.mended(position, kind.rename if kind else str, notes.append)
            text.notes += [(offset, note) for note in notes]
    if main.setup and (counter := text.tags.get(terms.COUNTER_TAG)):
        main.setup = main.setup[0], f"{main.setup[1]}:H{counter}"


def _explained(failed: GameError, text: GameText, named: _Named) -> GameError:
    is_in_doubt = named.game_type is None and failed.moves_played < _PLIES_THAT_PROVE_A_KIND
    if is_in_doubt and (kind := game_types.other_kind(text.main.moves, (text.main.setup or (0, ""))[1])):
        return GameError(
            failed.offset, NotationError(f"this looks like {kind}, which playout does not have: {failed.error}")
        )
    if named.game_type and named.game_type.renames:
        notation = named.game_type.notation.upper()
        return GameError(
            failed.offset, type(failed.error)(f"{failed.error} (in our names for the squares of {notation})")
        )
    return failed


def _stated_result(text: GameText) -> str:
    """The tag's, unless only the mark after the moves can be understood."""
    tagged = terms.standard_result(text.tags.get("Result", "*"))
    return tagged if text.result == "*" or tagged in ("1-0", "0-1", "0-0", terms.DRAW) else text.result


def _variant_by_spelling(text: GameText) -> str:
    """The first variant that writes its captures like this, or else its squares."""
    if text.captures_with_colon:
        return next(variant.name for variant in _GUESSED if variant.capture_separator == ":")
    written = "".join(text.main.moves[:1]) or (text.main.setup or (0, "a1"))[1]
    is_numbered = not re.search("(?<!:)[a-h][1-8]", written)
    return next(variant.name for variant in _GUESSED if variant.numbered_squares == is_numbered)
