"""Writing table files so that neither a crash nor a second writer leaves a bad one."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playout._base.errors import PlayoutError

_UNFINISHED = ".unfinished"


@contextmanager
def explaining(action: str, path: Path) -> Iterator[None]:
    """Turn the system's refusal into an error that says what to do."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise PlayoutError(f"can't {action} {path}: {reason}; PLAYOUT_CACHE sets where tables are kept") from error


@contextmanager
def sole_writer(folder: Path, waiting: Callable[[], object]) -> Iterator[None]:
    """Wait until no other process is changing `folder`, and clear away what a killed one left."""
    with explaining("open", folder):
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        if _lock(descriptor, waiting):
            for leftover in folder.glob(f"*.table.*{_UNFINISHED}"):
                with suppress(OSError):
                    leftover.unlink()
        yield
    finally:
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # closing is not enough if the process has forked
        os.close(descriptor)


def _lock(descriptor: int, waiting: Callable[[], object]) -> bool:
    """False where the file system has no locks. Two builds then repeat each other's work, which does no harm."""
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            waiting()
            time.sleep(0.05)
        except OSError:
            return False
        else:
            return True


def write_atomically(path: Path, contents: bytes) -> None:
    draft = path.with_name(f"{path.name}.{os.urandom(8).hex()}{_UNFINISHED}")
    try:
        with explaining("write", path):
            with draft.open("xb") as file:
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
