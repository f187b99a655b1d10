"""The one mechanism behind every fast function of GL and GLUT.

A fast function is `_TEMPLATE`, filled in and compiled on its first call. It tries the C function
directly. Arguments that this refuses, before C has seen them, go to a `careful` function, which
converts them or raises an error.
"""

import struct
from collections.abc import Callable
from ctypes import ArgumentError
from functools import cache
from types import FunctionType
from typing import Any

from glutpace.api.gl.errors import inside_begin

Function = Callable[..., Any]
Source = tuple[str, list[str], list[str]]  # The parameters, the call to C, and what follows it.
Writer = Callable[[dict[str, Any]], Source | None]  # It adds the source's globals to its argument.

_TEMPLATE = """
def {name}({parameters}):
    try:
        {call}
    except REFUSALS:
        pass
    else:
        {check}
        return {done}(None)
    return {done}(careful({parameters}))
"""
_CAREFUL_TEMPLATE = "def {name}(*args, **named): return {done}(careful(*args, **named))"
# Other exceptions, such as one that a signal handler raises, must reach the program.
_REFUSALS = TypeError, ValueError, LookupError, OverflowError, ArgumentError, struct.error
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


def fast_function(name: str, write: Writer, careful: Function, draws: bool = False) -> Function:
    """If `write` gives None, every call is careful. One that `draws` completes a primitive."""

    def build() -> Function:
        fields = {"name": name, "done": "done" if _hook and draws else ""}
        if written := write(namespace):
            call, check = map("\n        ".join, written[1:])
            source = _TEMPLATE.format(**fields, parameters=written[0], call=call, check=check)
        else:
            source = _CAREFUL_TEMPLATE.format(**fields)
        exec(_compile(source, f"{__file__}:{name}", "exec"), namespace)
        function.__code__ = namespace[name].__code__
        return function

    namespace: dict[str, Any] = {"build": build, "careful": careful, "__name__": "glutpace.GLUT"}
    namespace.update(done=_primitive_done, REFUSALS=_REFUSALS)
    function = FunctionType(_UNBUILT, namespace, name)
    if draws:
        _drawing.append(function)
    return function
