"""The one mechanism behind every fast function of GL and GLUT.

A fast function is `_TEMPLATE`, filled in and compiled on its first call. It tries the C function
directly. Arguments that this refuses, before C has seen them, go to a `careful` function, which
converts them or raises an error.
"""

import struct
from collections.abc import Callable
from ctypes import ArgumentError
from functools import cache
from textwrap import indent
from types import FunctionType
from typing import Any, NamedTuple

from glutpace.api.gl.base import GL
from glutpace.api.gl.errors import carries_on, inside_begin

Function = Callable[..., Any]


class Source(NamedTuple):
    parameters: str
    statements: str  # They call C, and raise one of `_REFUSALS` only if they have not done so.
    result: str = "None"


Writer = Callable[[dict[str, Any]], Source | None]  # It adds the source's globals to its argument.

_TEMPLATE = """
def {name}({parameters}):
    try:
{statements}
    except REFUSALS:
        pass
    except GLError as failure:
        if not carries_on(failure, "{name}"):
            raise
        return None
    else:
        return {done}({result})
    return {done}(careful({parameters}))
"""
_CAREFUL_TEMPLATE = "def {name}(*args, **named): return {done}(careful(*args, **named))"
# Other exceptions, such as one that a signal handler raises, must reach the program.
_REFUSALS = (
    TypeError,
    ValueError,
    LookupError,
    OverflowError,
    BufferError,
    ArgumentError,
    struct.error,
)
# Every function has this code until its first call.
_UNBUILT = eval("lambda *args, **named: build()(*args, **named)").__code__.replace(
    co_filename=f"{__file__}:first call"
)

_compile = cache(compile)
_hook: Callable[[], None] | None = None
_drawing: list[Function] = []


def call_between_primitives(hook: Callable[[], None] | None) -> None:
    """Has `hook` called whenever a primitive is complete, outside glBegin blocks. None stops it."""
    global _hook
    if (hook is None) != (_hook is None):
        for function in _drawing:
            function.__code__ = _UNBUILT  # Its next call builds it again, with the hook or without.
    _hook = hook


def _primitive_done(result: object) -> object:
    if _hook and not inside_begin():
        _hook()
    return result


_NAMES = {"done": _primitive_done, "carries_on": carries_on, "GLError": GL.GLError}
_NAMES |= {"REFUSALS": _REFUSALS}


def fast_function(name: str, write: Writer, careful: Function, draws: bool = False) -> Function:
    """If `write` gives None, every call is careful. One that `draws` completes a primitive."""

    def build() -> Function:
        namespace.update(_NAMES)
        fields = {"name": name, "done": "done" if _hook and draws else ""}
        if written := write(namespace):
            fields |= written._asdict() | {"statements": indent(written.statements, " " * 8)}
            source = _TEMPLATE.format(**fields)
        else:
            source = _CAREFUL_TEMPLATE.format(**fields)
        exec(_compile(source, f"{__file__}:{name}", "exec"), namespace)
        function.__code__ = namespace[name].__code__
        return function

    namespace: dict[str, Any] = {"build": build, "careful": careful, "__name__": "glutpace.GLUT"}
    function = FunctionType(_UNBUILT, namespace, name)
    if draws:
        _drawing.append(function)
    return function
