"""Files and streams, with the formats of printf and scanf."""

import ctypes
import io
import os
import re
import sys
import time
from typing import IO, Any, ClassVar
from weakref import WeakSet

from glutpace.libc.memory import ERRORS, span, text

CONVERSION = re.compile(
    r"%([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?([hlLzjt]*|I64)(\[\^?\]?[^\]]*\]|[a-zA-Z%])"
)
_INTEGER = rb"[-+]?\d+"
_REAL = rb"(?i)[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)"
_PATTERNS = {
    **dict.fromkeys("du", _INTEGER),
    **dict.fromkeys("fegFEG", _REAL),
    **dict.fromkeys("xX", rb"(?i)[-+]?(?:0x)?[\da-f]+"),
    "i": rb"(?i)[-+]?(?:0x[\da-f]+|0[0-7]*|\d+)",
    "o": rb"[-+]?[0-7]+",
    "s": rb"\S+",
}
_last_error = OSError(0, "Success")


def last_error() -> OSError:
    """Why the last file or image could not be opened."""
    return _last_error


def note_error(error: OSError) -> None:
    global _last_error
    _last_error = error


def _number(word: bytes, kind: str) -> float:
    if kind in "fegFEG":
        return float(word)
    if kind == "i":
        return int(word, 8 if re.fullmatch(rb"[-+]?0\d+", word) else 0)
    return int(word, {"x": 16, "X": 16, "o": 8}.get(kind, 10))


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


def sprintf(template: str, *values: Any) -> str:
    """For a format that is known only when the program runs."""
    rest = iter(values)

    def convert(found: re.Match[str]) -> str:
        flags, width, precision, size, kind = found.groups()
        if kind == "%":
            return kind
        width = str(next(rest)) if width == "*" else width
        precision = "" if precision is None else f".{next(rest) if precision == '*' else precision}"
        value = next(rest)
        if kind in "uxXo":
            value %= 2**64 if size.startswith(("l", "z", "I")) else 2**32
        value = text(value) if kind == "s" else value & 0xFF if kind == "c" else value
        return f"%{flags}{width}{precision}{kind}" % (value,)

    return CONVERSION.sub(convert, template)


