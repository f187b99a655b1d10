"""The GL calls that legacy programs make every frame, without PyOpenGL's layers."""

import sys
from functools import partial
from typing import Any

from glutpace.api.gl import conversions, table
from glutpace.api.gl.base import GL, ORIGINALS, PLATFORM, flags
from glutpace.api.gl.calls import direct_call
from glutpace.api.gl.errors import NAMES, check_after, inside_begin
from glutpace.api.gl.template import Function, Source, call_between_primitives, fast_function

__all__ = ["FUNCTIONS", "call_between_primitives", "inside_begin"]

# These flags ask PyOpenGL to watch every call. Its compiled dispatch has error state of its own.
_IS_WATCHED = flags.FULL_LOGGING or flags.ERROR_LOGGING or flags.CONTEXT_CHECKING
_IS_COMPILED = getattr(sys.modules.get("OpenGL._dispatch"), "ACTIVE", False)


def _raise_error(declared: Any, code: int, *args: Any) -> None:
    raise GL.GLError(code, cArguments=args, baseOperation=declared, pyArgs=args)


def _write(name: str, declared: Any, namespace: dict[str, Any]) -> Source | None:
    namespace.update(NAMES, raise_error=partial(_raise_error, declared))
    direct = direct_call(name, declared, namespace) if name in table.FAST else None
    if not direct or _IS_WATCHED or _IS_COMPILED:
        return None
    return *direct, check_after(name, name in table.PER_VERTEX, f"raise_error(code, {direct[0]})")


def _declaration(name: str) -> Any:
    """What PyOpenGL's wrappers wrap, which has the C signature."""
    function = ORIGINALS[table.UNTYPED.get(name, name)]
    while hasattr(function, "wrappedOperation"):
        function = function.wrappedOperation
    return function


def _function(name: str, declared: Any) -> Function:
    careful = conversions.FUNCTIONS.get(name, original := ORIGINALS[name])
    function = fast_function(name, partial(_write, name, declared), careful, name in table.DRAWING)
    function.__name__, function.__doc__ = original.__name__, original.__doc__
    vars(function).update(vars(declared), wrappedOperation=declared)
    return function


# A function that the library lacks stays PyOpenGL's, so that it tests false. Linux's has them all.
FUNCTIONS = {
    name: _function(name, _declaration(name))
    for name in table.FAST | table.DRAWING
    if sys.platform == "linux" or hasattr(PLATFORM.GL, _declaration(name).__name__)
}
