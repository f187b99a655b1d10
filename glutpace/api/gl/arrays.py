"""Quick readers for the arrays that fast functions take. What they refuse goes the careful way."""

import ctypes
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from struct import Struct
from typing import Any

from glutpace.api.gl.lengths import element_type, size_of
from glutpace.api.gl.pointers import GL_DTYPES, PLAIN, dtype, is_ndarray
from glutpace.api.gl.vertex_arrays import FEW_INDICES

MATRIX_LENGTH = 16
start_of = (ctypes.c_char * 0).from_buffer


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


def address(value: Any, gl_type: int) -> Any:
    """What ctypes passes as a pointer to an array of that type, or as an offset into a buffer."""
    if value is None or isinstance(value, (bytes, ctypes.c_void_p, ctypes.Array)):
        return value
    if is_ndarray(type(value)) and value.dtype is GL_DTYPES[gl_type]:
        return (ctypes.c_char * value.nbytes).from_buffer(value)
    if type(value) is int and value == 0:  # Any other offset needs a check for a bound buffer.
        return None
    raise ValueError


def indices(value: Any, gl_type: int, count: int) -> Any:
    """The same, for an array that must have `count` numbers."""
    if type(value) in PLAIN:
        value = array(element_type(gl_type)._type_, value).tobytes()
    if (data := address(value, gl_type)) is None or type(data) is ctypes.c_void_p:
        return data
    if (memory := memoryview(data)).nbytes < count * size_of(gl_type):
        raise ValueError
    return memory.tobytes() if memory.nbytes <= 4 * FEW_INDICES else data
