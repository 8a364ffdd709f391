"""Checks that parsed JSON has the fields and types that a format asks for."""

import json
from typing import TypeVar

import msgspec

from playout._base.errors import NotationError

_T = TypeVar("_T")


def checked(value: object, shape: type[_T]) -> _T:
    """What `json.loads` gave, as a struct or dataclass. Unknown fields are ignored.

    msgspec's own parser would refuse NaN and lone surrogates, which Python writes and so stored files may hold.
    """
    try:
        try:
            return msgspec.convert(value, shape)
        except UnicodeEncodeError:  # a lone surrogate in an unknown field's name, or where no text belongs
            return msgspec.convert(json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace")), shape)
    except (msgspec.ValidationError, RecursionError) as error:
        raise NotationError(str(error)) from None
