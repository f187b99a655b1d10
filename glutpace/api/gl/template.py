"""The one mechanism behind every fast function of GL and GLUT.

A fast function is `_TEMPLATE`, filled in and compiled on its first call. It tries the C function
directly. Arguments that this refuses, before C has seen them, go to a `careful` function, which
converts them or raises an error.
"""

import struct
import sys
from collections.abc import Callable
from ctypes import ArgumentError
from functools import cache
from textwrap import indent
from types import FunctionType
from typing import Any, NamedTuple

from glutpace.api.gl import binding
from glutpace.api.gl.base import GL
from glutpace.api.gl.error_policy import policy
from glutpace.api.gl.errors import carries_on, inside_begin
from glutpace.imports import before_imports

Function = Callable[..., Any]


class Source(NamedTuple):
    parameters: str
    statements: str  # They call C, and raise one of `_REFUSALS` only if they have not done so.
    result: str = "None"
    entry_points: dict[int, Any] | None = None  # By number of arguments: what does just the same.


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
    NotImplementedError,  # From a memoryview.
    ArgumentError,
    struct.error,
)
# Every function has this code until its first call.
_UNBUILT = eval("lambda *args, **named: build()(*args, **named)").__code__.replace(
    co_filename=f"{__file__}:first call"
)

_DIVERTED = eval("lambda *args, **named: diversion(plain, *args, **named)").__code__.replace(
    co_filename=f"{__file__}:diverted"
)

_compile = cache(compile)
_hook: Callable[[], None] | None = None


def _primitive_done(result: object) -> object:
    if _hook and not inside_begin():
        _hook()
    return result


_NAMES = {"done": _primitive_done, "carries_on": carries_on, "GLError": GL.GLError}
_NAMES |= {"REFUSALS": _REFUSALS}


class _Builder:
    """Programs hold on to the function, so it is changed by giving it other code."""

    def __init__(self, name: str, write: Writer, careful: Function, draws: bool) -> None:
        self._name, self._write, self.draws = name, write, draws
        self.namespace = {"build": self._build, "careful": careful, "__name__": "glutpace.GLUT"}
        self.function = FunctionType(_UNBUILT, self.namespace, name)
        self.function.__qualname__ = name
        self.diversion: Function | None = None

    def _build(self) -> Function:
        namespace: dict[str, Any] = self.namespace
        if sys.is_finalizing():  # Building may import modules, and it is too late for that.
            return namespace["careful"]  # type: ignore[no-any-return]
        namespace.update(_NAMES)
        is_hooked = _hook and self.draws
        fields = {"name": self._name, "done": "done" if is_hooked else ""}
        if written := self._write(namespace):
            fields |= written._asdict() | {"statements": indent(written.statements, " " * 8)}
        source = (_TEMPLATE if written else _CAREFUL_TEMPLATE).format(**fields)
        exec(_compile(source, f"{__file__}:{self._name}", "exec"), namespace)
        namespace.update(plain=namespace[self._name], diversion=self.diversion)
        self.function.__code__ = _DIVERTED if self.diversion else namespace["plain"].__code__
        if written and written.entry_points and not (is_hooked or self.diversion):
            _bindable.add(self)
            if not policy.warns:  # An entry point always raises.
                binding.bind(self._name, self.function, written.entry_points)
        return self.function

    def reset(self) -> None:
        """Has the next call build the function again."""
        binding.unbind(self._name)
        self.function.__code__ = _UNBUILT


_builders: dict[str, _Builder] = {}
_bindable: set[_Builder] = set()  # Those that have been built, and have entry points.


def _unbind_all() -> None:
    while _bindable:
        _bindable.pop().reset()


policy.listeners.append(_unbind_all)
# A new module may take its GL names from one of the program's, and use them in other ways.
before_imports(lambda name: _bindable, lambda spec: _unbind_all())


def fast_function(name: str, write: Writer, careful: Function, draws: bool = False) -> Function:
    """If `write` gives None, every call is careful. One that `draws` completes a primitive."""
    _builders[name] = _Builder(name, write, careful, draws)
    return _builders[name].function


def call_between_primitives(hook: Callable[[], None] | None) -> None:
    """Has `hook` called whenever a primitive is complete, outside glBegin blocks. None stops it."""
    global _hook
    if (hook is None) != (_hook is None):
        for builder in _builders.values():
            if builder.draws:
                builder.reset()
    _hook = hook


def divert(name: str, diversion: Function | None) -> None:
    """Has a fast function call `diversion(plain, *args)`, where `plain` does its usual work."""
    if (builder := _builders[name]).diversion != diversion:
        builder.diversion = diversion
        builder.reset()
