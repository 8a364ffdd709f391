"""Every file that playout writes is written here, so that no crash, Ctrl-C or second writer spoils one.

A writer works through hidden files beside its target: a draft, and a lock. Each is created anew, locked with the
system's lock while in use, and removed before that is let go. So one that nobody has locked was left by a killed
process, and the next writer clears it away.
"""

import errno
import functools
import io
import itertools
import os
import stat
import time
import traceback
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, ParamSpec, TypeAlias, TypeVar, cast

from playout._base.caller import warn_caller
from playout._base.errors import OptionError

FilePath: TypeAlias = str | os.PathLike[str]

_P = ParamSpec("_P")
_R = TypeVar("_R")

_DRAFT, _LOCK = ".playout-draft", ".playout-lock"
_UNWRITABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOENT, errno.ENOTDIR)
_POLL_SECONDS = 0.005
_PATIENCE_SECONDS = 5  # with a lock file whose owner may be dead, where the file system can't tell

_open_files: set[weakref.ref[io.FileIO]] = set()  # a WeakSet's callback is Python code, which can swallow a Ctrl-C


def check_writable(path: FilePath, overwrite: bool, *, even_empty: bool = False) -> None:
    """Refuse now what would be refused after the work. An empty file counts as missing, unless `even_empty`."""
    target = _resolved(path)
    if not overwrite and target.exists() and (even_empty or (target.is_file() and not _is_empty(target))):
        raise _already_exists(path)
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder for", os.fspath(path))
    if not os.access(target.parent, os.W_OK) or (
        target.exists() and not (target.is_file() and os.access(target, os.W_OK))
    ):
        raise PermissionError(errno.EACCES, "Not a file that can be written", os.fspath(path))


