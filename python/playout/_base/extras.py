"""Importing optional packages."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager

from playout._base.errors import PlayoutError


@contextmanager
def needs_extra(extra: str, feature: str | None = None) -> Iterator[None]:
    """Says how to install a missing package: for a `feature` in a PlayoutError, else as the extra's module would."""
    try:
        yield
    except ModuleNotFoundError as error:
        from importlib.metadata import requires

        # The extra's own packages, since no index has playout.
        listed = (line.partition(";") for line in requires("playout") or ())
        packages = [package.strip() for package, _, marker in listed if f'"{extra}"' in marker.replace("'", '"')]
        advice = f"needs an optional package ({error}): {shlex.join(['pip', 'install', *packages])}"
        if feature is not None:
            raise PlayoutError(f"{feature} {advice}") from None
        raise ModuleNotFoundError(f"playout.{extra} {advice}", name=error.name) from None
