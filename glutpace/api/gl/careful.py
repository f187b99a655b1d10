"""Any GL or GLU function, taking C's arguments beside PyOpenGL's.

A float may stand for an int and a ctypes scalar for its value, and spare arguments are ignored.
A call with as many arguments as C's has its pointers treated as signatures.py says.
"""

import ctypes
import sys
from functools import cached_property
from itertools import count, takewhile
from typing import Any

from glutpace.api.c_values import unboxed, whole
from glutpace.api.gl import lengths, pointers, signatures, vertex_arrays
from glutpace.api.gl.bare import release_the_gil
from glutpace.api.gl.base import GL, c_function, declaration
from glutpace.api.gl.errors import carries_on
from glutpace.system import spare_context
from glutpace.system.libraries import gl

_INTEGER_CODES, _FLOAT_CODES = frozenset("bBhHiIlLqQ?"), frozenset("fd")


def _as_int(value: Any) -> Any:
    if getattr(value, "ndim", 0) and value.size != 1:
        return value  # It is an array, which PyOpenGL's own form of the call may take here.
    with_fraction = value.item() if hasattr(value, "ndim") else unboxed(value)
    try:
        return whole(with_fraction)
    except (ValueError, OverflowError):  # PyOpenGL will refuse a NaN or an infinity.
        return value


class _Signature:
    """A C function's parameters, and the calls that follow them."""

    def __init__(self, original: Any, declared: Any) -> None:
        self.name, self.declared = declared.__name__, declared
        # A typed spelling, such as glReadPixelsf, never has C's parameters.
        self.is_c_spelling = original.__name__ == self.name
        self.original = vertex_arrays.watching(original, declared)
        codes = [getattr(argtype, "_type_", None) for argtype in declared.argtypes or ()]
        self.count = len(codes)
        self.integers = [at for at, code in enumerate(codes) if code in _INTEGER_CODES]
        self.floats = [at for at, code in enumerate(codes) if code in _FLOAT_CODES]
        self.leading_integers = list(takewhile(self.integers.__contains__, count()))
        # Here PyOpenGL takes a float, but rounds it, or takes 0.5 for true. C drops the fraction.
        is_image = "format" in declared.argNames
        self.rounded = [at for at in self.integers if is_image or codes[at] in ("B", "?")]
        self.result_of_failure = None if declared.restype is None else 0
        self.is_reshaped = self.name.startswith(signatures.RESHAPED)
        self.pointers = signatures.pointers(declared)
        # PyOpenGL gives a few functions parameters that follow C's, such as `outputType`.
        self.most = max(self.count, getattr(getattr(original, "__code__", 0), "co_argcount", 0))

    @cached_property
    def c_function(self) -> Any:
        return vertex_arrays.watching(c_function(self.declared), self.declared)

    def call(self, *args: Any, **named: Any) -> Any:
        values = list(args if len(args) <= self.most else args[: self.count])
        is_like_c = len(values) == self.count and self.is_c_spelling and not named
        for at in self.integers if is_like_c else self.leading_integers[: len(values)]:
            if not isinstance(values[at], int):
                values[at] = _as_int(values[at])
        if not is_like_c:
            return self.original(*values, **named)
        for at in self.floats:
            values[at] = unboxed(values[at])
        return self._call_with_pointers(values) if self.pointers else self.original(*values)

    def _call_with_pointers(self, values: list[Any]) -> Any:
        name, given, fillers = self.name, tuple(values), []
        is_c_only = self.is_reshaped  # Whether PyOpenGL's own would refuse.
        for at, kind, length, element, type_at in self.pointers:
            try:
                needed = max(length(*given), 0)
            except (TypeError, ValueError):  # PyOpenGL will say which argument is wrong.
                return self.original(*given)
            value, filler = given[at], None
            if kind in ("in", "pad"):
                value, size = pointers.measured(value, element)
                if size is not None and size < needed:
                    if kind == "in" or not size:
                        raise pointers.too_short(name, "reads", needed, size)
                    value = pointers.completed(name, value, element, lengths.as_enum(given[at - 1]))
                is_c_only |= size is not None and size > needed
            elif kind == "out":
                value, filler = pointers.writable_values(name, value, element, needed)
            elif value is not None:
                value = pointers.as_offset(name, pointers.shared(value))
                element = element if type_at is None else lengths.element_type(given[type_at])
                if kind == "keep" and element and type(value) in pointers.PLAIN:
                    value = pointers.measured(value, element)[0]  # Ten times as quick as PyOpenGL.
                elif kind == "read":
                    value = pointers.readable_bytes(name, value, element, needed)
                elif kind == "write":
                    element = element or ctypes.c_ubyte
                    try:
                        value, filler = pointers.writable_bytes(name, value, element, needed)
                    except ValueError:  # PyOpenGL leaves rows unpadded, and programs count on it.
                        gl.glPixelStorei(GL.GL_PACK_ALIGNMENT, 1)
                        needed = length(*given)
                        value, filler = pointers.writable_bytes(name, value, element, needed)
            values[at] = value
            if filler:
                fillers.append((given[at], filler))
        if fillers and all(target is None for target, _ in fillers):
            return self.original(*given)  # PyOpenGL makes the arrays, and returns them.
        if not (fillers or is_c_only):
            return self.original(*values)
        result = self.c_function(*values)
        filled = [filler() for _, filler in fillers]
        if self.declared.restype is not None or not filled:
            return result
        return filled[0] if len(filled) == 1 else filled


class Careful:
    """One of PyOpenGL's functions, taking anything that C would."""

    def __init__(self, original: Any) -> None:
        self._original = original

    @cached_property
    def signature(self) -> _Signature | None:
        """None for a function of PyOpenGL's own invention."""
        if self._original.__name__.startswith("glDebugMessageCallback"):
            release_the_gil()
        declared = declaration(self._original)
        return None if declared is None else _Signature(self._original, declared)

    def __call__(self, *args: Any, **named: Any) -> Any:
        # A first call imports modules, PyOpenGL's own too, which the last destructors cannot do.
        # After the loop, what they would clean up has gone with its window anyway.
        if sys.is_finalizing():
            return 0 if spare_context.is_in_use else self._original(*args, **named)
        signature = self.signature
        try:
            if signature:
                return signature.call(*args, **named)
            return self._original(*map(unboxed, args), **named)
        except GL.GLError as failure:
            if not carries_on(failure, self._original.__name__):
                raise
            return signature.result_of_failure if signature else None
