"""The one mechanism behind every fast function of GL, GLU and GLUT.

A fast function is `_TEMPLATE`, filled in and compiled on its first call. It tries the C function
directly. Arguments that this refuses, before C has seen them, go to a `careful` function, which
converts them or raises an error.
"""

import struct
import sys
from collections.abc import Callable
from ctypes import ArgumentError
from functools import cache, partial
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from glutpace.api.gl import binding
from glutpace.api.gl.base import GL
from glutpace.api.gl.compiled import LAYER
from glutpace.api.gl.error_policy import policy
from glutpace.api.gl.errors import carries_on, inside_begin, suits_policy
from glutpace.api.methods import StandIn, is_given_self
from glutpace.imports import before_imports
from glutpace.system import spare_context

Function = Callable[..., Any]


class Source(NamedTuple):
    parameters: list[str]  # Any further arguments are in `args`.
    statements: str  # They call C and return. Before that, they may end or raise a refusal.
    entry_points: dict[int, Any] | None = None  # By number of arguments: what does just the same.
    has_other_forms: bool = False  # `careful` takes keywords, or another number of arguments.


# It is given the source's globals to add to, and the number of arguments in the first call.
Writer = Callable[[dict[str, Any], int], Source | None]

_TEMPLATE = """
def {name}({parameters}):
    try:
        {statements}
    except REFUSALS:
        pass
    except GLError as failure:
        if not carries_on(failure, "{name}"):
            raise
        return failed
    return careful({parameters})
"""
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


def _forwarding(name: str, call: str) -> CodeType:
    code: CodeType = eval(f"lambda *args, **named: {call}*args, **named)").__code__
    return code.replace(co_filename=f"{__file__}:{name}")


_UNBUILT = _forwarding("first call", "build(len(args))(")
_DIVERTED = _forwarding("diverted", "diverted(")
_HOOKED = _forwarding("hooked", "call_with_hook(unhooked, ")
_CAREFUL = _forwarding("careful", "careful(")

_compile = cache(compile)
_hook: Callable[[], None] | None = None


def _call_with_hook(function: Function, *args: Any, **named: Any) -> Any:
    result = function(*args, **named)
    if _hook and not inside_begin():
        _hook()
    return result


_NAMES = {"call_with_hook": _call_with_hook, "carries_on": carries_on, "GLError": GL.GLError}
_NAMES |= {"REFUSALS": _REFUSALS, "args": (), "failed": None}


class Builder:
    """Programs hold on to `function`, so it is changed by giving it other code."""

    def __init__(self, name: str, write: Writer, careful: Function, draws: bool = False) -> None:
        self._name, self._write, self.draws = name, write, draws
        self._namespace: dict[str, Any] = {"__name__": "glutpace.GLUT", "build": self._build}
        self._namespace["careful"] = partial(self._call_without_self, careful)
        self.function = FunctionType(_UNBUILT, self._namespace, name)
        self.function.__qualname__ = name
        self.public: object = self.function  # What programs have under the name.
        self.diversion: Function | None = None

    def _call_without_self(self, function: Function, /, *args: Any, **named: Any) -> Any:
        return function(*args[is_given_self(self.function, args) :], **named)

    def _build(self, count: int) -> Function:
        if sys.is_finalizing():  # Building may import modules, and it is too late for that.
            return self._namespace["careful"]  # type: ignore[no-any-return]
        namespace, is_hooked = self._namespace, _hook and self.draws
        namespace.update(_NAMES)
        source = self._write(namespace, count)
        plain = FunctionType(_CAREFUL, namespace)
        if source:
            plain = self._define(_for_any_arguments(source))
        if is_hooked:
            namespace["unhooked"], plain = plain, FunctionType(_HOOKED, namespace)
        if self.diversion:
            namespace["diverted"] = partial(self._call_without_self, partial(self.diversion, plain))
        self.function.__code__ = _DIVERTED if self.diversion else plain.__code__
        # Reading the program takes a few ms, which only PyOpenGL 4 or a much-used function repays.
        if source and (LAYER or source.has_other_forms) and not (is_hooked or self.diversion):
            _unbinders[self] = binding.bind(self._name, self.public, partial(self._exact, source))
        return self.function

    def _define(self, source: Source) -> Any:
        statements = source.statements.replace("\n", "\n" + " " * 8)
        parameters = ", ".join(source.parameters)
        text = _TEMPLATE.format(name=self._name, parameters=parameters, statements=statements)
        defined: dict[str, Any] = {}
        exec(_compile(text, f"{__file__}:{self._name}", "exec"), self._namespace, defined)
        return defined[self._name]

    def _exact(self, source: Source, count: int, may_have_scalars: bool) -> object:
        """The quickest function for calls that all have `count` arguments, or else None."""
        entry_point = None if may_have_scalars else (source.entry_points or {}).get(count)
        if entry_point is not None and suits_policy(self._name, entry_point):
            return entry_point
        return self._define(source) if count == len(source.parameters) else None

    def reset(self) -> None:
        """Has the next call build the function again."""
        if unbind := _unbinders.pop(self, None):
            unbind()
        self.function.__code__ = _UNBUILT


def _for_any_arguments(source: Source) -> Source:
    if not source.has_other_forms:
        return source._replace(parameters=[*source.parameters, "*args"])
    lines = [f"[{', '.join(source.parameters)}] = args", *source.statements.split("\n")]
    statements = "\n    ".join([f"if len(args) == {len(source.parameters)} and not named:", *lines])
    return source._replace(parameters=["*args", "**named"], statements=statements)


_builders: dict[str, Builder] = {}
_unbinders: dict[Builder, Callable[[], None]] = {}


def _unbind_all() -> None:
    for builder in list(_unbinders):
        builder.reset()


def _after_change_of_context(_: bool) -> None:
    if policy.warns:  # In a new context, every entry point is checked again.
        _unbind_all()


policy.listeners.append(_unbind_all)
spare_context.listeners.append(_after_change_of_context)
# A new module may take its GL names from one of the program's, and use them in other ways.
before_imports(
    lambda name: _unbinders and not name.startswith(("glutpace.", "OpenGL.", "numpy.")),
    lambda spec: _unbind_all(),
)


def fast_function(name: str, write: Writer, careful: Function, draws: bool = False) -> Function:
    """If `write` gives None, every call is careful. One that `draws` completes a primitive."""
    _builders[name] = Builder(name, write, careful, draws)
    return _builders[name].function


def stand_in(name: str) -> StandIn:
    """For a fast function of GLUT's. It costs nothing where the program's name for it is bound."""
    builder = _builders[name]
    builder.public = public = StandIn(name, builder.function, "glutpace.GLUT")
    return public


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