class File:
    """A FILE or a C++ stream. `failed` and `at_end` are C++'s `fail()` and `eof()`."""

    precision, notation, point, base, fill, align, names_bools = 6, "g", "", "d", " ", ">", False
    _writing: ClassVar[WeakSet["File"]] = WeakSet()
    matched = 0  # what C's scanf would have returned for the last scan

    def __init__(self, path: str | None = None, mode: str = "r", at_end: bool = False) -> None:
        self._file: IO[bytes] = io.BytesIO()
        self._line, self._at = b"", 0  # what has been read ahead
        self._drops_returns = self.failed = self.at_end = self.is_open = False
        if path is not None:
            self.open(path, mode, at_end)

    def open(self, path: str, mode: str = "r", at_end: bool = False) -> None:
        self._drops_returns = os.linesep == "\r\n" and "b" not in mode
        self._line, self._at, self.at_end = b"", 0, False
        for other in self._writing:  # C++ closes a file at the end of its block
            other.flush()
        try:
            # Ports from Windows name their data with backslashes.
            self._file = open(path.replace("\\", "/"), mode[0] + "+" * ("+" in mode) + "b")  # noqa: SIM115
        except OSError as error:
            note_error(error)
            self.failed, self.is_open = True, False
        else:
            self.failed, self.is_open = False, True
            self._writing.add(self)
            if at_end:
                self.seek(0, os.SEEK_END)

    def close(self) -> None:
        self._file.close()
        self._file, self.is_open = io.BytesIO(), False

    def __del__(self) -> None:
        self._file.close()  # At exit, the modules that `close` uses may be gone.

    def flush(self) -> None:
        self._file.flush()

    def clear(self) -> None:
        self.failed = self.at_end = False

    def tell(self) -> int:
        return self._file.tell() - len(self._line) + self._at

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        try:
            self._file.seek(
                *((self.tell() + offset,) if whence == os.SEEK_CUR else (offset, whence))
            )
        except (OSError, ValueError):
            return -1
        self._line, self._at, self.at_end = b"", 0, False
        return 0

    def write(self, string: str) -> None:
        self._file.write(string.encode(errors=ERRORS))

    def write_from(self, memory: Any, size: int, count: int) -> int:
        self._file.write(span(memory, size * count))
        return count

    def show(self, value: object, width: int = 0) -> str:
        """As `<<` writes it. Give a float for what is one in C++."""
        if isinstance(value, bool) and self.names_bools:
            value = str(value).lower()
        elif isinstance(value, float):
            value = format(value, f"{self.point}.{self.precision}{self.notation}")
        elif isinstance(value, int):
            value = format(value, self.base)
        return format(value, f"{self.fill}{self.align}{width or ''}")

    def _next_line(self) -> bytes:
        line = self._file.readline()
        return line.replace(b"\r\n", b"\n") if self._drops_returns else line

    def peek(self) -> int:
        if self._at == len(self._line):
            self._line, self._at = self._next_line(), 0
            self.at_end = not self._line
        return self._line[self._at] if self._line else -1

    def get(self) -> int:
        code = self.peek()
        self._at += code >= 0
        self.failed |= code < 0
        return code

    def unget(self, code: int) -> None:
        if code >= 0:
            self._line, self._at = bytes([code]) + self._line[self._at :], 0

    def _take(self, pattern: bytes, limit: int = sys.maxsize) -> bytes:
        """What the pattern matches from here, within the line."""
        self.peek()
        found = re.compile(pattern).match(self._line, self._at, min(self._at + limit, sys.maxsize))
        if not found:
            return b""
        self._at = found.end()
        self.at_end |= self._at == len(self._line) and not self._line.endswith(b"\n")
        return found[0]

    def _take_run(self, characters: bytes, limit: int = sys.maxsize) -> bytes:
        run = bytearray()
        while len(run) < limit and (part := self._take(characters + b"+", limit - len(run))):
            run += part
        return bytes(run)

    def read_into(self, memory: Any, size: int, count: int) -> int:
        ahead = self._line[self._at : self._at + size * count]
        self._at += len(ahead)
        data = ahead + self._file.read(size * count - len(ahead))
        if data:
            span(memory, len(data))[:] = data
        if len(data) < size * count:
            self.failed = self.at_end = True
        return len(data) // (size or 1)

    def read_number(self, kind: Any) -> Any:
        """From as many bytes as that ctypes type has."""
        cell = (kind * 1)()
        self.read_into(cell, ctypes.sizeof(kind), 1)
        return cell[0]

    def readline(self, limit: int) -> str:
        line = self._take(rb"(?s).+", limit)
        self.failed = not line
        return line.decode(errors=ERRORS)

    def read_until(self, delimiter: str = "\n") -> str:
        """With no delimiter, all of the rest."""
        self.failed |= self.peek() < 0
        others = b"[^%s]" % re.escape(delimiter.encode()) if delimiter else rb"[\s\S]"
        run = b"" if self.failed else self._take_run(others)
        self._take(rb"(?s).")
        return run.decode(errors=ERRORS)

    def skip(self, count: int = 1, delimiter: str = "") -> None:
        while count > 0 and self.peek() >= 0 and chr(self.get()) != delimiter:
            count -= 1

    def _convert(self, kind: str, width: str) -> Any:
        limit = int(width) if width else 1 if kind == "c" else sys.maxsize
        if kind == "c":
            word = self._take_run(rb"[\s\S]", limit)
            return None if not word else word.decode(errors=ERRORS) if width else word[0]
        if kind.startswith("["):
            word = self._take_run(
                b"[%s]" % re.sub(rb"[][\\]", rb"\\\g<0>", kind[1:-1].encode()), limit
            )
        else:
            self._take_run(rb"\s")
            word = self._take(_PATTERNS[kind], limit)
        return (
            None
            if not word
            else word.decode(errors=ERRORS)
            if kind[0] in "s["
            else _number(word, kind)
        )

    def scan(self, pattern: str, *old: Any) -> Any:
        """fscanf's values, or its one value. Those that are not found are `old`, or else zero."""
        steps = list(re.finditer(rf"{CONVERSION.pattern}|\s+|.", pattern))
        values = []
        for step in steps:
            if step[0].isspace():
                self._take_run(rb"\s")
            elif step[5] in (None, "%"):
                if not self._take(re.escape(step[0][0].encode())):
                    break
            elif step[2] == "*" and self._convert(step[5], "") is None:
                break
            elif step[2] != "*":
                if (value := self._convert(step[5], step[2])) is None:
                    break
                values.append(value)
        kinds = [step[5] for step in steps if step[5] not in (None, "%") and step[2] != "*"]
        self.matched = len(values) or -(self.at_end and bool(kinds))
        values += [*old, *("" if kind[0] in "s[" else 0 for kind in kinds[len(old) :])][
            len(values) :
        ]
        return values[0] if len(values) == 1 else values

    def read(self, kind: type, old: Any = None) -> Any:
        """`>>` into an int, a float, a str or, given `bytes`, a char."""
        self._take_run(rb"\s", 0 if self.failed else sys.maxsize)
        if self.failed or self.peek() < 0:
            self.failed = True
            return old if old is not None else "" if kind is str else 0
        value = self._convert({int: "d", float: "f", str: "s", bytes: "c"}[kind], "")
        self.failed = value is None
        return value or 0


class StringStream(File):
    def __init__(self, string: str = "") -> None:
        super().__init__()
        self.setvalue(string)

    def setvalue(self, string: str) -> None:
        self._file = self._data = io.BytesIO(string.encode(errors=ERRORS))
        self._line, self._at, self._written = b"", 0, 0

    def getvalue(self) -> str:
        return self._data.getvalue().decode(errors=ERRORS)

    def write(self, string: str) -> None:
        reading = self._data.tell()
        self._data.seek(self._written)
        self._written += self._data.write(string.encode(errors=ERRORS))
        self._data.seek(reading)


class _Console(File):
    """Goes through sys.stdin and sys.stdout, so that it keeps in step with `input` and `print`."""

    def _next_line(self) -> bytes:
        sys.stdout.flush()
        return sys.stdin.readline().encode(errors=ERRORS)

    def write(self, string: str) -> None:
        sys.stdout.write(string)

    def flush(self) -> None:
        sys.stdout.flush()


stdin, cout = _Console(), _Console()
scanf = stdin.scan


def sscanf(string: str, pattern: str, *old: Any) -> Any:
    return StringStream(string).scan(pattern, *old)


def fopen(path: str, mode: str) -> File | None:
    file = File(path, mode)
    return file if file.is_open else None


def clear_console() -> None:
    if sys.stdout.isatty():
        os.system("cls" if sys.platform == "win32" else "clear")


def tm_fields(moment: time.struct_time) -> tuple[int, ...]:
    """In Python's order, but counted as C counts them."""
    year, month, *day_and_time, weekday, day_of_year, is_dst = moment
    return year - 1900, month - 1, *day_and_time, (weekday + 1) % 7, day_of_year - 1, is_dst
