"""Splits PDN into games, and each game into tags, moves and comments. It knows nothing of the rules."""

import bisect
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from playout._base.errors import LimitError, NotationError, PlayoutError
from playout._records.pdn import terms
from playout._records.source import MAX_GAME_BYTES, Source, is_too_large, too_large

MAX_DEPTH = 100
MAX_TOKENS = 50_000

_CHUNK = 1 << 18
_MARGIN = 1024  # a game that ends nearer than this to the end of what has been read may have been cut short

# Russian files often have Cyrillic letters that look like a, c, e and x.
_PLAIN = str.maketrans("\u0430\u0441\u0435\u0445\u00d7:\u2010\u2011\u2013\u2014\u2212", "acexxx-----")
_DASH = r"[-\u2010\u2011\u2013\u2014\u2212]"
_JOIN = rf"(?:{_DASH}|[xX:\u00d7\u0445])"
_NAMED = r"[a-hA-H\u0430\u0441\u0435][1-8]"
_SQUARE = rf"(?:{_NAMED}|[0-9][0-9]?)"
_MOVE = rf"(?:{_SQUARE}(?:\s{{0,9}}{_JOIN}\s{{0,9}}{_SQUARE}){{1,30}}|(?:{_NAMED}){{2,30}})(?!\w)"
_HALF = r"(?:1/2|½|0[.,]5)"
_TO = rf"[ ]?(?:{_DASH}|:)[ ]?"
_RESULT = rf"(?:{_HALF}{_TO}{_HALF}|[012]{_TO}0|0{_TO}[12]|1[ ]?{_DASH}[ ]?1)(?![\w/]|{_JOIN})|\*"
_TIDY_SQUARE = "(?:[a-h][1-8]|[1-9][0-9]?)"
_TIDY_MOVE = rf"(?!1-1\s){_TIDY_SQUARE}(?:[-x:]{_TIDY_SQUARE}){{1,30}}"
_SPACE = r"[\s\ufeff\x1a\x00]*+"

_TOKEN = re.compile(
    rf"""{_SPACE}(?:
      (?P<tidy_tag>\[(?P<name>\w++)\ "(?P<value>[^"\\\n]*+)"\])
    | (?P<tidy_moves>(?:(?:[0-9]++\.\s*+)?{_TIDY_MOVE}\s++(?!{_JOIN})){{1,500}})
    | (?P<tag>\[) | (?P<comment>\{{) | (?P<open>\() | (?P<close>\))
    | (?P<result>{_RESULT})
    | (?P<move>{_MOVE})(?:[!?]*+\*(?=\s*+[\w{{(]))?
    | (?P<dots>(?:[0-9]++\s?)?(?:\.\.++|…))
    | (?P<ignored>[0-9]++\s?\.|[%;].*+|\$[0-9]++|(?:-/?)?[!?+=\#±∓][-/!?+=\#±∓]*+)
    | (?P<number>[0-9]{{1,4}})(?=\s++{_MOVE})
    | (?P<junk>[^\s\[{{()]++)
    | (?P<end>\Z))""",
    re.VERBOSE,
)
_BETWEEN_GAMES = re.compile(
    rf"""{_SPACE}(?:
      (?P<tag>\[) | (?P<comment>\{{)
    | (?P<ignored>[%;].*+|(?:{_RESULT})(?=[ \t]*+(?:\n|\Z)))
    | (?P<moves>1\s?[.…][.\s]*+{_MOVE}(?![ \t]*+[^\W\d]{{2}})|(?:[0-9]++\.++\s*+)?{_MOVE}[!?]*+\s++{_MOVE})
    | (?P<text>[^\n\[{{]++)
    | (?P<end>\Z))""",
    re.VERBOSE,
)
_AFTER_RESULT = re.compile(r"[ \t]*+\n?[ \t]*+\{")
_TAG = re.compile(
    r"""\[\s*+(?P<name>\w[\w.-]*+)\s*+(?:[:=]\s*+)?(?:
      "(?P<escaped>[^"\\\n]*+(?:\\.[^"\\\n]*+)*)"\s*+\]
    | ["“„](?P<loose>.*?)["”“]\s*+\]
    | (?P<broken>["“„].*+)
    | (?P<bare>[^\[\]"\n]*+)\])""",
    re.VERBOSE,
)
_TAG_LINE = re.compile(r'\n[ \t]*+\[[ \t]*+\w++[ \t]*+"')
_FIRST_TAG_LINE = re.compile(r'[^\]\s]\s*?\n[ \t]*+(?=\[[ \t]*+\w++[ \t]*+")')
_MOVE_ALONE = re.compile(_MOVE)


