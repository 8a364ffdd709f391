"""The tokens of PDN's reading grammar, with the spellings that files really have."""

import re

DASHES = "\u2010\u2011\u2013\u2014\u2212"

# Russian files often have Cyrillic letters that look like a, c, e and x.
_PLAIN = str.maketrans("\u0430\u0441\u0435\u0445\u00d7:" + DASHES, "acexxx" + "-" * len(DASHES))
_DASH = f"[-{DASHES}]"
_TAKES = r"[xX:\u00d7\u0445]"
_JOIN = rf"(?:{_DASH}|{_TAKES})"
_FILE = r"[a-hA-H\u0430\u0441\u0435]"
_NAMED = rf"{_FILE}[1-8]"
_SQUARE = rf"(?:{_NAMED}|[0-9][0-9]?)"
_GAP = r"\s{0,9}"
_ENDS = r"(?!\w|\.(?!\.))"
# A dash between spaces is a lost move, and a further hop only if the first was written so too.
_SPACED_HOPS = rf"{_SQUARE}(?:\ {_DASH}\ {_SQUARE}){{2,30}}"
_HOPS = rf"{_SQUARE}{_GAP}{_JOIN}{_GAP}{_SQUARE}(?:(?:{_DASH}|{_GAP}{_TAKES}{_GAP}){_SQUARE}){{0,29}}"
_PLAIN_MOVE = rf"(?:{_SPACED_HOPS}|{_HOPS}|(?:{_NAMED}){{2,30}}|{_FILE}{_JOIN}?{_NAMED}){_ENDS}"
# An end alone, or two numbers without a separator, is a move only where one is expected.
_MOVE = rf"(?:{_PLAIN_MOVE}|(?:{_TAKES}?{_NAMED}|(?:[0-4][0-9]|50){{2}}){_ENDS})"
_HALF = r"(?:1/2|½|0[.,]5)"
_TO = rf"[ ]?(?:{_DASH}|:)[ ]?"
_SCORE = rf"(?:{_HALF}{_TO}{_HALF}|[012]{_TO}0|0{_TO}[12]|1[ ]?{_DASH}[ ]?1)(?![\w/]|{_JOIN})"
_SETUP = r"/\s*+(?:(?i:FEN)|[WBwb?]\s*+:)[^/]{0,2000}+/"
_DOTS = r"(?:\.\.++|…)"
_TIDY_SQUARE = "(?:[a-h][1-8]|[1-9][0-9]?)"
_TIDY_MOVE = rf"(?!1-1\s){_TIDY_SQUARE}(?:[-x:]{_TIDY_SQUARE}){{1,30}}"
_SPACE = r"[\s\ufeff\x1a\x00]*+"

# The tidy ones are the common cases, of which one match takes many.
IN_GAME = re.compile(
    rf"""{_SPACE}(?:
      (?P<tidy_tag>\[(?P<name>\w++)\ "(?P<value>[^"\\\n]*+)"\])
    | (?P<tidy_moves>(?:(?:(?!1\.)[0-9]++\.\s*+)?{_TIDY_MOVE}\s++(?!{_TAKES})){{1,500}})
    | (?P<tag>\[) | (?P<comment>\{{) | (?P<strength>[!?]++(?!/[!?])|\([!?]++\)) | (?P<open>\() | (?P<close>\))
    | (?P<result>{_SCORE}|\*)
    | (?P<setup>{_SETUP})
    | (?P<move>{_MOVE})
    | (?P<dots>(?:[0-9]++\s?)?{_DOTS})
    | (?P<number>[0-9]++\s?\.)
    | (?P<ignored>%.*+) | (?P<remark>;.*+)
    | (?P<glyph>\$[0-9]{{1,9}}+|[!?]++/[!?]++|(?:-/?)?[+=\#±∓][-/+=\#±∓]*+)
    | (?P<lost>{_DASH}++(?!\w))
    | (?P<bare_number>[0-9]{{1,3}})(?=\s++{_MOVE})
    | (?P<junk>[^\s\[{{()]++)
    | (?P<end>\Z))""",
    re.VERBOSE,
)

_NO_WORD_FOLLOWS = rf"(?=[\s!?*$%{{(\[)]|\Z)(?![ \t]*+(?!{_MOVE})[^\W\d]{{2}})"
_NUMBER = r"[0-9]++\s?[.…][.…\s]*+"
BETWEEN_GAMES = re.compile(
    rf"""{_SPACE}(?:
      (?P<tag>\[) | (?P<comment>\{{) | (?P<lead>\$[0-9]++|\()
    | (?P<ignored>%.*+|\*) | (?P<remark>;.*+)
    | (?P<moves>{_SETUP}|(?!{_SCORE})(?:
          {_NUMBER}(?:{_MOVE}|{_DASH}|{_DOTS}) | (?:{_DOTS}\s*+|1\s++)?{_PLAIN_MOVE}){_NO_WORD_FOLLOWS})
    | (?P<text>[^\n\[{{]++)
    | (?P<end>\Z))""",
    re.VERBOSE,
)
PART_OF_A_GAME = re.compile(
    rf"\A(?:{_SCORE}|{_PLAIN_MOVE})|(?<!\w)(?:[0-9]{{1,3}}\.[.\s]{{0,9}}|{_PLAIN_MOVE}\s{{1,9}}){_PLAIN_MOVE}|{_SETUP}"
    r"|[0-9]\s{1,9}\*\s{0,9}\Z"
)
"""What makes a line of text more than a heading."""

LATER_NUMBER = re.compile(r"\s*+(?!1\b)[0-9]++\s?[.…]")
DOTS = re.compile(rf"\s*+{_DOTS}")
AFTER_RESULT = re.compile(r"[ \t]*+\n?[ \t]*+\{")
TAG = re.compile(
    r"""\[\s*+(?P<name>\w[\w.-]*+)\s*+(?:[:=]\s*+)?(?:
      "(?P<escaped>[^"\\\n]*+(?:\\.[^"\\\n]*+)*)"\s*+\]
    | ["“„](?P<loose>.*?)["”“]\s*+\]
    | (?P<broken>["“„].*+)
    | (?P<bare>[^\[\]"\n]*+)\])""",
    re.VERBOSE,
)
NEXT_TAG = re.compile(r"\s*+\[\s*+(\w++)[^\]\n]{0,2000}+\]")
TAG_LINE = re.compile(r'\n[ \t]*+\[[ \t]*+\w++[ \t]*+"')
FIRST_TAG_LINE = re.compile(r'[^\]\s]\s*?\n[ \t]*+(?=\[[ \t]*+\w++[ \t]*+")')
MOVE = re.compile(_MOVE)
PLAIN_MOVE = re.compile(rf"(?<!\w){_PLAIN_MOVE}")


def tidy(move: str) -> str:
    plain = "".join(move.lower().translate(_PLAIN).split())
    return f"{plain[:2]}-{plain[2:]}" if plain.isdigit() else plain
