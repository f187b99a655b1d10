"""Output files: refused before the work starts, and never left half-written."""

import contextlib
import errno
import os
import shutil
from collections.abc import Iterable, Iterator

from glutpace.errors import SetupError

StrPath = str | os.PathLike[str]


@contextlib.contextmanager
def naming_failures(path: StrPath) -> Iterator[None]:
    """Turns an OSError into the one line that names the file and the cause."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise SetupError(f"cannot write {path}: {cause}; choose another path") from None


def _draft_beside(path: StrPath) -> str:
    name = f".glutpace-{os.urandom(4).hex()}{os.path.splitext(path)[1]}"
    return os.path.join(os.path.dirname(os.path.realpath(path)), name)


def _try_creating(path: StrPath) -> None:
    open(path, "x").close()
    os.remove(path)


def check_writable(path: StrPath) -> None:
    """Raises unless `path` can be written. It leaves no trace, and an existing file as it is."""
    with naming_failures(path):
        if os.path.isdir(path) or os.fspath(path).endswith(("/", os.sep)):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if not os.path.exists(path):
            _try_creating(os.path.realpath(path) if os.path.islink(path) else path)
        elif not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        elif os.path.isfile(path):
            _try_creating(_draft_beside(path))


def _are_same_file(one: StrPath, other: StrPath) -> bool:
    """Through any kind of link, and also if the file is yet to be made."""
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other) and os.path.isfile(one)  # a device is not replaced
    return os.path.realpath(one) == os.path.realpath(other)


def check_not_an_input(path: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raises if writing `path` would replace one of these files."""
    for source in inputs:
        if _are_same_file(path, source):
            alias = "" if os.path.abspath(path) == os.path.abspath(source) else f" ({source})"
            raise SetupError(f"will not write over {path}, an input{alias}; choose another name")


@contextlib.contextmanager
def replacing(path: StrPath) -> Iterator[str]:
    """Yields an absolute path with the same ending, which becomes `path` if the block succeeds.

    An unwritable path raises SetupError on entry. The block's own exceptions pass unchanged,
    so put `naming_failures(path)` around the lines that write.
    """
    check_writable(path)
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe must stay one
        yield os.path.abspath(path)
        return
    target, draft = os.path.realpath(path), _draft_beside(path)
    try:
        yield draft
        with naming_failures(path):
            if os.path.exists(target):
                shutil.copymode(target, draft)
            os.replace(draft, target)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(draft)
