"""The array that ends the arguments of glVertex3fv, glLightfv and the like."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from operator import itemgetter
from struct import Struct
from typing import Any

from glutpace.api.c_values import whole
from glutpace.api.gl.table import COLOUR_PARAMETERS, PARAMETER_LENGTHS

PLAIN = frozenset({tuple, list})
_POINTERS = ctypes._Pointer, ctypes.c_void_p  # These have no length to check.


@cache
def packers(code: str) -> list[Callable[..., bytes]]:
    """By count, up to a matrix: a function from numbers to a C array of one `struct` type."""
    return [Struct(f"{count}{code}").pack for count in range(17)]


class Readers(dict[type, Callable[[Any], Sequence[Any]]]):
    """By an array's type: a function that lists its numbers. One left to PyOpenGL lists none."""

    def __init__(self, code: str, takes_a_number: bool = False) -> None:
        self.code, self.takes_a_number = code, takes_a_number

    def __missing__(self, kind: Any) -> Callable[[Any], Sequence[Any]]:
        reader: Callable[[Any], Sequence[Any]] = lambda _: ()  # noqa: E731
        if issubclass(kind, (tuple, list)) or (kind is bytes and self.code == "B"):
            reader = tuple
        elif issubclass(kind, (int, float)) and self.takes_a_number:
            reader = lambda number: (number,)  # noqa: E731
        elif _is_ndarray(kind):
            reader = kind.tolist
        elif issubclass(kind, ctypes.Array) and getattr(kind._type_, "_type_", None) == self.code:
            reader = itemgetter(slice(None))
        self[kind] = reader
        return reader

    def matrix(self, array: Any) -> Sequence[Any]:
        values = self[type(array)](array.ravel() if _is_ndarray(type(array)) else array)
        if len(values) == 4 and all(type(row) in PLAIN and len(row) == 4 for row in values):
            return [*values[0], *values[1], *values[2], *values[3]]
        return values


readers = cache(Readers)


def _is_ndarray(kind: type) -> bool:
    return kind is getattr(sys.modules.get("numpy"), "ndarray", None)  # Importing it is slow.


class ArrayParameter:
    """How much GL reads: `length` values, or if that is 0, as many as the argument before asks."""

    def __init__(self, function: Any, length: int) -> None:
        self.name, self.position = function.__name__, len(function.argtypes) - 1
        self.datatype, self.length = function.argtypes[-1], length
        self.code: str = self.datatype.baseType._type_
        self.item_bytes = ctypes.sizeof(self.datatype.baseType)

    def vet(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """Arguments for PyOpenGL, which may read past a short array, and wants whole ints."""
        if len(args) != self.position + 1:
            return args
        *leading, array = args
        if self.code not in "fd" and type(array) in PLAIN:
            array = [whole(value) for value in array]
        needed = given = 0
        if not isinstance(array, _POINTERS):
            with suppress(Exception):  # PyOpenGL will say what is wrong with these arguments
                given = self.datatype.arrayByteCount(self.datatype.asArray(array))
                needed = self.length or parameter_length(leading[-1])
        if given < needed * self.item_bytes:
            got = given // self.item_bytes
            if self.length or not lacks_only_alpha(got, self.code, leading[-1]):
                raise ValueError(f"{self.name} reads {needed} values here, but the array has {got}")
            rgb = self.datatype.asArray(array)
            array = (ctypes.c_float * 4)(*self.datatype.typedPointer(rgb)[:3], 1)
        return (*leading, array)


def lacks_only_alpha(count: int, code: str, parameter: Any) -> bool:
    """Real programs give colours as three floats, and PyOpenGL reads an alpha from past the end."""
    return count == 3 and code == "f" and _enum(parameter) in COLOUR_PARAMETERS


def parameter_length(parameter: Any) -> int:
    """How many values GL reads for GL_DIFFUSE, GL_SHININESS and so on."""
    return PARAMETER_LENGTHS.get(_enum(parameter), 1)


def _enum(parameter: Any) -> int:
    """As GL will receive it."""
    return ctypes.c_uint(int(getattr(parameter, "value", parameter))).value
