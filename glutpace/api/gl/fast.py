"""The calls that legacy programs make every frame, without PyOpenGL's layers.

A fast function is `_TEMPLATE`, filled in and compiled on its first call. It tries the C function
directly. Arguments that this refuses, before GL has seen them, go the `careful` way: to PyOpenGL,
which converts them or raises its own error.
"""

import struct
import sys
from collections.abc import Callable
from ctypes import ArgumentError
from functools import cache, partial
from types import FunctionType
from typing import Any

from glutpace.api.gl import integers as gl_integers
from glutpace.api.gl import table
from glutpace.api.gl.base import GL, ORIGINALS, PLATFORM, flags
from glutpace.api.gl.calls import direct_call
from glutpace.api.gl.errors import NAMES, check_after, inside_begin

__all__ = ["FUNCTIONS", "call_between_primitives", "inside_begin"]

_TEMPLATE = """
def {name}({parameters}):
    try:
        {call}
    except REFUSALS:
        pass
    else:
        {check}
        return {finish}
    careful({parameters})
    return {finish}
"""
_CAREFUL_TEMPLATE = """
def {name}(*args, **named):
    careful(*args, **named)
    return {finish}
"""
# Not just any exception: one that a signal handler raises must get out.
_REFUSALS = TypeError, ValueError, LookupError, OverflowError, ArgumentError, struct.error
# The code of every function until its first call.
_UNBUILT = eval("lambda *args, **named: build()(*args, **named)").__code__.replace(
    co_filename=f"{__file__}:first call"
)

# These flags ask PyOpenGL to watch every call. Its compiled dispatch has error state of its own.
_PYOPENGL_MUST_CALL = (
    flags.FULL_LOGGING
    or flags.ERROR_LOGGING
    or flags.CONTEXT_CHECKING
    or getattr(sys.modules.get("OpenGL._dispatch"), "ACTIVE", False)
)

_compile = cache(compile)
_hook: Callable[[], None] | None = None


def call_between_primitives(hook: Callable[[], None] | None) -> None:
    """Has `hook` called whenever a primitive is complete, outside glBegin blocks. None stops it."""
    global _hook
    if (hook is None) != (_hook is None):
        for name in table.DRAWING.keys() & FUNCTIONS.keys():
            FUNCTIONS[name].__code__ = _UNBUILT  # to be built again, with the call or without
    _hook = hook


def _primitive_done() -> None:
    if _hook and not inside_begin():
        _hook()


def _raise_error(declared: Any, code: int, *args: Any) -> None:
    raise GL.GLError(code, cArguments=args, baseOperation=declared, pyArgs=args)


def _build(name: str) -> Callable[..., Any]:
    """Gives a function its real code."""
    function = FUNCTIONS[name]
    declared, namespace = vars(function)["wrappedOperation"], function.__globals__
    namespace.update(
        NAMES,
        REFUSALS=_REFUSALS,
        careful=gl_integers.FUNCTIONS.get(name, ORIGINALS[name]),
        raise_error=partial(_raise_error, declared),
        done=_primitive_done,
    )
    direct = direct_call(name, declared, namespace) if name in table.FAST else None
    fields = {"name": name, "finish": "done()" if _hook and name in table.DRAWING else ""}
    if direct and not _PYOPENGL_MUST_CALL:
        parameters, call = direct
        check = check_after(name, name in table.PER_VERTEX, f"raise_error(code, {parameters})")
        lines = "\n        ".join
        source = _TEMPLATE.format(
            **fields, parameters=parameters, call=lines(call), check=lines(check)
        )
    else:
        source = _CAREFUL_TEMPLATE.format(**fields)
    exec(_compile(source, f"{__file__}:{name}", "exec"), namespace)
    function.__code__ = namespace[name].__code__
    return function


def _declaration(name: str) -> Any:
    """What PyOpenGL's wrappers wrap, which has the C signature."""
    function = ORIGINALS[table.UNTYPED.get(name, name)]
    while hasattr(function, "wrappedOperation"):
        function = function.wrappedOperation
    return function


def _unbuilt(name: str, declared: Any) -> Callable[..., Any]:
    original = ORIGINALS[name]
    function = FunctionType(_UNBUILT, {"build": partial(_build, name), "__name__": "glutpace.GL"})
    function.__name__, function.__qualname__ = original.__name__, name
    function.__doc__ = original.__doc__
    vars(function).update(vars(declared), wrappedOperation=declared)
    return function


# A function that the library lacks stays PyOpenGL's, which can tell `bool` so. Linux's has all.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    name: _unbuilt(name, declared)
    for name, declared in ((name, _declaration(name)) for name in table.FAST | table.DRAWING)
    if sys.platform == "linux" or hasattr(PLATFORM.GL, declared.__name__)
}