@dataclass
class GameText:
    """One game as it is written. Offsets count from the start of `text`, which is on line `line`."""

    line: int = 1
    text: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    tag_offsets: dict[str, int] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    runs: list[tuple[int, int]] = field(default_factory=list)
    """For each run of moves, the index of its first move and its offset."""
    comments: dict[int, list[str]] = field(default_factory=dict)
    result: str = "*"
    second_side_starts: bool = False
    fault: tuple[int, PlayoutError] | None = None
    notes: list[tuple[int, str]] = field(default_factory=list)

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)

    def offset_of_move(self, index: int) -> int:
        first, offset = self.runs[bisect.bisect(self.runs, index, key=lambda run: run[0]) - 1]
        return next(itertools.islice(_MOVE_ALONE.finditer(self.text, offset), index - first, None)).start()


class _CutShortError(Exception):
    """More of the file is needed."""


def scan(source: Source, *, quiet: bool = False) -> Iterator[GameText]:
    window = _Window(source)
    games = 0
    while True:
        start = window.at
        try:
            start, prose = _find_game(window)
            scanner = _GameScanner(window, start)
            end = scanner.run()
            window.require(end)
        except _CutShortError:
            if not window.extend():
                window.advance(start if start < len(window.text) - _MARGIN else window.at)
                yield GameText(window.line, fault=(0, too_large()))
                games += 1
                window.skip_game()
            continue
        if prose is not None and not quiet and (games or start == end):
            line = window.line + window.text.count("\n", window.at, prose)
            text = window.text[prose : prose + 40].partition("\n")[0]
            if not games:
                raise NotationError(f"{source.name}, line {line}: {text!r} is not PDN, and no game follows it")
            source.warn(f"{source.name}, line {line}: text that is part of no game is left out: {text!r}")
        if start == end:
            return
        window.advance(start)
        game = scanner.game
        game.line, game.text = window.line, window.text[start:end]
        game.fault = (0, too_large()) if is_too_large(game.text) else source.undecoded(game.text) or game.fault
        window.advance(end)
        games += 1
        yield game


