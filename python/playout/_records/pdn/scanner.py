"""Splits PDN into games, and each game into tags and lines of moves. It knows nothing of the rules."""

import re
from collections.abc import Iterator

from playout._base.errors import LimitError, NotationError, PlayoutError
from playout._records.pdn import terms, tokens
from playout._records.pdn.text import GameText, LineText
from playout._records.pdn.window import MARGIN, CutShortError, Window
from playout._records.source import Source, is_too_large, too_large
from playout._records.variations import MAX_DEPTH

MAX_TOKENS = 50_000

_MOST_TOKENS_AHEAD = 30
_LONGEST_STRENGTH = 20


def scan(source: Source, *, quiet: bool = False) -> Iterator[GameText]:
    window = Window(source)
    games = 0
    while True:
        start = window.at
        try:
            start, prose, is_heading = _find_game(window)
            scanner = _GameScanner(window, start)
            end = scanner.run()
            window.require(end)
        except CutShortError:
            if not window.extend():
                window.advance(start if start < len(window.text) - MARGIN else window.at)
                yield GameText(window.line, fault=(0, too_large()))
                games += 1
                window.skip_game()
            continue
        if scanner.is_stray:
            prose, is_heading = start if prose is None else prose, False
        if prose is not None and not quiet and (games or not is_heading or not scanner.game.tags):
            line = window.line + window.text.count("\n", window.at, prose)
            text = window.text[prose : prose + 40].partition("\n")[0]
            if not games and start == end:
                raise NotationError(f"{source.name}, line {line}: {text!r} is not PDN, and no game follows it")
            source.warn(f"{source.name}, line {line}: text that is part of no game is left out: {text!r}")
        if scanner.is_stray:
            window.advance(end)
            continue
        if start == end:
            return
        window.advance(start)
        game = scanner.game
        game.line, game.text = window.line, window.text[start:end]
        game.fault = (0, too_large()) if is_too_large(game.text) else source.undecoded(game.text) or game.fault
        window.advance(end)
        games += 1
        yield game


def _token(text: str, offset: int) -> re.Match[str]:
    token = tokens.IN_GAME.match(text, offset)
    assert token is not None  # anything is at least junk
    return token


def _tag_at(text: str, offset: int) -> re.Match[str] | None:
    tag = tokens.TAG.match(text, offset)
    return tag if tag and (tag.lastgroup != "bare" or terms.is_known_tag(tag["name"])) else None


def _find_game(window: Window) -> tuple[int, int | None, bool]:
    """Where the next game starts; where text before it does; and whether that has nothing of a game in it."""
    at, prose, is_heading = window.at, None, True
    lead = None  # where the comments, glyphs and brackets begin that would be part of a game without tags
    for _ in range(MAX_TOKENS):
        token = tokens.BETWEEN_GAMES.match(window.text, at)
        assert token is not None
        kind = token.lastgroup or ""
        start, at = token.span(kind)
        if kind in ("moves", "end") or (kind == "tag" and _tag_at(window.text, start)):
            return lead if kind == "moves" and lead is not None else start, prose, is_heading
        may_lead = kind == "lead"
        if kind == "comment":
            at, may_lead = window.comment_end(start)
        lead = (start if lead is None else lead) if may_lead else None
        if is_heading and not may_lead and kind != "ignored" and tokens.PART_OF_A_GAME.search(window.text[start:at]):
            prose, is_heading = start, False
        elif prose is None and kind in ("text", "tag"):
            prose = start
    return at, prose, is_heading


