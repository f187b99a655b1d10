"""Pointers that move, and memory whose bytes matter, which ports keep in ctypes arrays."""

import ctypes
import re
from functools import total_ordering
from typing import Any

# Bytes that are not UTF-8 go through a str unharmed.
ERRORS = "surrogateescape"


@total_ordering
class _Pointer:
    __slots__ = ("array", "index")

    def __init__(self, array: Any, index: int) -> None:
        self.array, self.index = array, index

    def _shifted(self, span: slice) -> slice:
        stop = None if span.stop is None else self.index + span.stop
        return slice(self.index + (span.start or 0), stop)

    def __getitem__(self, at: Any) -> Any:
        try:
            return self.array[self.index + at]
        except TypeError:
            return self.array[self._shifted(at)]

    def __setitem__(self, at: Any, value: Any) -> None:
        self.array[self._shifted(at) if type(at) is slice else self.index + at] = value

    def __len__(self) -> int:
        return len(self.array) - self.index

    def __bool__(self) -> bool:
        return True

    def __add__(self, count: int) -> "_Pointer":
        return _Pointer(self.array, self.index + count)

    def __sub__(self, other: "int | _Pointer") -> "int | _Pointer":
        if isinstance(other, _Pointer):
            return self._position() - other._position()
        return _Pointer(self.array, self.index - other)

    def _position(self) -> int:
        """Counts in elements. Two views may show the same memory."""
        if isinstance(self.array, ctypes.Array):
            return ctypes.addressof(self.array) // ctypes.sizeof(self.array._type_) + self.index
        return (id(self.array) << 32) + self.index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Pointer) and self._position() == other._position()

    def __hash__(self) -> int:
        return self._position()

    def __lt__(self, other: "_Pointer") -> bool:
        return self._position() < other._position()


def pointer(array: Any, index: int = 0) -> Any:
    """C's `array + index`. It is indexed, moved, subtracted and compared as in C."""
    if type(array) is _Pointer:
        return array + index
    return None if array is None else _Pointer(array, index)


class field_pointer:
    """C's `&owner.name`: element 0 is the field."""

    def __init__(self, owner: object, name: str) -> None:
        self.owner, self.name = owner, name

    def __getitem__(self, at: int) -> Any:
        return [getattr(self.owner, self.name)][at]

    def __setitem__(self, at: int, value: object) -> None:
        setattr(self.owner, [self.name][at], value)


def _bytes_from(memory: Any) -> memoryview:
    """From there to the end of the whole array or struct of which it is a part."""
    offset = 0
    if type(memory) is _Pointer:
        memory, offset = memory.array, memory.index * ctypes.sizeof(memory.array._type_)
    if isinstance(memory, bytes):
        return memoryview(memory)
    whole = memory
    while whole._b_base_ is not None:
        whole = whole._b_base_
    start = offset + ctypes.addressof(memory) - ctypes.addressof(whole)
    return memoryview((ctypes.c_ubyte * ctypes.sizeof(whole)).from_buffer(whole)).cast("B")[start:]


def span(memory: Any, size: int) -> memoryview:
    found = _bytes_from(memory)[:size]
    if len(found) < size:
        raise IndexError(f"{size} bytes are wanted, where the memory has only {len(found)}")
    return found


def view(memory: Any, kind: Any = ctypes.c_ubyte, offset: int = 0) -> Any:
    """C's `(kind *)memory`: its bytes, from `offset` on, as an array of another ctypes type."""
    if memory is None:
        return None
    data = _bytes_from(memory)[offset:]
    return (kind * (len(data) // ctypes.sizeof(kind))).from_buffer(data)


def memcpy(to: Any, source: Any, size: int) -> Any:
    span(to, size)[:] = span(source, size)
    return to


def memcmp(one: Any, other: Any, size: int) -> int:
    a, b = bytes(span(one, size)), bytes(span(other, size))
    return (a > b) - (a < b)


def realloc(old: Any, room: Any) -> Any:
    """`room`, starting with as much of the old array as fits."""
    count = min(len(old or ()), len(room))
    room[:count] = old[:count] if count else ()
    return room


def _is_in_list(memory: Any) -> bool:
    """As the characters of a `vector<char>` are."""
    return type(memory) is _Pointer and type(memory.array) is list


def text(memory: Any) -> Any:
    """The string that ends at the first zero byte."""
    if memory is None or isinstance(memory, str):
        return memory
    if _is_in_list(memory):
        memory = bytes(code & 0xFF for code in memory[:])
    found = re.match(rb"[^\0]*", _bytes_from(memory))
    assert found
    return found[0].decode(errors=ERRORS)


def chars(string: str | bytes | None, size: int = 0, kind: Any = ctypes.c_byte) -> Any:
    """A new char array that holds the string."""
    if string is None:
        return None
    data = string.encode(errors=ERRORS) if isinstance(string, str) else string
    size = size or len(data) + 1
    return (kind * size).from_buffer_copy(data.ljust(size, b"\0"))


def strcpy(to: Any, string: str) -> None:
    data = string.encode(errors=ERRORS) + b"\0"
    if _is_in_list(to):
        to[: len(data)] = data
    else:
        memcpy(to, data, len(data))


def char_at(string: str, index: int) -> str:
    """C's `string[index]`, which finds a zero after the end."""
    return string[index : index + 1] or "\0"


def strstr(within: Any, part: str) -> Any:
    """The rest of a str or a char array from where `part` first is, or None."""
    before, found, after = text(within).partition(part) if part else ("", "", text(within))
    if not found and part.strip("\0"):
        return None
    if isinstance(within, str):
        return found + after
    return pointer(within, len(before.encode(errors=ERRORS)))


_rest: Any = None


def strtok(memory: Any, separators: str) -> Any:
    global _rest
    start, _rest = _rest if memory is None else pointer(memory), None
    if start is None:
        return None
    word = b"[^\0%s]+" % re.escape(separators.encode(errors=ERRORS))
    found = re.search(word, text(start).encode(errors=ERRORS))
    if not found:
        return None
    _rest = start + found.end() + bool(start[found.end()])
    start[found.end()] = 0
    return start + found.start()
