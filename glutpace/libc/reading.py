"""Reading from a FILE or a C++ stream: bytes, lines, `>>` and the formats of scanf."""

import ctypes
import re
import sys
from abc import ABC, abstractmethod
from typing import Any

from glutpace.libc.formats import CONVERSION, INTEGER_BITS
from glutpace.libc.memory import ERRORS, span

_NO_LIMIT = sys.maxsize
_STEP = re.compile(rf"{CONVERSION.pattern}|\s+|.")
_REALS = "fFeEgG"
_WORDS = {
    **dict.fromkeys("du", rb"[-+]?\d+"),
    **dict.fromkeys(_REALS, rb"(?i)[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)"),
    **dict.fromkeys("xX", rb"(?i)[-+]?(?:0x)?[\da-f]+"),
    "i": rb"(?i)[-+]?(?:0x[\da-f]+|0[0-7]*|\d+)",
    "o": rb"[-+]?[0-7]+",
    "s": rb"\S+",
}


def _gives_value(step: re.Match[str]) -> bool:
    return step[5] not in (None, "%") and "*" not in step[2]


def _value(word: bytes, size: str, kind: str) -> Any:
    if kind[0] in "cs[":
        return word.decode(errors=ERRORS)
    if kind in _REALS:
        return float(word)
    if kind == "i":
        return int(word, 8 if re.fullmatch(rb"[-+]?0\d+", word) else 0)
    if kind == "d":
        return int(word)
    return int(word, {"u": 10, "o": 8}.get(kind, 16)) % 2 ** INTEGER_BITS.get(size, 64)


class Reader(ABC):
    """Reads a line ahead, since a terminal gives no less, and waits for any more."""

    base = "d"  # as C++'s `dec`, `hex` and `oct` set it

    def __init__(self) -> None:
        self.failed = False  # C++'s fail()
        self.at_end = False  # feof: something has been looked for past the end
        self.matched = 0  # what C's scanf would have returned for the last scan
        self.last_count = 0  # C++'s gcount() after read_into
        self._line, self._at = b"", 0
        self._earlier_count = 0  # the bytes of the lines before it

    @abstractmethod
    def _next_line(self) -> bytes: ...

    def _drop_line(self) -> None:
        self._line, self._at, self.at_end = b"", 0, False

    def clear(self) -> None:
        self.failed = self.at_end = False

    def peek(self) -> int:
        if self._at == len(self._line):
            self._earlier_count += self._at
            self._line, self._at = self._next_line(), 0
            self.at_end = not self._line
        return self._line[self._at] if self._line else -1

    def get(self) -> int:
        code = self.peek()
        self._at += code >= 0
        self.failed |= code < 0
        return code

    def unget(self, code: int) -> None:
        """Ignores EOF. Any other negative code is a signed char."""
        if code != -1:
            self._line, self._at = bytes([code & 0xFF]) + self._line[self._at :], 0
            self.at_end = False

    def _take(self, count: int) -> bytes:
        """That many bytes, or all that are left."""
        parts = []
        while count > 0 and self.peek() >= 0:
            parts.append(part := self._line[self._at : self._at + count])
            self._at += len(part)
            count -= len(part)
        return b"".join(parts)

    def _take_match(self, pattern: bytes, limit: int = _NO_LIMIT) -> bytes:
        """What the pattern matches from here, within the line."""
        self.peek()
        end = min(self._at + limit, len(self._line))
        found = re.compile(pattern).match(self._line, self._at, end)
        if not found:
            return b""
        self._at = found.end()
        return found[0]

    def _take_run(self, characters: bytes, limit: int = _NO_LIMIT) -> bytes:
        run = bytearray()
        while len(run) < limit and (part := self._take_match(characters + b"+", limit - len(run))):
            run += part
        return bytes(run)

    def read_into(self, memory: Any, size: int, count: int) -> int:
        data = self._take(size * count)
        if data:
            span(memory, len(data))[:] = data
        self.last_count = len(data)
        self.failed |= len(data) < size * count
        return len(data) // (size or 1)

    def read_number(self, kind: Any) -> Any:
        """From as many bytes as that ctypes type has."""
        cell = (kind * 1)()
        self.read_into(cell, ctypes.sizeof(kind), 1)
        return cell[0]

    def readline(self, limit: int) -> str:
        """fgets: at most `limit` bytes, with the line's end."""
        line = self._take_run(rb"[^\n]", limit)
        line += self._take(min(1, limit - len(line)))
        self.failed = not line
        return line.decode(errors=ERRORS)

    def read_until(self, delimiter: str = "\n") -> str:
        """getline, which drops the delimiter. With none, all of the rest."""
        self.failed |= self.peek() < 0
        if self.failed:
            return ""
        others = b"[^%s]" % re.escape(delimiter.encode()) if delimiter else rb"[\s\S]"
        run = self._take_run(others)
        self._take(1)
        return run.decode(errors=ERRORS)

    def skip(self, count: int = 1, delimiter: str = "") -> None:
        while count > 0 and self.peek() >= 0 and chr(self.get()) != delimiter:
            count -= 1

    def _convert(self, kind: str, width: int = 0, size: str = "") -> Any:
        """The value for one of scanf's conversions, or None. A lone `%c` gives a code."""
        limit = width or _NO_LIMIT
        if kind == "c" and not width:
            return next(iter(self._take(1)), None)
        if kind == "c":
            word = self._take(width)
        elif kind[0] == "[":
            members = re.sub(rb"[][\\]", rb"\\\g<0>", kind[1:-1].encode())
            word = self._take_run(b"[%s]" % members, limit)
        else:
            self._take_run(rb"\s")
            word = self._take_match(_WORDS[kind], limit)
            if len(word) < limit:
                self.peek()  # C looks for more, and so finds the end
        return _value(word, size, kind) if word else None

    def _follow(self, step: re.Match[str]) -> Any:
        """One part of scanf's format. None if the input does not match it."""
        width, size, kind = step.group(2, 4, 5)
        if kind not in (None, "%"):
            return self._convert(kind, int(width.strip("*") or 0), size)
        if kind or step[0].isspace():
            self._take_run(rb"\s")
        return step[0].isspace() or self._take_match(re.escape(step[0][-1].encode())) or None

    def scan(self, pattern: str, *old: Any) -> Any:
        """fscanf's values, or its one value. Those that are not found are `old`, or else zero."""
        steps = list(_STEP.finditer(pattern))
        kinds = [step[5] for step in steps if _gives_value(step)]
        values = [*old, *("" if kind[0] in "s[" else 0 for kind in kinds[len(old) :])]
        start, count = self._earlier_count + self._at, 0
        for step in steps:
            value = self._earlier_count + self._at - start if step[5] == "n" else self._follow(step)
            if value is None:
                break
            if _gives_value(step):
                values[count] = value
                count += 1
        self.matched = count - kinds[:count].count("n") or -(self.at_end and bool(kinds))
        return values[0] if len(values) == 1 else values

    def read(self, kind: type, old: Any = None) -> Any:
        """`>>` into an int, a float, a str or, given `bytes`, a char."""
        if not self.failed:
            self._take_run(rb"\s")
            self.failed = self.at_end
        if self.failed:
            return old if old is not None else 0 if kind is bytes else kind()
        value = self._convert({int: self.base, float: "f", str: "s", bytes: "c"}[kind])
        self.failed = value is None
        return kind() if self.failed else value
