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
    """Its name ends in the file's, so a disk that refuses the one refuses the other."""
    name = f".{os.urandom(4).hex()}.{os.path.basename(path)}"
    return os.path.join(os.path.dirname(os.path.realpath(path)), name)


def is_stream(path: StrPath) -> bool:
    """A device or a pipe, which is written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def check_writable(path: StrPath) -> None:
    """Raises unless `path` can be written. It tries a draft, as others may be watching `path`."""
    with naming_failures(path):
        if os.path.isdir(path or ".") or os.fspath(path).endswith(("/", os.sep)):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if not is_stream(path):
            open(draft := _draft_beside(path), "x").close()
            os.remove(draft)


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
    if is_stream(path):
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
