"""Tells apart callables that share a name: lambdas, partials, closures and the instances of one class."""

import hashlib
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType
from weakref import WeakKeyDictionary

import numpy as np

_DEPTH = 4

# A callable may change as it plays, and is still the same player.
_tokens: WeakKeyDictionary[object, str] = WeakKeyDictionary()


def of(function: object, settings: str = "") -> dict[str, str]:
    """Digests alone, since what a callable holds may be private. Other `settings` make it another player."""
    digest = hashlib.sha256(settings.encode())
    for trait in _traits(function, _DEPTH):
        digest.update(trait + b"\0")
    token = os.urandom(8).hex()
    with suppress(TypeError):  # not every object has a hash and weak references
        token = _tokens.setdefault(getattr(function, "__self__", function), token)
    name = getattr(function, "__name__", "") + settings
    return {"object": f"{token} {name}", "python": str(sys.implementation.cache_tag), "digest": digest.hexdigest()[:16]}


def differ(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """False where nothing can be told, as between the bytecodes of two Pythons."""
    return one["object"] != other["object"] and one["python"] == other["python"] and one["digest"] != other["digest"]


def _traits(value: object, depth: int) -> Iterator[bytes]:
    if value is None or isinstance(value, str | bytes | float | bool | np.number):
        yield ascii(value).encode()
    elif isinstance(value, int):
        yield hex(value).encode()
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        yield value.tobytes()
    else:
        yield str(value.__qualname__ if isinstance(value, FunctionType | type) else type(value).__qualname__).encode()
        for part in _parts(value) if depth else ():
            yield from _traits(part, depth - 1)


def _parts(value: object) -> list[object]:
    match value:
        case FunctionType():
            parts: list[object] = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # not yet assigned
                    parts.append(cell.cell_contents)
            # A function with a name is known by it, so that a run can go on after a fault in it is mended.
            return [*parts, value.__code__] if value.__name__ == "<lambda>" else parts
        case CodeType():
            return [value.co_code, *value.co_names, *value.co_consts]
        case MethodType():
            return [value.__func__, value.__self__]
        case partial():
            return [value.func, *value.args, value.keywords]
        case list() | tuple():
            return list(value)
        case frozenset():
            return [*sorted(map(ascii, value))]
        case dict():
            return [part for item in value.items() for part in item]
    return list(getattr(value, "__dict__", {}).values()) if callable(value) or hasattr(value, "spec") else []