class _Window:
    """The part of the file that is in memory. All before `at`, which is on line `line`, is done with."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.text, self.at, self.line, self.is_last = "", 0, 1, False

    def require(self, offset: int) -> None:
        if not self.is_last and offset + _MARGIN > len(self.text):
            raise _CutShortError

    def advance(self, offset: int) -> None:
        self.line += self.text.count("\n", self.at, offset)
        self.at = offset

    def extend(self) -> bool:
        """Read on, unless that would be more than a game may take."""
        held = len(self.text) - self.at
        wanted = min(max(_CHUNK, 8 * held), MAX_GAME_BYTES + 2 * _MARGIN - held)
        if wanted <= 0:
            return False
        more = self._source.read(wanted)
        self.text, self.at, self.is_last = self.text[self.at :] + more, 0, not more
        return True

    def skip_game(self) -> None:
        """Go on to the next tag that follows something other than a tag."""
        while not (found := _FIRST_TAG_LINE.search(self.text, self.at)) and not self.is_last:
            self.advance(max(self.at, len(self.text) - _MARGIN))
            self.extend()
        self.advance(found.end() if found else len(self.text))

    def comment_end(self, start: int) -> tuple[int, bool]:
        """Where the comment that opens at `start` ends, and whether it is closed.

        One that runs over a tag and into another comment has lost its brace, and must not swallow the games between.
        """
        close = self.text.find("}", start)
        stop = len(self.text) if close < 0 else close
        tag = _TAG_LINE.search(self.text, start, stop)
        if tag and self.text.find("{", tag.end(), stop) >= 0:
            return tag.start(), False
        if close >= 0:
            return close + 1, True
        self.require(stop)
        return tag.start() if tag else stop, False


def _tag_at(text: str, offset: int) -> re.Match[str] | None:
    tag = _TAG.match(text, offset)
    return tag if tag and (tag.lastgroup != "bare" or terms.is_known_tag(tag["name"])) else None


def _find_game(window: _Window) -> tuple[int, int | None]:
    """Where the next game starts, and where the first text before it does."""
    at, prose = window.at, None
    for _ in range(MAX_TOKENS):
        token = _BETWEEN_GAMES.match(window.text, at)
        assert token is not None
        kind = token.lastgroup or ""
        start, at = token.span(kind)
        if kind in ("moves", "end") or (kind == "tag" and _tag_at(window.text, start)):
            return start, prose
        if kind == "comment":
            at, _ = window.comment_end(start)
        elif kind != "ignored" and prose is None:
            prose = start
    return at, prose


class _GameScanner:
    """Reads one game. It notes the first fault and goes on, to find where the game ends."""

    def __init__(self, window: _Window, start: int) -> None:
        self.game = GameText()
        self._window, self._text, self._start = window, window.text, start
        self._variations: list[int] = []
        self._gap: int | None = None  # the latest tag that follows a blank line

    def run(self) -> int:
        """Returns where the game ends."""
        end = self._scan()
        if self._variations:
            self._fail(self._variations[0], NotationError("this variation is never closed"))
        return end

    def _scan(self) -> int:
        text, at = self._text, self._start
        for _ in range(MAX_TOKENS):
            token = _TOKEN.match(text, at)
            assert token is not None
            kind = token.lastgroup or ""
            start, before, at = token.start(kind), at, token.end()
            if kind == "tidy_tag":
                if (end := self._add_tag(token["name"], token["value"], before, start)) is not None:
                    return end
            elif kind == "tag" and (tag := _tag_at(text, start)):
                at = tag.end()
                if (end := self._add_untidy_tag(tag, before)) is not None:
                    return end
            elif kind == "comment":
                at = self._add_comment(start)
            elif kind == "open" or (kind == "close" and self._variations):
                self._nest(kind, start)
            elif kind == "end":
                return at
            elif self._variations:
                continue
            elif kind == "result":
                self.game.result = terms.standard_result(token[kind])
                while comment := _AFTER_RESULT.match(text, at):
                    at = self._add_comment(comment.end() - 1)
                return at
            else:
                self._add_movetext(kind, token[kind], start)
        self._variations.clear()
        self._fail(self._start, LimitError(f"one game is limited to {MAX_TOKENS:,} tags, comments and marks"))
        following = _FIRST_TAG_LINE.search(text, at)
        return following.end() if following else len(text)

    def _fail(self, offset: int, error: PlayoutError) -> None:
        self.game.fault = self.game.fault or (offset - self._start, error)

    def _add_tag(self, name: str, value: str, before: int, start: int) -> int | None:
        """If the tag belongs to the next game, where this one ends."""
        game, name, value = self.game, terms.tag_name(name), value.strip()
        if game.moves or self._variations:
            return start
        if self._text.count("\n", before, start) > 1:
            self._gap = start
        if name in game.tags:
            # Only a repeated tag shows that a game without moves has ended, and the next may have begun earlier.
            if self._gap is not None and game.tag_offsets[name] < (gap := self._gap - self._start):
                game.tags = {kept: text for kept, text in game.tags.items() if game.tag_offsets[kept] < gap}
                return self._gap
            if name == next(iter(game.tags)) and game.tags != {name: value}:
                return start
            if value != game.tags[name]:
                game.notes.append((start - self._start, f"the tag {name} is given twice; the later value is kept"))
        game.tags[name], game.tag_offsets[name] = value, start - self._start
        return None

    def _add_untidy_tag(self, tag: re.Match[str], before: int) -> int | None:
        form = tag.lastgroup or ""
        value = re.sub(r'\\(["\\])', r"\1", tag[form]) if form == "escaped" else tag[form]
        end = self._add_tag(tag["name"], value, before, tag.start())
        if end is None and form == "broken":
            self._fail(tag.start(), NotationError(f'the tag {tag["name"][:40]} must end in "] on its line'))
        return end

    def _add_comment(self, start: int) -> int:
        end, closed = self._window.comment_end(start)
        self._gap = None
        if not closed:
            self._fail(start, NotationError("this comment is never closed"))
        elif not self._variations and (comment := " ".join(self._text[start + 1 : end - 1].split())):
            self.game.comments.setdefault(len(self.game.moves), []).append(comment)
        return end

    def _nest(self, kind: str, start: int) -> None:
        if kind == "close":
            self._variations.pop()
            return
        self._variations.append(start)
        if len(self._variations) == MAX_DEPTH + 1:
            self._fail(start, LimitError(f"variations are limited to a depth of {MAX_DEPTH}; remove the deeper ones"))

    def _add_movetext(self, kind: str, text: str, start: int) -> None:
        game = self.game
        if kind == "tidy_moves":
            game.runs.append((len(game.moves), start - self._start))
            game.moves += [word for word in text.replace(":", "x").replace(".", ". ").split() if word[-1] != "."]
        elif kind == "move":
            game.runs.append((len(game.moves), start - self._start))
            game.moves.append("".join(text.lower().translate(_PLAIN).split()))
        elif kind == "dots":
            game.second_side_starts |= not game.moves
        elif kind != "ignored" and not (kind == "number" and 0 <= 2 * int(text) - len(game.moves) - 1 <= 2):
            setup = text.upper().startswith("/FEN")
            problem = "a new position within a game is not supported" if setup else f"{text[:40]!r} is not a move"
            self._fail(start, NotationError(problem))
