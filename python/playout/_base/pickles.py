"""What playout's pickles share.

A pickle names a `_restore` function and passes it a format version and plain data. Those functions must keep
their modules and names, and must go on reading every version that was released.
"""

from playout._base.errors import NotationError

VERSION = 1


def check_version(version: int) -> None:
    if version != VERSION:
        raise NotationError(f"this pickle has format {version}, which needs a newer playout than this one")
