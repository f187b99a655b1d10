"""Files, string streams and the console. Each is both a FILE and a C++ stream."""

import io
import os
import sys
from typing import IO, Any

from glutpace.libc.memory import ERRORS, span
from glutpace.libc.reading import Reader
from glutpace.libc.system import note_error


class File(Reader):
    """As in C, a file that is not open, or not for that use, fails without raising."""

    # What C++'s manipulators set. All but the first three are parts of a format specification.
    width, names_bools, is_upper = 0, False, False
    fill, align, sign, point, precision, notation = " ", ">", "", "", 6, "g"

    def __init__(self, path: str | None = None, mode: str = "r", at_end: bool = False) -> None:
        super().__init__()
        self._file: IO[bytes] = io.BytesIO()
        self._line_end = b"\n"
        self.is_open = False
        if path is not None:
            self.open(path, mode, at_end)

    def open(self, path: str, mode: str = "r", at_end: bool = False) -> None:
        self.close()
        try:
            # Ports from Windows name their data with backslashes.
            self._file = open(path.replace("\\", "/"), mode[0] + "+" * ("+" in mode) + "b")  # noqa: SIM115
        except OSError as error:
            note_error(error)
            self.failed = True
            return
        self._line_end = b"\n" if "b" in mode else os.linesep.encode()
        self.failed, self.is_open = False, True
        if at_end or "+" in mode:
            self.seek(0, os.SEEK_END if at_end else os.SEEK_SET)

    def close(self) -> None:
        self._file.close()
        self._file, self.is_open = io.BytesIO(), False
        self._drop_line()

    def __del__(self) -> None:
        self._file.close()  # At exit, the modules that `close` uses may be gone.

    def tell(self) -> int:
        return self._file.tell() - len(self._line) + self._at

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_CUR:
            offset, whence = self.tell() + offset, os.SEEK_SET
        try:
            self._file.seek(offset, whence)
        except (OSError, ValueError):
            return -1
        self._drop_line()
        return 0

    def _next_line(self) -> bytes:
        line = self._file.readline() if self._file.readable() else b""
        return line.replace(self._line_end, b"\n")

    def _put(self, data: bytes) -> None:
        if not self._file.writable():
            self.failed = True
            return
        if self._line:
            self.seek(self.tell())
        self._file.write(data.replace(b"\n", self._line_end))
        self._file.flush()  # C++ closes a file at the end of its block, and a port does not.

    def flush(self) -> None:
        """Nothing waits to be written."""

    def write(self, string: str) -> int:
        self._put(string.encode(errors=ERRORS))
        return len(string) if self._file.writable() else -1

    def write_from(self, memory: Any, size: int, count: int) -> int:
        self._put(bytes(span(memory, size * count)))
        return count

    def show(self, value: object, width: int = 0) -> str:
        """As `<<` writes it. Give a float for what is one in C++."""
        width, self.width = width or self.width, 0
        if isinstance(value, bool) and self.names_bools:
            value = str(value).lower()
        elif isinstance(value, float | int):
            real = f"{self.point}.{self.precision}{self.notation}"
            shown = format(value, self.sign + (real if isinstance(value, float) else self.base))
            value = shown.upper() if self.is_upper else shown
        return format(value, f"{self.fill}{self.align}{width or ''}")


class StringStream(File):
    """Is read at one position and written at another."""

    def __init__(self, string: str = "") -> None:
        super().__init__()
        self.setvalue(string)

    def setvalue(self, string: str) -> None:
        self._file = self._data = io.BytesIO(string.encode(errors=ERRORS))
        self._line, self._at, self._written_count = b"", 0, 0

    def getvalue(self) -> str:
        return self._data.getvalue().decode(errors=ERRORS)

    def _put(self, data: bytes) -> None:
        self.failed |= self.at_end
        if self.failed:  # until `clear`
            return
        reading_at = self._data.tell()
        self._data.seek(self._written_count)
        self._written_count += self._data.write(data)
        self._data.seek(reading_at)


class _Console(File):
    """Goes through sys.stdin and sys.stdout, so that it keeps in step with `input` and `print`."""

    def _next_line(self) -> bytes:
        sys.stdout.flush()
        return sys.stdin.readline().encode(errors=ERRORS)

    def _put(self, data: bytes) -> None:
        sys.stdout.write(data.decode(errors=ERRORS))

    def flush(self) -> None:
        sys.stdout.flush()


stdin, cout = _Console(), _Console()
scanf = stdin.scan


def fopen(path: str, mode: str) -> File | None:
    file = File(path, mode)
    return file if file.is_open else None


def sscanf(string: str, pattern: str, *old: Any) -> Any:
    return StringStream(string).scan(pattern, *old)


def _leading(string: str, pattern: str, strict: bool) -> Any:
    number = sscanf(string, pattern, None if strict else 0)
    if number is None:
        raise ValueError(f"{string!r} does not start with a number")
    return number


def atoi(string: str, strict: bool = False) -> int:
    """The number at the start. If there is none: 0 or, if `strict`, ValueError."""
    return int(_leading(string, "%d", strict))


def atof(string: str, strict: bool = False) -> float:
    return float(_leading(string, "%f", strict))