@contextmanager
def locked(path: FilePath, *, for_run: bool = False, waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Be the only writer of `path` among all threads and processes. The lock is not reentrant.

    Others wait their turn, and call `waiting` meanwhile. A run may take days, so with `for_run` they get an
    OptionError instead.
    """
    name = _beside(_resolved(path), _LOCK)
    first_seen: dict[tuple[int, int], float] = {}
    while True:
        with _claimed(name) as lock:
            if isinstance(lock, io.FileIO):
                lock.truncate(int(for_run))  # its size tells the others whether to wait
                yield
                return
        if lock.errno in _UNWRITABLE:  # there is nothing to guard, and a write will say why
            break
        if not isinstance(lock, FileExistsError):
            raise lock
        with suppress(FileNotFoundError):
            owner, now = name.lstat(), time.monotonic()
            if _is_in_use(name):
                if owner.st_size:
                    raise OptionError(f"another run is writing {os.fspath(path)}")
            elif now - first_seen.setdefault((owner.st_ino, owner.st_ctime_ns), now) > _PATIENCE_SECONDS:
                try:
                    name.unlink()
                except PermissionError:  # another user's
                    break
        waiting()
        time.sleep(_POLL_SECONDS)
    yield


@contextmanager
def replacing(path: FilePath, *, overwrite: bool, lock: bool = True) -> Iterator[BinaryIO]:
    """An empty draft, which takes the place of `path` if all goes well. Pass `lock=False` within `locked(path)`."""
    check_writable(path, overwrite, even_empty=True)
    target = _resolved(path)
    if lock:
        _check_no_run_has(path)
    with _draft(target) as draft:
        yield draft
        _sync(draft)
        with locked(target) if lock else nullcontext():
            if not _publish(draft, target, overwrite):
                raise _already_exists(path)


@contextmanager
def last_draft(path: Path, overwrite: bool) -> Iterator[BinaryIO]:
    """For a file that is written when a run ends. If its name has been taken since the check, both files are kept."""
    target = _resolved(path)
    with _draft(target) as draft:
        yield draft
        _sync(draft)
        for number in itertools.count(1):
            name = target if number == 1 else target.with_stem(f"{target.stem}-{number}")
            with suppress(OptionError), locked(name):
                if _publish(draft, name, (overwrite and name == target and not name.is_dir()) or _is_empty(name)):
                    break
    if name != target:
        shown = name if path.is_symlink() else path.with_name(name.name)
        warn_caller(f"{path} appeared during the run, so this run's file is {shown}")


@contextmanager
def appending(path: FilePath, bytes_to_keep: Callable[[BinaryIO], int]) -> Iterator[BinaryIO]:
    """An empty draft, whose lines are added to `path` if all goes well, after the bytes that are worth keeping."""
    check_writable(path, overwrite=True)
    target = _resolved(path)
    _check_no_run_has(path)
    with _draft(target) as draft:
        yield draft
        with locked(target):
            if not target.exists():
                _sync(draft)
                if _publish(draft, target, overwrite=False):
                    return
            draft.seek(0)
            with open_to_extend(target) as file:
                kept = bytes_to_keep(file)
                line_end = b"\n" if kept and os.pread(file.fileno(), 1, kept - 1) != b"\n" else b""
                extend(file, itertools.chain([line_end], iter(lambda: draft.read(1 << 20), b"")), kept, sync=True)


def unlocking(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """For a function that writes or locks, however indirectly.

    Ctrl-C can strike as a `with` begins or ends, and skip its clean-up until the traceback is dropped. A notebook
    keeps the traceback, so this drops its variables.
    """

    @functools.wraps(function)
    def wrapper(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        try:
            return function(*args, **kwargs)
        except KeyboardInterrupt as stop:
            error: BaseException | None = stop
            while isinstance(error, KeyboardInterrupt):
                traceback.clear_frames(error.__traceback__)
                error = error.__context__
            raise

    return wrapper


def open_to_extend(path: FilePath) -> io.FileIO:
    """Within `locked(path)`. The file is made if it is missing."""
    return _opened(path, "a+")


def extend(file: io.FileIO, pieces: Iterable[bytes], at: int, *, sync: bool = False) -> None:
    """Put `pieces` in place of whatever follows byte `at`. After any error the file is as it was."""
    file.seek(at)
    dropped = file.readall()
    try:
        file.truncate(at)
        for piece in pieces:
            while piece:
                piece = piece[file.write(piece) :]
        if sync:
            os.fsync(file.fileno())
    except BaseException as error:
        file.truncate(at)
        file.write(dropped)
        if isinstance(error, OSError) and error.errno and not error.filename:
            error.filename = os.fspath(file.name)  # a failed write doesn't say which file
        raise


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that killed writers have left, whatever their targets."""
    for name in folder.glob(f".*{_DRAFT}"):
        _remove_if_abandoned(name)


def _resolved(path: FilePath) -> Path:
    """A link is written through, and shares the lock of its target."""
    return Path(os.path.realpath(path))


def _beside(target: Path, suffix: str) -> Path:
    name = os.fsencode(target.name)
    fitting = target.name if len(name) <= 200 else f"{target.name[:40]}-{zlib.crc32(name):08x}"
    return target.parent / f".{fitting}{suffix}"


def _is_empty(name: Path) -> bool:
    return name.is_file() and not name.is_symlink() and not name.stat().st_size


def _already_exists(path: FilePath) -> FileExistsError:
    return FileExistsError(
        f"{os.fspath(path)} already exists; choose another name, or pass --overwrite (overwrite=True)"
    )


def _check_no_run_has(path: FilePath) -> None:
    if _beside(_resolved(path), _LOCK).exists():
        with locked(path):
            pass


@contextmanager
def _draft(target: Path) -> Iterator[BinaryIO]:
    """Each writer has its own, so that none holds the target's lock while the caller's code runs."""
    for number in itertools.count(1):
        with _claimed(_beside(target, f".{number}{_DRAFT}")) as file:
            if isinstance(file, io.FileIO):
                with suppress(FileNotFoundError):
                    os.fchmod(file.fileno(), stat.S_IMODE(target.stat().st_mode))
                draft = io.BufferedRandom(file)  # it must outlive the claim, since it closes the file as it goes
                yield draft
                return
        if not isinstance(file, FileExistsError):
            raise file


def _sync(draft: BinaryIO) -> None:
    draft.flush()
    os.fsync(draft.fileno())


def _publish(draft: BinaryIO, target: Path, overwrite: bool) -> bool:
    """False if the name is taken."""
    if not overwrite:
        with suppress(OSError):
            os.link(draft.name, target)  # unlike a rename, it never replaces a file
            return True
        if os.path.lexists(target):  # otherwise the file system has no hard links
            return False
    Path(draft.name).replace(target)
    return True


@contextmanager
def _claimed(name: Path) -> Iterator[io.FileIO | OSError]:
    """A new, locked file that is removed afterwards, or why not: a FileExistsError if another writer has the name."""
    _remove_if_abandoned(name)
    try:
        try:
            file = _opened(name, "x+")
        except OSError as refusal:
            yield refusal
            return
        with file:
            # Until it is locked, another writer may take it for abandoned.
            if _try_lock(file) is False or not _has_name(file, name):
                yield FileExistsError()
                return
            try:
                yield file
            finally:
                if _has_name(file, name):
                    name.unlink()
    except BaseException:  # Ctrl-C may have come just after the file was made, or just before its removal
        _remove_if_abandoned(name)
        raise


def _remove_if_abandoned(name: Path) -> None:
    with suppress(OSError), _opened_to_lock(name) as file:
        if _try_lock(file) and _has_name(file, name):
            name.unlink()


def _is_in_use(name: Path) -> bool:
    with suppress(OSError), _opened_to_lock(name) as file:
        return _try_lock(file) is False
    return False


def _try_lock(file: io.FileIO) -> bool | None:
    """None where the file system has no locks."""
    from filelock import lock_descriptor  # slow to import

    try:
        return lock_descriptor(file.fileno(), blocking=False)
    except OSError:
        return None


def _has_name(file: io.FileIO, name: Path) -> bool:
    with suppress(FileNotFoundError):
        return not file.closed and os.path.samestat(os.fstat(file.fileno()), name.lstat())
    return False


def _opened_to_lock(name: Path) -> io.FileIO:
    """NFS locks only files that are open for writing, which another user's can't be."""
    return _opened(name, "r+" if os.access(name, os.W_OK) else "r")


def _opened(path: FilePath, mode: str) -> io.FileIO:
    file = cast(io.FileIO, Path(path).open(mode + "b", 0))  # noqa: SIM115
    _open_files.add(weakref.ref(file, _open_files.discard))
    return file


def _close_in_child() -> None:
    """A forked process must not write its parent's files, nor keep them locked once the parent is killed."""
    for reference in list(_open_files):
        if file := reference():
            file.close()


os.register_at_fork(after_in_child=_close_in_child)
