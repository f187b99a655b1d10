"""The file of a frame log, which all the processes of one run write to."""

import contextlib
import os
import platform
import time
from collections.abc import Iterator

from glutpace.errors import SetupError
from glutpace.files import StrPath, check_writable, is_stream, naming_failures, replacing

FORMAT_NAME = "glutpace frame log"
FORMAT_VERSION = 1  # raise it when a column changes its meaning; adding one needs no new version
_FIRST_LINE = "os,cpu,gpu,ram,kernel,driver,cpuscheduler\n"
_LONGEST_LINE = 1000
_LOCK_TRIES, _LOCK_RETRY_S = 300, 0.01


def _header() -> bytes:
    """MangoHud's tools count on its first line, so the format's name stands in for the driver."""
    system, machine, kernel = (
        text.replace(",", " ")
        for text in (platform.system(), platform.machine(), platform.release())
    )
    return (
        f"{_FIRST_LINE}{system},{machine},,,{kernel},{FORMAT_NAME} v{FORMAT_VERSION},\n"
        "fps,frametime,work,wait,late,cap,window,buffering,elapsed,processid\n"
    ).encode()


def _holds_other_data(path: StrPath) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, encoding="ascii", errors="replace") as file:
        first, second = file.readline(_LONGEST_LINE), file.readline(_LONGEST_LINE)
    return bool(first) and not (first == _FIRST_LINE and FORMAT_NAME in second)


def _inode(path: StrPath) -> int | None:
    return os.stat(path).st_ino if os.path.exists(path) else None


@contextlib.contextmanager
def _locked(path: str) -> Iterator[None]:
    """Of those who make one folder, only one succeeds. A killed process's lock is taken over."""
    lock = os.path.join(os.path.dirname(path), f".{os.path.basename(path)}.lock")
    for _ in range(_LOCK_TRIES):
        with contextlib.suppress(FileExistsError):
            os.mkdir(lock)
            break
        time.sleep(_LOCK_RETRY_S)
    try:
        yield
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.rmdir(lock)


class LogFile:
    """Made before the program starts, and handed on to its child processes."""

    def __init__(self, path: StrPath) -> None:
        if os.fspath(path).endswith((".py", ".pyw")):
            raise SetupError(f"will not write a log over {path}; give it a name in .csv")
        check_writable(path)
        self.path = os.path.abspath(path)  # the program may change directory
        self._header = _header()
        with naming_failures(path):
            self._check_is_log(path)
            self._earlier_inode = _inode(path)

    def start(self, first_rows: bytes) -> bytes:
        """Returns what is still to be appended.

        The first process that has a frame replaces the earlier log, and the others add to its file.
        """
        if is_stream(self.path):
            return self._header + first_rows
        with _locked(os.path.realpath(self.path)):
            self._check_is_log(self.path)  # the program may have written there since
            if _inode(self.path) not in (self._earlier_inode, None):
                return first_rows
            with replacing(self.path) as draft, open(draft, "wb") as file:
                file.write(self._header + first_rows)  # on a full disk, the earlier log is kept
        return b""

    def _check_is_log(self, path: StrPath) -> None:
        if _holds_other_data(path):
            raise SetupError(f"will not write over {path}: it is no frame log; choose another name")
