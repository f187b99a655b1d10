"""Lets a float stand for an int in any PyOpenGL function, and 0 for NULL, as C does.

PyOpenGL builds each function on its first call. Changing how it does so costs nothing at import,
reaches the extensions too, and leaves every function the object that it was.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from glutpace.api.gl.base import GL, ORIGINALS, PLATFORM, baseplatform, wrapper


def whole(value: Any, *_: object) -> Any:
    """A number without its fraction, and anything else as it is."""
    return value if isinstance(value, int) or not hasattr(value, "__int__") else int(value)


def _forgiving(base: Any) -> type:
    """A ctypes integer type that takes any number."""
    strict = base.from_param
    is_c_int = ctypes.sizeof(base) == ctypes.sizeof(ctypes.c_int)

    def from_param(value: Any) -> Any:
        if not isinstance(value, int):
            if not hasattr(value, "__int__"):
                return strict(value)
            value = int(value)
        return value if is_c_int else strict(value)  # ctypes passes a bare int sooner

    return type(base.__name__, (base,), {"from_param": staticmethod(from_param)})


_FORGIVING = {
    base: _forgiving(base)
    for bits in (8, 16, 32, 64)
    for base in (getattr(ctypes, f"c_int{bits}"), getattr(ctypes, f"c_uint{bits}"))
}


def _retype(function: Any) -> None:
    if types := getattr(function, "argtypes", None):
        function.argtypes = [_FORGIVING.get(kind, kind) for kind in types]


def _forgive_in_c() -> None:
    """Swaps the integer types in the signatures still to be built, and in those already built."""
    final_type = PLATFORM.finalArgType
    PLATFORM.finalArgType = lambda kind: _FORGIVING.get(kind) or final_type(kind)
    for lazy in baseplatform._NullFunctionPointer.__subclasses__():
        if "__call__" in vars(lazy):
            _retype(getattr(lazy.__call__, "__self__", None))
    if glu := sys.modules.get("OpenGL.raw.GLU"):
        for name, function in vars(glu).items():
            if name.startswith("glu"):
                _retype(function)


def _forgive_in_wrappers() -> None:
    """PyOpenGL itself reads some integers: it rounds an image's size, and makes glGen's result."""
    finalise = wrapper.Wrapper.finalise

    def finalise_with_whole_sizes(self: Any) -> Any:
        converters = zip(
            getattr(self, "pyConverterNames", ()), getattr(self, "pyConverters", ()), strict=False
        )
        rounded = [name for name, converter in converters if converter is GL.images.asIntConverter]
        counts = [key.partition("_FROM_")[2] for key in vars(self) if "_FROM_" in key]
        for name in rounded + counts:
            self.setPyConverter(name, whole)
        _retype(self.wrappedOperation)  # a few, such as glShaderSource, are built at import
        return finalise(self)

    wrapper.Wrapper.finalise = finalise_with_whole_sizes
    GL.images.asInt = whole


def _with_whole_size(original: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(original)(lambda size, *args, **named: original(whole(size), *args, **named))


def _with_null(original: Callable[..., Any], position: int) -> Callable[..., Any]:
    """PyOpenGL would make an array of the 0, and so silently lose an offset into a buffer."""

    @wraps(original, updated=())
    def function(*args: Any, **named: Any) -> Any:
        if len(args) > position and type(args[position]) is int and not args[position]:
            args = *args[:position], None, *args[position + 1 :]
        return original(*args, **named)

    return function


# Where C programs pass NULL, or the start of a buffer object.
_POINTER_POSITIONS = {
    **dict.fromkeys(["glNormalPointer", "glBufferData"], 2),
    **dict.fromkeys(["glVertexPointer", "glColorPointer", "glTexCoordPointer"], 3),
    **dict.fromkeys(["glDrawElements", "glDrawElementsInstanced"], 3),
    "glVertexAttribIPointer": 4,
    **dict.fromkeys(["glVertexAttribPointer", "glDrawRangeElements"], 5),
    **{f"glTexImage{dimensions}D": 6 + dimensions for dimensions in (1, 2, 3)},
}

_forgive_in_c()
_forgive_in_wrappers()
# Plain Python functions that allocate by their first argument.
FUNCTIONS = {
    name: _with_whole_size(ORIGINALS[name]) for name in ("glSelectBuffer", "glFeedbackBuffer")
} | {name: _with_null(ORIGINALS[name], at) for name, at in _POINTER_POSITIONS.items()}