class _GameScanner:
    """Reads one game. It notes the first fault and goes on, to find where the game ends."""

    def __init__(self, window: Window, start: int) -> None:
        self.game = GameText()
        self._window, self._text, self._start = window, window.text, start
        self._lines = [self.game.main]  # and the variations that are open
        self._gap: int | None = None  # the latest tag that follows a blank line
        self._numbered: int | None = None  # the main line's latest move that has a number, by its index
        self._move_end = -1
        self.is_stray = False
        """Whether all that stands before a tag only looks like a move, as a date or a time does."""

    def run(self) -> int:
        """Returns where the game ends."""
        end = self._scan()
        if len(self._lines) > 1:
            self._fail(self._start + self._lines[1].start, NotationError("this variation is never closed"))
        return end

    def _scan(self) -> int:
        text, at = self._text, self._start
        for _ in range(MAX_TOKENS):
            token = _token(text, at)
            kind = token.lastgroup or ""
            start, before, at = token.start(kind), at, token.end()
            if kind == "tidy_tag":
                if (end := self._add_tag(token["name"], token["value"], before, start, at)) is not None:
                    return end
            elif kind == "tag" and (tag := _tag_at(text, start)):
                at = tag.end()
                if (end := self._add_untidy_tag(tag, before)) is not None:
                    return end
            elif kind == "comment":
                at = self._add_comment(start)
            elif kind == "open" or (kind == "close" and len(self._lines) > 1):
                self._nest(kind, start - self._start)
            elif kind == "end":
                return at
            elif kind == "result" and token[kind] == "*" and self._marks_a_forced_move(start):
                self._add_mark("$7")
            elif kind == "result" and len(self._lines) == 1:
                self.game.result = terms.standard_result(token[kind])
                while comment := tokens.AFTER_RESULT.match(text, at):
                    at = self._add_comment(comment.end() - 1)
                return at
            elif kind == "number" and self._begins_another_game(token):
                self._note(start, "the moves begin again at 1, so a new game is taken to begin here")
                return start
            else:
                self._add_movetext(kind, token[kind], start)
        del self._lines[1:]
        self._fail(self._start, LimitError(f"one game is limited to {MAX_TOKENS:,} tags, comments and marks"))
        following = tokens.FIRST_TAG_LINE.search(text, at)
        return following.end() if following else len(text)

    def _fail(self, offset: int, error: PlayoutError) -> None:
        self.game.fault = self.game.fault or (offset - self._start, error)

    def _note(self, offset: int, note: str) -> None:
        self.game.notes.append((offset - self._start, note))

    def _marks_a_forced_move(self, star: int) -> bool:
        """Books print one on the move. By the standard it ends the game, as it does here unless the game goes on."""
        if star != self._move_end or len(self._lines) > 1:
            return star == self._move_end
        token = self._token_after_notes(star + 1)
        kind, at = token.lastgroup or "", token.end()
        if kind in ("number", "bare_number"):
            return token[kind].strip(". ") != "1" or bool(tokens.DOTS.match(self._text, at))
        if kind not in ("move", "tidy_moves"):
            return kind in ("open", "close", "dots") or (kind == "result" and token[kind] != "*")
        if self._numbered == len(self.game.main.moves) - 1 or tokens.LATER_NUMBER.match(token[kind]):
            return True
        self._note(star, "the * on this move is taken to end the game, and the moves after it to begin another")
        return False

    def _token_after_notes(self, at: int) -> re.Match[str]:
        for _ in range(_MOST_TOKENS_AHEAD):
            token = _token(self._text, at)
            if token.lastgroup not in ("comment", "glyph", "strength", "ignored", "remark"):
                break
            at = self._window.comment_end(token.start("comment"))[0] if token["comment"] else token.end()
        return token

    def _begins_another_game(self, number: re.Match[str]) -> bool:
        is_first = number["number"][:-1].strip() == "1" and not tokens.DOTS.match(self._text, number.end())
        return is_first and len(self._lines) == 1 and len(self.game.main.moves) > 1

    def _add_tag(self, name: str, value: str, before: int, start: int, end: int) -> int | None:
        """If the tag belongs to the next game, where this one ends."""
        game, name, value = self.game, terms.tag_name(name), value.strip()
        if game.main.moves or game.main.is_lost or game.main.setup or game.main.variations:
            self.is_stray = len(game.main.moves) == 1 and not (game.tags or game.main.setup) and self._numbered is None
            return start
        if self._text.count("\n", before, start) > 1:
            self._gap = start
        if name in game.tags:
            # Only repeated tags show that a game without moves has ended, and the next may have begun earlier.
            if self._gap is not None and game.tag_offsets[name] < (gap := self._gap - self._start):
                game.tags = {kept: text for kept, text in game.tags.items() if game.tag_offsets[kept] < gap}
                return self._gap
            if name == next(iter(game.tags)) and self._another_tag_repeats(name, end):
                return start
            self._note(start, f"the tag {name} is given twice; the later value is kept")
        game.tags[name], game.tag_offsets[name] = value, start - self._start
        return None

    def _another_tag_repeats(self, name: str, at: int) -> bool:
        for _ in range(_MOST_TOKENS_AHEAD):
            if not (tag := tokens.NEXT_TAG.match(self._text, at)):
                break
            if (other := terms.tag_name(tag[1])) != name and other in self.game.tags:
                return True
            at = tag.end()
        return False

    def _add_untidy_tag(self, tag: re.Match[str], before: int) -> int | None:
        form = tag.lastgroup or ""
        value = re.sub(r'\\(["\\])', r"\1", tag[form]) if form == "escaped" else tag[form]
        end = self._add_tag(tag["name"], value, before, *tag.span())
        if end is None and form == "broken":
            self._fail(tag.start(), NotationError(f'the tag {tag["name"][:40]} must end in "] on its line'))
        return end

    def _add_comment(self, start: int) -> int:
        end, closed = self._window.comment_end(start)
        self._gap = None
        if closed:
            self._remark(self._text[start + 1 : end - 1])
        else:
            self._fail(start, NotationError("this comment is never closed"))
        return end

    def _remark(self, text: str) -> None:
        if comment := " ".join(text.split()):
            line = self._lines[-1]
            line.comments.setdefault(len(line.moves), []).append(comment)

    def _add_mark(self, mark: str) -> None:
        line = self._lines[-1]
        line.marks.setdefault(len(line.moves), []).append(mark)

    def _nest(self, kind: str, offset: int) -> None:
        if kind == "close":
            self._lines.pop().end = offset
            return
        line, variation = self._lines[-1], LineText(offset)
        line.variations.setdefault(len(line.moves), []).append(variation)
        self._lines.append(variation)
        if len(self._lines) == MAX_DEPTH + 2:
            limit = LimitError(f"variations are limited to a depth of {MAX_DEPTH}; remove the deeper ones")
            self._fail(self._start + offset, limit)

    def _add_movetext(self, kind: str, text: str, start: int) -> None:
        line = self._lines[-1]
        if kind in ("tidy_moves", "move"):
            self._add_moves(kind, text, start)
        elif kind == "number" or (kind == "bare_number" and self._is_next_number(int(text))):
            self._numbered = len(self.game.main.moves)
        elif kind == "lost" or (kind == "dots" and tokens.LATER_NUMBER.match(self._text, start + len(text))):
            self._add_lost_move(start, start + len(text))
        elif kind == "dots":
            line.second_side_starts |= not line.moves
        elif kind == "strength" and len(text) <= _LONGEST_STRENGTH:
            self._add_mark(text.strip("()"))
            self._move_end += len(text) * (start == self._move_end)
        elif kind == "glyph" and (glyph := terms.GLYPHS.get(text, text)).startswith("$"):
            self._add_mark(glyph)
        elif kind in ("strength", "glyph", "result", "remark"):
            self._remark(text.removeprefix(";"))
            if kind == "remark" and tokens.PLAIN_MOVE.search(text):
                self._note(start, "what follows the ; is kept as a comment, and not played")
        elif kind == "setup" and not line.moves and not line.is_lost:
            if line.setup or (line is self.game.main and self.game.tags.get("FEN")):
                self._note(start, "the position is set up twice; the later one is kept")
            line.setup = start - self._start, re.sub(r'(?i)^/\s*(FEN)?|["/]', "", text).strip()
        elif kind != "ignored":
            problem = (
                "a new position within a game is not supported" if kind == "setup" else f"{text[:40]!r} is not a move"
            )
            if line is self.game.main:
                self._fail(start, NotationError(problem))
            line.fault = line.fault or (start - self._start, NotationError(problem))

    def _is_next_number(self, number: int) -> bool:
        """One without a dot could be what is left of a move."""
        return len(self._lines) > 1 or 0 <= 2 * number - len(self.game.main.moves) - 1 <= 2

    def _add_moves(self, kind: str, text: str, start: int) -> None:
        line = self._lines[-1]
        self.game.captures_with_colon |= ":" in text
        self._move_end = start + len(text) if kind == "move" else -1
        if line.is_lost:
            self._remark(text)
            return
        line.runs.append((len(line.moves), start - self._start))
        if kind == "move":
            line.moves.append(tokens.tidy(text))
        else:
            line.moves += [word for word in text.replace(":", "x").replace(".", ". ").split() if word[-1] != "."]

    def _add_lost_move(self, start: int, end: int) -> None:
        line = self._lines[-1]
        following = tokens.IN_GAME.match(self._text, end, end + MARGIN)
        is_reply = (
            following and following.lastgroup in ("move", "tidy_moves") and tokens.MOVE.match(following[0].lstrip())
        )
        if is_reply and not line.moves and not line.is_lost:
            line.second_side_starts = True
            self._note(start, "the dash for the first move is read as ...")
        elif not line.is_lost:
            line.is_lost = True
            self._note(
                start, "a dash or ... stands for a lost move, so the moves end here; any later ones become a comment"
            )
