"""Quick readers for the arrays that fast functions take. What they refuse goes the careful way."""

import ctypes
from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from struct import Struct
from typing import Any

from glutpace.api.gl.lengths import element_type, size_of
from glutpace.api.gl.pointers import dtype, is_ndarray

MATRIX_LENGTH = 16
_start_of = (ctypes.c_char * 0).from_buffer


@cache
def packers(code: str) -> list[Callable[..., bytes]]:
    """By count, up to a matrix: a function from numbers to a C array of one `struct` type."""
    return [Struct(f"{count}{code}").pack for count in range(MATRIX_LENGTH + 1)]


class Readers(dict[type, Callable[[Any], Sequence[Any]]]):
    """By an array's type: a function that lists its numbers, or lists none to refuse it."""

    def __init__(self, code: str, takes_a_number: bool = False) -> None:
        self.code, self.takes_a_number = code, takes_a_number

    def __missing__(self, kind: Any) -> Callable[[Any], Sequence[Any]]:
        reader: Callable[[Any], Sequence[Any]] = lambda _: ()  # noqa: E731
        if issubclass(kind, (tuple, list)) or (kind is bytes and self.code == "B"):
            reader = tuple
        elif issubclass(kind, (int, float)) and self.takes_a_number:
            reader = lambda number: (number,)  # noqa: E731
        elif is_ndarray(kind):
            reader = kind.tolist
        elif issubclass(kind, ctypes.Array) and getattr(kind._type_, "_type_", None) == self.code:
            reader = itemgetter(slice(MATRIX_LENGTH))
        self[kind] = reader
        return reader

    def matrix(self, array: Any) -> bytes:
        if is_ndarray(kind := type(array)):
            if array.dtype is dtype(self.code) and array.size == MATRIX_LENGTH:
                return array.tobytes()  # type: ignore[no-any-return]
            array = array.ravel()
        match values := self[kind](array):
            case [[_, _, _, _] as a, [_, _, _, _] as b, [_, _, _, _] as c, [_, _, _, _] as d]:
                values = [*a, *b, *c, *d]
        return packers(self.code)[MATRIX_LENGTH](*values)


readers = cache(Readers)


@cache
def _gl_dtype(gl_type: int) -> Any:
    return dtype(element_type(gl_type))


def _ndarray_address(array: Any, gl_type: int, count: int) -> Any:
    if array.dtype is not _gl_dtype(gl_type) or array.size < count:
        raise ValueError
    return _start_of(array)


def _memory_address(array: Any, gl_type: int, count: int) -> Any:
    if count and memoryview(array).nbytes < count * size_of(gl_type):
        raise ValueError
    return array


def _null(offset: int | None, gl_type: int, count: int) -> None:
    if offset:
        raise ValueError  # Whether a buffer is bound has to be checked.


class _Addresses(dict[type, Callable[[Any, int, int], Any]]):
    """By an array's type: a function that gives its address if it has `count` of `gl_type`."""

    def __missing__(self, kind: type) -> Callable[[Any, int, int], Any]:
        if is_ndarray(kind):
            return self.setdefault(kind, _ndarray_address)
        if issubclass(kind, ctypes.Array | bytes):
            return self.setdefault(kind, _memory_address)
        raise KeyError(kind)


ADDRESSES = _Addresses({int: _null, type(None): _null})
ADDRESSES[ctypes.c_void_p] = lambda offset, *_: offset
